"""The GM's corrections. With `expect`, each is refused unless that is the value it replaces."""

from typing import Annotated, Literal

from msgspec import Meta

from dustup.core.commands import Command, Line, Name, Names, Number, Prose, Reason
from dustup.games.edge.rules.model.scenario import EdgeScenario, Kind

# Text is read as the field needs it: "3", "yes", "Astral, Robot", or "" for nothing.
Value = bool | Number | float | Prose | Names
Minutes = Annotated[float, Meta(ge=0, le=1_000_000)]

SheetField = Literal[
    "ov", "dv", "traits", "immune", "name", "player", "public", "secret", "gm_notes"
]
CardField = Literal[
    "kind", "ov", "dv", "foe_ov", "foe_dv", "against", "traits", "immune", "attached",
    "automatic", "uses", "stealable", "effect", "inflicts", "cures", "text",
]  # fmt: skip
RuleField = Literal["tie", "minutes_out", "self_service_klinik"]
Standing = Literal["active", "out", "dead", "reserve"]


class Edit(Command, frozen=True, tag="edit"):
    """Change one field of a character's sheet."""

    outlasts_practice = True
    character: Name
    field: SheetField
    reason: Reason
    value: Value = ""
    expect: Value | None = None


class EditCard(Command, frozen=True, tag="edit_card"):
    """Change one field of a card, for every copy of it."""

    outlasts_practice = True
    card: Name
    field: CardField
    reason: Reason
    value: Value = ""
    expect: Value | None = None


class EditRule(Command, frozen=True, tag="edit_rule"):
    """Change a house rule."""

    outlasts_practice = True
    field: RuleField
    value: Value
    reason: Reason
    expect: Value | None = None


class SetStatus(Command, frozen=True, tag="set_status"):
    """Change the status of someone who is in no fight. `minutes` is how long they are out."""

    character: Name
    status: Standing
    reason: Reason
    minutes: Minutes | None = None
    expect: Name | None = None


class Deal(Command, frozen=True, tag="deal"):
    """Make a new copy of a card, for a character or (without `to`) for the street."""

    outlasts_practice = True
    card: Name
    reason: Reason
    to: Name | None = None


class MoveCard(Command, frozen=True, tag="move_card"):
    """Move a copy; without `to`, to the street. `expect` is its holder, or "street"."""

    number: Name
    reason: Reason
    to: Name | None = None
    expect: Name | None = None


class RemoveCard(Command, frozen=True, tag="remove_card"):
    """Take a copy out of the game. `expect` is its holder, or "street"."""

    outlasts_practice = True
    number: Name
    reason: Reason
    expect: Name | None = None


class SetUses(Command, frozen=True, tag="set_uses"):
    """Change how many uses a copy has left."""

    number: Name
    left: Annotated[int, Meta(ge=1, le=1_000_000)]
    reason: Reason
    expect: Number | None = None


class AddCharacter(Command, frozen=True, tag="add_character"):
    """Add someone to the cast. The fields are those of a scenario."""

    outlasts_practice = True
    name: Name
    ov: Number
    dv: Number
    traits: Names = ()
    immune: Names = ()
    cards: Names = ()
    temporary: bool = False
    player: Line = ""
    public: Prose = ""
    secret: Prose = ""
    gm_notes: Prose = ""
    reason: Line = ""


class AddCard(Command, frozen=True, tag="add_card"):
    """Add a card to the game, and with `to` deal one copy. The fields are those of a scenario."""

    outlasts_practice = True
    name: Name
    kind: Kind
    ov: Number = 0
    dv: Number = 0
    foe_ov: Number = 0
    foe_dv: Number = 0
    against: Line = ""
    traits: Names = ()
    immune: Names = ()
    attached: Names = ()
    automatic: bool | None = None
    uses: Number | None = None
    stealable: bool = True
    effect: Literal["escape", "kill"] | None = None
    inflicts: Line = ""
    cures: Line = ""
    text: Prose = ""
    to: Name | None = None
    reason: Line = ""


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


class Revise(Command, frozen=True, tag="revise"):
    """Apply what a corrected scenario changes from the last one. Play is kept."""

    outlasts_practice = True
    scenario: EdgeScenario
    reason: Reason


GM_COMMANDS: tuple[type[Command], ...] = (
    *(Edit, EditCard, EditRule, SetStatus, Deal, MoveCard, RemoveCard, SetUses),
    *(AddCharacter, AddCard, PaperResult, Revise),
)
