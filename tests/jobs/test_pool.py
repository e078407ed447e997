import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from dustup.aside import jobs, pool
from dustup.aside.wire import Callback

from dustup.errors import BadInput
from dustup.games.registry import Registry
from dustup.store.failures import Damaged


def fail():
    raise Damaged("games.db", "it is cut short")


def count(tell):
    return [tell(n) for n in range(3)]


def same(value):
    print("A job may print.")
    return value


def note(store):
    store.note("by", str(os.getpid()))


def sleep(tell):
    tell(os.getpid())
    time.sleep(60)


def ended(pid):
    for _ in range(400):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_only_a_servers_large_jobs_get_a_process():
    with jobs.workers():
        assert jobs.run(os.getpid, small=True) == os.getpid()
        worker = jobs.run(os.getpid)
        assert jobs.run(os.getpid) == worker != os.getpid()
        if sys.platform != "win32":
            assert psutil.Process(worker).nice() == min(19, psutil.Process().nice() + 10)
    assert ended(worker)
    assert jobs.run(os.getpid) == os.getpid()


def test_an_idle_worker_ends(workers, monkeypatch):
    monkeypatch.setattr(pool, "LINGER", 0.01)
    assert ended(jobs.run(os.getpid))


def test_an_error_arrives_whole(workers):
    with pytest.raises(Damaged) as caught:
        jobs.run(fail)
    assert caught.value.messages == Damaged("games.db", "it is cut short").messages
    assert caught.value.cause == "it is cut short"
    with pytest.raises(FileNotFoundError) as missing:
        jobs.run(os.stat, "no such file")
    assert missing.value.filename == "no such file"


def test_a_callback_runs_in_the_caller_and_can_stop_the_job(workers):
    def refuse(_):
        raise BadInput("No longer wanted.")

    assert jobs.run(count, Callback(lambda n: (n, os.getpid())))[2] == (2, os.getpid())
    with pytest.raises(BadInput, match="No longer wanted"):
        jobs.run(count, Callback(refuse))


def test_a_workers_death_fails_only_its_own_job(workers):
    with pytest.raises(pool.WorkerFailed, match="stopped, with status 7"):
        jobs.run(os._exit, 7)
    idle = jobs.run(os.getpid)
    psutil.Process(idle).kill()
    assert ended(idle)
    assert jobs.run(same, b"x" * 3_000_000) == b"x" * 3_000_000


def test_any_games_parts_travel_by_name(workers):
    games = Registry({"heist": "tests.games.heist"})
    for part in games.systems["heist"], games.importers["heist"], games.pages["heist"]:
        assert jobs.run(same, part) is part


def test_a_worker_opens_the_store_for_itself(workers, either_store):
    jobs.run(note, either_store)
    assert either_store.notes()["by"] == str(jobs.run(os.getpid))


def test_stopping_ends_a_job_that_is_under_way():
    begun, failures = threading.Event(), []

    def work():
        with pytest.raises(pool.WorkerFailed) as caught:
            jobs.run(sleep, Callback(lambda _: begun.set()))
        failures.append(caught.value)

    with jobs.workers():
        (thread := threading.Thread(target=work)).start()
        assert begun.wait(60)
    thread.join(20)
    assert failures


def test_a_busy_worker_does_not_outlive_a_killed_server():
    script = (
        "from tests.jobs.test_pool import *\n"
        "with jobs.workers(): jobs.run(sleep, Callback(lambda pid: print(pid, flush=True)))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=root, stdout=subprocess.PIPE
    ) as server:
        worker = int(server.stdout.readline())
        server.kill()
    assert ended(worker)
