"""The server's side of a job. The processes themselves are AnyIO's."""

import asyncio
import logging
import os
import pickle
import time
from collections.abc import Awaitable, Callable, Generator
from pathlib import Path
from typing import Any, Generic, TypeVar

import anyio
import anyio.to_process

from dustup.errors import BadInput
from dustup.jobs import worker
from dustup.jobs.scratch import Scratch

T = TypeVar("T")

WORKERS = 4
DEADLINE = 180.0  # seconds that a job may go without ending or reporting progress
_WATCH_EVERY = 0.25  # seconds


class JobFailed(BadInput):
    """The fault is with the worker, and not with what it was given."""


async def in_worker(
    job: Callable[..., Any], arguments: tuple[Any, ...], folder: Path | None
) -> Any:
    """Cancelling it kills the worker."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker would import from the current folder first
    limiter = anyio.CapacityLimiter(1)  # `Jobs` does the limiting, before a deadline starts
    # AnyIO unpickles straight from its pipe. A failure halfway would leave the rest there, and
    # the answers to it would go to the next jobs.
    pickled = await asyncio.to_thread(pickle.dumps, (job, arguments))
    return await anyio.to_process.run_sync(
        worker.do_job, pickled, folder, cancellable=True, limiter=limiter
    )


async def in_thread(
    job: Callable[..., Any], arguments: tuple[Any, ...], folder: Path | None
) -> Any:
    """For the simulator and tests, which start many servers and cannot wait for their workers."""
    return await asyncio.to_thread(worker.call, job, arguments, folder)


class Job(Generic[T]):
    """Awaiting it gives the result. It goes on if whoever waits for it leaves."""

    task: asyncio.Task[T]
    progress = 0, 0  # the steps that are done, and all of them, once the job has said

    def __await__(self) -> Generator[Any, None, T]:
        return asyncio.shield(self.task).__await__()


class Jobs:
    def __init__(self, execute: Callable[..., Awaitable[Any]] = in_worker) -> None:
        self.deadline = DEADLINE
        self.scratch = Scratch()
        self._execute = execute
        self._free_workers = asyncio.Semaphore(WORKERS)
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, function: Callable[..., T], *arguments: Any) -> Job[T]:
        """It ends with the function's result or error, or with `JobFailed`."""
        job = Job[T]()
        job.task = asyncio.create_task(self._run(job, function, arguments))
        self._running.add(job.task)
        job.task.add_done_callback(self._forget)
        return job

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        self.scratch.close()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.remove(task)
        if not task.cancelled():
            task.exception()  # whoever still wants the result is told of it

    async def _run(self, job: Job[T], function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        async with self._free_workers, self.scratch.folder() as folder:
            work = asyncio.ensure_future(self._execute(function, arguments, folder))
            try:
                await self._watch(job, work, folder)
                result: T = work.result()
                return result
            except (anyio.BrokenWorkerProcess, _Hung) as error:
                cause = "stopped answering" if isinstance(error, _Hung) else "was stopped"
                text = f"The part of dustup that does long jobs {cause}, and nothing was changed."
                logging.getLogger("dustup").error("%s", text)
                raise JobFailed(f"{text} Try again.") from None
            finally:
                work.cancel()
                await asyncio.wait([work])

    async def _watch(self, job: Job[T], work: asyncio.Future[Any], folder: Path | None) -> None:
        """Follow the job's progress until it ends. Raises `_Hung` at its deadline."""
        last_moved = time.monotonic()
        while not (await asyncio.wait([work], timeout=_WATCH_EVERY))[0]:
            progress = await asyncio.to_thread(worker.read_progress, folder)
            if progress and progress != job.progress:
                job.progress, last_moved = progress, time.monotonic()
            if time.monotonic() - last_moved > self.deadline:
                raise _Hung


class _Hung(Exception):
    pass
