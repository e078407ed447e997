"""Jobs for the tests, in a module that a worker can import quickly."""

import os
import tempfile
import time
from pathlib import Path

from dustup.jobs.worker import report_progress


def same(value):
    print("A job may print.")
    return value


def fail(error):
    raise error


def write_a_secret_and_hang(pid_file):
    tempfile.mkstemp("secret")
    Path(pid_file).write_text(f"{os.getpid()}\n")
    time.sleep(60)


def plod(steps):
    for step in range(1, steps + 1):
        report_progress(step, steps)
        time.sleep(0.1)


class CannotArrive:
    def __reduce__(self):
        return int, ("no number",)
