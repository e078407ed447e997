"""Preparing is not playing: which history comes of a GM's work on a game that waits.

It is worked out from the log alone, so it holds for stored games too.
"""

from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import GM_WORDS, Entry
from dustup.core.roles import Role
from dustup.core.stages.model import Ended, Held, Started
from dustup.core.system import System
from dustup.engine.log import Log, PracticeBegan, PracticeEnded, Row
from dustup.engine.parse import vocabulary

_TURNING_POINTS = frozenset({Held, Started, Ended, PracticeBegan, PracticeEnded})


def kind_of(system: System, row: Row[Event]) -> type[Command] | None:
    return vocabulary(system).get(row.command["do"]) if row.command else None


class Preparation:
    def __init__(self, system: System, log: Log) -> None:
        self._system, self._log = system, log
        self._rows: set[int] = set()
        self._followed = 0
        self._stages: dict[int, Event] = {}  # by row, the changes of stage that stand
        self._practising = False

    def includes(self, seq: int, entry: Entry) -> bool:
        """What a GM writes to players is meant for them, whenever it is sent."""
        return seq in self._rows and entry.kind not in GM_WORDS

    def catch_up(self) -> None:
        for row in self._log.rows[self._followed :]:
            if row.voids:
                self._undo(row)
            elif not _TURNING_POINTS.isdisjoint(map(type, row.events)):
                self._turn(row)
            elif row.kind != "fixed" and self._is_waiting() and self._prepares(row):
                self._rows.add(row.seq)
        self._followed = len(self._log.rows)

    def _undo(self, row: Row[Event]) -> None:
        for seq in self._stages.keys() & row.voids:
            del self._stages[seq]
        unseen = (seq in self._rows and not _has_words(self._log[seq]) for seq in row.voids)
        if all(unseen):
            self._rows.add(row.seq)

    def _turn(self, row: Row[Event]) -> None:
        for event in row.events:
            if isinstance(event, PracticeBegan | PracticeEnded):
                self._practising = isinstance(event, PracticeBegan)
            elif type(event) in _TURNING_POINTS:
                self._stages[row.seq] = event

    def _is_waiting(self) -> bool:
        return isinstance(next(reversed(self._stages.values()), None), Held)

    def _prepares(self, row: Row[Event]) -> bool:
        """Players follow the play of a practice, and whatever they could have sent themselves."""
        kind = kind_of(self._system, row)
        if kind and kind.outlasts_practice:
            return True
        is_play = kind and Role.PLAYER in kind.roles and not kind.is_gms_own(row.command)
        return not (self._practising or is_play)


def _has_words(row: Row[Event]) -> bool:
    return any(event.gm_words() for event in row.events)
