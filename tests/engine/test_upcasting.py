"""An old kind of event is read as the events that it now means."""

import msgspec
import pytest

from dustup.core.events import Event
from dustup.engine.log import Paused, Row, row_decoder


class Paid(Event, frozen=True, tag="paid_3"):
    who: str
    pence: int


class PaidInPounds(Event, frozen=True, tag="paid_2"):
    who: str
    pounds: int

    def upcast(self):
        return (Paid(self.who, self.pounds * 100),)


class AllPaid(Event, frozen=True, tag="paid"):
    names: tuple[str, ...]

    def upcast(self):
        return tuple(PaidInPounds(name, 1) for name in self.names)


class Shop:
    events = (Paid, PaidInPounds, AllPaid)


def stored(*events):
    return msgspec.json.encode(Row(1, 2, 3, events, writes=("purses/a",)))


def test_old_events_are_upcast_in_their_place_through_every_version():
    decode = row_decoder(Shop).decode
    row = decode(stored(Paused(), AllPaid(("a", "b")), Paid("c", 5)))
    assert row == decode(stored(Paused(), Paid("a", 100), Paid("b", 100), Paid("c", 5)))
    assert (type(row), len(row.events)) == (Row, 4)


def test_a_current_row_is_not_gone_through_again(monkeypatch):
    monkeypatch.delattr("dustup.engine.log._upcast")
    assert row_decoder(Shop).decode(stored(Paid("a", 5))).events == (Paid("a", 5),)


def test_an_unknown_event_is_still_an_error():
    with pytest.raises(msgspec.ValidationError, match="paid_4"):
        row_decoder(Shop).decode(stored(Paid("a", 5)).replace(b"paid_3", b"paid_4"))
