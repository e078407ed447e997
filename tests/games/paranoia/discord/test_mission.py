"""Three players in Discord and one on the pages."""

import pytest

from dustup.backup.verification import verify
from dustup.games.registry import GAMES
from dustup.scenario.demo import ready_game
from tests.games.paranoia.discord.group import HOUR, IN_DISCORD, MISSION
from tests.support.picture_files import opened, picture
from tests.support.stored import eventually
from tests.support.web import read


def round_of(group):
    return group.game.view("Dee")["scene"]["round"]


def test_a_whole_mission_is_played_with_a_stop_of_a_day(new_group):
    handouts = [{"name": "Orders", "text": "Watch Bo.", "to": ["Ada"]}]
    group = new_group(MISSION | {"handouts": handouts}).set_up()
    game = group.game
    assert "Ada hoards socks" in group.text("Ada") and "Watch Bo." in group.text("Ada")
    group.gm("open_scene", name="Lift")
    group.gm(
        "post", text="Going down.", voice="The Computer", asides=[{"to": "Cy", "text": "Psst"}]
    )
    assert "**The Computer**\n>>> Going down." in group.text("Bo", "Lift")
    assert "aside to Cy and the GM\n>>> Psst" in group.text("Cy")
    photo = group.say("Ada", "Look!", "Lift", files=[("map.png", picture("blue"))])
    assert photo.reactions == {"✅"} and group.text("Bo", "Lift").count("Look!") == 1
    assert "/picture/" in read(game, "Dee")
    group.say("Bo", "!note Cy: See this", files=[("plan.png", picture("green", (50, 20)))])
    ((_, raw),) = list(group.thread("Cy").messages.values())[-1].files.values()
    assert opened(raw).size == (50, 20)
    group.gm("open_round")
    assert all("Round 1 opens" in group.pings(name)[-1] for name in IN_DISCORD)
    assert (
        f"<t:{(round_of(group)['deadline'] + game.view('Dee')['clock']['offset']) // 1000}:f>"
        in (group.text("Cy", "Lift"))
    )
    game.do("Dee", "declare", text="I hum")
    group.settle()
    before = len(group.commands())

    group.stop()
    group.pass_time(2 * HOUR)
    typed = [group.type("Bo", "Who pressed that?", "Lift")]
    typed += [group.type("Ada", "!attack Bo: I open fire\nGM: by accident")]
    group.pass_time(10 * HOUR)
    typed += [group.type("Cy", "Not me.", "Lift"), group.type("Bo", "!spend -2 on Ada")]
    typed += [group.type("Bo", "!secret roll Stealth: I admire the wall")]
    group.pass_time(12 * HOUR - 60)
    typed += [group.type("Cy", "!declare I duck"), group.type("Ada", "!done")]
    group.pass_time(3 * HOUR)
    typed += [group.type("Cy", "Is it safe?")]
    group.start()
    game.do("GM", "roll", dice={"Ada": 1, "Bo": 2})  # it waits for what was typed
    assert [(by, sent["do"]) for by, sent in group.commands()[before:]] == [
        *(("Bo", "post"), ("Ada", "declare"), ("Cy", "post"), ("Bo", "spend")),
        *(("Bo", "declare"), ("Cy", "declare"), ("Ada", "done"), ("Cy", "post"), ("GM", "roll")),
    ]
    assert round_of(group)["forfeited"] == []
    assert [q["text"] for q in game.view("GM")["questions"]] == ["by accident", "Is it safe?"]

    group.gm("publish", narration="Sparks fly.")
    assert all(each.reactions == {"✅"} for each in typed)
    assert "Sparks fly." in group.text("Cy", "Lift") and "In secret" in group.text("Bo")
    assert "Stealth" not in group.text("Cy", "Lift")
    group.gm("hurt", character="Dee", step="vaporized")
    assert "`!applaud Dee`" in group.text("Ada", "Lift")
    for text in "!applaud dee", "!away 3", "!sheet":
        assert group.say("Ada", text).reactions == {"✅"}
    assert "**Away until:**" in group.thread("Ada").texts[-1]
    assert "Ada applauds" in read(game, "Dee")
    group.gm("end_scene")
    assert group.thread("Ada", "Lift").locked and "Lift ends" in group.text("Ada", "Lift")
    assert [each.faults for each in verify(GAMES.systems, game.server.store)] == [[]]


def test_a_ready_team_finds_its_briefing_and_is_told_what_to_type(new_group):
    ready = ready_game(GAMES.importers["paranoia"], 3)
    group, room = new_group(ready.scenario), "The Briefing Room"
    for command in ready.opening:
        group.game.send("GM", command).raise_for_status()
    names = [each.name for each in ready.scenario.characters if not each.npc]
    group.members = dict(zip(names, group.members.values(), strict=True))
    (ada, bo, cy), called = names, names[1].partition("-")[0]
    group.set_up().gm("add_field", name="Ammo", seen_by="player", counter=True, changed_by="player")
    assert "There is one chair" in group.text(ada, room)
    assert "running this mission" not in group.all_text(ada)
    group.gm("post", text=f"Sit down, {called}.")
    group.gm("post", text=f"What a {called.lower()}.")
    assert "Sit down" in group.pings(bo)[-1] and "Sit down" not in group.pings(ada)[-1]
    given = group.say(bo, f"!give pistol to {cy}")
    group.gm("open_round")
    assert "type `!declare I hide`" in group.pings(ada)[-1]
    typed = [group.type(ada, f"!attack {called} with laser: Ha"), group.type(ada, "!adjust 3 ammo")]
    typed += [group.type(bo, "!roll energy: I aim"), group.say(cy, "!declare I sit"), given]
    assert [each.reactions for each in typed] == [{"✅"}] * 5
    assert group.game.view(ada)["you"]["fields"]["Ammo"] == 3
    assert all("`!spend -2 on Bo`" in group.pings(name)[-1] for name in names)
    assert "(P2" not in group.text(ada, room)


@pytest.mark.parametrize("wrong_by", [0, 3 * HOUR])
def test_sleep_is_no_pause_so_only_a_late_declaration_forfeits(new_group, wrong_by):
    group = new_group()
    group.game.server.wait(wrong_by)  # the laptop's calendar need not be right
    group.set_up().gm("open_scene", name="Lift")
    group.gm("open_round")
    group.game.do("Dee", "declare", text="I hum")
    group.settle()
    group.stop()
    group.pass_time(23 * HOUR)
    early = [group.type(name, "!declare I wait") for name in ("Ada", "Bo")]
    group.pass_time(2 * HOUR)
    late = group.type("Cy", "!declare Sorry")
    group.start(wrong_by)
    group.settle()
    assert round_of(group)["forfeited"] == ["Cy"]
    assert [each.reactions for each in (*early, late)] == [{"✅"}, {"✅"}, {"❌"}]
    assert "You forfeited" in group.thread("Cy").texts[-1]


def test_a_deadline_passes_while_the_server_runs(group):
    group.gm("open_round")
    group.say("Ada", "!declare I wait")
    group.wait(25 * HOUR)
    group.settle()
    assert round_of(group)["forfeited"] == ["Bo", "Cy", "Dee"]
    assert "closes soon" in group.text("Bo") and "closes soon" not in group.text("Ada")


def test_the_clocks_wait_for_discord_while_play_on_the_pages_goes_on(group):
    group.gm("open_round")
    group.discord.act(group.discord.reset_token)
    eventually(group.trouble)
    group.type("Ada", "!declare In time")
    group.wait(30 * HOUR)
    group.game.do("Dee", "declare", text="I hum")
    assert round_of(group)["phase"] == "open"
    group.click("token", token=group.discord.token)
    group.settle()
    assert round_of(group)["waiting"] == ["Bo", "Cy"] and not group.trouble()


def test_a_round_that_discord_has_not_heard_of_takes_no_old_declaration_and_no_forfeit(group):
    group.gm("open_round")
    group.discord.act(group.discord.reset_token)
    eventually(group.trouble)
    old = group.type("Ada", "!attack Bo: For round 1")
    group.wait(HOUR)
    for command in "close_round", "roll", "publish", "open_round":
        group.game.do("GM", command)
    group.wait(48 * HOUR)
    group.click("token", token=group.discord.token)
    group.settle()
    assert (round_of(group)["number"], round_of(group)["waiting"]) == (2, [*IN_DISCORD, "Dee"])
    assert old.reactions == {"❌"} and "before the present round" in group.text("Ada")
