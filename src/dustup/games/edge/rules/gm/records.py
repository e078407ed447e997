"""How the cast and the cards are added, changed, renamed and removed."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from dustup.core.base.records import BaseRecords
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.checks import references
from dustup.core.records.commands import Add, Edit, EditCell
from dustup.core.records.editor import Editor
from dustup.core.records.tables import some
from dustup.core.refusal import Refusal
from dustup.core.scenario import Problem, Record
from dustup.games.edge.rules.evolve import evolve
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import BUILT_IN, Copy, uses, uses_left
from dustup.games.edge.rules.model.checks import check_deck
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeScenario
from dustup.games.edge.rules.model.state import STREET, EdgeState


def _is_rename(command: Add | Edit) -> bool:
    return isinstance(command, EditCell) and command.field == "name"


class _Cards:
    """The game's own cards, and those that are built in."""

    def __init__(self, state: EdgeState) -> None:
        self._own = state.cards

    def get(self, key: str) -> CardRecord | None:
        return self._own.get(key) or BUILT_IN.get(key)

    def values(self) -> Iterable[CardRecord]:
        return (BUILT_IN | dict(self._own.items())).values()


class EdgeRecords(BaseRecords[EdgeState]):
    """A character's row has no `cards`: those are copies, each with a number."""

    scenario_type = EdgeScenario

    def __init__(self, state: EdgeState, now: int) -> None:
        super().__init__(state, evolve)
        self.now = now
        self.mint = Mint(state)  # so a number that this command frees is not used again by it

    def id_of(self, row: Any) -> str:
        return self.state.names[fold(row.name)]

    def copies(self, key: str) -> list[tuple[str, Copy]]:
        """Every copy of this card, with its holder. It depends on where those are and have been."""
        state = self.state
        hands = [(c.id, c.hand) for c in state.characters.rows.values()]
        hands.append((STREET, tuple(state.street.rows.values())))
        numbers = [copy.number for _, hand in hands for copy in hand if copy.card == key]
        self.before.read_mentions(key)
        return [(state.holders[number], state.copy(number)) for number in numbers]

    def own_get(self, table: str, key: str) -> Any:
        if table == "cards":
            return self.state.cards.get(key)
        who = self.state.names.get(key)
        return self.state.cast[who].record if who else None

    def own_rows(self, table: str) -> list[Any]:
        if table == "cards":
            return list(self.state.cards.values())
        return [sheet.record for sheet in self.state.cast.values()]

    def named(self, table: str, name: str) -> Any:
        """A tag code names a character too, and a built-in card can be edited."""
        if table == "characters":
            return self.state.cast[lookup.find(self.state, name)].record
        return lookup.any_card(self.state, name) if table == "cards" else super().named(table, name)

    def own_editor(self, command: Add | Edit) -> Editor:
        def check(record: object) -> list[Problem]:
            # A new name cannot upset the deck, since the cards that name this one follow it.
            if not isinstance(record, CardRecord) or _is_rename(command):
                return []
            return check_deck(self.state.cards.rows | {fold(record.name): record})

        return Editor({"cards": _Cards(self.state)}, check)

    def own_add(self, command: Any, row: Any) -> None:
        is_card = command.table == "cards"
        what = f"Added the card {row.name}" if is_card else f"Added {row.name} to the cast"
        self.emit(e.Corrected(what, command.reason))
        self.write(command.table, None, row)
        if is_card and command.to:
            to = lookup.find(self.state, command.to)
            self.emit(e.Dealt(self.mint.number(to, row.name), row.name, to, self.now))

    def edit(self, table: str, old: Record, new: Record) -> None:
        if table == "cards" and new.name != old.name and fold(old.name) in BUILT_IN:
            raise Refusal("name_taken", "E2", f"{old.name} is built in, so it keeps its name.")
        super().edit(table, old, new)

    def own_report(self, command: Edit, change: str) -> list[Event]:
        return self.corrected(change, command.reason)

    def corrected(self, what: str, reason: str) -> list[Event]:
        """The `events`, after the lines that tell the GMs of them."""
        effects = (e.Corrected(change.text) for change in self.changes)
        return [e.Corrected(what, reason), *effects, *self.events]

    def own_write(self, table: str, old: Any, new: Any) -> None:
        if table == "cards":
            self._read_linked(new)
            self.emit(e.CardSet(new, self.following))
            if old and uses(new) not in (None, uses(old)):
                self._discard_spent(new)
            self._stock_street(new, old.spare if old else 0)
        elif old is None:
            self.emit(e.Arrived(self.mint.identity(new), new))
        else:
            self.emit(e.SheetSet(who := self.id_of(old), new, self.following))
            if new.temporary != old.temporary:
                self.emit(e.StatusSet(who, self.now, "reserve" if new.temporary else "active"))

    def _read_linked(self, card: CardRecord) -> None:
        """The deck's checks tie a card to those that name it, and to all that it leads to."""
        naming = self.before.mentions.get(fold(card.name), ())
        self.state.trace.reads.update(key for key in naming if key.startswith("cards/"))
        seen: set[str] = set()
        ahead = [card]
        while ahead:
            for key in {fold(name) for _, _, name in references(ahead.pop())} - seen:
                seen.add(key)
                ahead += filter(None, [self.state.cards.get(key)])

    def _stock_street(self, card: CardRecord, before: int) -> None:
        """Spare copies come and go with their number. Those that have been placed stay."""
        if card.spare > before:
            self.say(f"The street gains {card.spare - before} of {card.name}")
            self.emit(*self.mint.spares(card, card.spare - before))
        elif card.spare < before and (extra := self._on_street(card)[card.spare : before]):
            self.say(f"The street loses {len(extra)} of {card.name}")
            self.emit(*(e.Discarded(number, "removed") for number in extra))

    def _on_street(self, card: CardRecord) -> list[str]:
        return [copy.number for who, copy in self.copies(fold(card.name)) if who == STREET]

    def _discard_spent(self, card: CardRecord) -> None:
        """E4: a copy goes when it has no use left. A revealed one counts in its fight first."""
        for holder, copy in self.copies(fold(card.name)):
            if uses_left(card, copy) == 0 and holder not in self._showing(copy.card):
                self.say(f"{self.state.name(holder)}'s {card.name} has no use left, and goes")
                self.emit(e.Discarded(copy.number, "used up"))

    def own_relabel(self, table: str, names: dict[str, str]) -> None:
        people = names.items() if table == "characters" else ()
        sheets = [(self.state.cast[self.state.names[key]], name) for key, name in people]
        self.emit(e.Renamed(table, names))
        self.emit(*(e.SheetSet(s.id, replace(s.record, name=name)) for s, name in sheets))

    def own_drop(self, table: str, row: Any) -> None:
        if table == "cards":
            self._stock_street(replace(row, spare=0), row.spare)
            self.emit(e.CardDropped(row.name))
            return
        for copy in self.state.characters[who := self.id_of(row)].hand:
            self.say(f"{row.name} loses {self.state.card(copy.card).name}")
            self.emit(e.Discarded(copy.number, "removed"))
        self.emit(e.Left(who))

    def renaming_waits(self, table: str, row: Any) -> str:
        if table == "characters":
            who = self.id_of(row)
            fighting = self.state.characters[who].fight or self.state.invitations.of(who)
            return "they are wanted in a fight" if fighting else ""
        shown = table == "cards" and self._showing(fold(row.name))
        return "it has been revealed in a fight" if shown else ""

    def own_check_renaming(self, table: str, row: Any, name: str) -> None:
        if table == "characters":
            if self.renaming_waits(table, row):
                message = f"{row.name} is wanted in a fight: rename them after it."
                raise Refusal("in_fight", "", message)
        elif fold(name) != fold(row.name) and BUILT_IN.keys() & {fold(name), fold(row.name)}:
            message = "The built-in abilities keep their names: add a card of your own instead."
            raise Refusal("name_taken", "E2", message)
        elif self._showing(fold(row.name)):
            message = f"{row.name} has been revealed in a fight: rename it after that fight."
            raise Refusal("in_fight", "", message)

    def own_in_play(self, table: str, row: Any) -> str:
        if table == "characters":
            return self.why_busy(self.id_of(row))
        if (key := fold(row.name)) in BUILT_IN:  # its copies go back to the usual wording
            return ""
        spare = self._on_street(row)[: row.spare]  # these go with their card
        held = [who for who, c in self.copies(key) if c.number not in spare]
        if holders := [self.state.name(who) for who in held]:
            return f"there is still a copy with {some(holders)}"
        return "it has been revealed in a fight" if self._showing(key) else ""

    def why_busy(self, who: str) -> str:
        character = self.state.characters[who]
        if character.fight or self.state.invitations.of(who):
            return "they are wanted in a fight"
        if self.state.waiting(who):
            return "a message of theirs is waiting for a GM"
        if character.borrower:
            return f"{self.state.name(character.borrower)}'s player is playing them"
        return "" if character.status in ("active", "reserve") else f"they are {character.status}"

    def _showing(self, key: str) -> list[str]:
        self.before.read_mentions(key)
        fighters = (each for fight in self.state.fights.rows.values() for each in fight.fighters)
        return [each.id for each in fighters if any(fold(s.card) == key for s in each.shown)]
