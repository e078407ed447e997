"""A game's demo, and its starter."""

import secrets
from typing import Any

import yaml

from dustup.core.pictures import Picture
from dustup.errors import BadInput
from dustup.scenario.importer import Importer
from dustup.scenario.reading import load, read
from dustup.scenario.starter import Ready


def scenario(importer: Importer) -> Any:
    return load({importer.system.name: importer}, importer.demo)


def ready_game(importer: Importer, players: int | None = None) -> Ready:
    """A game's starter, for the usual number of players unless one is given."""
    if (starter := importer.starter) is None:
        raise BadInput(f"{importer.title} has no ready game.")
    if players is not None and players not in starter.players:
        least, most = starter.players[0], starter.players[-1]
        raise BadInput(f"A ready game of {importer.title} is for {least} to {most} players.")
    written = load({importer.system.name: importer}, starter.file)
    return starter.make(
        written, players or starter.usual, lambda sides: secrets.randbelow(sides) + 1
    )


def pictures(importer: Importer) -> tuple[Picture, ...]:
    return read({importer.system.name: importer}, importer.demo).pictures


def opening(importer: Importer) -> list[dict[str, Any]]:
    """The commands that bring a game to where a visitor can take over."""
    path = importer.demo.with_name("demo-opening.yaml")
    return yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else []
