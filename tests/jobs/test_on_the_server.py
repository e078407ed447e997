"""Each large job goes to a worker, and comes out as it does without one."""

import html
import re

import httpx
import pytest
from dustup.aside import jobs
from dustup.store.large import sizes

from dustup.core.pictures import Picture
from dustup.engine.game import Engine
from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.host import loading, replaying
from dustup.host.new_games import new_game
from dustup.host.seats import hand_over
from dustup.store import pictures, schema
from dustup.store.store import Store
from tests.support.importing import from_data
from tests.support.stored import EDGE, PARANOIA, Stored


def hidden(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_a_gms_and_an_operators_jobs(server, workers, monkeypatch):
    table = server.new(EDGE)
    table.do("GM", "announce", text="Dinner")
    cookies = {"operator": server.store.operator_token()}

    def aside(send, path, status=200, **how):
        before, answer = workers.jobs, send(path, timeout=100, **how)
        assert (answer.status_code, workers.jobs > before) == (status, True), answer.text
        return answer

    with (
        table.client("GM") as gm,
        httpx.Client(base_url=f"{server.url}/operator/", cookies=cookies, trust_env=False) as op,
    ):
        for path in "archive/file?edition=full", "sheets/export?as=yaml", "odds/balance.html":
            made = aside(gm.get, path).content
            with monkeypatch.context() as patch:
                patch.setattr(jobs, "_pool", None)
                assert gm.get(path).content == made
        form = {"_csrf": hidden(gm.get("sheets"))["_csrf"]}
        corrected = gm.get("sheets/export?as=yaml").text.replace("ov: 5", "ov: 4")
        bad = aside(gm.post, "sheets", 400, data=form, files={"files": ("a.yaml", "system: [")})
        assert "a.yaml" in bad.text
        preview = aside(gm.post, "sheets", data=form, files={"files": ("a.yaml", corrected)})
        aside(gm.post, "sheets/apply", 303, data=hidden(preview))
        assert "ov: 4" in gm.get("sheets/export?as=yaml").text
        assert "No practice" in aside(gm.get, "practice").text

        form = {"_csrf": hidden(op.get("backup"))["_csrf"], "game": table.id}
        assert "A second run of Nuit" in aside(op.post, "again", data=form | {"ask": "1"}).text
        aside(op.post, "again", 303, data=form)
        backup = aside(op.post, "backup", data=form).content
        aside(op.post, "delete", 303, data=form | {"sure": "yes"})
        inside = aside(op.post, "restore", data=form, files={"file": ("copy.db", backup)})
        aside(op.post, "restore/games", 303, data=hidden(inside) | form)
        preview = aside(op.post, "new", data=form, files={"files": ("a.yaml", corrected)})
        aside(op.post, "new/start", 303, data=hidden(preview))
        assert "Dinner" in gm.get("log").text
    assert len(server.store.games()) == 3


@pytest.mark.parametrize("path", ["archive/file?edition=full", "sheets/export?as=yaml"])
def test_a_seat_that_is_handed_over_meanwhile_gets_no_file(server, monkeypatch, path):
    table, run = server.new(EDGE), jobs.run

    def after_handing_over(*arguments, small):
        seat = table.seat("GM")
        with server.store.lock(table.id) as tx:
            hand_over(tx, seat, with_private=True)
        return run(*arguments)

    monkeypatch.setattr(jobs, "run", after_handing_over)
    with table.client("GM") as gm:
        assert gm.get(path).status_code == 401


def test_a_long_game_is_replayed_by_a_worker_only_once(either_store, workers, monkeypatch):
    game = Stored(either_store, EDGE)
    game.pop_bo()
    game.do("GM", "undo", reason="No")
    monkeypatch.setattr(replaying, "LONG", 2)
    with either_store.database.write() as connection:
        connection.execute(schema.snapshots.delete())
    starts, catch_up = [], Engine.catch_up
    monkeypatch.setattr(
        Engine, "catch_up", lambda e, head: starts.append(e.progress.head) or catch_up(e, head)
    )
    for _ in range(2):
        assert game.again().live.engine.state.contents() == game.live.engine.state.contents()
    assert (workers.jobs, starts) == (1, [game.live.version[0]] * 2)
    with either_store.read(game.id) as tx:
        assert loading.has_snapshot(GAMES.systems, tx)


def test_a_game_is_large_by_its_rows_or_by_its_words(either_store, monkeypatch):
    story, other = Stored(either_store, PARANOIA), Stored(either_store, EDGE)
    story.open_round()
    assert either_store.small()()
    for _ in range(7):
        story.do("Ada", "post", text="word " * 3_900)
    assert [either_store.small(*ids)() for ids in ([story.id], [other.id], [])] == [0, 1, 0]
    monkeypatch.setattr(sizes, "FEW_ROWS", 1)
    other.do("GM", "pause")
    assert not either_store.small(other.id)()


def test_a_correction_is_merged_before_the_lock_is_taken(either_store, monkeypatch):
    game, order = Stored(either_store, EDGE), []
    lock, apply = Store.lock, Engine.apply
    monkeypatch.setattr(Store, "lock", lambda *given: order.append("lock") or lock(*given))
    monkeypatch.setattr(Engine, "apply", lambda *given: order.append("merge") or apply(*given))
    game.do("GM", "revise", scenario=EDGE | {"title": "Another"})
    assert (order, game.view().title) == (["merge", "lock"], "Another")


def test_many_pictures_are_stored_in_short_commits(either_store, monkeypatch):
    def made(name):
        fields = dict.fromkeys(Picture.__struct_fields__, name)
        return Picture(
            **fields | {"width": 1, "height": 1, "body": bytes(400_000), "thumbnail": b""}
        )

    commits, insert = [], pictures._insert

    def counted(connection, game, by_id, *owner):
        commits.append(len(by_id))
        insert(connection, game, by_id, *owner)

    monkeypatch.setattr(pictures, "_insert", counted)
    game = new_game(
        GAMES.systems, either_store, from_data(EDGE), pictures=[made(f"{n}.png") for n in range(5)]
    )
    assert commits == ([2, 2, 1] if either_store.database.sqlite else [5])
    monkeypatch.setattr(pictures, "GMS_ALLOWANCE", (8, 2**30))
    with pytest.raises(BadInput, match="at most 8"):
        pictures.keep_many(either_store, game, [made(f"new {n}.png") for n in range(4)])
    with either_store.read(game) as tx:
        assert len(pictures.catalogue(tx)) == 5
    commits.clear()
    pictures.keep_many(either_store, game, [made(f"new {n}.png") for n in range(3)])
    assert commits == [2, 1]
