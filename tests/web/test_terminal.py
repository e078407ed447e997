"""Logging never waits for the terminal, and neither does stopping."""

import io
import logging
import subprocess
import sys
import threading
import time

import pytest

from dustup.web import terminal


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.reached, self.free = threading.Event(), threading.Event()

    def write(self, text):
        self.reached.set()
        self.free.wait(20)
        return super().write(text)


@pytest.fixture
def stalled():
    handler = logging.StreamHandler(Terminal())
    logging.getLogger().addHandler(handler)
    yield handler.stream
    handler.stream.free.set()
    logging.getLogger().removeHandler(handler)


def test_lines_wait_for_a_stalled_terminal_up_to_a_limit(stalled, monkeypatch):
    monkeypatch.setattr(terminal, "_BACKLOG", 3)
    with terminal.logging_in_background():
        logging.error("first")
        assert stalled.reached.wait(20)
        for n in range(10):
            logging.error("%s", n)
        stalled.free.set()
    assert stalled.getvalue().split() == ["first", "0", "1", "2"]


def test_stopping_gives_up_on_a_stalled_terminal(stalled):
    began = time.monotonic()
    with terminal.logging_in_background():
        logging.error("never shown")
    assert time.monotonic() - began < 10
    assert stalled.getvalue() == ""


def test_a_traceback_is_written_once(stalled):
    stalled.free.set()
    with terminal.logging_in_background():
        logging.error("It failed", exc_info=ValueError("the cause"))
    assert stalled.getvalue() == "It failed\nValueError: the cause\n"


def test_the_process_ends_although_nobody_ever_reads_its_terminal():
    program = """if True:
        import logging
        from dustup.web.terminal import logging_in_background
        logging.basicConfig(format="said %(message)s")
        with logging_in_background():
            logging.error("first")
            logging.error("x" * 2_000_000)
        logging.error("afterwards")
    """
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as process:
        try:
            assert process.wait(20) == 0
            assert process.stderr.readline() == b"said first\n"
        finally:
            process.kill()
