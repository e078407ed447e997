"""What a game tells the code that reads and writes its scenarios."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dustup.core.system import System

Cells = list[list[str | int]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Importer:
    system: System
    demo: Path  # its opening commands, if it has any, are beside it in demo-opening.yaml
    # From the GM's view to where play stands: one more sheet of an export, which importing skips.
    play_sheet: Callable[[Any], Cells] = lambda view: []


Importers = Mapping[str, Importer]
