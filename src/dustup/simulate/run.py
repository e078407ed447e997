"""Plays one seed in a temporary folder, and reports how it went."""

import logging
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from msgspec import Struct

from dustup.simulate.game import SimulatedGame
from dustup.simulate.simulation import Simulation
from dustup.simulate.violation import Violation

GAME_LENGTH = 500  # commands for each seed


class Outcome(Struct):
    seed: int
    tally: Counter[str]
    failure: str = ""
    script: str = ""


def play_seed(simulation: Simulation, seed: int, commands: int = GAME_LENGTH) -> Outcome:
    logger = logging.getLogger("dustup")

    def unplanned(record: logging.LogRecord) -> bool:
        return bool(record.exc_info)

    with tempfile.TemporaryDirectory(prefix="dustup-") as folder:
        game = SimulatedGame(simulation, seed, str(Path(folder) / "games.db"))
        logger.addFilter(unplanned)
        try:
            game.play(commands)
        except Violation as violation:
            return Outcome(seed, game.tally, str(violation), game.script())
        except Exception:
            return Outcome(seed, game.tally, traceback.format_exc(), game.script())
        finally:
            logger.removeFilter(unplanned)
            game.store.close()
    return Outcome(seed, game.tally)
