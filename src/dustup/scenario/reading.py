"""From files to a scenario, whatever their kind."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from dustup.rules.core.checks import Path, shown
from dustup.scenario.build import build
from dustup.scenario.document import Document, parse_document
from dustup.scenario.files import read_bytes
from dustup.scenario.schema import Scenario

_SCRIPT_KEYS = ("steps", "seed")


class Reading(NamedTuple):
    scenario: Any  # an EdgeScenario or a ParanoiaScenario
    notices: tuple[str, ...] = ()


def load(path: str | PathLike[str]) -> Any:
    """The scenario in a file or folder. Raises `BadInput`, with every error."""
    return read(path).scenario


def read(path: str | PathLike[str]) -> Reading:
    return read_upload([(str(path), read_bytes(FilePath(path)))])


def read_upload(files: Sequence[tuple[str, bytes]]) -> Reading:
    """The scenario in these files, each a name and its bytes."""
    return Reading(from_document(parse_document(*files[0])))


def from_document(document: Document) -> Scenario:
    """The scenario in a YAML or JSON document, which can be a script."""
    return build(_without_steps(document.data), document.place, document.errors)


def from_data(data: Any) -> Any:
    """The scenario in plain data. Errors are placed like "characters[0].ov"."""
    return build(_without_steps(data), _dotted)


def _without_steps(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: value for key, value in data.items() if key not in _SCRIPT_KEYS}


def _dotted(path: Path) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{shown(part)}" for part in path)
    return "".join(parts).lstrip(".") or "scenario"
