"""Plays one seed in a temporary folder, and reports how it went."""

import logging
import tempfile
import traceback
from collections import Counter
from functools import cache
from pathlib import Path

from msgspec import Struct

from dustup.simulate.faults import FaultyStore
from dustup.simulate.game import BATCH, SimulatedGame
from dustup.simulate.simulation import Simulation
from dustup.simulate.violation import Violation

GAME_LENGTH = 500  # commands for each seed


class Outcome(Struct):
    seed: int
    tally: Counter[str]
    failure: str = ""
    script: str = ""


def game_length(batch: int) -> int:
    """A fight or a round takes several steps, so games with large steps are longer."""
    return max(GAME_LENGTH, 25 * batch)


@cache
def _store(within: str | None) -> tuple[FaultyStore, object]:
    """One for all of a process's games: migrating, and compiling statements, cost more than play.

    Its folder comes with it, and lasts as long as it does.
    """
    folder = tempfile.TemporaryDirectory(prefix="dustup-", dir=within)
    return FaultyStore(str(Path(folder.name) / "games.db")), folder


def play_seed(
    simulation: Simulation,
    seed: int,
    commands: int = GAME_LENGTH,
    batch: int = BATCH,
    within: str | None = None,
) -> Outcome:
    """A pool's processes do not tidy up, so give them a folder to work `within`."""
    logger, (store, _) = logging.getLogger("dustup"), _store(within)

    def unplanned(record: logging.LogRecord) -> bool:
        return bool(record.exc_info)

    store.empty()
    try:
        game = SimulatedGame(simulation, seed, store)
    except Exception:
        store.close()
        return Outcome(seed, Counter(), traceback.format_exc())
    logger.addFilter(unplanned)
    try:
        game.play(commands, batch)
    except Violation as violation:
        return Outcome(seed, game.tally, str(violation), _script(game))
    except Exception:
        return Outcome(seed, game.tally, traceback.format_exc(), _script(game))
    finally:
        logger.removeFilter(unplanned)
        store.close()
    return Outcome(seed, game.tally)


def _script(game: SimulatedGame) -> str:
    """The fault that failed the game can fail this too, and must not end a long run."""
    try:
        return game.script()
    except Exception as error:
        return f"# No script could be written: {type(error).__name__}\n"
