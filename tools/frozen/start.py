"""The bundle's program: `dustup open` on a double-click, and otherwise the command line."""

import io
import multiprocessing
import os
import runpy
import sys
import traceback
from pathlib import Path

import dustup

AS_WORKER = ["-u", "-m", "anyio.to_process"]  # what AnyIO gives `sys.executable` to start one


def is_own_script(words: list[str]) -> bool:
    """dustup runs its workbook reader as `sys.executable -P FILE`, which here is this program."""
    package = Path(dustup.__file__).resolve().parent
    return len(words) > 1 and words[0] == "-P" and package in Path(words[1]).resolve().parents


def work() -> None:
    """AnyIO's worker waits for ever unless its output is unbuffered, as `-u` would make it."""
    from anyio.to_process import process_worker

    sys.stdout = io.TextIOWrapper(io.FileIO(sys.stdout.fileno(), "wb", closefd=False))
    process_worker()


def restore_library_path() -> None:
    """A browser that we start must load the system's libraries, and not the bundle's."""
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so a copy of this program sets it again


def command_line(words: list[str]) -> None:
    from dustup.cli import main

    main(words, prog_name="dustup")


def double_click() -> None:
    try:
        command_line(["open"])
    except SystemExit as ending:
        if not ending.code:
            raise
        status = ending.code
    except Exception:
        traceback.print_exc()
        status = 1
    if sys.stdin and sys.stdin.isatty():  # or the window would close, and the message with it
        input("Press Enter to close this window.")
    sys.exit(status)


multiprocessing.freeze_support()  # for the simulator's workers
if sys.platform == "linux":
    restore_library_path()
if sys.argv[1:] == AS_WORKER:
    work()
elif is_own_script(sys.argv[1:]):
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
elif sys.argv[1:]:
    command_line(sys.argv[1:])
else:
    double_click()
