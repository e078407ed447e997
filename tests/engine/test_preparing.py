"""What a GM tries out while a game waits leaves no trace for players."""

import pytest

from dustup.engine.history import Query, Reader
from dustup.host.news import news_reader
from dustup.notify.addressing import _news
from tests.support.handouts import Game, both_games, scenario


def waiting(system):
    game = Game(system)
    game.gm("hold")
    return game


def texts(game, player):
    return [each["text"] for each in game.history(player)]


def tick_and_untick(game):
    for to in ["Dee"], ["Ada"]:
        game.gm("edit_handout", handout="Letter", to=to)


def wrong_group(game):
    for members in ["Ada", "Bo", "Dee"], ["Ada", "Bo"]:
        game.gm("edit_group", group="Smugglers", members=members)


def wrong_kit(game):
    if game.system == "edge":
        game.gm("add_card", name="Bloody knife", kind="gear")
        game.gm("deal", card="Bloody knife", to="Dee")
        [copy] = game.view()["characters"]["Dee"]["copies"]
        game.gm("move_card", number=copy["number"], to="Ada")
    else:
        game.gm("add_weapon", name="Bloody knife", damage="W3K")
        game.gm("equip", character="Dee", weapon="Bloody knife")
        game.gm("unequip", character="Dee", weapon="Bloody knife")


def wrong_upload(game):
    wrong = scenario(game.system)
    wrong["handouts"][-1]["to"] = ["Dee"]
    for data in wrong, scenario(game.system):
        game.gm("revise", scenario=data)


def wrong_release(game):
    game.gm("release", handout="Letter", to="Dee")
    game.gm("undo", keep_words=True)  # which is how earlier releases stored every undo


def wrong_counter(game):
    for by in 500, -500:
        game.gm("adjust", character="Dee", field="Money", by=by)


@both_games
@pytest.mark.parametrize(
    "slip", [tick_and_untick, wrong_group, wrong_kit, wrong_upload, wrong_release, wrong_counter]
)
def test_a_game_with_a_slip_reads_as_one_without_to_the_very_end(system, slip):
    game, twin = waiting(system), waiting(system)
    slip(game)
    assert list(_news(game._game.engine, 2)) == []
    assert texts(game, "Dee") == texts(twin, "Dee")
    for do, fields in ("start", {}), ("end", {"reveal": True}):
        game.gm(do, **fields)
        twin.gm(do, **fields)
        assert texts(game, "Dee") == texts(twin, "Dee")


@both_games
def test_a_slip_in_a_practice_before_the_start_is_not_told_when_it_is_kept(system):
    game = waiting(system)
    game.gm("practice")
    tick_and_untick(game)
    game.gm("adjust", character="Dee", field="Money", by=5)
    assert (game.told("Dee", "Letter"), game.told("Dee", "gave Dee 5")) == (0, 1)
    game.gm("start")
    assert [text for text in texts(game, "Dee") if "Letter" in text or "gave" in text] == []
    assert game.readers("Letter") == ["Ada"]


@both_games
def test_a_slip_undone_after_the_start_is_not_news(system):
    game = waiting(system)
    row = game.gm("adjust", character="Dee", field="Money", by=5)
    game.gm("start")
    before = texts(game, "Dee")
    game.gm("undo", row=row)
    assert texts(game, "Dee") == before


def test_a_timer_that_was_tried_out_rings_unheard():
    game = waiting("edge")
    game.gm("set_status", character="Dee", status="out", minutes=5)
    game.wait("6m")
    assert (game.told(None, "back in play"), game.told("Dee", "Dee")) == (1, 0)


@both_games
def test_what_is_said_while_the_game_waits_is_read(system):
    game = waiting(system)
    write = "message" if system == "edge" else "post"
    game.gm("announce", text="Bring a hat")
    game.gm(write, text="Wear red", to=["Dee"])
    game.do("Dee", write, text="Which red?", **({} if system == "edge" else {"to": []}))
    game.gm("start")
    assert [game.told("Dee", words) for words in ("a hat", "Wear red", "Which red")] == [1, 1, 1]


@both_games
@pytest.mark.parametrize("onward", ["start", "undo"])
def test_players_are_told_of_changes_once_the_wait_is_over(system, onward):
    game = waiting(system)
    game.gm(onward)
    game.gm("release", handout="Letter", to="Dee")
    assert game.told("Dee", "Letter") == 1


def test_the_gms_keep_their_own_news_of_the_preparation():
    game = waiting("edge")
    wrong_kit(game)
    game.gm("edit_card", card="Bloody knife", field="name", value="Knife")
    assert game._game.engine.history.find(news_reader(Reader(None)), Query())


@both_games
@pytest.mark.parametrize(("fields", "left"), [({}, []), ({"keep_words": True}, [True, True])])
def test_an_undo_takes_the_words_away_unless_they_are_kept(system, fields, left):
    game = Game(system)
    game.gm("release", handout="Letter", to="Dee")
    game.gm("message" if system == "edge" else "post", text="Burn the Letter", to=["Dee"])
    for _ in range(2):
        game.gm("undo", **fields)
    assert [each["undone"] for each in game.history("Dee") if "Letter" in each["text"]] == left
    assert game.told("Dee", "A GM has taken something back") == 2
    assert sum("Letter" in text for text in texts(game, None)) == 2


@pytest.mark.parametrize("back", ["undo", "start"])
def test_a_withdrawn_post_stays_withdrawn(back):
    game = Game("paranoia")
    game.gm("post", text="Bo is the mole", ooc=True)
    ref = game.history("Dee")[-1]["ref"]
    game.gm("practice")
    game.gm("adjust", character="Dee", field="Money", by=5)
    row = game.gm("withdraw_post", post=ref)
    assert game.refused(None, "undo", row=row).code == "nothing_to_undo"
    game.gm(back)
    assert (game.told("Dee", "mole"), game.told("Dee", "withdrew a post")) == (0, 1)


@both_games
def test_a_practice_in_mid_game_keeps_handouts_that_came_and_the_time_left_for_others(system):
    game = Game(system)
    game.gm("add_handout", title="Late", to=["Bo"], after="1h")
    game.wait("40m")
    for length in "2h", "5m":
        game.gm("practice")
        game.wait(length)
        game.gm("start")
        assert (game.readers("Packet"), game.readers("Late")) == (["Ada"], [])
    game.wait("19m")
    assert game.readers("Late") == []
    game.wait("1m")
    assert game.readers("Late") == ["Bo"]
    game.wait("1h")
    assert game.told("Ada", "Packet") == 1
