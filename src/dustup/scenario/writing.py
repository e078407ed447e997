"""From a scenario to plain data and to files."""

from typing import Any

import msgspec

from dustup.scenario.schema import Scenario


def to_data(scenario: Scenario) -> dict[str, Any]:
    """What a YAML or JSON file would hold. Defaults are left out, but an empty hand is shown."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(scenario))
    if data.get("house_rules") == {}:
        del data["house_rules"]
    if scenario.system == "edge":
        for character in data["characters"]:
            character.setdefault("cards", [])
    return data
