"""The referee's assistant for games of secrets.

The names below are the whole Python API. Every module under this one is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dustup.api import (
        BadInput,
        Game,
        Malformed,
        Refusal,
        Result,
        Scenario,
        cast_odds,
        load,
        play,
        roll_odds,
        shot_odds,
    )

__all__ = [
    "BadInput",
    "Game",
    "Malformed",
    "Refusal",
    "Result",
    "Scenario",
    "cast_odds",
    "load",
    "play",
    "roll_odds",
    "shot_odds",
]

if not TYPE_CHECKING:  # a type checker that saw this would accept any name

    def __getattr__(name: str) -> object:
        # Imported on first use, so that the command line starts quickly.
        if name not in __all__:
            raise AttributeError(f"module 'dustup' has no attribute '{name}'")
        from dustup import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
