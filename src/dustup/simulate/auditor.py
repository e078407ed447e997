"""Reads only the disk, and holds the host to what it answered and showed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from dustup.core.events import Event
from dustup.core.stages.rules import stage_of
from dustup.engine.game import RECENT, Engine, newest_first
from dustup.engine.log import Item, PracticeEnded, Row, row_decoder
from dustup.host.answers import Answer, Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.runtime import system_dice
from dustup.host.watches import Watch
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
        self.rows: list[Row[Event]] = []
        self.replay = Engine(system, key, system_dice, lambda: self.rows)
        self.answers: dict[str, Answer] = {}
        self._bodies: list[bytes] = []
        self._items: list[Item] = []
        self._first: dict[str, Item] = {}  # by ref
        self._void: set[int] = set()
        self._unclaimed: Counter[tuple[str, bytes]] = Counter()
        self._accounts = simulation.accounts()
        self._counters = CounterAccounts()

    def read(self) -> list[Row[Event]]:
        """Replay the rows that are new on disk, and check the rules' invariants."""
        head, system = len(self.rows), self.replay.system
        with self.store.read(self.game) as tx:
            bodies, stored = tx.rows(head), tx.record.head
            items = tx.items(head) if bodies else []
        require(head + len(bodies) == stored, "lost write", f"the log has a gap after row {head}")
        rows = entered = [row_decoder(system).decode(body) for body in bodies]
        if not rows:
            return rows
        self._bodies += bodies
        self._items += items
        for item in items:
            self._first.setdefault(item.entry.ref, item)
        self.rows += rows
        self._unclaimed.update(_mark(row.seat, row.command) for row in commands_in(rows))
        if voids := [seq for row in rows for seq in row.voids]:
            self._void.update(voids)
            entered = [row for row in self.rows if row.seq not in self._void]
            self._accounts = self.simulation.accounts()
            self._counters.restart()
            # From the beginning, in an engine that knows nothing of how the host undid it.
            self.replay = Engine(system, self.replay.state.key, system_dice, lambda: self.rows)
        self.replay.fold(entered)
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

    def compare_view(self, watch: Watch) -> None:
        """What a seat was last shown is what the disk now gives: it missed no wake-up."""
        view, readers = self.replay.view(watch.seat.viewer), self.replay.readers(watch.seat.viewer)
        items = newest_first(self._items, readers, self._void)
        for item in islice((item for item in items if self._is_theirs(item, watch.seat)), RECENT):
            view.history.insert(0, item.told(gm=False, undone=item.seq in self._void))
        require(msgspec.json.encode(view) == watch.latest[1], "stale view", watch.seat.name)

    def _is_theirs(self, item: Item, seat: Seat) -> bool:
        """Private history is a new player's if it began after they came, or was shared."""
        if not (item.entry.private and seat.private_from):
            return True
        first = self._first[item.entry.ref] if item.entry.ref else item
        return first.seq >= seat.private_from or first.id in seat.shared

    def compare_log(self) -> None:
        with self.store.read(self.game) as tx:
            require(list(tx.rows()) == self._bodies, "lost write", "the log has changed")
