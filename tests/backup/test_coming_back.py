"""A restore loses neither the play that it writes over nor the secrets that were still to come."""

from contextlib import closing

from dustup.backup.copies import back_up, restore
from dustup.games.registry import GAMES
from dustup.store import Store
from tests.support.command_line import dustup
from tests.support.stored import EDGE, HOUR, MINUTE, Stored
from tests.web.pages.operator.support import post

TIMED = EDGE | {"handouts": [{"title": "Memory", "to": ["Ada"], "after": "1h", "text": "Hush"}]}


def test_an_edge_game_goes_on_from_the_backups_moment_once_it_is_resumed(either_store, tmp_path):
    game = Stored(either_store, TIMED)
    game.wait(30 * MINUTE)
    game.pop_bo()
    game.wait(10 * MINUTE)
    back_up(GAMES.systems, either_store, tmp_path / "copy.db")
    restore(GAMES.systems, tmp_path / "copy.db", str(tmp_path / "new.db"), now=game.now + 99 * HOUR)
    assert dustup("verify", "--db", tmp_path / "new.db").exit_code == 0
    with closing(Store(str(tmp_path / "new.db"))) as store:
        game = game.again(100 * HOUR, store)
        assert game.view().clock.paused_at == 40 * MINUTE
        assert "restored from a backup, and is paused" in game.view("Ada").history[-1].text
        assert not game.view("Ada").handouts and game.status("Bo") != "active"
        game.do("GM", "resume")
        game.wait(20 * MINUTE - 1)
        assert not game.view("Ada").handouts and game.status("Bo") == "active"
        game.wait(1)
        assert len(game.view("Ada").handouts) == 1


def test_the_page_and_the_command_say_which_games_come_back_paused(server, tmp_path):
    timed, plain = server.new(TIMED), server.new(EDGE)
    back_up(GAMES.systems, server.store, copy := tmp_path / "copy.db")
    page = post(server, "restore", files={"file": ("copy.db", copy.read_bytes())})
    assert page.text.count("comes back paused") == 1
    said = dustup("restore", copy, "--db", server.store.database.name, "--replace").stdout
    assert said.count("is paused") == 1
    server.wait(0)
    assert [each.view("GM")["clock"].get("paused_at") is None for each in (timed, plain)] == [
        False,
        True,
    ]


def test_a_game_that_is_written_over_is_kept_first(either_store, either_db, tmp_path):
    game, copy = Stored(either_store, EDGE), tmp_path / "copy.db"
    back_up(GAMES.systems, either_store, copy)
    game.do("GM", "announce", text="Later")
    Stored(either_store, EDGE)
    assert dustup("restore", copy, "--db", either_db).exit_code == 2
    assert not either_store.local_path("kept").exists()
    said = dustup("restore", copy, "--db", either_db, "--replace").stdout
    (kept,) = either_store.local_path("kept").iterdir()
    assert str(kept) in said
    assert "up to step 2): sound" in dustup("verify", "--db", kept).stdout


def test_nothing_is_written_over_if_no_copy_can_be_kept(either_store, either_db, tmp_path):
    game, copy = Stored(either_store, EDGE), tmp_path / "copy.db"
    back_up(GAMES.systems, either_store, copy)
    game.do("GM", "announce", text="Later")
    either_store.local_path("kept").parent.mkdir(exist_ok=True)
    either_store.local_path("kept").touch()
    refused = dustup("restore", copy, "--db", either_db, "--replace")
    assert "no copy can be kept" in refused.stderr and either_store.games()[0].head == 2
