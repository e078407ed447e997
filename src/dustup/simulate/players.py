"""What the bots send: mostly what their views offer, and sometimes what they don't."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any

from dustup.core.actions import Action
from dustup.engine.bots import complete
from dustup.engine.game import Engine
from dustup.simulate import handouts
from dustup.simulate.secrets import ANYONE, Secrets
from dustup.simulate.simulation import Simulation
from dustup.store.records import Seat

# Left to chance, the GM's many corrections would drown the play. Each game adds its own weights.
_WEIGHTS = {"resume": 15, "start": 6, "undo": 3, "practice": 0.3, "withdraw": 1.5}


class Players:
    def __init__(self, simulation: Simulation, rng: Random, secrets: Secrets) -> None:
        self._simulation, self._rng, self._secrets = simulation, rng, secrets
        self._weights = {**_WEIGHTS, **handouts.WEIGHTS, **simulation.weights}
        self._seen: deque[dict[str, Any]] = deque(maxlen=50)

    def command(self, engine: Engine, seat: Seat, actions: Sequence[Action]) -> dict[str, Any]:
        rng = self._rng
        if self._seen and (not actions or rng.random() < 0.08):
            return rng.choice(self._seen)  # someone else's, or one whose moment has passed
        if not seat.character and rng.random() < 0.5 and (onward := handouts.way_back(engine)):
            return onward
        cast = engine.system.cast(engine.state)
        kinds = sorted({action.do for action in actions})
        if not kinds:
            return {"do": "pause"}
        [kind] = rng.choices(kinds, [self._weights.get(kind, 1.0) for kind in kinds])
        action = rng.choice([action for action in actions if action.do == kind])
        command = complete(action, rng, [member.tag or member.name for member in cast])
        if kind == "undo" and rng.random() < 0.5:
            command["row"] = max(1, engine.progress.head - rng.randrange(40))
        handouts.aim(command, engine, rng)
        if kind == "withdraw":
            written = [row.seq for row in engine.log.rows if any(e.gm_words() for e in row.events)]
            # The latest are still in views and news.
            command["row"] = rng.choice(written[-rng.choice([1, 3, len(written)]) :] or [1])
        self._simulation.aim(command, seat.character, engine, rng)
        self._seen.append(dict(command))
        if kind == "announce":
            command["text"] = self._secrets.plant(ANYONE)
        self._simulation.mark_command(command, seat.character, cast, self._secrets)
        return command
