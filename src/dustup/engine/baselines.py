"""What an uploaded file said before the GM corrected it, as found in the log.

An export names the step at which it was made. So each export, and the GM's own file, is compared
with its own past, and play that one of them shows is never taken for a correction.
"""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from dustup.core.codes import keyed_code
from dustup.core.events import Event
from dustup.core.records.events import Baseline, Merged, Renaming
from dustup.engine.log import Row
from dustup.engine.recorder import Recorder

_DRAFT = " on a page"


def export(game: Recorder) -> Any:
    """The game as a file to keep. Until something happens, that is the GM's own file."""
    scenario = game.system.export(game.state)
    if not game.progress.undoable:
        return scenario
    return replace(scenario, exported=_mark(game, game.progress.head))


def draft(game: Recorder) -> Any:
    """An export that is changed and applied once, and so is no file's past."""
    mark = f"{_mark(game, game.progress.head)}{_DRAFT}"
    return replace(game.system.export(game.state), exported=mark)


def _mark(game: Recorder, step: int) -> str:
    # The code tells this game's exports from another's.
    return f"step {step} {keyed_code(game.state.key, 'export', step, length=6)}"


def baseline(game: Recorder, exported: str) -> Baseline:
    number = re.search("[0-9]{1,9}", exported)
    step = int(number[0]) if number else 0
    if not 0 < step <= game.progress.head or exported.removesuffix(_DRAFT) != _mark(game, step):
        step, exported = 1, ""
    later = game.log.standing(step)
    for index in reversed(range(0 if exported.endswith(_DRAFT) else len(later))):
        if (merged := _merged(game, later[index])) and merged.scenario.exported == exported:
            return Baseline(merged, _renamings(later[index + 1 :]))
    then = game.as_at(step)
    scenario = replace(game.system.export(then.state), exported=exported)
    return Baseline(Merged(scenario), _renamings(later), then.state)


def _merged(game: Recorder, row: Row[Event]) -> Merged | None:
    if not row.command or row.command["do"] != "revise" or not row.events:
        return None
    found = next((event for event in row.events if isinstance(event, Merged)), None)
    # A row from an earlier release may have the file in its command alone.
    return found or Merged(msgspec.convert(row.command["scenario"], game.system.scenario_type))


def _renamings(rows: list[Row[Event]]) -> list[Renaming]:
    return [event for row in rows for event in row.events if isinstance(event, Renaming)]
