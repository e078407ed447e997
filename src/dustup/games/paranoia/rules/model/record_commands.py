"""The commands that change the cast and the armoury."""

from typing import Any

from dustup.core.commands import (
    Name,
)
from dustup.core.names import fold
from dustup.core.records.commands import (
    WITH_REASON,
    EditCell,
    RemoveRow,
    ReviseScenario,
    add_command,
    table_name,
)
from dustup.games.paranoia.rules.model.body import Marks
from dustup.games.paranoia.rules.model.scenario import (
    ArmourRecord,
    GearRecord,
    ParanoiaCharacterRecord,
    ParanoiaScenario,
    SpecialtyRecord,
    WeaponRecord,
)

ADD_COMMANDS = (
    add_command(
        "characters", ParanoiaCharacterRecord, "Add a player character or an NPC.", WITH_REASON
    ),
    add_command("weapons", WeaponRecord, "Add a weapon to the armoury.", WITH_REASON),
    add_command("armour", ArmourRecord, "Add armour to the armoury.", WITH_REASON),
    add_command("gear", GearRecord, "Add gear to the armoury.", WITH_REASON),
    add_command(
        "specialties",
        SpecialtyRecord,
        "Add a specialty, with the skill that stands in for it.",
        WITH_REASON,
    ),
)


class Edit(EditCell, frozen=True, tag="edit"):
    """Change one value of a character or of a thing, or with none named a house rule.

    With `expect`, it is refused unless that is still the value.
    """

    character: Name | None = None
    weapon: Name | None = None
    armour: Name | None = None
    gear: Name | None = None
    specialty: Name | None = None

    @property
    def of_body(self) -> bool:
        return self.character is not None and fold(self.field) in Marks.__struct_fields__

    @property
    def outlasts_practice(self) -> bool:  # type: ignore[override]
        """What a scenario could hold is kept. Injuries and deaths are play."""
        return not self.of_body


TableName: Any = table_name(ParanoiaScenario)


class Remove(RemoveRow, frozen=True, kw_only=True, tag="remove"):
    """Remove a character, a weapon or armour, if nothing in play depends on it."""

    table: TableName


class Revise(ReviseScenario, frozen=True, kw_only=True, tag="revise"):
    """Apply what a corrected scenario changes. Play is kept. `renames` is old name to new."""

    scenario: ParanoiaScenario
