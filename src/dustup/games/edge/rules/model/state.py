"""An Edge game's tables."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.base.state import BaseState
from dustup.core.codes import read_code
from dustup.core.names import fold
from dustup.core.records.renames import mentioned, mentioned_by_record
from dustup.core.state import Cell, Table
from dustup.core.tracing import NamingTable
from dustup.games.edge.rules.fight.invitations import Invitations
from dustup.games.edge.rules.model.cards import BUILT_IN, Copy, is_unplayed
from dustup.games.edge.rules.model.combatant import Combatant, combatant
from dustup.games.edge.rules.model.fight import Ending, Fight
from dustup.games.edge.rules.model.scenario import (
    CardRecord,
    EdgeCharacterRecord,
    EdgeScenario,
    HouseRules,
)
from dustup.games.edge.rules.views.types import Status

STREET = ""  # in place of a holder's id
WEARS_OFF = "wears off:"  # before a card's number, it names that copy's timer


class Sheet(Struct, frozen=True):
    """Who someone is. It is kept apart from play, so that undoing a fight leaves edits alone."""

    id: str
    tag: str
    record: EdgeCharacterRecord  # its `cards` is empty: see `Character.hand`


class Character(Struct, frozen=True):
    """What play has made of someone."""

    id: str
    status: Status
    hand: tuple[Copy, ...] = ()
    fight: str = ""
    back_at: int | None = None
    borrower: str = ""  # of a temporary character: the id of its player's own
    last_result: Ending | str = ""
    changed_at: int | None = None  # when they last left a fight, or a card came or went


class Claim(Struct, frozen=True):
    """A request for a copy that its asker's player has held before (E35)."""

    by: str
    player: str  # the id of their player's own character
    at: int


class Letter(Struct, frozen=True):
    """A player's message, or their call for a GM."""

    id: str
    by: str  # a name
    text: str
    at: int
    call: bool
    fight: str = ""
    own_words: bool = False


class EdgeState(BaseState):
    def make_tables(self) -> None:
        super().make_tables()
        self.house_rules: Cell[HouseRules] = self.cell("house_rules", HouseRules, HouseRules())
        self.table("scenario", EdgeScenario)  # empty, but steps stored by version 1.0 name it
        # By folded name
        self.cards: Table[CardRecord] = NamingTable(self, "cards", CardRecord, mentioned)
        self.cast: Table[Sheet] = NamingTable(self, "cast", Sheet, mentioned_by_record)
        self.characters: Table[Character] = self.table("characters", Character)
        self.fights: Table[Fight] = self.table("fights", Fight)
        self.street: Table[Copy] = self.table("street", Copy)  # by number
        self.invitations = self.tables["invitations"] = Invitations(self.trace)
        self.loans: Table[str] = self.table("loans", str)  # from a borrower to the temporary one
        self.attacks: Table[int] = self.table("attacks", int)  # how many, by "leader/victim"
        self.claims: Table[Claim] = self.table("claims", Claim)  # by card number
        # By card number, the players who have held it, each as the id of their own character.
        self.past_holders: Table[tuple[str, ...]] = self.table("past_holders", tuple[str, ...])
        self.letters: Table[tuple[Letter, ...]] = self.table("letters", tuple[Letter, ...])
        # By letter, its player. Apart, so that undoing an answer takes no later letter with it.
        self.dealt_with: Table[str] = self.table("dealt_with", str)
        # Indexes, each giving a character's id. Most timers are named by who is due back.
        self.names: Table[str] = self.table("names", str)  # by folded name
        self.tags: Table[str] = self.table("tags", str)
        self.holders: Table[str] = self.table("holders", str)  # by card number
        self.absent: Table[str] = self.table("absent", str)  # the out and the dead, by id
        self.temporaries: Table[str] = self.table("temporaries", str)  # by id

    def put_off(self, timer: str, due: int) -> None:
        super().put_off(timer, due)
        if timer in self.characters:
            self.characters[timer] = replace(self.characters[timer], back_at=due)
        elif timer.startswith(WEARS_OFF):
            old = self.copy(timer.removeprefix(WEARS_OFF))
            new, who = replace(old, until=due), self.holders[old.number]
            if who == STREET:
                self.street[old.number] = new
            else:
                hand = tuple(new if copy is old else copy for copy in self.characters[who].hand)
                self.characters[who] = replace(self.characters[who], hand=hand)

    def card(self, key: str) -> CardRecord:
        return self.cards.get(key) or BUILT_IN[key]

    def shown_name(self, thing: str) -> str | None:
        card = self.cards.get(fold(thing))
        return card.shown if card else None

    def shown(self, name: str) -> str:
        """What players call the card, or the trait, that the GM calls this."""
        return self.shown_name(name) or name

    def name(self, who: str) -> str:
        return "the street" if who == STREET else self.cast[who].record.name

    def record(self, who: str) -> EdgeCharacterRecord:
        return self.cast[who].record

    def tagged(self, code: str) -> str | None:
        return self.tags.get(read_code(code))

    def copy(self, number: str) -> Copy:
        holder = self.holders[number]
        if holder == STREET:
            return self.street[number]
        return next(copy for copy in self.characters[holder].hand if copy.number == number)

    def combatant(self, who: str) -> Combatant:
        hand = self.characters[who].hand
        return self.remember(("combatant", who), hand, lambda: self.holding(who, hand))

    def holding(self, who: str, hand: Iterable[Copy]) -> Combatant:
        held = [copy.card for copy in hand if not is_unplayed(self.card(copy.card), copy)]
        return combatant(self.cast[who].record, self.card, held)

    def waiting(self, player: str) -> list[Letter]:
        """This player's messages and calls that nobody has dealt with."""
        return [each for each in self.letters.get(player) or () if each.id not in self.dealt_with]

    def is_unlent(self, who: str) -> bool:
        """Whether this is a temporary character that nobody plays."""
        return who in self.temporaries and not self.characters[who].borrower

    def player_of(self, who: str) -> str:
        """The own character of whoever plays this one now."""
        return self.characters[who].borrower or who

    def audience(self, who: str) -> tuple[str, ...]:
        """Who reads this character's history: for a temporary one, its player of the moment."""
        if who == STREET:
            return ()
        borrower = self.characters[who].borrower
        return (who, borrower) if borrower else (who,)
