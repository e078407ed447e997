"""The worker's side of a job."""

import atexit
import gc
import os
import pickle
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from dustup.jobs.scratch import remove_if_abandoned

_PROGRESS = "progress"  # a file in the job's folder
_NICENESS, _BELOW_NORMAL_ON_WINDOWS = 10, 0x4000

_folder = ContextVar[Path | None]("folder", default=None)


def report_progress(done: int, total: int) -> None:
    """For a job to call as it goes. Each step puts its deadline off."""
    if folder := _folder.get():
        with suppress(OSError):
            (folder / _PROGRESS).write_text(f"{done} {total}")


def read_progress(folder: Path | None) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):  # there is none yet, or it is being written
        if folder:
            done, total = map(int, (folder / _PROGRESS).read_text().split())
            return done, total
    return None


def call(job: Callable[..., Any], arguments: tuple[Any, ...], folder: Path | None) -> Any:
    _folder.set(folder)
    return job(*arguments)


def do_job(pickled: bytes, folder: Path | None) -> Any:
    """As `call`, in a process of its own. Its temporary files go into its folder."""
    job, arguments = pickle.loads(pickled)
    _set_up_process()
    tempfile.tempdir, ended = str(folder) if folder else None, threading.Event()
    if folder:
        _tidy_at_exit(folder.parent)
        threading.Thread(target=_end_with_server, args=(folder.parent, ended), daemon=True).start()
    try:
        return call(job, arguments, folder)
    except Exception as error:
        error.add_note("In a worker:\n" + traceback.format_exc())
        raise
    finally:
        ended.set()


@cache
def _set_up_process() -> None:
    gc.set_threshold(2_000, 2, 2_000)  # full collections would double the time to read a long log
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_ON_WINDOWS)
    else:
        os.nice(_NICENESS)


@cache
def _tidy_at_exit(root: Path) -> None:
    """A server can be killed between two jobs, with an unpacked backup in its folder."""
    atexit.register(remove_if_abandoned, root, patience=3)  # its pipe can close before its lock


def _end_with_server(root: Path, job_ended: threading.Event) -> None:
    """An idle worker ends by itself when its server is killed, but a busy one would go on."""
    while not job_ended.wait(0.5):
        if remove_if_abandoned(root):
            os._exit(1)
