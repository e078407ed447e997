"""What each field of a scenario holds, worked out from the rules' own types."""

from functools import cache

from dustup.core.records.fields import Field as Field
from dustup.core.records.fields import fields_of as fields_of
from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario

Scenario = EdgeScenario | ParanoiaScenario
SCENARIOS: dict[str, type[Scenario]] = {"edge": EdgeScenario, "paranoia": ParanoiaScenario}


@cache
def tables_of(system: str) -> dict[str, dict[str, Field]]:
    fields = fields_of(SCENARIOS[system])
    return {name: fields_of(field.row) for name, field in fields.items() if field.holds == "rows"}


def house_rules_of(system: str) -> dict[str, Field]:
    return fields_of(fields_of(SCENARIOS[system])["house_rules"].row)
