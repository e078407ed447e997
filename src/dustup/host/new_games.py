"""Storing a new game, with its seats and pictures."""

import secrets
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.pictures import Picture
from dustup.core.records.events import Baseline, Merged
from dustup.core.system import System, Systems
from dustup.engine.game import Engine
from dustup.engine.log import FORMAT
from dustup.engine.parse import parse_command
from dustup.engine.recorder import NOBODY
from dustup.host.clocks import wall_clock
from dustup.host.dice import system_dice
from dustup.host.seats import first_seats
from dustup.store import Store
from dustup.store.pictures import keep
from dustup.store.records import GameRecord


def blank_scenario(system: System, title: str = "") -> Any:
    return system.scenario_type(system=system.name, title=title, characters=())


def new_game(
    systems: Systems,
    store: Store,
    scenario: Any,
    *,
    now: int | None = None,
    key: str = "",
    practice: bool = False,
    wait: bool = False,
    opening: Sequence[Any] = (),
    pictures: Sequence[Picture] = (),
    title: str | None = None,
    files: Sequence[Event] = (),
) -> str:
    """Gives the game's id. `opening` has its first commands.

    `title` takes the place of the scenario's, and `files` has what a first run's files said.
    Later uploads are compared with the files, so that they undo neither.
    """
    system, now = systems[scenario.system], wall_clock() if now is None else now
    engine = Engine(system, key or secrets.token_hex(16), system_dice)
    engine.printed = False
    engine.open(scenario if title is None else replace(scenario, title=title), now)
    if title not in (None, scenario.title):
        files = [system.file_again(engine.state, engine.state, Baseline(Merged(scenario), ()))]
    if files:
        engine.record(files, now, kind="fixed")
    for command in [*[{"do": "hold"}] * wait, *[{"do": "practice"}] * practice, *opening]:
        engine.apply(parse_command(system, command), NOBODY, now)
    game = secrets.token_hex(4)
    with store.create(GameRecord(game, system.name, "", engine.state.key, FORMAT, now)) as tx:
        tx.append(engine)
        tx.keep_seats(first_seats(engine, game))
        keep(tx, pictures)
    return game
