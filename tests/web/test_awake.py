"""The laptop stays awake while phones are in an Edge game. wakepy only pretends here."""

import time
from contextlib import contextmanager
from functools import partial

import pytest
import wakepy

from dustup.web import awake
from tests.support.serving import Running
from tests.support.stored import EDGE, PARANOIA, eventually


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(awake, "EVERY", 0.01)
    service = partial(awake.keep_awake, at_a_venue=lambda: True)
    running = Running(tmp_path / "games.db", services=[service])
    yield running
    running.stop()
    eventually(lambda: not wakepy.modecount())


@contextmanager
def page_open(table, name):
    path = f"/api/games/{table.id}/stream"
    with table.server.http.stream("GET", path, headers=table.headers(name)) as stream:
        lines = stream.iter_lines()
        next(lines)
        yield


def test_it_is_held_from_the_first_phone_until_the_end(laptop):
    edge = laptop.new(EDGE)
    with page_open(edge, "GM"), page_open(laptop.new(PARANOIA), "Ada"):
        time.sleep(0.2)
        assert wakepy.modecount() == 0
    with page_open(edge, "Ada"):
        eventually(wakepy.modecount)
    time.sleep(0.2)  # the phone is in a pocket
    assert wakepy.modecount() == 1 and not laptop.host.runtime.warnings.current()
    edge.do("GM", "end")
    eventually(lambda: not wakepy.modecount())


def test_it_may_sleep_once_the_phones_have_long_gone(laptop, monkeypatch):
    monkeypatch.setattr(awake, "LINGER", 0.05)
    with page_open(laptop.new(EDGE), "Ada"):
        eventually(wakepy.modecount)
    eventually(lambda: not wakepy.modecount())


def test_the_operator_is_told_if_it_cannot_be_held(laptop, monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    with page_open(laptop.new(EDGE), "Ada"):
        eventually(lambda: "Turn sleep off" in laptop.host.runtime.warnings.about("awake"))
