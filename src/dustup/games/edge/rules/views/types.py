"""What each kind of seat is shown. Every time is game time: see `ClockView`."""

from typing import Literal

from msgspec import Struct

from dustup.core.base.views import BasePlayerView
from dustup.core.groups.model import GroupView
from dustup.core.references.mentions import Mentions
from dustup.core.views import View
from dustup.games.edge.rules.model.scenario import CardRecord, HouseRules

Status = Literal["active", "fighting", "popped", "out", "dead", "reserve"]

# Allies answer (E22), cards are revealed (E7), the leader picks a surprised victim's gear (E34),
# a gang's victim picks whom to pop (E23), and the fight waits to be finalized (E16).
Stage = Literal["gathering", "moves", "gear", "pop", "klinik"]


class CopyView(Struct, frozen=True):
    number: str
    name: str
    uses_left: int | None = None  # None is no limit
    until: int | None = None  # when it wears off


class CardView(Struct, frozen=True):
    name: str
    kind: str
    says: str  # its rules in a line, such as "OV +2 against Astral"
    text: str
    number: str = ""  # of one's own loose cards only
    uses_left: int | None = None
    attached_to: str = ""
    until: int | None = None  # when it wears off
    kills: bool = False  # of one's own cards only
    heals: bool = False  # of one's own cards only: it cures something that its holder has
    aimed_at: str = ""  # of a card revealed against one of a gang (E24)


class Summary(Struct, frozen=True, kw_only=True):
    """A character, as their player knows them."""

    name: str
    tag: str
    status: Status
    cards: list[str]  # a name for each copy, without attached cards
    ov: int
    dv: int
    traits: tuple[str, ...]
    immune: tuple[str, ...]
    public: str
    secret: str
    temporary: bool
    back_at: int | None  # while `out`. It can be past, if their temporary one is still fighting
    fields: dict[str, str | int] = {}  # by label, the others that this reader may see
    portrait: str = ""  # a picture's id
    pronouns: str = ""


class GmSummary(Summary, frozen=True, kw_only=True):
    id: str
    player: str
    gm_notes: str
    extra: dict[str, str]
    copies: list[CopyView]
    playing: str  # the temporary character that this one's player has, or ""
    lent_to: str  # for a temporary character: whose player has it, or ""


class FighterView(Struct, frozen=True):
    name: str
    side: Literal["victim", "leader", "ally"]
    joined: bool  # False for an ally who has not answered
    revealed: list[CardView]
    passed: bool  # since the latest reveal
    fate: Literal["", "popped", "dead"]


class CallView(Struct, frozen=True):
    by: str
    reason: str
    at: int


class ShowdownView(Struct, frozen=True):
    text: str  # both sums, the result so far and its clause
    ov: int
    dv: int
    notes: list[str]  # each card that was cancelled, with why and the clause
    upshot: str  # the result alone


class FightView(Struct, frozen=True):
    id: str
    turn: str  # as in `given` of this fight's actions, which ties them to it
    stage: Stage
    victim: str
    leader: str
    fighters: list[FighterView]  # in turn order
    waiting_for: list[str]  # empty at the Klinik
    surprised: bool
    showdown: ShowdownView | None
    calls: list[CallView]
    began_at: int
    moved_at: int
    remarks: list[str] = []  # a failed Gang Up, the gear that was chosen, failed kill cards


class ClaimView(Struct, frozen=True):
    """Someone who has held a card before asks for it back (E35)."""

    number: str
    name: str
    by: str
    holder: str


class LetterView(Struct, frozen=True):
    """A player's message or call, until a GM has dealt with it."""

    id: str
    character: str  # the player's own
    by: str  # whoever they were playing
    text: str
    at: int
    call: bool


class DeskCall(Struct, frozen=True):
    """A call for a GM, as the Klinik sees it."""

    id: str
    by: str
    reason: str
    at: int


class InvitationView(Struct, frozen=True):
    leader: str
    victim: str


class HandOver(Struct, frozen=True):
    """A paper card that changes hands on finalizing."""

    number: str
    name: str
    loser: str
    looter: str  # "" is the street


class Queued(Struct, frozen=True):
    """A fight that waits to be finalized."""

    fight: FightView
    hand_over: list[HandOver]  # unless another looter is named
    kill_prompt: str  # always asked, whoever holds what


class Absence(Struct, frozen=True):
    name: str
    back_at: int | None  # None for the dead
    playing: str  # their temporary character, or ""


class Countdown(Struct, frozen=True):
    name: str
    back_at: int


class Billing(Struct, frozen=True):
    name: str
    public: str
    portrait: str = ""  # a picture's id
    fields: dict[str, str | int] = {}  # those that everyone sees


class PlayerView(BasePlayerView, kw_only=True):
    you: Summary  # whoever the player plays now
    own: Summary | None  # their own character, while `you` is a temporary one
    hand: list[CardView]
    prompt: str  # what to do or wait for now, in a line
    fight: FightView | None
    invitations: list[InvitationView]
    choices: list[CardView]  # a surprised victim's weapons and armour, for the leader (E34)
    last_result: str  # how their latest fight ended, with its sum
    house_rules: HouseRules
    claims: list[ClaimView] = []  # on their cards
    unanswered: int = 0  # how many of their messages no GM has dealt with


class KlinikView(View, kw_only=True):
    queue: list[Queued]  # the longest wait first
    fights: list[FightView]  # those not yet decided
    absent: list[Absence]  # the soonest back first, then the dead
    reserve: list[str]  # temporary characters free to lend
    house_rules: HouseRules
    calls: list[DeskCall] = []  # the oldest first. A GM has them among the `letters`


class GmView(KlinikView, kw_only=True):
    """Here `fights` has every fight: those with a call first, then the longest silent."""

    characters: dict[str, GmSummary]
    street: list[str]
    street_copies: list[CopyView]
    cards: list[CardRecord]
    claims: list[ClaimView] = []
    letters: list[LetterView] = []  # the oldest first
    handouts: tuple[str, ...] = ()  # their titles
    groups: list[GroupView] = []
    mentions: dict[str, Mentions] = {}  # by character


class WallView(View, kw_only=True):
    out: list[Countdown]  # the soonest back first
    klinik_name: str = ""  # the house rule


class PublicView(View, kw_only=True):
    cast: list[Billing]
