"""Each trouble tells the GM what to click, and loses nothing."""

import logging
import subprocess
import sys

import pytest

from dustup.backup.copies import download
from dustup.games.paranoia.discord import progress
from dustup.games.registry import GAMES
from tests.games.paranoia.discord.group import words
from tests.support.discord_world import CONTENT_INTENT, bits
from tests.support.stored import eventually
from tests.support.web import post, read


def revoked_token(group, discord):
    discord.reset_token()
    return lambda: group.click("token", token=discord.token)


def missing_intent(_group, discord):
    discord.flags ^= CONTENT_INTENT
    return lambda: setattr(discord, "flags", discord.flags | CONTENT_INTENT)


def missing_right(_group, discord):
    (channel,) = discord.channels.values()
    own = channel["permission_overwrites"][1]
    before, right = dict(own), bits("read_message_history")
    own |= {"allow": str(int(own["allow"]) & ~right), "deny": str(right)}
    return lambda: own.update(before)


def removed_bot(group, discord):
    del discord.members[discord.bot]
    return group.invite


def no_network(_group, discord):
    discord.mishap = lambda *_: "dropped"
    return lambda: setattr(discord, "mishap", lambda *_: None)


def deleted_thread(group, discord):
    discord.delete_thread(group.thread("Ada"))
    return lambda: group.click("carry-on")


@pytest.mark.parametrize(
    ("cause", "message"),
    [
        (revoked_token, "click Bot and then Reset Token"),
        (missing_intent, "turn on Message Content Intent, and click Save Changes"),
        (missing_right, "lacks Read Message History in Discord. Click Invite the bot"),
        (removed_bot, "not in the game's Discord server. Click Invite the bot"),
        (no_network, "click Try again"),
        (deleted_thread, "'Ada (private)' was deleted in Discord. Click Carry on"),
    ],
)
def test_the_gm_is_told_what_to_click_and_nothing_is_lost(group, monkeypatch, cause, message):
    monkeypatch.setattr(progress, "PASSING", 0)
    group.gm("post", text="An earlier note", to=["Ada"])
    mend = group.discord.act(cause, group, group.discord)
    typed = group.type("Bo", "Typed meanwhile", "Lift")
    group.game.do("Dee", "post", text="Sent meanwhile", to=["Ada"])
    eventually(lambda: message in group.trouble(), 20)
    assert message in words(read(group.game, "GM", "discord"))
    assert "relay-trouble" not in read(group.game, "Dee")
    mend()
    group.settle()
    assert [group.text("Ada").count(text) for text in ("An earlier note", "Sent meanwhile")] == [
        1,
        1,
    ]
    assert [sent.get("text") for _, sent in group.commands()].count("Typed meanwhile") == 1
    assert typed.reactions == {"✅"}
    eventually(lambda: not group.trouble())


def test_a_deleted_channel_is_made_again_with_the_story_so_far(group):
    group.say("Ada", "Said before", "Lift")
    group.discord.act(group.discord.delete_channel, *group.discord.channels)
    eventually(lambda: "channel was deleted" in group.trouble())
    group.game.do("GM", "post", text="Said since")
    group.click("carry-on")
    group.settle()
    assert [group.text("Bo", "Lift").count(text) for text in ("Said before", "Said since")] == [
        1,
        1,
    ]


def test_archived_threads_and_a_word_filter_hold_nothing_up(group):
    group.gm("post", text="A slip")
    group.thread("Ada", "Lift").archived = True
    group.gm("undo", keep_words=True)
    assert "~~A slip~~" in group.text("Ada", "Lift")
    group.discord.words_blocked = ("Commie",)
    group.game.do("GM", "post", text="A Commie!")
    group.gm("post", text="And then")
    assert "would not take" in group.thread("Ada", "Lift").texts[-2]
    assert "click AutoMod" in read(group.game, "GM")


def test_the_page_leads_past_each_mistake_and_the_token_goes_nowhere(new_group, caplog):
    caplog.set_level(logging.DEBUG)
    group = new_group()
    game, discord, pages = group.game, group.discord, []

    def refusal(path, **fields):
        pages.append((answer := post(game, "GM", f"discord/{path}", **fields)).text)
        assert answer.status_code == 400
        return words(answer.text)

    assert "New Application" in read(game, "GM", "discord")
    assert "not a bot's token" in refusal("token", token="123456")
    assert "does not accept" in refusal("token", token=f"{discord.token}x")
    flags, discord.flags = discord.flags, 0
    group.click("token", token=discord.token)
    assert "Privileged Gateway Intents" in read(game, "GM", "discord")
    assert "cannot follow the game yet" in read(game, "GM", "discord", checked="intents")
    discord.flags = flags
    assert "in no server yet" not in read(game, "GM", "discord", checked="intents")
    assert "in no server yet" in read(game, "GM", "discord", checked="invitation")
    discord.act(discord.set_rights, discord.bot, bits("manage_channels", "manage_messages"))
    assert "lacks Manage Threads" in refusal("server", server=discord.guild)
    group.set_up()
    twice = dict.fromkeys(group.choices(), group.members["Ada"])
    assert "only one character" in refusal("players", **twice)
    assert post(game, "Dee", "discord/leave").status_code == 403
    pages += [read(game, "GM", path) for path in ("discord", "log", "")]
    assert discord.token not in caplog.text + "".join(pages)
    assert discord.token.encode() not in download(GAMES.systems, game.server.store)


def test_another_address_for_discord_must_be_on_loopback(new_group, monkeypatch):
    group = new_group()
    monkeypatch.setenv("DUSTUP_DISCORD_API", group.discord.api.replace("http:", "ftp:"))
    answer = post(group.game, "GM", "discord/token", token=group.discord.token)
    assert "must be an http:// address on loopback" in answer.text and not group.discord.requests


def test_a_server_with_no_token_never_loads_the_library(tmp_path, empty_db):
    program = """
import shutil, sys, time
from tests.support.serving import Running
from tests.support.web import PARANOIA, read
game = Running(shutil.copy(*sys.argv[1:])).new(PARANOIA)
assert "New Application" in read(game, "GM", "discord")
time.sleep(0.6)
print({"discord", "aiohttp", "markdown_it"} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", program, empty_db, tmp_path], capture_output=True, text=True
    )
    assert done.stdout == "set()\n", done.stderr


def test_a_long_story_does_not_open_scrolled_past_the_warning(group, person):
    group.gm("post", text="A long speech.\n\n" * 60)
    group.gm("post", text="The latest words.")
    group.discord.act(group.discord.reset_token)
    eventually(group.trouble, 20)
    gm = person(group.game.link("GM"))
    gm.wait_for_load_state()
    assert gm.evaluate("document.documentElement.scrollHeight > 2 * innerHeight")
    assert gm.locator("#relay-trouble").bounding_box()["y"] > 0
