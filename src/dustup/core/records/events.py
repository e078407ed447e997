"""The shapes of the events that a later upload looks back on. Each game gives them tags."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dustup.core.events import Event


class Renaming(Event, frozen=True):
    table: str
    names: dict[str, str]  # from each old name, folded, to the new one


class Merged(Event, frozen=True):
    """What the next upload of this file is compared with: the file, less what was in conflict."""

    scenario: Any  # with the game's names
    called: dict[str, dict[str, str]] = {}  # by table, from a name in the file to the game's


class Baseline(NamedTuple):
    """What a file said before the GM corrected it."""

    merged: Merged
    renamings: Sequence[Renaming]  # those since
    state: Any = None  # the game that it described, if it has never been uploaded
