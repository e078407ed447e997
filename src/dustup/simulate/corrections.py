"""The GM's corrections that no form can fill in at random: renames and corrected uploads."""

from random import Random
from typing import Any

import msgspec

from dustup.engine import baselines
from dustup.engine.game import Engine
from dustup.simulate.secrets import Secrets


def correction(engine: Engine, rng: Random, secrets: Secrets) -> dict[str, Any]:
    """Send it alone: it names characters, whom an undo just before it could take away."""
    scenario = msgspec.json.decode(msgspec.json.encode(baselines.export(engine)))
    ids = {member.name: member.id for member in engine.system.cast(engine.state)}
    row = rng.choice(scenario["characters"])
    old = row["name"]
    new = f"{old.partition(' No. ')[0]} No. {engine.progress.head}"
    if rng.random() < 0.5:
        return {
            "do": "edit",
            "character": old,
            "field": "name",
            "value": new,
            "reason": "Promoted.",
        }
    row["secret"] = secrets.plant(ids[old])
    upload = {"do": "revise", "scenario": scenario, "reason": "The secret was wrong."}
    if rng.random() < 0.5:
        row["name"], upload["renames"] = new, {old: new}
    return upload
