"""What a player cannot detect on the pages, they cannot detect in their mail or on Discord."""

import re

import pytest

from tests.notify.support import HOOK, SCENARIO, drain
from tests.support.web import post

_OWN = r"http\S+|(?<=closes on ).*"


def test_another_scenes_deadline_is_in_nobody_elses_notice(game, courier, mailbox, channel):
    game.do("GM", "open_scene", name="Vault", characters=["Ada"])
    game.do("GM", "open_round")
    game.do("GM", "announce", text="Hello")
    drain(courier)
    assert {to[0] for to, text in mailbox.got if "closes" in text} == {"Ada@example.org"}
    assert len(mailbox.lines("Bo")) == len(channel.got) == 1 and "closes" not in channel.got[0]


def test_secret_checks_and_asides_change_nobody_elses_notices(
    server, game, courier, mailbox, channel
):
    def notices(table, secrets):
        def whisper(do, **fields):
            if secrets:
                table.do("GM", do, **fields)
            drain(courier)

        drain(courier)
        mailbox.got.clear(), channel.got.clear()
        table.do("GM", "open_scene", name="Lobby", tension=20)
        whisper("check", character=["Ada", "Cy"], skill="Violence", against="Bo", seen_by="gm")
        asides = [{"to": ["Bo"], "text": "Duck."}] * secrets
        table.do("GM", "post", text="Welcome.", asides=asides)
        table.do("GM", "open_round")
        whisper("dice", dice="2d6")
        whisper("check", character="Ada", rating=9, seen_by="gm")
        whisper("undo", reason="A slip")
        table.do("GM", "check", character="Ada", rating=9, die=3, seen_by="scene")
        drain(courier)
        # The games differ in their links and times alone.
        mail = [(to, re.sub(_OWN, "", text)) for to, text in mailbox.got]
        own = {name: [each for each in mail if each[0][0].startswith(name)] for name in names}
        return own | {"Discord": [re.sub(_OWN, "", each) for each in channel.got]}

    names, twin = ("Ada", "Bo", "Cy"), server.new(SCENARIO)
    for name in names:
        post(twin, name, "notices/mail", address=f"{name}@example.org")
    post(twin, "GM", "notices/discord", webhook=HOOK)
    one, other = notices(game, secrets=True), notices(twin, secrets=False)
    assert one.pop("Bo") != other.pop("Bo")
    assert one == other and all(one.values())


@pytest.mark.usefixtures("game")  # which sets up the mail
def test_a_gms_comments_change_nobodys_notices(server, courier, mailbox, channel):
    def notices(comment):
        def written(text):
            return f"---\ngm: {comment}\n---\n{text} %%{comment}%%" if comment else text

        cast = [{"name": "Ada", "secret": written("A spy")}]
        packet = {"title": "Seal", "open_when": "you see red" + f" %%{comment}%%" * bool(comment)}
        handouts = [{"title": "Map", "text": written("North")}, packet]
        table = server.new(SCENARIO | {"characters": cast, "handouts": handouts})
        post(table, "Ada", "notices/mail", address="Ada@example.org")
        post(table, "GM", "notices/discord", webhook=HOOK)
        drain(courier)
        mailbox.got.clear(), channel.got.clear()
        steps = [("release", {"handout": each["title"], "to": ["everyone"]}) for each in handouts]
        steps.append(("edit_handout", {"handout": "Map", "text": written("South")}))
        if comment:
            steps.append(("edit_handout", {"handout": "Map", "text": "South <!-- HUSH -->"}))
            steps.append(
                ("edit", {"character": "Ada", "field": "secret", "value": "A spy %%HUSH%%"})
            )
        steps.append(("announce", {"text": "Begin"}))
        for do, fields in steps:
            table.do("GM", do, **fields)
            drain(courier)
        sent = [text for _, text in mailbox.got], channel.got
        return [[re.sub(_OWN, "", text) for text in texts] for texts in sent]

    mail, posts = notices("")
    assert [mail, posts] == notices("HUSH")
    assert len(mail) == 4 and posts
