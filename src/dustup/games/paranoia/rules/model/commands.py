"""Paranoia's commands. Each docstring goes into the API's schema."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from dustup.core.commands import (
    Command,
    Line,
    Name,
    Names,
    Number,
    Prose,
    Reason,
)
from dustup.core.records.commands import (
    Numbers,
)
from dustup.core.roles import Role
from dustup.games.paranoia.rules.model.ladder import StepName

MAX_HOURS = 8_760
MAX_DAYS = 365
MAX_COUNT = 100
MAX_ASIDES = 20

Hours = Annotated[float, Meta(gt=0, le=MAX_HOURS)]
Days = Annotated[float, Meta(ge=0, le=MAX_DAYS)]
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Outcome = Literal["miss", "success", "failure"] | StepName

PLAYERS = frozenset({Role.PLAYER})
ANYONE = frozenset({Role.PLAYER, Role.GM})


class Explained(Command, frozen=True, kw_only=True):
    reason: Line = ""  # only a GM gives one, and it goes in the GM's log


class SceneCommand(Explained, frozen=True, kw_only=True):
    scene: Name | None = None  # a name or an id; not needed while only one is open


class RoundCommand(SceneCommand, frozen=True, kw_only=True):
    round: Name | None = None  # the token of the round that the form was drawn for


class Intention(Explained, frozen=True, kw_only=True):
    roles: ClassVar[frozenset[Role]] = PLAYERS

    text: Prose
    attack: Name | None = None
    weapon: Name | None = None
    skill: Name | None = None
    secret: bool = False
    gm_text: Prose = ""
    also: Names = ()  # more targets, for an area weapon


# Players


class Declare(Intention, frozen=True, tag="declare"):
    """Declare this round's action: words, and at most one roll. `gm_text` is for the GM alone."""

    scene: Name | None = None
    round: Name | None = None


class Standing(Intention, frozen=True, tag="standing"):
    """Leave a declaration to be made for you when you are away or would forfeit."""


class DropStanding(Explained, frozen=True, tag="drop_standing"):
    """Withdraw your standing declaration."""

    roles = PLAYERS


class Spend(RoundCommand, frozen=True, tag="spend"):
    """Spend Perversity on a character's roll: positive helps, negative hinders, 0 withdraws.

    In place of a `target` and `points`, `each` sets several by name: all of them or none.
    """

    roles = PLAYERS
    target: Name | None = None
    points: Number | None = None
    each: Numbers = {}


class Done(RoundCommand, frozen=True, tag="done"):
    """Tell the GM that you have finished spending."""

    roles = PLAYERS


class Away(Explained, frozen=True, tag="away"):
    """Be away for `days`, beginning `starts_in` days from now. 0 days means that you are back."""

    roles = PLAYERS
    days: Days
    starts_in: Days = 0


class Applaud(Explained, frozen=True, tag="applaud"):
    """Applaud a vaporization in your scene."""

    roles = PLAYERS
    character: Name


class Aside(Struct, frozen=True, forbid_unknown_fields=True):
    """Words that go with a post, for these characters and the GM alone."""

    text: Prose
    to: Names | Name = ()


Asides = Annotated[tuple[Aside, ...], Meta(max_length=MAX_ASIDES)]


class Post(SceneCommand, frozen=True, tag="post"):
    """Post in a scene, out of character (`ooc`), or privately (`to`; empty is the GM alone).

    `to` can name a group. If its members do not know one another, each gets a note of their own.
    The GM can sign it with any `voice`, such as an NPC or The Computer. Nobody but their
    readers can tell that it has `asides`. A GM lists the ids of the questions that it `answers`.
    """

    roles = ANYONE
    text: Prose
    to: Names | None = None
    ooc: bool = False
    voice: Name | None = None
    asides: Asides = ()
    answers: Names = ()


class EditPost(Explained, frozen=True, tag="edit_post"):
    """Reword a post or note, named by its `ref`. Its readers keep the earlier wording too."""

    roles = ANYONE
    post: Name
    text: Prose


class WithdrawPost(Explained, frozen=True, tag="withdraw_post"):
    """Take every wording of a post or note away from the players. The GM keeps them."""

    roles = ANYONE
    post: Name


class Introduce(Explained, frozen=True, tag="introduce"):
    """Make an NPC's name and public text known to the characters in `to`, or else to everyone."""

    character: Name
    to: Names = ()


# The GM: scenes


class OpenScene(Explained, frozen=True, tag="open_scene"):
    """Open a scene, by default with the player characters who are in none."""

    name: Name
    characters: Names | None = None
    tension: Number = 0


class EndScene(SceneCommand, frozen=True, tag="end_scene"):
    """End a scene, which clears its Snafus and the locks of the living."""


class Move(SceneCommand, frozen=True, tag="move"):
    """Move a character to a scene, or with `out` to none. Locks and Snafus go with them."""

    character: Name
    out: bool = False


class SetTension(SceneCommand, frozen=True, tag="set_tension"):
    """Set a scene's Tension, from 0 to 20."""

    tension: Number


class SetPublic(SceneCommand, frozen=True, tag="set_public"):
    """Put a scene, open or ended, in the public archive, or keep it out.

    With `default`, the archive holds what was said there while every player was present.
    """

    public: bool = True
    default: bool = False


# The GM: rounds


class OpenRound(SceneCommand, frozen=True, tag="open_round"):
    """Open a round, and start its clock."""


class CloseRound(RoundCommand, frozen=True, tag="close_round"):
    """Close a round early. Whoever is still waited for forfeits."""


class Extend(RoundCommand, frozen=True, tag="extend"):
    """Put an open round's deadline back."""

    hours: Hours


class Admit(RoundCommand, frozen=True, tag="admit"):
    """Wait for a player who forfeited or came late. A closed round opens again."""

    character: Name


class Allow(RoundCommand, frozen=True, tag="allow"):
    """Let a Down character roll in this round."""

    character: Name


class Roll(RoundCommand, frozen=True, tag="roll"):
    """Roll a closed round into a private draft. Dice that are left out are rolled for you."""

    dice: Numbers = {}
    modifiers: Numbers = {}
    order: Names = ()


class Overrule(RoundCommand, frozen=True, tag="overrule"):
    """Change the die, modifier or result of a character's roll in the draft."""

    character: Name
    result: Outcome | None = None
    die: Number | None = None
    modifier: Number | None = None


class NameLimb(Explained, frozen=True, tag="name_limb"):
    """Name the limb that a character loses in the draft, or else one already lost."""

    character: Name
    limb: Name


class Publish(RoundCommand, frozen=True, tag="publish"):
    """Apply the draft, charge the spends and end the round.

    The `narration` is a post that comes before the results, and can have a `voice` and `asides`.
    """

    narration: Prose = ""
    voice: Name | None = None
    asides: Asides = ()


# The GM: characters


class Ambush(SceneCommand, frozen=True, tag="ambush"):
    """Roll one attack between rounds, and apply it at once."""

    attacker: Name
    target: Name
    weapon: Name
    die: Number | None = None
    modifier: Number = 0
    secret: bool = False
    also: Names = ()  # more targets, for an area weapon


class Hurt(Explained, frozen=True, tag="hurt"):
    """Put any step on anyone."""

    character: Name
    step: StepName
    limb: Name | None = None


class Treat(Explained, frozen=True, tag="treat"):
    """Record a treatment. It lifts no lock and no Snafu."""

    character: Name
    injury: Literal["wounded", "down"]


class Mislead(Explained, frozen=True, tag="mislead"):
    """Tell a Down character what they seem to see. Only the GM's copy is marked unreliable."""

    character: Name
    text: Prose


class Arrive(Explained, frozen=True, tag="arrive"):
    """A dead character's next clone arrives."""

    character: Name


class ScheduleClone(Explained, frozen=True, tag="schedule_clone"):
    """Have a clone arrive after so many `rounds`, or else with the next scene; or `cancel` that."""

    character: Name
    rounds: Count | None = None
    cancel: bool = False


class GrantClones(Explained, frozen=True, tag="grant_clones"):
    """Give a character more clones."""

    character: Name
    clones: Count


class Award(Explained, frozen=True, tag="award"):
    """Give Perversity, or take it with a negative number, for one character or several."""

    character: Names | Name
    points: Number


class KitCommand(Explained, frozen=True, kw_only=True):
    outlasts_practice = True
    character: Name
    weapon: Name | None = None
    armour: Name | None = None
    gear: Name | None = None


class Equip(KitCommand, frozen=True, tag="equip"):
    """Give a character a weapon, gear, or armour in place of what they wear."""


class Unequip(KitCommand, frozen=True, tag="unequip"):
    """Take a weapon, armour or gear from a character."""


class Treason(Explained, frozen=True, tag="treason"):
    """Write in the treason ledger. The evidence is a `post`'s ref, or a witnessed `roll`'s id."""

    character: Name
    text: Reason
    points: Number = 1
    post: Name | None = None
    roll: Name | None = None


class Pardon(Explained, frozen=True, tag="pardon"):
    """Strike an entry from the treason ledger."""

    entry: Name
