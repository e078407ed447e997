"""Who learns what in Discord."""

import re

from tests.games.paranoia.discord.group import IN_DISCORD, MISSION, words
from tests.support.discord_world import bits
from tests.support.stored import eventually
from tests.support.web import post


def seen_by(group, name):
    names = group.discord.names

    def plain(text):
        return re.sub(r"<@(\d+)>|<t:\d+", lambda found: names.get(int(found[1] or 0), "t"), text)

    return [
        (
            thread.name,
            thread.locked,
            sorted(names[each] for each in thread.members),
            [
                (m.type, names[m.author], plain(m.text), [names[p] for p in m.pinged], m.reactions)
                for m in thread.messages.values()
            ],
        )
        for thread in group.threads(name)
    ]


def test_twin_games_that_differ_in_secrets_look_the_same_to_everyone_else(new_group):
    def play(secrets):
        group = new_group().set_up()
        group.gm("open_scene", name="Lift")
        group.gm("open_round")
        group.gm("post", text="Hello, Cy.", asides=[{"to": "Ada", "text": "Shoot Cy"}] * secrets)
        if secrets:
            group.say("Ada", "!note Bo, Dee: Cy is a traitor")
            group.say("Bo", "!spend -3 on Dee")
            group.say("Ada", "!speend 3")
            group.gm("check", character="Cy", skill="Stealth", seen_by="gm")
            group.gm("add_handout", title="Plot", text="Against Cy", to=["Ada", "Bo"])
            group.gm("post", text="A forgery", to=["Bo"], voice="Cy")
            group.gm("undo")
        group.say("Ada", "!secret roll Stealth: I wait" if secrets else "!declare I wait")
        group.say("Cy", "Anything new?", "Lift")
        for command in "close_round", "roll", "publish":
            group.gm(command)
        return group

    one, other = play(False), play(True)
    assert seen_by(one, "Cy") == seen_by(other, "Cy") and len(seen_by(one, "Cy")) == 3
    assert seen_by(one, "Bo") != seen_by(other, "Bo")


def test_a_hidden_rating_that_is_rolled_shows_nobody_its_value_or_its_margin(new_group):
    def play(power, die):
        ada, *others = MISSION["characters"]
        cast = [ada | {"extra": {"Power": power}}, *others]
        fields = [*MISSION["fields"], {"name": "Power", "seen_by": "gm"}]
        group = new_group(MISSION | {"characters": cast, "fields": fields}).set_up()
        group.gm("open_scene", name="Lift")
        for seen_by in "scene", "player":
            group.game.do("GM", "check", character="Ada", skill="Power", die=die, seen_by=seen_by)
        group.gm("open_round")
        for text in "!roll Power: I glow", "!declare I glow", "!spend 2 on Ada":
            group.say("Ada", text)
        group.gm("set_roll", character="Ada", skill="Power")
        group.say("Ada", "!sheet")
        group.game.do("GM", "close_round")
        group.game.do("GM", "roll", dice={"Ada": die})
        group.gm("publish")
        return group

    one, other = play("11", 9), play("17", 3)
    assert one.text("Ada").count("only the GM knows") == 3
    assert all(seen_by(one, name) == seen_by(other, name) for name in IN_DISCORD)


def test_a_latecomer_gets_a_new_thread_and_a_leaver_no_more_of_it(new_group):
    group = new_group().set_up()
    group.gm("open_scene", name="Lift", characters=["Ada", "Bo"])
    group.say("Ada", "Before Cy came", "Lift")
    first = group.thread("Ada", "Lift")
    group.gm("move", character="Cy", scene="Lift")
    group.gm("move", character="Bo", out=True)
    group.gm("post", text="After Bo left")
    assert first.locked and "Before Cy came" not in group.all_text("Cy")
    assert "After Bo left" in group.text("Cy", "Lift") and "After" not in group.all_text("Bo")


def test_mentions_in_anyones_text_ping_nobody_and_add_nobody(new_group):
    group = new_group().set_up()
    group.gm("open_scene", name="Lift", characters=["Ada", "Bo", "Dee"])
    pings = {name: group.pings(name) for name in IN_DISCORD}
    text = f"@everyone @here <@{group.members['Cy']}> <@!{group.discord.owner}> <@&1>"
    group.game.do("Dee", "post", text=text)
    group.gm("post", text=text, voice=f"<@{group.members['Cy']}>")
    group.say("Ada", text, "Lift")
    group.say("Ada", f"!post @everyone <@{group.discord.owner}>")
    assert group.text("Bo", "Lift").count("everyone") == 4
    assert {name: group.pings(name) for name in IN_DISCORD} == pings
    players = {group.members["Ada"], group.members["Bo"]}
    assert group.thread("Ada", "Lift").members == {group.discord.bot, *players}
    group.gm("post", text="Bo, look out.")
    assert "look out" in group.pings("Bo")[-1] and group.pings("Ada") == pings["Ada"]


def test_someone_whom_the_gm_mentions_into_a_thread_is_taken_out(group):
    discord, thread = group.discord, group.thread("Ada")
    discord.act(discord.say, discord.owner, thread, f"Ask <@{group.members['Bo']}>")
    eventually(lambda: group.members["Bo"] not in thread.members)
    assert [each.type for each in thread.messages.values()][-3:] == [1, 0, 2]


def test_a_moderator_cannot_be_given_a_character_and_holds_up_secrets(group):
    discord, bo = group.discord, group.members["Bo"]
    for rights, member in (0, discord.owner), (bits("administrator"), bo):
        discord.act(discord.set_rights, bo, rights)
        chosen = group.choices() | {group.game.seat("Bo").id: member}
        answer = post(group.game, "GM", "discord/players", **chosen)
        assert answer.status_code == 400 and "cannot play Bo in Discord" in words(answer.text)
    discord.act(discord.set_rights, bo, bits("manage_threads"))
    group.game.do("GM", "post", text="For Ada alone", to=["Ada"])
    typed = group.type("Cy", "Still here", "Lift")
    eventually(lambda: typed.reactions and "click Members" in group.trouble())
    assert "For Ada alone" not in group.text("Ada")
    del group.members["Bo"]
    discord.act(discord.set_rights, bo, 0)
    group.click("players", **group.choices())
    group.settle()
    assert group.text("Ada").count("For Ada alone") == 1
    eventually(lambda: not group.trouble())


def test_a_closed_groups_note_and_narrations_asides_stay_in_their_readers_own_threads(group):
    group.gm("add_group", name="Commies", members=["Ada", "Bo"])
    group.gm("post", text="Rise up", to=["Commies"])
    assert "private note to Ada and the GM\n>>> Rise up" in group.text("Ada")
    assert "private note to Bo and the GM\n>>> Rise up" in group.text("Bo")
    group.gm("post", text="A slip", to=["Commies"])
    group.gm("withdraw_post", post=group.game.view("GM")["history"][-1]["ref"])
    assert "A slip" not in group.text("Ada") + group.text("Bo")
    for command in "open_round", "close_round", "roll":
        group.game.do("GM", command)
    group.gm("publish", narration="It is dark.", asides=[{"to": ["Commies"], "text": "Now!"}])
    assert "aside to Ada and the GM\n>>> Now!" in group.text("Ada")
    assert "It is dark." in group.text("Cy", "Lift")
    assert "Now!" not in group.all_text("Cy") and "Rise up" not in group.all_text("Cy")
    group.gm("undo")
    assert "Now!" not in group.all_text("Ada") and "It is dark." not in group.all_text("Ada")
