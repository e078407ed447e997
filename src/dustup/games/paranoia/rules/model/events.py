"""What can happen in a Paranoia game. Characters and scenes are named by id."""

from dustup.core.events import Event
from dustup.core.records.events import Merged, Renaming
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.outcomes import CheckRoll, Harm, Payment, Result
from dustup.games.paranoia.rules.model.scenario import (
    ArmourRecord,
    GearRecord,
    HouseRules,
    ParanoiaScenario,
    SpecialtyRecord,
    WeaponRecord,
)
from dustup.games.paranoia.rules.model.state import (
    Absent,
    Charge,
    Declaration,
    Draft,
    PostStub,
    Question,
    Sheet,
)

# The bodies that an event changes, as they are afterwards. For None, see `format_1`.
Bodies = dict[str, Body] | None


# The cast and the armoury


class RulesSet(Event, frozen=True, tag="rules_set"):
    title: str
    house_rules: HouseRules


class Stocked(Event, frozen=True, tag="stocked"):
    weapons: tuple[WeaponRecord, ...] = ()
    armour: tuple[ArmourRecord, ...] = ()
    gear: tuple[GearRecord, ...] = ()
    specialties: tuple[SpecialtyRecord, ...] = ()


class SheetWritten(Event, frozen=True, tag="sheet_written"):
    """A new character, or a change to one. A `perversity` of None leaves it as it is."""

    character: str
    sheet: Sheet
    only: str = ""  # a `use_key`, if nothing changes but how many they have of that thing


class Imported(Event, frozen=True, tag="imported"):
    """Rows as the GM wrote them, in a file or on the pages."""

    sheets: dict[str, Sheet] = {}
    weapons: tuple[WeaponRecord, ...] = ()
    armour: tuple[ArmourRecord, ...] = ()
    house_rules: HouseRules | None = None
    gear: tuple[GearRecord, ...] = ()
    specialties: tuple[SpecialtyRecord, ...] = ()


class UsesCounted(Event, frozen=True, tag="uses_counted"):
    character: str
    thing: str  # see `use_key`
    spent: int | None  # of the copy in use; None if the last copy is used up
    others: tuple[int, ...] = ()  # spent of each other partly used copy, the most first


class Given(Event, frozen=True, tag="given"):
    """For the history alone: the sheets change in events of their own."""

    giver: str
    taker: str
    thing: str


class Renamed(Renaming, frozen=True, tag="renamed"):
    """Weapons and armour take their new names here. A character does in a `SheetWritten`."""


class Removed(Event, frozen=True, tag="removed"):
    table: str  # as a scenario calls it
    key: str  # a character's id, or else a folded name


class Revised(Merged, frozen=True, tag="revised"):
    scenario: ParanoiaScenario


class Remarked(Event, frozen=True, tag="remarked"):
    """A line of history for the GM, or for one character and the GM. It changes nothing."""

    text: str
    character: str = ""
    news: bool = False  # someone else has changed their sheet


# Scenes


class SceneOpened(Event, frozen=True, tag="scene_opened"):
    scene: str
    name: str
    members: tuple[str, ...]
    tension: int
    whole_party: bool


class SceneEnded(Event, frozen=True, tag="scene_ended"):
    scene: str
    bodies: Bodies = None


class Left(Event, frozen=True, tag="left"):
    character: str
    keeps_round: bool = False  # straight into another round, where this one's marks are served
    bodies: Bodies = None


class Entered(Event, frozen=True, tag="entered"):
    character: str
    scene: str
    whole_party: bool


class TensionSet(Event, frozen=True, tag="tension_set"):
    scene: str
    tension: int


class PublicitySet(Event, frozen=True, tag="publicity_set"):
    scene: str
    public: bool
    default: bool = False  # back to what was said while every player was there


# Rounds


class RoundOpened(Event, frozen=True, tag="round_opened"):
    scene: str
    number: int
    token: str
    waiting: tuple[str, ...]
    deadline: int
    reminder: int
    bodies: Bodies = None


class Declared(Event, frozen=True, tag="declared"):
    character: str
    declaration: Declaration
    standing: bool = False
    stub: PostStub | None = None  # without one, its words cannot be withdrawn


class RollSet(Event, frozen=True, tag="roll_set"):
    character: str
    declaration: Declaration
    newly_open: bool = False  # so the others may want to spend again


class Excused(Event, frozen=True, tag="excused"):
    """The round no longer waits for this character, who has not forfeited."""

    character: str


class Reminded(Event, frozen=True, tag="reminded"):
    scene: str


class DeadlineSet(Event, frozen=True, tag="deadline_set"):
    scene: str
    deadline: int
    reminder: int | None


class Admitted(Event, frozen=True, tag="admitted"):
    character: str
    returned: bool = False  # they are no longer away, so it was not the GM's doing


class Allowed(Event, frozen=True, tag="allowed"):
    character: str


class RoundClosed(Event, frozen=True, tag="round_closed"):
    scene: str
    forfeited: tuple[str, ...] = ()


class Spent(Event, frozen=True, tag="spent"):
    character: str
    target: str
    points: int


class Finished(Event, frozen=True, tag="finished"):
    character: str


class Drafted(Event, frozen=True, tag="drafted"):
    """The dice are rolled, or the GM has changed the draft."""

    scene: str
    draft: Draft


class Published(Event, frozen=True, tag="published"):
    scene: str
    results: tuple[Result, ...]
    payments: tuple[Payment, ...]
    narration: str = ""  # in stored games; a `Posted` before this event now holds it
    bodies: Bodies = None  # once the results are applied

    def gm_words(self) -> str:
        return "a round's narration" if self.narration.strip() else ""


class StandingSet(Event, frozen=True, tag="standing_set"):
    character: str
    declaration: Declaration | None
    with_words: bool = False  # it ends because its words were withdrawn


class AbsenceSet(Event, frozen=True, tag="absence_set"):
    character: str
    absence: Absent | None


class HandedOver(Event, frozen=True, tag="handed_over"):
    """A new player has the character. Each flag says that the earlier player left that thing."""

    character: str
    standing: bool
    absence: bool
    declaration: bool
    waited_for: str = ""  # the token of a round that had gone on without the earlier player


# Bodies


class Ambushed(Event, frozen=True, tag="ambushed"):
    scene: str
    result: Result
    further: tuple[Result, ...] = ()


class Checked(Event, frozen=True, tag="checked"):
    rolls: tuple[CheckRoll, ...]
    seen_by: str  # scene, player or gm
    against: CheckRoll | None = None
    verdicts: tuple[str, ...] = ()  # if it is opposed: win, tie or loss, for each of the rolls


class DiceRolled(Event, frozen=True, tag="dice_rolled"):
    sides: int
    faces: tuple[int, ...]
    plus: int = 0
    scene: str = ""
    shown: bool = False  # to the scene


class Harmed(Event, frozen=True, tag="harmed"):
    harm: Harm


class Mended(Event, frozen=True, tag="mended"):
    """The GM treats or corrects a body. `text` is for the scene."""

    character: str
    body: Body
    text: str


class Misled(Event, frozen=True, tag="misled"):
    character: str
    text: str

    def gm_words(self) -> str:
        return "a description"


class Applauded(Event, frozen=True, tag="applauded"):
    character: str
    by: str


class CloneScheduled(Event, frozen=True, tag="clone_scheduled"):
    character: str
    rounds: int | None  # 0 is the next scene, and None cancels


class CloneArrived(Event, frozen=True, tag="clone_arrived"):
    character: str


class Awarded(Event, frozen=True, tag="awarded"):
    character: str
    points: int  # as they took effect


# Words


class Posted(Event, frozen=True, tag="posted"):
    post: str
    stub: PostStub
    text: str
    answers: tuple[str, ...] | None = None  # the ids of questions. For None, see `format_1`

    def gm_words(self) -> str:
        return "a round's narration" if self.stub.narrates else ""


class Asked(Event, frozen=True, tag="asked"):
    id: str
    question: Question


class QuestionDismissed(Event, frozen=True, tag="question_dismissed"):
    question: str


class PostEdited(Event, frozen=True, tag="post_edited"):
    post: str
    text: str
    by_gm: bool = False


class PostWithdrawn(Event, frozen=True, tag="post_withdrawn"):
    for_good = True
    post: str
    stub: PostStub  # the state has none for a post that was undone
    by_gm: bool = False


class Introduced(Event, frozen=True, tag="introduced"):
    character: str
    to: tuple[str, ...] = ()  # by default, everyone


class PortraitChosen(Event, frozen=True, tag="portrait_chosen"):
    character: str
    picture: str  # "" for the one on the sheet


class Ledgered(Event, frozen=True, tag="ledgered"):
    entry: str
    charge: Charge | None  # None strikes it out


class Settled(Event, frozen=True, tag="settled"):
    """A witnessed roll is charged or dismissed."""

    sighting: str
    charged: bool = False


EVENTS: tuple[type[Event], ...] = (
    *(kind for kind in Event.__subclasses__() if kind.__module__ == __name__),
    Renamed,
    Revised,
)
