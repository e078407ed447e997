"""A simulated game as a script, which plays the same commands without the faults."""

from collections.abc import Mapping, Sequence
from typing import Any

from dustup.core.events import Event
from dustup.engine.game import Engine
from dustup.engine.log import ClockMoved, Reseated, Resumed, Row
from dustup.host.dice import system_dice
from dustup.scenario.importer import Importer
from dustup.script.steps import HandOver, ScriptStep, Send, SetCalendar, Wait
from dustup.script.writer import write_script
from dustup.simulate.auditor import commands_in
from dustup.store.records import Seat


def as_script(
    importer: Importer,
    scenario: Any,
    rows: Sequence[Row[Event]],
    seats: Mapping[str, Seat],
    seed: int,
    key: str,
    unanswered: Sequence[tuple[str, dict[str, Any]]] = (),
) -> str:
    """`unanswered` has the (seat, command) pairs that were under way when a check failed."""
    system = importer.system
    engine = Engine(system, key, system_dice)
    sent = {row.seq for row in commands_in(rows)}
    steps: list[ScriptStep] = []

    def send(seat: str, command: dict[str, Any]) -> None:
        if character := seats[seat].character:
            playing = system.playing(engine.state, character)
            names = {member.id: member.name for member in system.cast(engine.state)}
            command = {"as": names.get(playing or "", seats[seat].name), **command}
        steps.append(Send(command))

    for row in rows:
        clock = engine.progress.clock
        played, passed = row.at - clock.now, row.wall - clock.wall
        # A script has no downtime, which moves the calendar and no countdown, as a jump does.
        jumped = not row.command and any(isinstance(e, Resumed | ClockMoved) for e in row.events)
        if row.seq > 1 and (waited := played if jumped else passed) > 0:
            steps.append(Wait(waited))
        if jumped:
            steps.append(SetCalendar(passed - played))
        if row.seq in sent:
            send(row.seat, row.command)
        for event in row.events:
            if isinstance(event, Reseated):
                names = {member.id: member.name for member in system.cast(engine.state)}
                steps.append(HandOver(names[event.character]))
        engine.load([row])
    for seat, command in unanswered:
        send(seat, command)
    return write_script(scenario, steps, seed=seed, key=key)
