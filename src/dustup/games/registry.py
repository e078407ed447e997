"""The games, by name. Shared code is handed the parts that it needs, and never looks here."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from dustup.core.system import System

if TYPE_CHECKING:
    from dustup.scenario.importer import Importer
    from dustup.simulate.simulation import Simulation
    from dustup.web.http.routes import GamePages

T = TypeVar("T")

PACKAGES = {"edge": "dustup.games.edge", "paranoia": "dustup.games.paranoia"}


class _Parts(Mapping[str, T]):
    """One part of each game, imported on first use to keep the command line quick."""

    def __init__(self, packages: Mapping[str, str], module: str, name: str) -> None:
        self._packages, self._module, self._name = packages, module, name

    def __getitem__(self, game: str) -> T:
        part: T = getattr(import_module(f"{self._packages[game]}.{self._module}"), self._name)
        return part

    def __iter__(self) -> Iterator[str]:
        return iter(self._packages)

    def __len__(self) -> int:
        return len(self._packages)


class Registry:
    def __init__(self, packages: Mapping[str, str]) -> None:
        self.systems = _Parts[System](packages, "rules.system", "SYSTEM")

        self.importers: Mapping[str, Importer] = _Parts(packages, "importing", "IMPORTER")

        self.pages: Mapping[str, GamePages] = _Parts(packages, "pages.routes", "PAGES")

        self.simulations: Mapping[str, Simulation] = _Parts(packages, "invariants", "SIMULATION")


GAMES = Registry(PACKAGES)
