"""What each kind of viewer is shown. Names are as written, and times are game time."""

from msgspec import Struct

from dustup.core.base.views import BasePlayerView
from dustup.core.groups.model import GroupView
from dustup.core.references.mentions import Mentions
from dustup.core.views import View


class Summary(Struct, frozen=True):
    name: str
    status: str  # alive, killed or vaporized
    injuries: list[str]  # any of snafued, wounded, maimed and down
    locked: bool
    perversity: int  # before this round's spends are charged
    clone: int
    clones_left: int  # still to come, after this one
    limbs: list[str]  # those lost; "" where the GM has not named one
    state: list[str]  # all of the above that matters now, in plain sentences
    fields: dict[str, str | int] = {}  # by label, any others of the sheet that its player may see
    portrait: str = ""  # a picture's id
    pronouns: str = ""


class Face(Struct, frozen=True):
    """What those who know of a character are shown. Everyone knows of the player characters."""

    name: str
    public: str
    clone: int
    portrait: str = ""  # a picture's id
    fields: dict[str, str | int] = {}  # those that everyone sees


class Thread(Struct, frozen=True):
    id: str  # as in `Told.thread`
    name: str
    kind: str  # scene, ooc or notes
    open: bool
    public: bool | None = None  # whether a scene is in the public archive; for the GM alone
    publicity: str = ""  # for the GM alone, how much of it: all, default or none


class WeaponView(Struct, frozen=True):
    name: str
    damage: str
    type: str
    skill: str
    ap: bool
    area: bool = False
    uses_left: int | None = None  # in all the copies that they hold; None if it never runs out
    rating: int | None = None  # what they roll with it; None if they cannot
    uses_each: list[int] = []  # left in each copy, the fewest first


class GearView(Struct, frozen=True):
    name: str
    text: str
    copies: int
    uses_left: int | None  # as for a weapon
    uses_each: list[int] = []


class SpecialtyView(Struct, frozen=True):
    name: str
    skill: str
    rating: int
    own: bool  # False if the rating is the skill's


class ArmourView(Struct, frozen=True):
    name: str
    rating: int
    type: str
    hardened: bool


class DeclarationView(Struct, frozen=True):
    """To anyone but its maker and the GM, a secret one has `character` and `text` alone."""

    character: str
    text: str
    attack: str = ""
    weapon: str = ""
    skill: str = ""
    secret: bool = False
    gm_text: str = ""
    also: list[str] = []  # an area weapon's other targets


class Absence(Struct, frozen=True):
    start: int
    until: int


class SheetView(Struct, frozen=True):
    """A character's own sheet."""

    public: str
    secret: str
    skills: dict[str, int]
    weapons: list[WeaponView]
    armour: ArmourView | None
    standing: DeclarationView | None
    away: Absence | None
    unarmed: WeaponView | None = None
    gear: list[GearView] = []
    specialties: list[SpecialtyView] = []


class Bystander(Struct, frozen=True):
    """What a scene's members see of each other."""

    name: str
    status: str
    injuries: list[str]
    limbs: list[str]
    applause: int


class RoundView(Struct, frozen=True):
    number: int
    token: str
    phase: str  # open, closed or rolled
    deadline: int | None  # while it is open
    waiting: list[str]
    forfeited: list[str]
    declarations: list[DeclarationView]  # oldest first
    declared_earlier: list[str] = []  # before you came, so you do not hear what


class SceneView(Struct, frozen=True):
    id: str
    name: str
    members: list[Bystander]
    round: RoundView | None
    tension: int | None = None  # under `show_tension`


class PlayerView(BasePlayerView, kw_only=True):
    you: Summary
    sheet: SheetView
    cast: list[Face]
    threads: list[Thread]
    scene: SceneView | None
    declaration: DeclarationView | None  # your own, in this round
    spends: dict[str, int]  # your own, by the name of the character spent on
    unspent: int
    done: bool


class PublicView(View, kw_only=True):
    cast: list[Face]
    threads: list[Thread]


class SpendView(Struct, frozen=True):
    spender: str
    target: str
    points: int
    void: str = ""  # in a draft, why it will not count


class OddsView(Struct, frozen=True):
    """A declared roll's exact chances as things stand, as fractions such as "3/20"."""

    character: str
    rating: int
    sum: str
    success: str
    witnessed: str
    steps: dict[str, str]  # for an attack: "miss" and each step that it can land on
    also: dict[str, dict[str, str]] = {}  # the same, for each other target of an area weapon


class DraftLine(Struct, frozen=True):
    character: str
    target: str  # "" for a skill roll
    secret: bool
    die: int
    rating: int
    result: str  # success, failure, miss or a step
    sum: str
    effect: str
    witnessed: bool
    overruled: str  # the reason, if it was
    further: bool = False  # the roll of the line before, as it falls on another target


class Worksheet(Struct, frozen=True):
    """The GM's side of an open scene. Its actions are those with `given["scene"] == id`."""

    id: str
    name: str
    tension: int
    public: bool
    members: list[Bystander]
    round: RoundView | None
    witnessed: list[str]  # the latest rolls that Tension may have seen, and that are not settled
    declared: list[str] = []
    done: list[str] = []
    no_chance: list[str] = []  # have not acted since the latest declaration, and could spend
    warning: str = ""  # to show before rolling
    allowed: list[str] = []
    spends: list[SpendView] = []
    odds: list[OddsView] = []
    draft: list[DraftLine] | None = None  # once the dice are rolled


class WitnessedRoll(Struct, frozen=True):
    """It waits to be charged or dismissed."""

    id: str
    character: str
    scene: str  # its name
    thread: str
    text: str
    outcome: str = ""  # success, failure, miss or a step
    words: str = ""  # what they declared
    gm_text: str = ""
    ref: str = ""  # of the roll's entry in the history


class Dossier(Struct, frozen=True):
    """All that the GM knows of a character, besides their summary."""

    id: str
    npc: bool
    player: str
    scene: str  # its name, or ""
    sheet: SheetView
    gm_notes: str
    extra: dict[str, str]
    treason: int
    values: dict[str, str]  # each `field` that `edit` takes, with the value to send as `expect`
    deaths: list[str] = []  # in words, oldest first
    field_ratings: dict[str, int] = {}  # the columns that the GM can roll (P43)


class LedgerLine(Struct, frozen=True):
    id: str
    character: str
    text: str
    points: int
    post: str  # a post's `ref`, or ""
    thread: str  # that post's
    roll: str = ""  # the witnessed roll that is the evidence, in words
    roll_ref: str = ""  # as `WitnessedRoll.ref`


class QuestionView(Struct, frozen=True):
    """A player's words for the GM, which no GM has answered or dismissed."""

    id: str
    character: str
    text: str
    place: str  # note, aside, declaration or standing declaration
    npcs: list[str]  # those to whom it was said
    inherited: bool  # an earlier player asked it


class GmView(View, kw_only=True):
    characters: dict[str, Summary]
    dossiers: dict[str, Dossier]
    scenes: list[Worksheet]
    threads: list[Thread]
    ledger: list[LedgerLine]
    # These three are by name, then as `Dossier.values`.
    weapons: dict[str, dict[str, str]]
    armour: dict[str, dict[str, str]]
    house_rules: dict[str, str]
    handouts: tuple[str, ...] = ()  # their titles
    groups: list[GroupView] = []
    mentions: dict[str, Mentions] = {}  # by character
    gear: dict[str, dict[str, str]] = {}
    specialties: dict[str, dict[str, str]] = {}
    witnessed: list[WitnessedRoll] = []  # of every scene, ended ones too
    questions: list[QuestionView] = []  # the oldest first
