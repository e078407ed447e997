"""Jobs as a GM and an operator meet them, and what they are told when one goes wrong."""

import asyncio
import errno
import html
import os
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from dustup.games.edge.pages import odds
from dustup.jobs.pool import DEADLINE, in_thread, in_worker
from dustup.store.copies.transfer import delete_if_unchanged
from tests.support.processes import has_ended
from tests.support.stored import EDGE, Stored, eventually, everything
from tests.web.pages.operator.support import post, refusal


def hidden(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_each_long_job_goes_to_a_worker_and_comes_out_as_it_does_without(server, monkeypatch):
    async def counted(*job):
        jobs.append(job)
        return await in_worker(*job)

    table, jobs = server.new(EDGE), []
    monkeypatch.setattr(server.host.jobs, "_execute", counted)
    table.do("GM", "announce", text="Dinner")
    cookies = {"operator": server.store.operator_token()}

    def by_worker(send, path, status=200, **how):
        before, answer = len(jobs), send(path, timeout=100, **how)
        assert (answer.status_code, len(jobs) > before) == (status, True), answer.text
        return answer

    with (
        table.client("GM") as gm,
        httpx.Client(base_url=f"{server.url}/operator/", cookies=cookies, trust_env=False) as op,
    ):
        for path in "archive/file?edition=full", "sheets/export?as=yaml", "odds/balance.html":
            made = by_worker(gm.get, path).content
            with monkeypatch.context() as patch:
                patch.setattr(server.host.jobs, "_execute", in_thread)
                patch.setattr(odds, "_reports", {})
                assert gm.get(path).content == made
        form = {"_csrf": hidden(gm.get("sheets"))["_csrf"]}
        corrected = gm.get("sheets/export?as=yaml").text.replace("ov: 5", "ov: 4")
        bad = by_worker(gm.post, "sheets", 400, data=form, files={"files": ("a.yaml", "system: [")})
        assert "a.yaml" in bad.text
        preview = by_worker(gm.post, "sheets", data=form, files={"files": ("a.yaml", corrected)})
        assert gm.post("sheets/apply", data=hidden(preview)).status_code == 303
        assert "ov: 4" in gm.get("sheets/export?as=yaml").text
        assert "No practice" in by_worker(gm.get, "practice").text

        form = {"_csrf": hidden(op.get("backup"))["_csrf"], "game": table.id}
        assert "A second run of Nuit" in by_worker(op.post, "again", data=form | {"ask": "1"}).text
        by_worker(op.post, "again", 303, data=form)
        backup = by_worker(op.post, "backup", data=form).content
        by_worker(op.post, "delete", 303, data=form | {"sure": "yes"})
        inside = by_worker(op.post, "restore", data=form, files={"file": ("copy.db", backup)})
        by_worker(op.post, "restore/games", 303, data=hidden(inside) | form)
        preview = by_worker(op.post, "new", data=form, files={"files": ("a.yaml", corrected)})
        assert op.post("new/start", data=hidden(preview)).status_code == 303
        assert "Dinner" in gm.get("log").text
    assert len(server.store.games()) == 3


def before_each_job(server, monkeypatch, happen):
    execute = server.host.jobs._execute

    async def afterwards(*job):
        await asyncio.to_thread(happen)
        return await execute(*job)

    monkeypatch.setattr(server.host.jobs, "_execute", afterwards)


@pytest.mark.parametrize("path", ["archive/file?edition=full", "sheets/export?as=yaml"])
def test_a_seat_that_is_handed_over_meanwhile_gets_no_file(server, monkeypatch, path):
    table = server.new(EDGE)
    stored = Stored(server.store, table.id, server.host.runtime.clock())
    before_each_job(server, monkeypatch, lambda: stored.hand_over("GM", with_private=True))
    with table.client("GM") as gm:
        assert gm.get(path).status_code == 401


def test_a_job_whose_game_is_deleted_meanwhile_says_so(server, monkeypatch):
    table, store = server.new(EDGE), server.store
    before_each_job(
        server, monkeypatch, lambda: delete_if_unchanged(store.database, *store.games())
    )
    with table.client("GM") as gm:
        answer = gm.get("archive/file")
    assert (answer.status_code, "just been deleted" in answer.text) == (404, True)


def test_progress_reaches_the_page(server, monkeypatch):
    seen, balance = threading.Event(), odds.balance

    def slowly(scenario, report):
        report(3, 4)
        seen.wait(60)
        return balance(scenario, report)

    monkeypatch.setattr(server.host.jobs, "_execute", in_thread)  # where it can be held up
    monkeypatch.setattr(odds, "balance", slowly)
    monkeypatch.setattr(odds, "PATIENCE", 0.05)
    with server.new(EDGE).client("GM") as gm:
        try:
            eventually(lambda: 'value="75"></progress>' in gm.get("odds?waiting").text, 20)
        finally:
            seen.set()
        eventually(lambda: "<progress" not in gm.get("odds?waiting").raise_for_status().text)


def test_a_hung_or_killed_worker_is_not_blamed_on_the_backup(temporary, workers, server, tmp_path):
    async def idle_worker():
        return psutil.Process(await server.host.jobs.start(os.getpid))

    table = server.new(EDGE)
    inside = post(server, "restore", files={"file": ("a.db", post(server, "backup").content)})
    form = {"copy": hidden(inside)["copy"], "game": table.id}
    table.do("GM", "announce", text="Later")
    before = everything(server.store, "uptime")
    for words in "stopped answering", "was stopped":
        worker = asyncio.run_coroutine_threadsafe(idle_worker(), server.loop).result(60)
        worker.suspend()
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(post, server, "restore/games", **form)
            eventually(lambda: len(list(temporary.glob("*/*/"))) == 2)  # the restore's, the job's
            assert table.view("Ada")["history"][-1]["text"] == "Later"
            if words == "was stopped":
                time.sleep(0.2)  # for the job to reach it
                worker.kill()
            else:
                server.host.jobs.deadline = 0
        message, server.host.jobs.deadline = refusal(answer.result()), DEADLINE
        assert f"{words}, and nothing was changed" in message and "damaged" not in message
        assert has_ended(worker.pid) and everything(server.store, "uptime") == before
        assert [each.name for each in temporary.glob("*/*")] == ["lock"]
    assert post(server, "restore/games", **form).status_code == 303
    assert table.view("Ada")["history"] == []
    assert [each.suffix for each in (tmp_path / "games.db-kept").iterdir()] == [".db"]


NO_SPACE = OSError(errno.ENOSPC, "No space left on device")
NO_FOLDER = FileNotFoundError(errno.ENOENT, "No usable temporary directory found in ['/tmp']")


@pytest.mark.parametrize("error", [NO_SPACE, NO_FOLDER], ids=["filled since", "full at the start"])
def test_a_full_temporary_folder_is_named_and_play_goes_on(temporary, server, monkeypatch, error):
    def full(*_, **__):
        raise error

    table = server.new(EDGE)
    inside = post(server, "restore", files={"file": ("a.db", post(server, "backup").content)})
    monkeypatch.setattr(server.host.jobs, "_execute", in_thread)  # where the folder seems full
    before = everything(server.store, "uptime")
    with monkeypatch.context() as patch, table.client("GM") as gm:
        for name in "mkdtemp", "_mkstemp_inner", "TemporaryFile":
            patch.setattr(tempfile, name, full)
        large = post(server, "restore", files={"file": ("a.db", bytes(2 << 20))})
        assert (large.status_code, "temporary folder is full" in large.text) == (507, True)
        restored = post(server, "restore/games", copy=hidden(inside)["copy"], game=table.id)
        assert "no room on the disk" in refusal(restored)
        assert everything(server.store, "uptime") == before
        assert gm.get("sheets/export?as=xlsx").status_code == 200  # it needs no file
        table.do("GM", "announce", text="Play goes on")
    assert [each.name for each in temporary.glob("*/*")] == ["lock"]
