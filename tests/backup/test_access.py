"""What a server has revoked stays revoked, whatever is restored."""

from contextlib import closing

import pytest

from dustup.core.roles import Role
from dustup.host.seats import add_staff, revoke
from dustup.store import Store
from dustup.store.copies import transfer
from tests.support.command_line import dustup
from tests.support.stored import EDGE, Stored, everything


@pytest.fixture
def game(either_store):
    return Stored(either_store, EDGE)


@pytest.fixture
def run(either_db, tmp_path):
    def run(verb, name, *flags, db=either_db):
        done = dustup(verb, *["-o"] * (verb == "backup"), tmp_path / name, "--db", db, *flags)
        assert done.exit_code == 0, done.output
        return done.output

    return run


def delete(game):
    transfer.delete_if_unchanged(game.store.database, game.store.games()[0])


def opening(store, *seats):
    return [store.seat(token=seat.token) is not None for seat in seats]


def test_a_deletion_and_a_restore_let_nobody_back_in(game, run):
    second = game.live.commit(lambda tx: add_staff(tx, Role.GM, "Sam"))
    game.do("GM", "message", to=["Bo"], text="For the first player")
    run("backup", "copy")
    old, heir = game.seat("Bo"), game.hand_over("Bo")
    game.live.commit(lambda tx: revoke(tx, second))
    delete(game)
    assert opening(game.store, heir) == [False]
    run("restore", "copy")
    assert opening(game.store, old, second, heir, game.seat("Ada")) == [False, False, True, True]
    assert "first player" not in str(game.again().view("Bo"))


def test_going_back_and_then_forward_lets_nobody_back_in(game, run):
    run("backup", "early")
    game.do("GM", "add_character", name="Cy", ov=1, dv=1)
    run("backup", "late")
    old, heir = game.seat("Cy"), game.hand_over("Cy")
    run("restore", "early", "--replace")
    game.do("GM", "add_character", name="Cy", ov=1, dv=1)
    namesake = game.seat("Cy")
    run("restore", "late", "--replace")
    assert opening(game.store, old, heir, namesake) == [False, True, False]


def test_mail_that_was_stopped_stays_stopped_after_a_deletion(game, run):
    ada, bo = game.seat("Ada").id, game.seat("Bo").id
    for seat in ada, bo:
        game.store.note("email", f"{seat}@example.org", game.id, seat)
    run("backup", "copy")
    game.store.note("email", "", game.id, bo)
    delete(game)
    assert "example.org" not in str(everything(game.store))
    run("restore", "copy")
    assert ["email" in game.store.notes(game.id, seat) for seat in (ada, bo)] == [True, False]


def test_a_restore_elsewhere_offers_new_links(game, run, tmp_path):
    game.do("GM", "message", to=["Ada"], text="Still hers")
    operator, old = game.store.operator_token(), [game.seat(name) for name in ("GM", "Ada")]
    run("backup", "copy")
    assert "--new-links" in run("restore", "copy", db=tmp_path / "same.db")
    run("restore", "copy", "--new-links", db=tmp_path / "new.db")
    with closing(Store(str(tmp_path / "new.db"))) as store:
        assert opening(store, *old) == [False, False]
        assert store.operator_token() != operator
        assert "Still hers" in str(game.again(store=store).view("Ada"))
