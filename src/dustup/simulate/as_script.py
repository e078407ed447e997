"""A simulated game as a script, which plays the same commands without the faults."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

from dustup.core.events import Event
from dustup.engine.game import Engine
from dustup.engine.log import Reseated, Resumed, Row
from dustup.host.runtime import system_dice
from dustup.scenario.importer import Importer
from dustup.script.steps import HandOver, Send, Step, Wait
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
    engine = Engine(system, key, system_dice, lambda: rows[:head])
    sent = {row.seq for row in commands_in(rows)}
    # A script has no downtime, so its rows are numbered without those.
    slept = [row.seq for row in rows if not row.command and row.events[:1] == (Resumed(),)]
    steps: list[Step] = []

    def send(seat: str, command: dict[str, Any]) -> None:
        if character := seats[seat].character:
            playing = system.playing(engine.state, character)
            names = {member.id: member.name for member in system.cast(engine.state)}
            command = {"as": names.get(playing or "", seats[seat].name), **command}
        if command["do"] == "undo" and "row" in command:
            command = command | {"row": command["row"] - bisect_left(slept, command["row"])}
        steps.append(Send(command))

    for row in rows:
        if row.at > engine.progress.clock.now:
            steps.append(Wait(row.at - engine.progress.clock.now))
        if row.seq in sent:
            send(row.seat, row.command)
        for event in row.events:
            if isinstance(event, Reseated):
                names = {member.id: member.name for member in system.cast(engine.state)}
                steps.append(HandOver(names[event.character]))
        head = row.seq
        engine.fold([row])
    for seat, command in unanswered:
        send(seat, command)
    return write_script(scenario, steps, seed=seed, key=key)
