"""What an uploaded file said before the GM corrected it, as found in the log.

An export names the step at which it was made. So each export, and the GM's own file, is compared
with its own past, and play that one of them shows is never taken for a correction.
"""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from dustup.core.codes import keyed_code
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.events import Baseline, Merged, Renaming
from dustup.engine.log import Opened, Row
from dustup.engine.recorder import Recorder

_DRAFT = " on a page"


def export(game: Recorder) -> Any:
    """The game as a file to keep. Until something happens, that is the GM's own file."""
    scenario = game.system.export(game.state)
    if not (game.progress.undoable or any(_merged(game, row) for row in game.log.standing())):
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
        step, exported = 1, exported if exported in files(game) else ""  # a first run's, perhaps
    for row in reversed([] if exported.endswith(_DRAFT) else game.log.standing(step)):
        for merged in _merged(game, row):
            if merged.scenario.exported == exported:
                return Baseline(merged, _renamings(game, row.seq))
    then = game.as_at(step)
    scenario = replace(game.system.export(then.state), exported=exported)
    opened = game.log[1].events[0]
    if not exported and isinstance(opened, Opened) and not opened.title_as_filed:
        scenario = replace(scenario, title="")
    return Baseline(Merged(scenario), _renamings(game, step), then.state)


def files(game: Recorder) -> list[str]:
    """The `exported` of each file that has been uploaded. The GM's own has none, and is first."""
    marks = (each.scenario.exported for row in game.log.standing() for each in _merged(game, row))
    return [mark for mark in dict.fromkeys(("", *marks)) if not mark.endswith(_DRAFT)]


def former_names(game: Recorder) -> dict[str, str]:
    """From each name that a character has had, folded, to their present one."""
    names: dict[str, str] = {}
    for each in _renamed_in(game.log.standing()):
        if each.table == "characters":
            names = {was: each.names.get(fold(now), now) for was, now in names.items()} | each.names
    return names


def _merged(game: Recorder, row: Row[Event]) -> list[Merged]:
    is_upload = row.command and row.command["do"] == "revise"
    if not (row.events and (is_upload or row.kind == "fixed")):
        return []
    found = [event for event in row.events if isinstance(event, Merged)]
    if found or not is_upload:
        return found
    # A row from an earlier release may have the file in its command alone.
    return [Merged(msgspec.convert(row.command["scenario"], game.system.scenario_type))]


def _renamings(game: Recorder, step: int) -> list[Renaming]:
    """From the names after this step to those of now. An earlier rename may have been undone."""
    undone = {seq for row in game.log.rows[step:] for seq in row.voids if seq <= step}
    back = _renamed_in(game.log[seq] for seq in sorted(undone))[::-1]
    now = game.system.export(game.state) if back else None
    return [*(_reversed(each, now) for each in back), *_renamed_in(game.log.standing(step))]


def _renamed_in(rows: Iterable[Row[Event]]) -> list[Renaming]:
    return [event for row in rows for event in row.events if isinstance(event, Renaming)]


def _reversed(renaming: Renaming, now: Any) -> Renaming:
    spelt = {fold(row.name): row.name for row in getattr(now, renaming.table)}
    names = {fold(new): spelt.get(old, old) for old, new in renaming.names.items()}
    return Renaming(renaming.table, names)
