"""What can happen in an Edge game. People are ids, copies are numbers, and `at` is game time."""

from typing import Literal

from msgspec import Struct

from dustup.core.events import Event
from dustup.core.records.events import Merged, Renaming
from dustup.games.edge.rules.fight.showdown import Showdown
from dustup.games.edge.rules.model.scenario import (
    CardRecord,
    EdgeCharacterRecord,
    EdgeScenario,
    HouseRules,
)
from dustup.games.edge.rules.views.types import Status


class Identity(Struct, frozen=True):
    id: str
    tag: str
    numbers: tuple[str, ...]  # one for each card on the sheet


class Began(Event, frozen=True, tag="began"):
    scenario: EdgeScenario
    cast: tuple[Identity, ...]


class Attacked(Event, frozen=True, tag="attacked"):
    if_undone = "The fight is void: it counts for nothing, and what it spent is restored."
    fight: str
    row: int
    at: int
    victim: str
    leader: str
    allies: tuple[str, ...] = ()


class Answered(Event, frozen=True, tag="answered"):
    fight: str
    at: int
    ally: str
    answer: Literal["joined", "declined", "left behind"]


class GangFailed(Event, frozen=True, tag="gang_failed"):
    fight: str


class MovesBegan(Event, frozen=True, tag="moves_began"):
    fight: str
    surprising: tuple[str, ...] = ()
    surprised: bool = False


class Revealed(Event, frozen=True, tag="revealed"):
    fight: str
    at: int
    by: str
    card: str
    target: str = ""


class Passed(Event, frozen=True, tag="passed"):
    fight: str
    at: int
    by: str


class Escaped(Event, frozen=True, tag="escaped"):
    fight: str


class GearAsked(Event, frozen=True, tag="gear_asked"):
    fight: str


class ValuesFixed(Event, frozen=True, tag="values_fixed"):
    fight: str
    at: int
    showdown: Showdown
    chosen: tuple[str, ...] = ()  # a surprised victim's weapon and armour (E34)


class Decided(Event, frozen=True, tag="decided"):
    fight: str
    at: int
    popped: tuple[str, ...]


class KillPlayed(Event, frozen=True, tag="kill_played"):
    fight: str
    by: str
    target: str
    card: str
    works: bool


class Readied(Event, frozen=True, tag="readied"):
    """One side has had its chance of a kill card, and waits for the other to finalize (E16)."""

    fight: str
    by: str
    looter: str = ""


class FightEnded(Event, frozen=True, tag="fight_ended"):
    fight: str
    at: int
    looter: str = ""  # if one was named


class Called(Event, frozen=True, tag="called"):
    """In stored games alone. A call is now a `WroteToGms`, which outlasts its fight."""

    fight: str
    at: int
    by: str
    reason: str


class CallsDismissed(Event, frozen=True, tag="calls_dismissed"):
    fight: str


# Game time, then the time of day, which puts in order what happens in a pause.
Moment = tuple[int, int]


class Share(Struct, frozen=True, omit_defaults=True):
    """So much of a counter changes hands. A negative amount corrects an earlier share."""

    when: Moment
    field: str
    payer: str
    payee: str
    amount: int
    looted: bool = True


class Slip(Struct, frozen=True, omit_defaults=True):
    """What a paper fight came to at its own time, for judging the slips that follow."""

    when: Moment
    fought: tuple[str, ...]  # without those who were left as they were
    heirs: dict[str, str]  # by loser
    back_at: int
    killed: tuple[str, ...] = ()
    borrowers: dict[str, str] = {}  # by temporary character, at the time
    shares: tuple[Share, ...] = ()


class FoughtOnPaper(Event, frozen=True, tag="fought_on_paper"):
    victim: str
    beaters: tuple[str, ...]
    popped: tuple[str, ...]
    skipped: tuple[str, ...] = ()  # the conflicts, in words
    slip: Slip | None = None


class StatusSet(Event, frozen=True, tag="status_set"):
    who: str
    at: int
    status: Status
    back_at: int | None = None
    late: int = 0  # how long after `at` this was entered


class Lent(Event, frozen=True, tag="lent"):
    temporary: str
    to: str


class Returned(Event, frozen=True, tag="returned"):
    temporary: str


class Played(Event, frozen=True, tag="played"):
    by: str
    target: str
    card: str
    works: bool
    resisted: str = ""  # the condition that it would have given them, but for an immunity
    lacking: str = ""  # the condition that it would have cured, if they had it


class Used(Event, frozen=True, tag="used"):
    number: str
    used: int  # in all


class Discarded(Event, frozen=True, tag="discarded"):
    number: str
    why: Literal["used up", "cured", "removed", "wore off", "resisted"]


class Dealt(Event, frozen=True, tag="dealt"):
    number: str
    card: str
    to: str
    at: int | None = None  # when a GM deals it


class CardMoved(Event, frozen=True, tag="card_moved"):
    number: str
    at: int
    to: str
    how: Literal["given", "taken", "looted", "moved", "confirmed", "played"]


class Afflicted(Event, frozen=True, tag="afflicted"):
    """The condition that has just come to someone takes hold (E37, E38)."""

    number: str
    until: int | None = None


class TakeAsked(Event, frozen=True, tag="take_asked"):
    number: str
    at: int
    by: str
    player: str  # the id of their player's own character


class TakeRefused(Event, frozen=True, tag="take_refused"):
    number: str


class WroteToGms(Event, frozen=True, tag="wrote_to_gms"):
    id: str
    at: int
    by: str
    player: str  # the id of their player's own character
    text: str
    call: bool = False  # `text` is then why a GM should come
    fight: str = ""  # that the call came from
    own_words: bool = False  # the call's `text` is the player's, and so for GMs alone


class DealtWith(Event, frozen=True, tag="dealt_with"):
    player: str
    ids: tuple[str, ...]
    by_desk: bool = False


class MessagesDismissed(Event, frozen=True, tag="messages_dismissed"):
    player: str
    ids: tuple[str, ...]
    handed_over: bool = False  # their writer has left the seat


class GmWrote(Event, frozen=True, tag="gm_wrote"):
    to: tuple[str, ...]
    text: str

    def gm_words(self) -> str:
        return "a message"


class Corrected(Event, frozen=True, tag="corrected"):
    """What a GM changed, in words, and why. The events after it make the change."""

    what: str
    reason: str = ""
    to_do: bool = False  # it asks something of the GMs, so it is news to them


class Arrived(Event, frozen=True, tag="arrived"):
    identity: Identity
    record: EdgeCharacterRecord


class Left(Event, frozen=True, tag="left"):
    who: str


class SheetSet(Event, frozen=True, tag="sheet_set"):
    who: str
    record: EdgeCharacterRecord
    follows_rename: bool = False  # only the name of something else in it has changed


class CardSet(Event, frozen=True, tag="card_set"):
    card: CardRecord
    follows_rename: bool = False  # as in `SheetSet`


class CardDropped(Event, frozen=True, tag="card_dropped"):
    card: str


class RulesSet(Event, frozen=True, tag="rules_set"):
    house_rules: HouseRules


class Renamed(Renaming, frozen=True, tag="renamed"):
    """Cards take their new names here. A character takes theirs in a `SheetSet`."""


class Revised(Merged, frozen=True, tag="revised"):
    scenario: EdgeScenario
    owners: dict[str, str] | None = None  # by number, the character whose row lists each copy
    title: str | None = None  # by default, the scenario's; "" leaves it as it is


EVENTS: tuple[type[Event], ...] = (
    *(
        Afflicted,
        TakeAsked,
        TakeRefused,
        WroteToGms,
        DealtWith,
        MessagesDismissed,
        GmWrote,
        Readied,
    ),
    *(Began, Attacked, Answered, GangFailed, MovesBegan, Revealed, Passed, Escaped, GearAsked),
    *(ValuesFixed, Decided, KillPlayed, FightEnded, Called, CallsDismissed, FoughtOnPaper),
    *(StatusSet, Lent, Returned, Played, Used, Discarded, Dealt, CardMoved, Corrected),
    *(Arrived, Left, SheetSet, CardSet, CardDropped, RulesSet, Renamed, Revised),
)
