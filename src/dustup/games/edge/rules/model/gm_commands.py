"""The GM's corrections. With `expect`, each is refused unless that is the value it replaces."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from dustup.core.commands import Command, Line, Name, Names
from dustup.core.records.commands import (
    WITH_REASON,
    Correction,
    EditCell,
    RemoveRow,
    ReviseScenario,
    Value,
    add_command,
    edit_cell_command,
    field_name,
    table_name,
)
from dustup.games.edge.rules.model.scenario import (
    CardRecord,
    EdgeCharacterRecord,
    EdgeScenario,
    HouseRules,
)

Minutes = Annotated[float, Meta(ge=0, le=1_000_000)]

SheetField: Any = field_name(EdgeCharacterRecord)
CardField: Any = field_name(CardRecord)
RuleField: Any = field_name(HouseRules)
TableName: Any = table_name(EdgeScenario)
Standing = Literal["active", "out", "dead", "reserve"]


RECORD_COMMANDS = (
    edit_cell_command(
        "characters", EdgeCharacterRecord, "Change one field of a character's sheet.", do="edit"
    ),
    edit_cell_command("cards", CardRecord, "Change one field of a card, for every copy of it."),
    add_command(
        "characters",
        EdgeCharacterRecord,
        "Add someone to the cast. The fields are those of a scenario.",
        WITH_REASON,
    ),
    add_command(
        "cards",
        CardRecord,
        "Add a card to the game, and with `to` deal one copy. The fields are those of a scenario.",
        ("to", Name | None, None),
        WITH_REASON,
    ),
)


class EditRule(EditCell, frozen=True, kw_only=True, tag="edit_rule"):
    """Change a house rule."""

    field: RuleField
    value: Value


class SetStatus(Correction, frozen=True, tag="set_status"):
    """Change the status of someone who is in no fight. `minutes` is how long they are out."""

    character: Name
    status: Standing
    minutes: Minutes | None = None


class Deal(Command, frozen=True, tag="deal"):
    """Make a new copy of a card, for each character in `to`, or (without it) for the street."""

    outlasts_practice = True
    card: Name
    reason: Line = ""
    to: Names | Name | None = None


class MoveCard(Correction, frozen=True, tag="move_card"):
    """Move a copy; without `to`, to the street. `expect` is its holder, or "street"."""

    outlasts_practice = True
    number: Name
    to: Name | None = None


class RemoveCard(Correction, frozen=True, tag="remove_card"):
    """Take a copy out of the game. `expect` is its holder, or "street"."""

    outlasts_practice = True
    number: Name


class SetUses(Correction, frozen=True, tag="set_uses"):
    """Change how many uses a copy has left."""

    outlasts_practice = True
    number: Name
    left: Annotated[int, Meta(ge=1, le=1_000_000)]


class PaperResult(Command, frozen=True, tag="paper_result"):
    """Enter and finalize a fight that was played on paper. `spent` lists card numbers.

    If it conflicts with what has happened since, it is refused with every conflict named.
    `skip_conflicts` then enters the rest.
    """

    beater: Name
    victim: Name
    allies: Names = ()
    popped: Names = ()
    killed: Names = ()
    looter: Name | None = None
    spent: Names = ()
    minutes_ago: Minutes = 0
    skip_conflicts: bool = False
    reason: Line = ""


class Remove(RemoveRow, frozen=True, kw_only=True, tag="remove"):
    """Remove a character, with their cards, or a card, if nothing in play depends on it."""

    table: TableName


class Revise(ReviseScenario, frozen=True, kw_only=True, tag="revise"):
    """Apply what a corrected scenario changes. Play is kept. `renames` is old name to new."""

    scenario: EdgeScenario


GM_COMMANDS: tuple[type[Command], ...] = (
    *RECORD_COMMANDS,
    *(EditRule, SetStatus, Deal, MoveCard, RemoveCard, SetUses),
    *(PaperResult, Remove, Revise),
)
