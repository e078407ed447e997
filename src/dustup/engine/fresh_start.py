"""What ending a practice, or a second run, would keep of the GM's work.

It is tried out on an engine that is thrown away afterwards.
"""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from dustup.core.commands import Start
from dustup.core.events import Event
from dustup.core.state import State
from dustup.core.system import System
from dustup.engine import baselines
from dustup.engine.game import Engine
from dustup.engine.log import Row
from dustup.engine.practice import prepare_again, take_all_back
from dustup.engine.preparing import kind_of
from dustup.engine.recorder import NOBODY

_NO_PLACE = "This would make no difference to a new game."


class FreshStart(NamedTuple):
    scenario: Any
    state: State  # as prepared, with no play
    kept: dict[int, list[str]]  # by row, what making it again comes to
    lost: dict[int, str]  # by row, why something prepared cannot be kept
    played: list[int]  # the GM's other commands, which go with the rest of play


def after_practice(game: Engine) -> FreshStart:
    return _try(game, game.state.practice_from.get() or game.progress.head, as_scenario=False)


def second_run(game: Engine, without: Container[int] = ()) -> FreshStart:
    return _try(game, 0, as_scenario=True, without=without)


def opening(system: System, prepared: State, key: str) -> Sequence[dict[str, Any]]:
    """The first commands of a second run with this key."""
    new = Engine(system, key, lambda _sides: 1)
    new.open(system.export(prepared), 0)
    return system.set_up(prepared, new.state)


def files_again(game: Engine, key: str) -> list[Event]:
    """After `second_run`: what each file last said, for the new game with this key."""
    system = game.system
    new = Engine(system, key, lambda _sides: 1)
    new.open(system.export(game.state), 0)
    past = (baselines.baseline(game, exported) for exported in baselines.files(game))
    return [system.file_again(game.state, new.state, each) for each in past]


def _try(
    game: Engine, since: int, *, as_scenario: bool, without: Container[int] = ()
) -> FreshStart:
    system, wall, game.dice = game.system, game.progress.clock.wall, lambda _sides: 1
    played = take_all_back(game, since, Start(), NOBODY, wall)
    game.printed = False
    kept: dict[int, list[str]] = {}
    lost: dict[int, str] = {}
    scenario, head = system.export(game.state), game.progress.head
    played = [row for row in played if row.seq not in without]
    earlier, key = game.state.fork(), game.state.key
    for row, refusal in prepare_again(system, played, game.apply, wall):
        before, scenario = scenario, system.export(game.state)
        same = as_scenario and not refusal and scenario == before
        if refusal or (same and opening(system, earlier, key) == opening(system, game.state, key)):
            lost[row.seq] = refusal or _NO_PLACE
        else:
            entries = (item.entry for item in game.history.after(head))
            kept[row.seq] = [entry.text for entry in entries if entry.gm]
        earlier, head = game.state.fork(), game.progress.head
    others = (row for row in played if row.seq not in kept and row.seq not in lost)
    gms = [row.seq for row in others if _is_gms(system, row)]
    return FreshStart(scenario, game.state, kept, lost, gms)


def _is_gms(system: System, row: Row[Event]) -> bool:
    kind = kind_of(system, row)
    return kind is not None and kind.is_gms_own(row.command)
