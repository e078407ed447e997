"""Reads only the disk, and holds the host to what it answered and showed."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from dustup.core.events import Event
from dustup.core.stages.rules import stage_of
from dustup.core.views import View
from dustup.engine.game import Engine
from dustup.engine.history import Item
from dustup.engine.log import PracticeEnded, Row, row_decoder
from dustup.host.answers import Answer, Request
from dustup.host.dice import system_dice
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import reader_for
from dustup.simulate.handouts import CounterAccounts
from dustup.simulate.simulation import Simulation
from dustup.simulate.violation import require
from dustup.store import Store
from dustup.store.records import Seat


def commands_in(rows: Sequence[Row[Event]]) -> Iterator[Row[Event]]:
    """One row for each command that was sent. `start` makes several, and its last one counts."""
    starting = False
    for row in rows:
        if row.command and row.command["do"] == "start":
            starting = not isinstance(row.events[0], PracticeEnded)
        if row.command and not starting:
            yield row


def _mark(seat: str, command: object) -> tuple[str, bytes]:
    return seat, msgspec.json.encode(command, order="sorted")


class Auditor:
    def __init__(self, simulation: Simulation, store: Store, game: str) -> None:
        self.simulation, self.store, self.game = simulation, store, game
        with store.read(game) as tx:
            system, key = simulation.importer.system, tx.record.key
        self.replay = Engine(system, key, system_dice)
        self.rows: list[Row[Event]] = []
        self.answers: dict[str, Answer] = {}
        self._bodies: list[bytes] = []
        self._items: list[Item] = []
        self._unclaimed: Counter[tuple[str, bytes]] = Counter()
        self._accounts = simulation.accounts()
        self._counters = CounterAccounts()

    def read(self) -> list[Row[Event]]:
        """Replay the rows that are new on disk, and check the rules' invariants."""
        head, system = len(self.rows), self.replay.system
        with self.store.read(self.game) as tx:
            bodies, stored = tx.rows(head), tx.record.head
            items = [msgspec.json.decode(body, type=Item) for body in tx.items(head)]
        require(head + len(bodies) == stored, "lost write", f"the log has a gap after row {head}")
        rows = entered = [row_decoder(system).decode(body) for body in bodies]
        if not rows:
            return rows
        self._bodies += bodies
        self._items += items
        self.rows += rows
        self._unclaimed.update(_mark(row.seat, row.command) for row in commands_in(rows))
        if any(row.voids for row in rows):
            self._accounts = self.simulation.accounts()
            self._counters.restart()
            # From the beginning, in an engine that knows nothing of how the host undid it.
            self.replay = Engine(system, self.replay.state.key, system_dice)
            self.replay.load(self.rows, self._items)
            entered = self.replay.log.standing()
        else:
            self.replay.load(rows, items)
        for row in entered:
            for event in row.events:
                self._accounts.enter(event)
                self._counters.enter(event)
        self._counters.check(self.replay)
        if stage_of(self.replay.state) == "playing":  # or else nobody is meant to have a move
            self._accounts.check(self.replay)
        return rows

    def answered(self, requests: Sequence[Request], answers: Sequence[Answer]) -> None:
        """Every acknowledged command is on disk exactly once, and no other is."""
        for request, answer in zip(requests, answers, strict=True):
            require(answer.status in (200, 403, 409), "failure", (request.command, answer))
            if request.key in self.answers:
                require(self.answers[request.key] == answer, "doubled command", request.command)
            elif answer.status == 200:
                mark = _mark(request.seat, request.command)
                require(self._unclaimed[mark], "lost write", request.command)
                self._unclaimed[mark] -= 1
            self.answers[request.key] = answer
        self._unclaimed = +self._unclaimed
        require(not self._unclaimed, "doubled command", self._unclaimed)

    def compare(self, loaded: LoadedGame) -> None:
        engine, replay = loaded.engine, self.replay
        require(engine.progress == replay.progress, "replay", (engine.progress, replay.progress))
        for name, table in engine.state.tables.items():
            require(table.rows == replay.state.tables[name].rows, "replay", f"{name} differs")

    def compare_view(self, seat: Seat, shown: View) -> None:
        """What a seat was last shown is what the disk now gives: it missed no wake-up."""
        view = self.replay.view(seat.viewer, reader_for(self.replay, seat))
        require(msgspec.json.encode(view) == msgspec.json.encode(shown), "stale view", seat.name)

    def compare_log(self) -> None:
        with self.store.read(self.game) as tx:
            require(list(tx.rows()) == self._bodies, "lost write", "the log has changed")
