"""The state of a Paranoia game.

The tables are cut along the lines of undo: a post rests on who is in its scene and nothing else,
and no declaration rests on a spend.
"""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from dustup.core.base.state import BaseState
from dustup.core.names import fold
from dustup.core.records.renames import mentioned
from dustup.core.state import Cell, Table
from dustup.core.tracing import NamingTable, PartedTable
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.scenario import (
    ArmourRecord,
    GearRecord,
    HouseRules,
    ParanoiaCharacterRecord,
    SpecialtyRecord,
    WeaponRecord,
)

HOUR = 3_600_000
DAY = 24 * HOUR

# How the names of timers begin
DEADLINE = "deadline:"
REMINDER = "reminder:"
DEPARTURE = "departure:"
RETURN = "return:"

Sheet = ParanoiaCharacterRecord
# By `use_key`: the uses spent of each partly used copy, the most first. It is None if the last
# copy was used up.
Uses = dict[str, tuple[int, ...] | None]


def use_key(table: str, name: str) -> str:
    """How a weapon or a piece of gear is named in a character's row of `used`."""
    return f"{table}/{fold(name)}"


class Identity(Struct, frozen=True):
    """The part of a sheet that other people's views need, so that a secret edit wakes nobody."""

    name: str
    npc: bool
    player: str
    public: str
    portrait: str = ""


class Scene(Struct, frozen=True):
    id: str
    name: str
    members: tuple[str, ...]
    whole_party: bool  # every player character is here
    open: bool = True
    had_whole_party: bool = False


class Declaration(Struct, frozen=True, omit_defaults=True):
    text: str
    target: str = ""
    weapon: str = ""
    skill: str = ""  # for an attack too, so it is set whenever there is a roll
    rating: int = 0  # as declared, in case the skill has left the sheet by the time of the roll
    secret: bool = False
    gm_text: str = ""
    also: tuple[str, ...] = ()  # P42: the other targets of an area weapon
    post: str = ""  # the ref of its words, once they have been said in a round
    hidden: bool = False  # P43: `rating` is of a field that only the GMs see

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, *self.also) if self.target else ()


class Round(Struct, frozen=True):
    scene: str
    number: int
    token: str
    deadline: int
    waiting: tuple[str, ...]
    phase: Literal["open", "closed", "rolled"] = "open"
    declarations: dict[str, Declaration] = {}  # by character, oldest first
    heard: int = 0  # declarations made, those since replaced included
    forfeited: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    reminded: bool = False
    audiences: dict[str, tuple[str, ...]] = {}  # by character, who was there when they declared
    inherited: tuple[str, ...] = ()  # those whose declaration an earlier player made
    stood_in: tuple[str, ...] = ()  # those whose declaration is their standing one
    last_set: int = 0  # `heard`, when the GM last gave someone an open roll


class Purse(Struct, frozen=True):
    """One player's spending in the round under way."""

    spends: dict[str, int] = {}
    heard: int = -1  # `Round.heard` when they last spent or said that they were done
    done: bool = False


class Throw(Struct, frozen=True, omit_defaults=True):
    """The GM's part in one roll."""

    die: int
    modifier: int = 0
    ruling: str = ""  # a result to stand in place of the die's
    reason: str = ""


class Draft(Struct, frozen=True, omit_defaults=True):
    order: tuple[str, ...]
    throws: dict[str, Throw]
    limbs: dict[str, str] = {}  # by the character who is to lose it


class Sighting(Struct, frozen=True):
    """A witnessed roll, with the names as they were then."""

    character: str
    scene: str
    round: int | None  # 0 for an ambush, and None for a check
    name: str
    targets: tuple[str, ...]
    roll: Declaration
    die: int
    outcome: str = ""  # success, failure, miss or a step
    ref: str = ""  # of the GM's entry for the roll


class Death(Struct, frozen=True):
    clone: int
    status: str  # killed or vaporized
    scene: str
    killer: str = ""  # "" if it was the GM's ruling
    weapon: str = ""


class PostStub(Struct, frozen=True, omit_defaults=True):
    """Enough of a post to edit it. Its text is in the history."""

    author: str  # "" for the GM
    to: tuple[str, ...]
    thread: str
    voice: str = ""
    aside_to: str = ""  # the post that an aside goes with
    declared: bool = False  # it is the open words of a declaration
    narrates: bool = False  # it was published with a round's results
    copy_of: str = ""  # the first of the copies for a closed group's members, on each of them


class Question(Struct, frozen=True, omit_defaults=True):
    """Words that a player meant for the GM alone, or for NPCs."""

    character: str
    text: str
    place: str  # note, aside, declaration or standing declaration
    npcs: tuple[str, ...] = ()
    inherited: bool = False  # an earlier player asked it


class Absent(Struct, frozen=True):
    start: int
    until: int
    by_calendar: bool = False  # they are milliseconds since 1970, or else game time


class Charge(Struct, frozen=True, omit_defaults=True):
    """An entry in the treason ledger."""

    character: str
    text: str
    points: int
    post: str = ""
    roll: str = ""  # the witnessed roll that is the evidence, in words
    roll_ref: str = ""  # as `Sighting.ref`


_CARRIED = ("weapons", "gear")


def _parts(sheet: Sheet) -> dict[str, object]:
    """Its fields, and by `use_key` how many it has of each thing."""
    carried = [use_key(kind, name) for kind in _CARRIED for name in getattr(sheet, kind)]
    others = {name: value for name, value in asdict(sheet).items() if name not in _CARRIED}
    return others | Counter(carried)


def _aimed(made: Declaration) -> tuple[str, ...]:
    return (fold(made.weapon), *made.targets) if made.target else ()


def _declared(round_: Round) -> list[str]:
    return [fold(made.weapon) for made in round_.declarations.values() if made.weapon]


class ParanoiaState(BaseState):
    def make_tables(self) -> None:
        super().make_tables()
        self.house_rules: Cell[HouseRules] = self.cell("house_rules", HouseRules, HouseRules())
        # By folded name
        self.names: Table[str] = self.table("names", str)
        self.weapons: Table[WeaponRecord] = NamingTable(self, "weapons", WeaponRecord, mentioned)
        self.armour: Table[ArmourRecord] = NamingTable(self, "armour", ArmourRecord, mentioned)
        self.gear: Table[GearRecord] = self.table("gear", GearRecord)
        self.specialties: Table[SpecialtyRecord] = NamingTable(
            self, "specialties", SpecialtyRecord, mentioned
        )
        # By character. A sheet's `clones` counts the present one and those to come.
        self.cast: Table[Identity] = self.table("cast", Identity)
        self.sheets: PartedTable[Sheet] = PartedTable(self, "sheets", Sheet, _parts, mentioned)
        self.bodies: Table[Body] = self.table("bodies", Body)
        self.perversity: Table[int] = self.table("perversity", int)
        self.places: Table[str] = self.table("places", str)  # a scene, or ""
        self.visits: Table[tuple[str, ...]] = self.table("visits", tuple[str, ...])
        self.purses: Table[Purse] = self.table("purses", Purse)
        self.standing: Table[Declaration] = NamingTable(self, "standing", Declaration, _aimed)
        self.absences: Table[Absent] = self.table("absences", Absent)
        self.clones_due: Table[int] = self.table("clones_due", int)  # rounds; 0 is "next scene"
        self.applause: Table[tuple[str, ...]] = self.table("applause", tuple[str, ...])
        self.used: PartedTable[Uses] = PartedTable(self, "used", Uses, dict)
        self.deaths: Table[tuple[Death, ...]] = self.table("deaths", tuple[Death, ...])
        self.portraits: Table[str] = self.table("portraits", str)  # among their player's pictures
        self.former_names: Table[tuple[str, ...]] = self.table("former_names", tuple[str, ...])
        # By reader key (see `audience`): how many times each character has been shown to it.
        # It is untraced, so that undoing a post takes no later scene with it.
        self.met: Table[dict[str, int]] = self.untraced_table("met", dict[str, int])
        # By scene
        self.scenes: Table[Scene] = self.table("scenes", Scene)
        self.tension: Table[int] = self.table("tension", int)
        self.publicity: Table[str] = self.table("publicity", str)  # see `audience`
        self.witnessed: Table[int] = self.table("witnessed", int)  # to number its sightings
        self.rounds: Table[Round] = NamingTable(self, "rounds", Round, _declared)
        self.rounds_played: Table[int] = self.table("rounds_played", int)
        self.drafts: Table[Draft] = self.table("drafts", Draft)
        # By their own ids
        self.posts: Table[PostStub] = self.table("posts", PostStub)
        self.notes: Table[PostStub] = self.untraced_table("notes", PostStub)  # among the posts
        self.withdrawn: Table[bool] = self.table("withdrawn", bool)
        self.voices: Table[str] = self.table("voices", str)  # the character that a GM spoke as
        self.ledger: Table[Charge] = NamingTable(
            self, "ledger", Charge, lambda charge: [charge.character]
        )
        self.sightings: Table[Sighting] = self.table(
            "sightings", Sighting
        )  # until they are settled
        # Untraced, so that undoing a question or an answer takes nothing else with it. A question
        # in a note or an aside has its ref as an id.
        self.questions: Table[Question] = self.untraced_table("questions", Question)
        # By question: the refs of the posts that answer it, and "" if it needs no answer
        self.answers: Table[tuple[str, ...]] = self.untraced_table("answers", tuple[str, ...])
        self.last_asked: Table[str] = self.untraced_table("last_asked", str)  # see `format_1`
        # As the GM wrote them, to tell a correction from play
        self.first_sheets: Table[Sheet] = self.table("first_sheets", Sheet)
        self.first_weapons: Table[WeaponRecord] = self.table("first_weapons", WeaponRecord)
        self.first_armour: Table[ArmourRecord] = self.table("first_armour", ArmourRecord)
        self.table("first_gear", GearRecord)
        self.table("first_specialties", SpecialtyRecord)
        self.table("first_rules", HouseRules)  # empty, but steps stored by version 1.0 name it

    def name(self, character: str) -> str:
        return self.cast[character].name

    def record(self, character: str) -> Sheet:
        return self.sheets[character]

    def purse(self, character: str) -> Purse:
        return self.purses.get(character) or Purse()

    def round_of(self, character: str) -> Round | None:
        return self.rounds.get(self.places[character])
