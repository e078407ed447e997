"""Plays many seeds, and reports the first that fails."""

import logging
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from msgspec import Struct

from dustup.simulate.violation import Violation
from dustup.simulate.world import World

GAME_LENGTH = 500  # commands for each seed


class Outcome(Struct):
    seed: int
    tally: Counter[str]
    failure: str = ""
    script: str = ""


def play_seed(seed: int, commands: int = GAME_LENGTH) -> Outcome:
    logger = logging.getLogger("dustup")

    def unplanned(record: logging.LogRecord) -> bool:
        return bool(record.exc_info)

    with tempfile.TemporaryDirectory(prefix="dustup-") as folder:
        world = World(seed, str(Path(folder) / "games.db"))
        logger.addFilter(unplanned)
        try:
            world.play(commands)
        except Violation as violation:
            return Outcome(seed, world.tally, str(violation), world.script())
        except Exception:
            return Outcome(seed, world.tally, traceback.format_exc(), world.script())
        finally:
            logger.removeFilter(unplanned)
            world.store.close()
    return Outcome(seed, world.tally)
