"""What a stored game's readers get after a withdrawal, a hand-over or a rename."""

from contextlib import closing

import msgspec
import pytest

from dustup.backup.copies import restore
from dustup.backup.verification import verify
from dustup.games.registry import GAMES
from dustup.host import seats
from dustup.host.watches import Watch
from dustup.store import Store
from tests.fixtures.facts import unpack
from tests.games.paranoia.rules.table import scenario_data
from tests.support.stored import DAWN, HOUR, Stored


@pytest.fixture
def game(either_store):
    game = Stored(either_store, scenario_data())
    game.do("GM", "open_scene", name="Lobby")
    return game


def post(game, author, text, **fields):
    game.do(author, "post", text=text, **fields)
    return game.told("GM")[-1].ref


def watched(game, name):
    """A seat's open page. Call it for the bytes that the page has been sent last."""
    game.live.refresh()
    seat, live = game.seat(name), game.live
    watch = Watch(seat, lambda: msgspec.json.encode(live.view(seat.id)))
    live.watches.add(watch, live.engine)

    def latest():
        live.refresh()
        live.watches.update(live.engine)
        return watch.latest

    return latest


def everything(game, name):
    return msgspec.json.encode([game.view(name), game.told(name, limit=None)])


def typed(game, name):
    """The wordings that a seat can read, which are the same on disk and in memory."""
    told = game.told(name, limit=None)
    assert game.again().told(name, limit=None) == told
    return [each.text for each in told if each.kind in ("post", "note", "edit")]


@pytest.mark.parametrize("by", ["GM", "Ada"])
def test_a_withdrawal_takes_every_wording_for_good(game, by):
    page, ref = watched(game, "Bo"), post(game, "Ada", "A traitor.")
    game.do("Ada", "edit_post", post=ref, text="No traitor.")
    assert b"traitor" in page()
    assert game.send("Bo", "withdraw_post", post=ref).data["refused"] == "no_post"
    game.do(by, "withdraw_post", post=ref)
    assert b"traitor" not in page()
    assert typed(game, "Ada") == typed(game, "Bo") == game.texts("Bo", search="traitor") == []
    assert typed(game, "GM") == ["A traitor.", "No traitor."]
    for again in (
        game.send(by, "withdraw_post", post=ref),
        game.send(by, "edit_post", post=ref, text="A"),
    ):
        assert again.data["refused"] == "withdrawn"
    game.do("GM", "undo", reason="Only the edit goes.", keep_words=True)
    assert typed(game, "Bo") == []
    assert b"traitor" not in page()


@pytest.mark.parametrize("order", ["undo first", "undo after", "practice"])
def test_an_undone_post_stays_withdrawn(game, order):
    if order == "practice":
        game.do("GM", "practice")
    ref, row = post(game, "GM", "Ada is the traitor."), game.rows()[-1].seq
    if order == "undo first":
        game.do("GM", "undo", reason="It was meant as a note.", keep_words=True)
    game.do("GM", "withdraw_post", post=ref)
    if order == "undo after":
        game.do("GM", "undo", reason="It was meant as a note.", row=row, keep_words=True)
    elif order == "practice":
        game.do("GM", "start")
    assert typed(game, "Bo") == []
    game.do("GM", "edit_post", post=post(game, "GM", "Ada is the traitor."), text="Or not.")
    assert typed(game, "Bo") == ["Ada is the traitor.", "Or not."]
    assert game.send("GM", "withdraw_post", post="0123456789ab").data["refused"] == "no_post"


def plan(game):
    secretly = {"attack": "Bo", "weapon": "Laser", "secret": True}
    game.do("GM", "open_round")
    game.do("Ada", "declare", text="I wave.", gm_text="Old aim.", **secretly)
    game.do("Ada", "standing", text="Old words.", gm_text="Old plot.", **secretly)
    game.do("Ada", "away", days=9, starts_in=1)


def test_a_new_player_gets_none_of_the_earlier_players_plans(game):
    plan(game)
    game.hand_over("Ada")
    view = game.view("Ada")
    assert (view.sheet.standing, view.sheet.away) == (None, None)
    assert view.declaration == game.view("Cy").scene.round.declarations[0]
    assert game.view().scenes[0].round.declarations[0].gm_text == "Old aim."
    game.do("Ada", "declare", text="I sit.", gm_text="New aim.")
    assert game.view("Ada").declaration.gm_text == "New aim."
    game.do("GM", "undo", reason="The earlier declaration comes back.")
    for do in "close_round", "roll", "publish":
        game.do("GM", do)
    game.wait(48 * HOUR)
    game.do("GM", "open_round")
    assert "Ada" in game.view().scenes[0].round.waiting
    game.wait(25 * HOUR)
    assert b"Old " not in everything(game.again(), "Ada")
    assert [verdict.faults for verdict in verify(GAMES.systems, game.store)] == [[]]


def test_no_undo_brings_an_earlier_players_standing_declaration_back(game):
    game.do("Ada", "standing", text="Old words.")
    game.do("Ada", "drop_standing")
    game.hand_over("Ada")
    game.do("GM", "undo", reason="Why not?")
    assert game.view("Ada").sheet.standing is None


def test_a_new_link_for_the_same_player_keeps_their_plans(game):
    game.hand_over("Ada")
    plan(game)
    before = game.view("Ada")
    game.hand_over("Ada", with_private=True)
    assert game.view("Ada") == before
    assert before.sheet.standing.gm_text == "Old plot."


def test_a_hand_over_that_the_rules_hear_of_late_spares_the_new_players_plans(game, monkeypatch):
    plan(game)
    with monkeypatch.context() as released:
        for module in "loaded_game", "seats":
            released.setattr(f"dustup.host.{module}.newcomers", lambda *_: [])
        game.hand_over("Ada")
        game.do("Ada", "standing", text="New words.")
    view = game.again().view("Ada")
    assert (view.sheet.standing.text, view.sheet.away, view.declaration.gm_text) == (
        "New words.",
        None,
        "",
    )


def test_an_edit_goes_with_its_note_at_a_hand_over(game):
    kept, ticked = (post(game, "Bo", f"{word} one.", to=["Ada"]) for word in ("Kept", "Ticked"))
    game.do("Bo", "edit_post", post=ticked, text="Ticked two.")
    game.hand_over("Ada")
    note, heir = game.told("GM", search="ticked one")[0], game.seat("Ada")
    with game.store.lock(game.id) as tx:
        seats.share(tx, game.live.engine, heir, [note.id])
    page = watched(game, "Ada")
    game.do("Bo", "edit_post", post=kept, text="Kept two.")
    game.do("Bo", "edit_post", post=ticked, text="Ticked three.")
    game.do("Bo", "edit_post", post=post(game, "Bo", "New one.", to=["Ada"]), text="New two.")
    assert game.texts("Ada", kinds=("note", "edit")) == [
        *("Ticked one.", "Ticked two.", "Ticked three.", "New one.", "New two.")
    ]
    assert game.texts("Ada", search="kept") == []
    assert b"Kept" not in page()
    assert b"Ticked three." in page()


def test_search_folds_case_accents_and_apostrophes(game):
    text = "Please don’t shoot up ŁUKASZ's Cafe\u0301, 100% of it."
    post(game, "Ada", text)
    for seat in "Bo", "GM":
        for words in "don't", "DON’T", "café", "cafe", "lukasz’s", "ada 100%":
            assert game.texts(seat, search=words) == [text]
        assert game.texts(seat, search="dont") == game.texts(seat, search="1%0") == []


def test_only_a_gm_can_search_by_the_gm_who_sent_something(game):
    with game.store.lock(game.id) as tx:
        seats.add_staff(tx, game.seat("GM").role, "Zoë")
    post(game, "Zoë", "Beep.", voice="The Computer")
    assert (game.texts("GM", search="zoe"), game.texts("Ada", search="zoe")) == (["Beep."], [])


def test_a_game_stored_by_the_first_release_is_searched_in_the_same_way(tmp_path, either_db):
    unpack("paranoia-handed-over", tmp_path / "old.db")
    [record] = restore(GAMES.systems, tmp_path / "old.db", either_db)
    with closing(Store(either_db)) as store:
        game = Stored(store, record.id, DAWN + HOUR)
        assert game.texts("Cy", search="GOOD mörning") == ["Good morning, citizens."]
        assert "Watch Cy." in game.texts("GM", search="gm")
        assert "I am new here." in game.texts("Ada")
        assert "I am new here." not in game.texts("Ada", not_by=game.seat("Ada").id)
