"""What the store promises, on SQLite and on PostgreSQL alike."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from msgspec.structs import replace

from dustup.games.registry import GAMES
from dustup.host import seats
from dustup.host.loading import Unreadable, read_game
from dustup.store import Store, StoreDown, outbox, schema, versions
from dustup.store.database import Database
from dustup.store.records import Receipt
from tests.support.stored import DAWN, EDGE, PARANOIA, Stored, everything, heartbeat, tamper


@pytest.fixture
def edge(either_store):
    return Stored(either_store, EDGE)


@pytest.fixture
def story(either_store):
    game = Stored(either_store, PARANOIA)
    game.do("GM", "open_scene", name="Briefing")
    game.do("Ada", "post", text="Loyal STRASSE 100%")
    game.do("Ada", "post", text="Bo is a traitor", to=["Cy"])
    game.do("Bo", "post", text="Ada is a traitor", to=[])
    game.do("Cy", "post", text="Lunch?", ooc=True)
    return game


POSTS = {"kinds": ("post", "note")}


@pytest.mark.parametrize("first", ["0001", schema.REVISION])
def test_a_migrated_database_and_a_new_one_both_have_the_schema(either_db, first):
    assert ScriptDirectory(str(versions.MIGRATIONS)).get_heads() == [schema.REVISION]
    with closing(Database(either_db, examined=True)) as database, database.write() as connection:
        versions.upgrade(connection, first)
        versions.upgrade(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []


def test_the_log_comes_back_in_order_and_keeps_to_its_game(edge, either_store):
    other = Stored(either_store, EDGE)
    edge.pop_bo()
    rows = edge.rows()
    assert [row.seq for row in rows] == [1, 2, 3, 4, 5]
    assert [row.command["do"] for row in rows[1:]] == ["attack", "pass", "pass", "finalize"]
    assert [row.seat for row in rows[2:4]] == [edge.seat("Bo").id, edge.seat("Ada").id]
    assert len(other.rows()) == 1
    assert {(g.head, g.title) for g in either_store.games()} == {
        (5, "Nuit à Київ"),
        (1, "Nuit à Київ"),
    }
    with pytest.raises(LookupError), either_store.read("nothing"):
        pass


def test_a_row_cannot_be_written_twice_and_a_failed_block_leaves_nothing(edge, either_store):
    before = everything(either_store)
    with pytest.raises(StoreDown), either_store.lock(edge.id) as tx:
        tx.keep_receipts([Receipt("key", "digest", 200, b"{}")])
        tx.record = replace(tx.record, head=0)
        tx.append(edge.live.engine)
    assert everything(either_store) == before


def test_receipts_belong_to_one_game(edge, either_store):
    other, kept = Stored(either_store, EDGE), Receipt("key", "digest", 409, b'{"a":"\xc3\xa9"}')
    with either_store.lock(edge.id) as tx:
        tx.keep_receipts([kept])
    with either_store.read(edge.id) as tx:
        assert tx.receipts(["key", "other"]) == {"key": kept}
    with either_store.read(other.id) as tx:
        assert tx.receipts(["key"]) == {}


def test_history_is_filtered_by_audience(story):
    public, to_cy, to_gm, ooc = story.texts("GM", **POSTS)
    assert story.texts("Ada", **POSTS) == [public, to_cy, ooc]
    assert story.texts("Bo", **POSTS) == [public, to_gm, ooc]
    assert story.texts("Cy", **POSTS) == [public, to_cy, ooc]
    assert story.texts("Bo", search="traitor") == ["Ada is a traitor"]
    assert story.texts("Bo", thread="notes", **POSTS) == ["Ada is a traitor"]
    secret = story.told("Cy", search="traitor")[0]
    assert story.told("Bo", ids=(secret.id,)) == story.told("Bo", refs=(secret.ref,)) == []
    assert {(entry.row, entry.by) for entry in story.told("Ada")} == {(0, "")}


def test_someone_elses_entry_is_no_more_a_cursor_than_a_made_up_one(story):
    secret = story.told("Cy", search="traitor")[0]
    assert story.told("Bo", before=secret.id) == story.told("Bo", before="0123456789abcdef")


@pytest.mark.parametrize("seat", ["GM", "Ada"])
def test_history_pages_both_ways(story, seat):
    whole = story.told(seat, limit=None)
    assert story.told(seat, limit=2) == whole[-2:]
    assert story.told(seat, limit=2, before=whole[-1].id) == whole[-3:-1]
    assert story.told(seat, limit=2, forward=True) == whole[:2]
    assert story.told(seat, after=whole[0].id) == whole[1:]


def test_search_takes_text_as_text(story):
    assert story.texts("Bo", search="straße LOYAL") == ["Loyal STRASSE 100%"]
    assert story.texts("Bo", search="%") == ["Loyal STRASSE 100%"]
    assert story.texts("Bo", search="l_yal") == story.texts("Bo", search="' OR 1=1 --") == []
    assert story.texts("Bo", thread="a\0b", before="\0", search="\0") == []


def test_any_letter_survives(edge):
    text = "nul \0, emoji 🎲, back\\slash"
    edge.do("GM", "announce", text=text)
    assert edge.again().announced() == [text]


def test_undo_crosses_history_out_and_outlasts_a_restart(edge):
    edge.pop_bo()
    edge.do("GM", "undo", reason="Wrong Bo", row=2)
    edge = edge.again()
    assert edge.status("Bo") == "active"
    crossed = {(entry.row, entry.undone) for entry in edge.told("GM") if entry.row > 1}
    assert crossed == {(2, True), (3, True), (4, True), (5, True), (6, False)}


def test_seats_are_found_by_token_or_code_until_revoked(edge, either_store):
    ada = edge.seat("Ada")
    assert either_store.seat(token=ada.token) == either_store.seat(code=ada.code) == ada
    assert [either_store.seat(token=wrong) for wrong in ("", "\0", "é", ada.code)] == [None] * 4
    heir = edge.hand_over("Ada", with_private=True)
    assert either_store.seat(token=ada.token) is either_store.seat(code=ada.code) is None
    assert either_store.seat(token=heir.token) == heir


def test_an_heir_reads_only_the_private_history_that_is_shared(story, either_store):
    note = story.told("Cy", search="traitor")[0]
    heir = story.hand_over("Cy")
    assert story.told("Cy", search="traitor") == []
    with either_store.lock(story.id) as tx:
        seats.share(tx, story.live.engine, heir, [note.id])
    assert story.told("Cy", search="traitor") == [note]


def test_notes_are_set_replaced_and_removed(either_store):
    either_store.note("a", "1", "game", "seat")
    either_store.note("a", "2", "game", "seat")
    assert (either_store.notes("game", "seat"), either_store.notes("game")) == ({"a": "2"}, {})
    either_store.note("a", "", "game", "seat")
    assert either_store.notes("game", "seat") == {}


def test_gaps_between_heartbeats_are_downtime(either_store):
    gaps = [heartbeat(either_store, now, grace=10) for now in (100, 105, 200, 150, 205)]
    assert gaps == [[], [], [(105, 200)], [(105, 200)], [(105, 200)]]


def test_a_damaged_row_is_reported_when_its_game_is_opened(edge, either_store):
    edge.pop_bo()
    tamper(either_store, schema.log.update().where(schema.log.c.seq == 2).values(body=b"{"))
    with pytest.raises(Unreadable, match="damaged"):
        read_game(GAMES.systems, either_store, edge.id)


def test_racing_processes_lose_and_double_nothing(edge, either_db):
    def race(_):
        with closing(Store(either_db)) as store:
            mine = edge.again(store=store)
            for n in range(15):
                mine.do("GM", "announce", key=f"key {n}", text=f"shared {n}")
            return mine.send("GM", "attack", by="Ada", victim="Bo").status

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(race, range(3))) == [200, 409, 409]
    assert edge.announced() == [f"shared {n}" for n in range(15)]


def test_each_notice_is_leased_to_one_process(edge, either_db, either_store):
    with either_store.lock(edge.id) as tx:
        tx.post([("", f"notice {n:02}") for n in range(30)], DAWN)

    def take(_):
        with closing(Store(either_db)) as store:
            return [each.text for each in iter(lambda: outbox.lease(store, DAWN, mail=False), None)]

    with ThreadPoolExecutor(3) as pool:
        taken = sorted(text for texts in pool.map(take, range(3)) for text in texts)
    assert taken == [f"notice {n:02}" for n in range(30)]
