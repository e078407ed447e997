"""The Python API. Import these names from `dustup`."""

from collections.abc import Mapping
from datetime import timedelta
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, TypeAlias

import msgspec

from dustup.core.handouts.views import readable
from dustup.core.refusal import Malformed as Malformed
from dustup.core.refusal import Refusal as Refusal
from dustup.core.roles import GM, Viewer
from dustup.engine.local import LocalGame
from dustup.errors import BadInput as BadInput
from dustup.games.edge.odds import matchups
from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.paranoia.odds import chances
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.registry import GAMES
from dustup.scenario import reading
from dustup.script.player import Result as Result
from dustup.script.player import perform
from dustup.script.reader import read_script
from dustup.script.steps import read_wait

Scenario: TypeAlias = EdgeScenario | ParanoiaScenario


def load(source: str | PathLike[str] | Mapping[str, Any]) -> Scenario:
    """A scenario from a file, a folder of CSV files or plain data. Raises `BadInput`."""
    scenario: Scenario = (
        reading.from_data(GAMES.importers, dict(source))
        if isinstance(source, Mapping)
        else reading.load(GAMES.importers, source)
    )
    return scenario


class Game:
    """A game in memory. Its clock moves only by `wait`, and a `seed` makes it repeatable.

    `player` is the name of a player's own character; without it, the GM acts or looks.
    """

    def __init__(
        self, scenario: Scenario, *, seed: int | None = None, key: str | None = None
    ) -> None:
        """Dice come from `seed`, and codes from `key` or else the seed. The rest is random."""
        if not isinstance(scenario, Scenario):
            raise TypeError("A game needs a scenario: get one from dustup.load().")
        self._game = LocalGame(GAMES.systems[scenario.system], scenario, seed, key)

    def apply(self, command: Mapping[str, Any], *, player: str | None = None) -> None:
        """Carry out one command. Raises `Malformed` or `Refusal`, and then changes nothing."""
        data = dict(command) if isinstance(command, Mapping) else command
        self._game.apply(data, self._viewer(player))

    def wait(self, duration: str | timedelta) -> None:
        """Move the clock on by "15m", or by a timedelta, and fire the timers that fall due."""
        if isinstance(duration, timedelta):
            duration = f"{duration.total_seconds():.3f}s"
        self._game.wait(read_wait(duration))

    def view(self, player: str | None = None) -> dict[str, Any]:
        """What this player, or the GM, sees now: the same data as the JSON API gives."""
        view: dict[str, Any] = _plain(self._game.view(self._viewer(player)))
        return view

    def history(self, player: str | None = None) -> list[dict[str, Any]]:
        """All the history that this player, or the GM, may read, oldest first."""
        history: list[dict[str, Any]] = _plain(self._game.history(self._viewer(player)))
        return history

    def handouts(self, player: str | None = None) -> list[dict[str, Any]]:
        """Those that this player may read now, or all for the GM, with `code` if there is one."""
        game = self._game
        handouts: list[dict[str, Any]] = _plain(
            readable(game.system, game.engine.state, self._viewer(player))
        )
        return handouts

    def _viewer(self, player: str | None) -> Viewer:
        return GM if player is None else self._game.player(player)


def _plain(value: object) -> Any:
    # By way of JSON, so that nothing in the answer is shared with the game.
    return msgspec.json.decode(msgspec.json.encode(value))


def play(script: str | PathLike[str]) -> Result:
    """Play the script in this file. Raises `BadInput` if it cannot be played."""
    return perform(read_script(GAMES.importers, script)).result


def roll_odds(rating: int, *, tension: int = 0) -> dict[str, Fraction]:
    """Paranoia: the chance of `success`, and that the roll is `witnessed`."""
    return chances.roll_odds(rating, tension)


def shot_odds(
    rating: int,
    damage: str,
    *,
    armour: int = 0,
    armour_order: Literal["before_cap", "after_cap"] = "before_cap",
) -> dict[str, Fraction]:
    """Paranoia: the chance of a `miss`, and of each step from `okay` to `vaporized`."""
    return chances.Shot(rating, damage, armour, armour_order).odds()


def cast_odds(scenario: Scenario) -> dict[str, dict[str, str]]:
    """Edge: for each beater and victim, who is popped with best play.

    That is `victim`, `beater`, `both` or `nobody`.
    """
    return matchups.Cast(scenario).matchups()
