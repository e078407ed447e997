"""A game's demo."""

from typing import Any

import yaml

from dustup.core.pictures import Picture
from dustup.scenario.importer import Importer
from dustup.scenario.reading import load, read


def scenario(importer: Importer) -> Any:
    return load({importer.system.name: importer}, importer.demo)


def pictures(importer: Importer) -> tuple[Picture, ...]:
    return read({importer.system.name: importer}, importer.demo).pictures


def opening(importer: Importer) -> list[dict[str, Any]]:
    """The commands that bring a game to where a visitor can take over."""
    path = importer.demo.with_name("demo-opening.yaml")
    return yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else []
