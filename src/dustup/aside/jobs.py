"""Running a job: here, or in a worker."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from dustup.aside.pool import Pool

T = TypeVar("T")
Small = bool | Callable[[], bool]  # a function is asked only if it matters, and may block

SPARE_SMALL = True  # tests turn this off, to send small games the way of large ones

_pool: Pool | None = None


@contextmanager
def workers() -> Iterator[Pool]:
    """For a server. Outside this block nobody else is waiting, so a job runs where it is called."""
    global _pool
    before, pool = _pool, Pool()
    _pool = pool
    try:
        yield pool
    finally:
        _pool = before
        pool.close()


def run(job: Callable[..., T], *arguments: Any, small: Small = False) -> T:
    """Blocks until the job is done, and raises what it raised, or `WorkerFailed`.

    A `small` job, which takes a few hundredths of a second, is not worth a process.
    """
    pool = _pool
    if pool is None or (SPARE_SMALL and (small() if callable(small) else small)):
        return job(*arguments)
    return pool.run(job, arguments)


class Lane:
    """Jobs of one kind. They take turns, and never wait on the threads that games run on."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    def run(
        self, job: Callable[..., T], *arguments: Any, small: Small = False
    ) -> "asyncio.Future[T]":
        return self.here(partial(run, job, *arguments, small=small))

    def here(self, work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
        """On the lane's thread, for work that mostly waits, or is less than sending it away."""
        return asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
