"""What each field of a scenario holds, worked out from the rules' own types."""

from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

import msgspec

from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario

Scenario = EdgeScenario | ParanoiaScenario
SCENARIOS: dict[str, type[Scenario]] = {"edge": EdgeScenario, "paranoia": ParanoiaScenario}

Holds = Literal[
    "name", "text", "whole", "number", "flag", "choice", "names", "ratings", "texts", "row", "rows"
]

_PROSE = {"public", "secret", "gm_notes", "text"}


class Field(NamedTuple):
    holds: Holds
    required: bool
    choices: tuple[str, ...] = ()
    row: Any = None  # the type of its row or rows


@cache
def fields_of(struct: type[msgspec.Struct]) -> dict[str, Field]:
    """The required fields come first, then the other short ones, then prose, and `extra` last."""
    fields = msgspec.structs.fields(struct)
    ordered = sorted(
        fields, key=lambda each: (each.name == "extra", each.name in _PROSE, not each.required)
    )
    return {each.name: _field(each.name, each.type, each.required) for each in ordered}


@cache
def tables_of(system: str) -> dict[str, dict[str, Field]]:
    fields = fields_of(SCENARIOS[system])
    return {name: fields_of(field.row) for name, field in fields.items() if field.holds == "rows"}


def house_rules_of(system: str) -> dict[str, Field]:
    return fields_of(fields_of(SCENARIOS[system])["house_rules"].row)


def _field(name: str, kind: Any, required: bool) -> Field:
    parts = get_args(kind)
    if type(None) in parts:
        return _field(name, parts[0], required)
    if get_origin(kind) is Literal:
        return Field("choice", required, parts)
    if get_origin(kind) is tuple and parts[0] is not str:
        return Field("rows", required, row=parts[0])
    simple: dict[Any, Holds] = {
        str: "text" if name in _PROSE else "name",
        int: "whole",
        int | float: "number",
        bool: "flag",
        tuple[str, ...]: "names",
        dict[str, int]: "ratings",
        dict[str, str]: "texts",
    }
    return Field(simple[kind], required) if kind in simple else Field("row", required, row=kind)
