"""Waiting, starting and ending."""

from dustup.engine.log import PracticeBegan, row_decoder
from dustup.games.registry import GAMES
from tests.support.handouts import Game, both_games


def try_to_play(game):
    assert {"attack", "pay", "read"}.isdisjoint(each["do"] for each in game.view("Ada")["actions"])
    play = ("attack", {"victim": "Bo"}) if game.system == "edge" else ("post", {"text": "Hello"})
    refusals = [
        game.refused("Ada", play[0], **play[1]),
        game.refused(None, play[0], **play[1], **{"as": "Ada"}),
        game.refused("Ada", "pay", field="Money", amount=1, to=game.met("Bo")),
        game.refused("Ada", "read", code=game.code("Sign")),
    ]
    return {each.code for each in refusals}


@both_games
def test_a_game_waits_while_players_read_and_its_clock_runs_from_the_start(system):
    game = Game(system)
    game.wait("1h")
    game.gm("hold")
    game.wait("7d")
    assert (game.view("Ada")["stage"], game.titles("Ada")) == ("waiting", ["Rules", "The run"])
    assert try_to_play(game) == {"not_started"}
    game.gm("add_handout", title="Costume", to=["Ada"])
    game.gm("practice")
    game.do("Ada", "read", code=game.code("Sign"))
    game.gm("start")
    assert game.refused(None, "start").code == "started"
    game.wait("29m")
    assert game.titles("Ada") == ["Rules", "The run", "Costume"]
    game.wait("1m")
    assert (game.view("Ada")["stage"], game.readers("Packet")) == ("playing", ["Ada"])


@both_games
def test_the_end_stops_play_and_the_clock_and_can_be_undone(system):
    game = Game(system)
    game.gm("end")
    game.wait("1h")
    assert try_to_play(game) == {"ended"}
    assert (game.readers("Packet"), game.view("Ada")["sheets"]) == ([], [])
    game.do("Ada", "message" if system == "edge" else "post", text="Thanks!", **_aside(system))
    game.gm("undo", row=2, reason="One more scene")
    assert (game.view("Ada")["stage"], game.readers("Packet")) == ("playing", ["Ada"])


def _aside(system):
    return {} if system == "edge" else {"ooc": True}


@both_games
def test_revealing_opens_every_sheet_and_handout_but_nothing_of_the_gms(system):
    game = Game(system)
    game.gm("edit", character="Bo", field="gm_notes", value="Watch Bo closely.", reason="Hunch")
    game.gm("end")
    game.gm("end", reveal=True)
    seen = str((game.view("Dee"), game.history("Dee"), game.handouts("Dee")))
    assert game.titles("Dee") == game.view()["handouts"]
    assert all(words in seen for words in ("Bo did it.", "Informers", "Dear nobody."))
    hidden = "Watch", "Hunch", "Red coat", "Suspicion", game.code("Sign")
    assert [words for words in hidden if words in seen] == []
    game.gm("undo", reason="Too soon")
    assert "Bo did it." not in str((game.view("Dee"), game.history("Dee")))


def test_revealing_opens_private_notes_and_other_scenes_but_not_the_ledger():
    game = Game("paranoia")
    game.gm("open_scene", name="Vent", characters=["Ada"])
    game.do("Ada", "post", text="I hide.")
    game.do("Ada", "post", text="Shoot Cy.", to=["Bo"])
    game.gm("treason", character="Ada", text="Hiding")
    assert (game.told("Cy", "I hide."), game.told("Cy", "Shoot Cy.")) == (0, 0)
    game.gm("end", reveal=True)
    assert [game.told("Cy", words) for words in ("I hide.", "Shoot Cy.", "Hiding")] == [1, 1, 0]


def test_a_game_is_not_held_in_the_middle_of_a_round_and_holding_strands_nobody():
    paranoia, edge = Game("paranoia"), Game("edge")
    paranoia.gm("open_scene", name="Briefing")
    paranoia.gm("open_round")
    assert "pause" in paranoia.refused(None, "hold").message
    edge.gm("set_status", character="Bo", status="out")
    edge.gm("hold")
    edge.wait("1h")
    edge.gm("start")
    assert edge.view("Bo")["you"]["status"] == "active"


@both_games
def test_an_ended_game_neither_practises_nor_starts(system):
    game = Game(system)
    game.gm("end")
    assert [game.refused(None, do).code for do in ("practice", "start")] == ["ended", "ended"]
    assert not {"practice", "start"} & {action["do"] for action in game.view()["actions"]}


@both_games
def test_opening_the_secrets_keeps_the_gms_reminders_back(system):
    game = Game(system)
    game.gm("add_handout", title="Nudge the butler", after="10m", text="He is late.")
    game.gm("end", reveal=True)
    titles = game.view("Dee")["handouts"]
    assert ("Packet" in titles, "Nudge the butler" in titles) == (True, False)


@both_games
def test_a_practice_that_an_earlier_release_stored_still_opens(system):
    events = b'[{"event":"practice_began"},{"event":"game_practising"}]'
    body = b'{"seq":2,"at":0,"wall":0,"kind":"fixed","events":%b}' % events
    assert row_decoder(GAMES.systems[system]).decode(body).events == (PracticeBegan(),)
