"""The pool, with real processes."""

import asyncio
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
from anyio.from_thread import start_blocking_portal

from dustup.games.registry import Registry
from dustup.jobs.pool import JobFailed, Jobs
from dustup.jobs.scratch import Scratch, server_lock
from dustup.store import Store
from dustup.store.failures import Damaged, NoRoom
from tests.jobs import tasks
from tests.support.processes import has_ended
from tests.support.stored import eventually


@pytest.fixture(scope="module")
def loop():
    """Workers belong to an event loop, so these tests share theirs."""
    with start_blocking_portal() as portal:
        yield portal


@pytest.fixture
def jobs(loop, temporary):
    yield (jobs := Jobs())
    loop.call(jobs.close)
    assert list(temporary.iterdir()) == []


@pytest.fixture
def run(loop, jobs):
    async def run(*job):
        return await jobs.start(*job)

    return partial(loop.call, run)


def pid_in(file):
    return int(eventually(lambda: file.exists() and file.read_text()))


def test_a_worker_is_used_again_and_gives_way_to_the_server(run):
    worker = run(os.getpid)
    assert run(os.getpid) == worker != os.getpid()
    if sys.platform != "win32":
        assert psutil.Process(worker).nice() == min(19, psutil.Process().nice() + 10)


@pytest.mark.parametrize("error", [Damaged("a.db", "it is cut short"), NoRoom("a.db", "open it")])
def test_an_error_arrives_whole(run, error):
    with pytest.raises(type(error)) as caught:
        run(tasks.fail, error)
    assert vars(error).items() <= vars(caught.value).items() and str(caught.value) == str(error)
    with pytest.raises(FileNotFoundError) as missing:
        run(os.stat, "no such file")
    assert missing.value.filename == "no such file"


def test_arguments_that_cannot_be_unpickled_spoil_no_later_job(run):
    with pytest.raises(ValueError, match="no number"):
        run(tasks.same, [tasks.CannotArrive(), b"x" * 100_000, "more"])
    assert [run(tasks.same, n) for n in range(3)] == [0, 1, 2]


def test_any_games_parts_travel_by_name(run):
    games = Registry({"heist": "tests.games.heist"})
    for parts in games.systems, games.importers, games.pages:
        assert run(tasks.same, parts)["heist"] is parts["heist"]


def test_a_worker_opens_the_store_for_itself(either_store, run):
    either_store.note("a", "b")
    assert run(Store.notes, either_store) == {"a": "b"}


def test_progress_arrives_and_puts_the_deadline_off(loop, jobs, run):
    async def follow():
        job, seen = jobs.start(tasks.plod, 20), set()
        while not job.task.done():
            await asyncio.sleep(0.05)
            seen.add(job.progress)
        await job
        return seen - {(0, 0)}

    run(tasks.same, "so that starting a worker is not timed")
    jobs.deadline = 1.5
    seen = loop.call(follow)
    assert len(seen) > 1 and {total for _, total in seen} == {20}


@pytest.mark.parametrize("harm", ["suspend", "kill"])
def test_a_harmed_worker_fails_only_its_own_job(loop, jobs, run, harm, tmp_path, temporary):
    async def meanwhile():
        job = jobs.start(tasks.write_a_secret_and_hang, tmp_path / "pid")
        worker = await asyncio.to_thread(pid_in, tmp_path / "pid")
        assert list(temporary.rglob("*secret"))
        getattr(psutil.Process(worker), harm)()
        assert await jobs.start(tasks.same, b"x" * 3_000_000) == b"x" * 3_000_000
        jobs.deadline = 0
        words = "stopped answering" if harm == "suspend" else "was stopped"
        with pytest.raises(JobFailed, match=f"{words}, and nothing was changed"):
            await job
        return worker

    worker = loop.call(meanwhile)
    eventually(lambda: has_ended(worker))
    assert [each.name for each in temporary.glob("*/*")] == ["lock"]


def test_stopping_ends_a_job_that_is_under_way(loop, jobs, tmp_path):
    async def stop_meanwhile():
        job = jobs.start(tasks.write_a_secret_and_hang, tmp_path / "pid")
        worker = await asyncio.to_thread(pid_in, tmp_path / "pid")
        await jobs.close()
        assert job.task.cancelled()
        return worker

    worker = loop.call(stop_meanwhile)
    eventually(lambda: has_ended(worker))


SERVER = """
import asyncio, os, pathlib, sys
sys.path.insert(0, os.getcwd())
from dustup.jobs.pool import Jobs
from tests.jobs import tasks

async def main(state, pid_file):
    jobs = Jobs()
    if state == "busy":
        await jobs.start(tasks.write_a_secret_and_hang, pid_file)
    async with jobs.scratch.folder() as folder:
        (folder / "secret").touch()
        pathlib.Path(pid_file).write_text(str(await jobs.start(os.getpid)))
        await asyncio.sleep(60)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.mark.parametrize("state", ["busy", "idle"])
def test_a_killed_server_leaves_no_worker_and_no_file(state, tmp_path, temporary):
    command = [sys.executable, "-c", SERVER, state, tmp_path / "pid"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as server:
        try:
            worker = pid_in(tmp_path / "pid")
            assert list(temporary.rglob("*secret"))
        finally:
            server.kill()
    eventually(lambda: has_ended(worker))
    assert list(temporary.iterdir()) == []


def test_a_worker_waits_at_its_exit_for_the_lock_of_a_server_that_is_dying(temporary):
    (root := temporary / "dustup-jobs-dying").mkdir()
    (root / "secret").touch()
    program = (
        "import pathlib, sys; from dustup.jobs import worker; "
        "worker._tidy_at_exit(pathlib.Path(sys.argv[1])); print(flush=True)"
    )
    with server_lock(root):
        worker = subprocess.Popen([sys.executable, "-c", program, root], stdout=subprocess.PIPE)
        worker.stdout.readline()
        time.sleep(0.3)
    worker.communicate()
    assert not root.exists()


def test_a_server_clears_up_after_a_power_cut_but_not_after_the_living(loop, temporary):
    (lost := temporary / "dustup-jobs-lost").mkdir()
    for name in "lock", "secret":
        (lost / name).touch()

    async def two_servers():
        one, two = Scratch(), Scratch()
        async with one.folder() as first, two.folder() as second:
            assert (lost.exists(), first.exists(), second.exists()) == (False, True, True)
        one.close(), two.close()

    loop.call(two_servers)
    assert list(temporary.iterdir()) == []
