"""The typed commands, and the manual's table of them."""

import re
from pathlib import Path

from dustup.games.paranoia.discord import typed, wording

MANUAL = Path(__file__).parents[4] / "docs/guides" / "discord.md"


def test_the_manual_lists_each_command_as_it_is_declared():
    rows = re.findall(r"^\| `(!.*?)` \| (.*) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert rows == [(form.example, form.does) for form in typed.FORMS.values()]


def test_each_example_means_what_it_says(group):
    group.gm("open_round")
    before = len(group.commands())
    post = group.type("Ada", "I nod", "Lift")
    for form in typed.FORMS.values():
        group.type("Ada", form.example, replies_to=post.id)
    group.settle()
    sent = [command for _, command in group.commands()[before + 1 :]]
    ref = next(each["post"] for each in sent if "post" in each)
    scene = group.game.view("Ada")["scene"]["id"]
    assert sent == [
        {"do": "declare", "text": "I hide"},
        {"do": "declare", "text": "I open fire", "attack": "Bo", "weapon": "Laser"},
        {"do": "declare", "text": "I creep past", "skill": "Stealth"},
        {"do": "declare", "text": "I admire the wall", "skill": "Stealth", "secret": True},
        {"do": "spend", "target": "Bo", "points": -2},
        {"do": "done"},
        {"do": "post", "text": "Trust me", "to": ["Bo", "Cy"]},
        {"do": "post", "text": "I salute", "scene": scene},
        {"do": "post", "text": "Back soon", "ooc": True},
        {"do": "edit_post", "post": ref, "text": "I bow"},
        {"do": "withdraw_post", "post": ref},
        {"do": "use", "gear": "Medkit"},
        {"do": "give", "to": "Bo", "gear": "Medkit"},
        {"do": "pay", "field": "Credits", "amount": 10, "to": "Bo"},
        {"do": "away", "days": 3, "starts_in": 2},
        {"do": "away", "days": 0},
        {"do": "standing", "text": "I take cover"},
        {"do": "drop_standing"},
    ]
    own = group.text("Ada")
    refused = re.findall(r"That did not count.*\n>>> (.*)", own)
    assert refused == [typed.FORMS[word].example for word in ("applaud", "code", "open")]
    assert "Round 1 is open, and waits for Bo, Cy and Dee" in own and "**Credits:** 90" in own


def test_a_mistyped_command_gets_its_form_and_is_never_story(group):
    before, pinged = group.commands(), len(group.pings("Ada"))
    mistakes = {
        "!spend two on Bo": "`!spend -2 on Bo`",
        "!atack Bo: Ha": "`!attack Bo with Laser: I open fire`",
        "/note Bo kill Cy": "`!note Bo, Cy: Trust me`",
        "! declare": "`!declare I hide`",
        "!xyzzy": "`!help`",
        "I smile.\n!aside Bo: kill Cy": "`!aside Bo: I wink`",
        "!post I smile\n!aside Bo kill Cy": "`!aside Bo: I wink`",
        "!note Nobody: Hello": "Nobody",
        "!withdraw": "as a reply",
    }
    for text in mistakes:
        group.type("Ada", text, "Lift")
    group.settle()
    for (text, form), reply in zip(mistakes.items(), group.pings("Ada")[pinged:], strict=True):
        said, _, quoted = reply.partition("\n>>> ")
        assert form in said and quoted == text
    assert group.commands() == before and "!" not in group.text("Bo", "Lift")
    assert group.say("Ada", "!!! Traitor!", "Lift").reactions == {"✅"}


def test_an_aside_goes_with_a_post_and_a_bad_picture_is_refused(group):
    group.say("Ada", f"!post I salute\n!aside <@{group.members['Bo']}>: I smirk")
    assert "I salute" in group.text("Cy", "Lift") and "I smirk" in group.text("Bo")
    assert "I smirk" not in group.all_text("Cy")
    bad = group.say("Ada", "Here", "Lift", files=[("notes.txt", b"words")])
    assert bad.reactions == {"❌"} and "notes.txt" in group.pings("Ada")[-1]


def test_a_long_text_is_split_with_nothing_lost():
    text = "word " * 900 + "😀" * 3_000
    parts = wording.parts("**Ada**", text)
    bodies = [part.text.removeprefix("**Ada**\n>>> ") for part in parts]
    assert "".join(bodies).replace(" ", "") == text.replace(" ", "")
    pinged = (wording.pinging([2**63] * wording.MOST_PINGS, part.text) for part in parts)
    assert max(len(each.encode("utf-16-le")) for each in pinged) <= 2 * wording.MOST
