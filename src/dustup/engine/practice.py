"""Taking back play while keeping what the GM prepared."""

from collections.abc import Callable, Iterator, Sequence

from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import Entry
from dustup.core.refusal import Malformed, Refusal
from dustup.core.system import System
from dustup.engine import log
from dustup.engine.log import Row
from dustup.engine.parse import parse_command
from dustup.engine.preparing import kind_of
from dustup.engine.recorder import Recorder, Sender

Apply = Callable[[Command, Sender, int], None]


def take_all_back(
    game: Recorder, since: int, command: Command, sender: Sender, wall: int
) -> list[Row[Event]]:
    """Takes back all play after this row. Gives the rows that are a GM's own, or outlast play."""
    numbers, notable = [], []
    for row in game.log.standing(since):
        if not row.is_for_good:
            numbers.append(row.seq)
            kind = kind_of(game.system, row)
            if kind and (kind.outlasts_practice or kind.is_gms_own(row.command)):
                notable.append(row)
    if numbers:
        undone = log.Undone(tuple(numbers), "The practice ended.", hidden=True)
        game.record([undone], wall, kind="fixed", command=command, sender=sender)
    return notable


def prepare_again(
    system: System, played: Sequence[Row[Event]], apply: Apply, wall: int
) -> Iterator[tuple[Row[Event], str]]:
    """Gives each row that outlasts play once it is made again, with the refusal if it was not."""
    for row in played:
        kind = kind_of(system, row)
        if not (kind and kind.outlasts_practice):
            continue
        # The value that the GM meant to replace came from play, which has been taken back.
        # Stored commands can spell it either way.
        data = {k: value for k, value in row.command.items() if k not in ("expect", "expected")}
        try:
            again = parse_command(system, data)
            if again.outlasts_practice:  # one command can say no for its kind
                apply(again, Sender(seat=row.seat, name=row.by, repeats=row.seq), wall)
                yield row, ""
        except (Refusal, Malformed) as error:
            yield row, str(error)


def end_practice(game: Recorder, command: Command, sender: Sender, wall: int, apply: Apply) -> None:
    played = take_all_back(game, game.state.practice_from.get(), command, sender, wall)
    for row, refusal in prepare_again(game.system, played, apply, wall):
        if refusal:
            entry = Entry(f"Step {row.seq} of the practice could not be kept: {refusal}")
            game.record([], wall, kind="fixed", sender=sender, entries=[entry])
