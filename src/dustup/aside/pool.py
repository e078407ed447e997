"""Starts workers when they are needed, and ends them when they are not."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from dustup.aside.wire import Callback, send
from dustup.errors import BadInput

T = TypeVar("T")

LINGER = 15.0  # seconds that a worker waits for another job, as an upload's next step is
_NICENESS = 10


class WorkerFailed(BadInput):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The part of dustup that does long jobs failed ({cause}). Try again.")
        self.cause = cause


class Worker:
    def __init__(self) -> None:
        program = [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))]
        # In a group of its own, since Ctrl-C is for the server, which then ends its workers.
        options: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
            options = {"creationflags": flags}
        try:
            self.process = subprocess.Popen(
                program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
            )
        except OSError as error:
            raise WorkerFailed(error.strerror or "it could not start") from None
        if sys.platform != "win32":
            with suppress(OSError):
                ours = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, self.process.pid, ours + _NICENESS)

    def do(self, job: Callable[..., Any], arguments: Sequence[Any]) -> tuple[bool, Any]:
        """Whether the job succeeded, and its result or its error."""
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        callbacks = {n: each for n, each in enumerate(arguments) if isinstance(each, Callback)}
        plain = [None if n in callbacks else each for n, each in enumerate(arguments)]
        try:
            send(requests, sys.path)
            send(requests, (job, plain, list(callbacks)))
            while True:
                callback, value = pickle.load(replies)
                if callback is None:
                    return value  # type: ignore[no-any-return]
                try:
                    outcome = True, callbacks[callback](*value)
                except Exception as error:
                    outcome = False, error
                send(requests, outcome)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            raise WorkerFailed(f"it was stopped, with status {self.process.returncode}") from None

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes the pipes, and waits
            pass


class Pool:
    """Every job gets a worker at once. Those who ask keep their own numbers down."""

    def __init__(self) -> None:
        self.jobs = 0  # how many it has been given
        self._lock = threading.Lock()
        self._busy: set[Worker] = set()
        self._idle: dict[Worker, threading.Timer] = {}
        self._closed = False

    def run(self, job: Callable[..., T], arguments: Sequence[Any]) -> T:
        worker, fit = self._take(), False
        try:
            succeeded, value = worker.do(job, arguments)
            fit = True
        finally:
            self._give_back(worker, fit=fit)
        if not succeeded:
            raise value
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        """A job that is under way fails, and must be one that a crash could not harm."""
        with self._lock:
            self._closed, idle = True, list(self._idle)
            for worker in self._busy:
                worker.process.kill()
        for worker in idle:
            self._retire(worker)

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise WorkerFailed("the server is stopping")
            self.jobs += 1
            worker = next((w for w in reversed(self._idle) if w.process.poll() is None), None)
            if worker:
                self._idle.pop(worker).cancel()
            worker = worker or Worker()
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: Worker, *, fit: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if fit and not self._closed:
                self._idle[worker] = timer = threading.Timer(LINGER, self._retire, [worker])
                timer.daemon = True
                timer.start()
                return
        worker.end()

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            timer = self._idle.pop(worker, None)
        if timer:
            timer.cancel()
            worker.end()
