"""One seeded game: two servers on one store, bots, a clock, and everything going wrong."""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from dustup.core.history import Told
from dustup.core.refusal import Malformed
from dustup.core.roles import Role
from dustup.core.views import View
from dustup.engine.history import Query
from dustup.engine.parse import parse_command
from dustup.host import news
from dustup.host.answers import NO_ROOM, UNSAVED, Request
from dustup.host.calendar_jumps import overstated
from dustup.host.loaded_game import LoadedGame
from dustup.host.new_games import new_game
from dustup.host.runtime import JUMP, Runtime
from dustup.host.seats import Unseated, hand_over, has_left, share
from dustup.host.watches import Watch
from dustup.scenario import demo
from dustup.simulate import handouts, preparing
from dustup.simulate.as_script import as_script
from dustup.simulate.auditor import Auditor
from dustup.simulate.corrections import correction
from dustup.simulate.faults import Fault, FaultyStore, ScriptDice
from dustup.simulate.leaks import LeakFinder
from dustup.simulate.players import Players
from dustup.simulate.seating import Seating
from dustup.simulate.secrets import Secrets
from dustup.simulate.simulation import HOUR, Simulation
from dustup.simulate.violation import require
from dustup.store.records import Seat
from dustup.store.transaction import Transaction

FAULTS: tuple[Fault, ...] = ("failed commit", "doubtful commit", "full disk")
BATCH = 8
# The chance of each, at each step
HAND_OVERS, CORRECTIONS, READINGS = 0.04, 0.04, 0.03
# A reading costs as much as a hundred commands. Later seeds have only the one at the end, and
# only one pair of seeds in so many.
MUCH_READ_SEEDS, READ_ONE_PAIR_IN = 40, 5
YEAR = 365 * 24 * HOUR
_demo = cache(demo.scenario)


class SimulatedGame:
    def __init__(self, simulation: Simulation, seed: int, store: FaultyStore) -> None:
        self.simulation = simulation
        self.systems = {simulation.importer.system.name: simulation.importer.system}
        self.seed, self.key = seed, f"simulated {seed}"
        self.rng = Random(seed)
        self.tally: Counter[str] = Counter()
        self.store = store
        self.wall = 1_800_000_000_000  # the true time
        self.wrong_by = 0  # the machine's calendar
        self.dice = ScriptDice(seed)
        self.secrets = Secrets()
        self.readers = handouts.Readers(self.secrets)
        self.follower = simulation.follower(self.secrets)
        self.scenario = self._scenario()
        pictures = self.secrets.pictures(self.scenario.characters)
        self.game = new_game(
            self.systems, self.store, self.scenario, now=self.wall, key=self.key, pictures=pictures
        )
        self.players = Players(simulation, self.rng, self.secrets)
        self.auditor = Auditor(simulation, self.store, self.game)
        self.leaks = LeakFinder(simulation, self.secrets, self.tally, seed)
        self.seating = Seating(self.tally, seed)
        self._sent: list[Request] = []
        self._waiting: list[Request] = []  # got a 503, and will be sent again
        self._start_servers()

    def play(self, commands: int, batch: int = BATCH) -> None:
        """Each step commits up to `batch` commands together. Raises `Violation`."""
        self._audit()
        self.secrets.seat(self.loaded.engine.system.cast(self.loaded.engine.state))
        self.leaks.subscribe(self.loaded)
        self._show()
        if self.seed // 2 % 2:
            preparing.prepare(self.loaded, self._as_gm, self.players, self.secrets, self.rng)
        while self.tally["commands"] < commands or self._waiting:
            self._disturb()
            self._step(min(self.rng.randint(1, batch), commands - self.tally["commands"]))
            if not self._waiting and self.rng.random() < HAND_OVERS:
                self._hand_over()
            if not self._waiting:
                self._recast_and_restore()
            if self.rng.random() < READINGS and self.seed < MUCH_READ_SEEDS:
                self._read_as(self.rng.choice(self._seats()))
        if self.seed < MUCH_READ_SEEDS:
            preparing.take_back_words(self.loaded, self._as_gm, self.simulation, self.rng)
        self.auditor.compare_log()
        self._read_notices_and_printouts()
        for seat in self._seats():
            self.leaks.in_history(self.loaded, seat)
        if self.seed < MUCH_READ_SEEDS or self.seed // 2 % READ_ONE_PAIR_IN == 0:
            self.leaks.in_pages(self.loaded, self.rng.choice(self._seats()))

    def _as_gm(self, data: dict[str, Any]) -> None:
        """A step of its own, besides the bots' commands."""
        gm = next(seat for seat in self.loaded.seats.values() if seat.role is Role.GM)
        command = parse_command(self.loaded.engine.system, data)
        self._waiting = [Request(gm.id, command, f"step {self.tally['steps']}")]
        while self._waiting:
            self._step(0)

    def _seats(self) -> list[Seat]:
        """Those in use, apart from the GM's."""
        return [self.loaded.seats[seat] for seat in self.watches]

    def _read_notices_and_printouts(self) -> None:
        self.leaks.in_notices(self.loaded)
        self.leaks.in_printouts(self.loaded.engine, self._seats(), self.readers)

    def _read_as(self, seat: Seat) -> None:
        self._read_notices_and_printouts()
        self.leaks.in_history(self.loaded, seat)
        self.leaks.in_pages(self.loaded, seat)

    def _hand_over(self) -> None:
        """To a new player, with some of the private notes, or else a new link for the same one."""
        rng, seat = self.rng, self.rng.choice([each for each in self._seats() if each.character])
        keep, reader = rng.random() < 0.2, self.loaded.reader(seat.id)
        notes = self.loaded.history(reader, Query(kinds=("note",), private=True, limit=None))
        ticked, server = (
            [t for t in notes if rng.random() < 0.3],
            rng.choice([self.loaded, self.other]),
        )

        def change(tx: Transaction) -> Seat:
            heir = hand_over(tx, server.engine, seat, with_private=keep)
            if not keep:
                share(tx, server.engine, heir, [told.id for told in ticked])
            return heir

        heir = server.commit(change)
        self.dice.settle(saved=True)
        if not keep:
            self.secrets.hand_over(seat.character, msgspec.json.encode(ticked))
        self.tally["new links" if keep else "hand-overs"] += 1
        self._sent = [request for request in self._sent if request.seat != seat.id]
        self.loaded.refresh()
        self._audit()
        self._show()
        self.leaks.in_history(self.loaded, self.loaded.seats[heir.id])

    def _recast_and_restore(self) -> None:
        gm = next(seat for seat in self.loaded.seats.values() if seat.role is Role.GM)
        for data in self.seating.recast(self.loaded):
            command = parse_command(self.loaded.engine.system, data)
            self._waiting = [Request(gm.id, command, f"recast {self.tally['steps']}")]
            while self._waiting:
                self._step(0)
        self.seating.restore(self.loaded)

    def script(self) -> str:
        with self.store.read(self.game) as tx:
            seats = {seat.id: seat for seat in tx.seats()}
        unanswered = [(each.seat, msgspec.to_builtins(each.command)) for each in self._waiting]
        return as_script(
            self.simulation.importer,
            self.scenario,
            self.auditor.rows,
            seats,
            self.seed,
            self.key,
            unanswered,
        )

    def _scenario(self) -> Any:
        """The demo's, with markers in every secret and house rules at random."""
        simulation, scenario = self.simulation, _demo(self.simulation.importer)
        scenario = replace(scenario, characters=tuple(map(self.secrets.mark, scenario.characters)))
        if rules := {rule: self.rng.choice(each) for rule, each in simulation.house_rules.items()}:
            scenario = replace(scenario, house_rules=replace(scenario.house_rules, **rules))
        scenario = simulation.mark_scenario(scenario, self.secrets)
        return handouts.mark_scenario(scenario, self.secrets, simulation)

    def _start_servers(self) -> None:
        self.runtime = Runtime(
            self.systems,
            self.store,
            lambda: self.wall + self.wrong_by,
            self.dice,
            lambda: self.wall,
        )
        self.runtime.heartbeat()
        self.least_wrong_by = self.wrong_by
        self.runtime.grace = 10 * 24 * HOUR  # these servers are up, though nothing polls them
        self.loaded, self.other = (LoadedGame(self.runtime, self.game) for _ in range(2))
        self.watches: dict[str, Watch] = {}  # by seat
        self.loaded.refresh()
        self.dice.settle(saved=True)

    def _disturb(self) -> None:
        rng, luck, span = self.rng, self.rng.random(), self.simulation.span
        self.wall += rng.randrange(span // 20)
        if luck < 0.02:
            self.tally["restarts"] += 1
            self.runtime.heartbeat()
            down, wrong_by = rng.randrange(3 * span), rng.choice([self.wrong_by, 0, -YEAR])
            self.wall += down
            if not overstated(self.runtime.downtime, self.wrong_by - wrong_by - down):
                self.wrong_by = wrong_by
            self.store.database.close()
            self._start_servers()
            self._audit()
            self.auditor.compare_log()
            self._show()
        elif luck < 0.05:
            self._set_calendar(rng.choice([0, rng.randrange(-9 * span, 9 * span), YEAR, -YEAR]))
        elif luck < 0.08:
            self.wall += rng.randrange(3 * span)  # nobody plays for a while
        elif luck < 0.14:
            self.store.fault = rng.choice(FAULTS)

    def _set_calendar(self, wrong_by: int) -> None:
        """The time left on every countdown must go down by just the time that really passes."""
        if abs(wrong_by - self.wrong_by) < JUMP:
            return
        if overstated(self.runtime.downtime, self.least_wrong_by - wrong_by):
            return  # it would correct a start that was too late, which no script can say
        self.least_wrong_by = min(self.least_wrong_by, wrong_by)
        self.tally[f"clock jumps {'forward' if wrong_by > self.wrong_by else 'back'}"] += 1
        before, passed = self._time_left(), self.rng.randrange(1000)
        self.wall, self.wrong_by = self.wall + passed, wrong_by
        self.runtime.heartbeat()
        self.loaded.refresh()
        self.dice.settle(saved=True)
        self._audit()
        passed *= not self.loaded.engine.progress.clock.paused
        after = self._time_left()
        for name in before.keys() & after.keys():
            require(after[name] == before[name] - passed, "clock", f"a jump changed {name}")
        require(self.runtime.clock() == self.wall + wrong_by, "clock", "the date is not followed")
        self._show()

    def _time_left(self) -> dict[str, int]:
        """As a page works it out."""
        engine = self.loaded.engine
        clock = engine.view(self._seats()[0].viewer).clock
        now = self.runtime.clock() - clock.offset if clock.paused_at is None else clock.paused_at
        timers = {"the game's time": 0, **engine.state.timers.rows}
        return {name: due - now for name, due in timers.items()}

    def _step(self, size: int) -> None:
        rng, auditor = self.rng, self.auditor
        self.tally["steps"] += 1
        batch = self._waiting = self._waiting + self._choose(size)
        if self._sent and rng.random() < 0.2:
            self.tally["duplicates"] += 1
            batch.append(rng.choice(self._sent[-30:]))
        server = self.other if rng.random() < 0.1 else self.loaded
        answers = server.run(batch)
        struck, self.store.struck = self.store.struck, None
        self.dice.settle(saved=struck in (None, "doubtful commit"))
        if struck:
            self.tally[f"{struck}s"] += 1
            require(
                set(answers) == {NO_ROOM if struck == "full disk" else UNSAVED},
                "lost write",
                "a failed commit was acknowledged",
            )
        if struck or server is self.other:
            self.loaded.refresh()
            self.dice.settle(saved=True)
        before = auditor.replay.progress.clock.now
        self._audit()
        require(auditor.replay.progress.clock.now >= before, "clock", "game time went back")
        if not struck:
            if all(answer.status != 500 for answer in answers):
                self._waiting = []
            fresh = {r.key: a for r, a in zip(batch, answers, strict=True)}
            for key in fresh.keys() - auditor.answers.keys():
                self.tally["accepted" if fresh[key].status == 200 else "refused"] += 1
            first = [n for n, each in enumerate(batch) if each.key not in auditor.answers]
            self.leaks.in_refusals(self.loaded, [(batch[n], answers[n]) for n in first])
            auditor.answered(batch, answers)
        auditor.compare(self.loaded)
        self.seating.follow(self.loaded)
        due = self.loaded.engine.deadline()
        require(due is None or due > self.runtime.clock(), "stuck", "a timer is overdue")
        self._show()

    def _choose(self, size: int) -> list[Request]:
        loaded, rng, requests = self.loaded, self.rng, []
        watches = [watch for watch in self.watches.values() if watch.latest[0].actions]
        gm = next(seat for seat in loaded.seats.values() if seat.role is Role.GM)
        desk, done = None, defaultdict[str, set[str]](set)
        if size and not self._waiting and rng.random() < CORRECTIONS:
            self.tally["commands"] += 1
            command = parse_command(
                loaded.engine.system, correction(self.auditor.replay, rng, self.secrets)
            )
            return [Request(gm.id, command, f"key {self.tally['commands']}")]
        for _ in range(size):
            if not watches or rng.random() < 0.3:
                desk = desk or loaded.engine.view(gm.viewer)
                seat, actions = gm, desk.actions
            else:
                watch = rng.choice(watches)
                seat, actions = watch.seat, watch.latest[0].actions
            if rng.random() < 0.8:  # the same move twice from one view is nearly always refused
                actions = [each for each in actions if each.do not in done[seat.id]] or actions
            data = self.players.command(self.auditor.replay, seat, actions)
            done[seat.id].add(data["do"])
            self.tally["commands"] += 1
            try:
                command = parse_command(loaded.engine.system, data)
            except Malformed:
                self.tally["malformed"] += 1
                continue
            requests.append(Request(seat.id, command, f"key {self.tally['commands']}"))
        self._sent += requests
        return requests

    def _audit(self) -> None:
        """Check the rows that are new on disk, count them, and follow their secrets."""
        for row in self.auditor.read():
            do = row.command["do"] if row.command else row.kind
            if do in (
                "pause",
                "undo",
                "timer",
                "revise",
                "withdraw",
                *handouts.TALLIED,
                *self.simulation.tallied,
            ):
                self.tally[f"rows of {do}"] += 1
            if row.command and (row.command.get("field") == "name" or row.command.get("renames")):
                self.tally["renames"] += 1
            if do == "withdraw":
                said = self.auditor.rows[row.command["row"] - 1].command
                self.secrets.withdraw_for_good(f"{said.get('text')} {said.get('narration')}")
            self.follower.follow(row, self.auditor.rows)

    def _show(self) -> None:
        """Publish, as the game's queue would, and check all that goes out."""
        self.readers.follow(self.auditor.rows)
        loaded, watches = self.loaded, self.watches
        for watch in watches.values():
            watch.not_before = 0  # putting views off goes by the real clock
        shown = loaded.watches.update(loaded.engine)
        for seat in loaded.seats.values():
            if seat.role is not Role.GM and seat.id not in watches:
                with suppress(Unseated):
                    watch = Watch(seat, partial(self._read, seat.id))
                    loaded.watches.add(watch, loaded.engine)
                    shown.append(watches.setdefault(seat.id, watch))
        for watch in shown:
            seat = loaded.seats[watch.seat.id]
            if watch.over:
                gone = seat.revoked or has_left(loaded.engine, seat)
                require(gone, "failure", f"the view of {seat.name} broke")
                del watches[seat.id]
            else:
                self.secrets.check(seat, msgspec.json.encode(watch.latest), "a view")
        seat = self.rng.choice(self._seats())
        self.auditor.compare_view(seat, watches[seat.id].latest[0])

    def _read(self, seat: str) -> tuple[View, list[Told]]:
        """What a stream would send: the seat's view and its news."""
        game = self.loaded
        return game.view(seat), news.waiting(game, game.seat(seat), game.reader(seat))
