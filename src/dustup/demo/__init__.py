"""Internal. The two demo games."""

from pathlib import Path
from typing import Any

import yaml

from dustup.scenario import load

_FOLDER = Path(__file__).parents[1] / "games"


def scenario(system: str) -> Any:
    return load(_FOLDER / system / "demo.yaml")


def opening(system: str) -> list[dict[str, Any]]:
    """The commands that bring a game to where a visitor can take over."""
    path = _FOLDER / system / "demo-opening.yaml"
    return yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else []
