"""What the bots send: mostly what their views offer, and sometimes what they don't."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any

from dustup.core.actions import Action
from dustup.core.roles import Role
from dustup.engine.bots import complete
from dustup.engine.game import Engine
from dustup.simulate.secrets import Secrets
from dustup.store.records import Seat

# Left to chance, the GM's many corrections would drown the play.
_WEIGHTS = {
    **dict.fromkeys(["pass", "join", "choose", "finalize", "roll", "publish", "open_round"], 30.0),
    **dict.fromkeys(["reveal", "declare", "resume", "open_scene", "arrive", "lend"], 15.0),
    **dict.fromkeys(["attack", "spend", "kill", "start"], 6.0),
    **dict.fromkeys(["practice", "add_character", "end_scene", "away"], 0.3),
    "undo": 3.0,
}


class Players:
    def __init__(self, rng: Random, secrets: Secrets) -> None:
        self._rng, self._secrets = rng, secrets
        self._seen: deque[dict[str, Any]] = deque(maxlen=50)

    def command(self, engine: Engine, seat: Seat, actions: Sequence[Action]) -> dict[str, Any]:
        rng = self._rng
        if self._seen and (not actions or rng.random() < 0.08):
            return rng.choice(self._seen)  # someone else's, or one whose moment has passed
        cast = engine.system.cast(engine.state)
        kinds = sorted({action.do for action in actions})
        if not kinds:
            return {"do": "pause"}
        [kind] = rng.choices(kinds, [_WEIGHTS.get(kind, 1.0) for kind in kinds])
        action = rng.choice([action for action in actions if action.do == kind])
        command = complete(action, rng, [member.tag or member.name for member in cast])
        if kind == "undo" and rng.random() < 0.5:
            command["row"] = max(1, engine.progress.head - rng.randrange(40))
        self._seen.append(dict(command))
        if kind in ("declare", "standing") and seat.role is Role.PLAYER:
            command["gm_text"] = self._secrets.plant(seat.character)
        elif kind == "treason":
            command["text"] = self._secrets.plant()
        elif kind == "post" and "to" in command:
            to = [member.id for member in cast if member.name in command["to"]]
            command["text"] = self._secrets.plant(*to, *filter(None, [seat.character]))
        return command
