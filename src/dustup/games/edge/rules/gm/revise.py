"""A running game as a scenario, and a corrected scenario merged into a running game.

The merge has three sides: the sheet as last imported, the new sheet, and the game. Whatever the
sheet changes is applied, unless play has changed the same thing in another way.
"""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.scenario import Change
from dustup.core.system import Call
from dustup.games.edge.rules.gm.fields import check_parts, check_whole, quoted
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import BUILT_IN
from dustup.games.edge.rules.model.gm_commands import Revise
from dustup.games.edge.rules.model.identities import Mint, first_id
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeCharacterRecord, EdgeScenario
from dustup.games.edge.rules.model.state import EdgeState

S = TypeVar("S", bound=Struct)


def export(state: EdgeState) -> EdgeScenario:
    def held(who: str) -> tuple[str, ...]:
        return tuple(state.card(copy.card).name for copy in state.characters[who].hand)

    return EdgeScenario(
        system="edge",
        title=state.title.get(),
        house_rules=state.house_rules.get(),
        characters=tuple(replace(s.record, cards=held(s.id)) for s in state.cast.values()),
        cards=tuple(state.cards.values()),
    )


def revise(state: EdgeState, command: Revise, call: Call) -> Iterator[Event]:
    check_whole(command.scenario)
    merge = Merge(state, command.scenario, call.now)
    check_parts(merge.cards.values())  # each side can be sound, and the two together not
    yield e.Corrected("Applied a corrected scenario", command.reason)
    yield from (e.Corrected(change.text) for change in merge.changes)
    yield from merge.events
    yield e.Revised(command.scenario)


class Merge:
    """Works out `changes`, for the GM to read, and the `events` that make them."""

    def __init__(self, state: EdgeState, new: EdgeScenario, now: int = 0) -> None:
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self.cards = dict(state.cards.items())
        self._state, self._mint, self._now = state, Mint(state), now
        self._leaving: set[str] = set()  # the numbers of copies that go
        base = state.scenario.get()
        if new.title != base.title:
            self._say(f"The title becomes {quoted(new.title)}")
        rules = state.house_rules.get()
        if (
            merged := self._fields("House rule", base.house_rules, new.house_rules, rules)
        ) != rules:
            self.events.append(e.RulesSet(merged))
        old_cards = {fold(card.name): card for card in base.cards}
        for card in new.cards:
            self._card(old_cards.pop(fold(card.name), None), card)
        self._cast(base, new)
        self._drop_cards({key for key in old_cards if key in self.cards})

    def _say(self, text: str) -> None:
        self.changes.append(Change(text))

    def _clash(self, text: str) -> None:
        self.changes.append(Change(f"{text}, so this is left as it is", conflict=True))

    def _fields(
        self, owner: str, base: S | None, new: S, live: S, locked: tuple[str, ...] = ()
    ) -> S:
        """With no `base`, the game and the sheet each added this row: any difference clashes."""
        for field in new.__struct_fields__:
            wanted, now = getattr(new, field), getattr(live, field)
            if field == "cards" or wanted == now or (base and wanted == getattr(base, field)):
                continue
            if base and now == getattr(base, field) and field not in locked:
                self._say(f"{owner} {field} goes from {quoted(now)} to {quoted(wanted)}")
                live = replace(live, **{field: wanted})
            else:
                self._clash(
                    f"{owner} {field} is to be {quoted(wanted)}, but is {quoted(now)} in play"
                )
        return live

    def _card(self, base: CardRecord | None, new: CardRecord) -> None:
        key = fold(new.name)
        if live := self.cards.get(key):
            new = self._fields(f"{live.name}'s", base, new, live)
        else:
            self._say(f"The card {new.name} is added")
        if new != live:
            self.cards[key] = new
            self.events.append(e.CardSet(new))

    def _cast(self, base: EdgeScenario, new: EdgeScenario) -> None:
        before = {who: row for row in base.characters if (who := self._find(row.name))}
        names = {fold(row.name) for row in new.characters}
        seen: set[str] = set()
        for row in new.characters:
            who = self._find(row.name)
            # The old name of someone renamed in play is free, if the sheet has the new one too.
            if who and fold(row.name) != (now := fold(self._state.name(who))) and now in names:
                who = ""
            if who:
                seen.add(who)
                self._character(who, before.get(who), row)
            else:
                self._say(f"{row.name} joins the cast")
                self.events.append(e.Arrived(self._mint.identity(row), row))
        for who, row in before.items():
            if who not in seen:
                self._remove(who, row)

    def _find(self, name: str) -> str:
        """Whoever has this name, or had it before a GM renamed them."""
        first = first_id(self._state.key, name)
        return self._state.names.get(fold(name)) or (first if first in self._state.cast else "")

    def _character(
        self, who: str, base: EdgeCharacterRecord | None, new: EdgeCharacterRecord
    ) -> None:
        live = self._state.cast[who].record
        recast = base and (base.name, base.temporary) != (new.name, new.temporary)
        locked = ("name", "temporary") if recast and not self._is_idle(who) else ()
        merged = self._fields(f"{live.name}'s", base, new, live, locked)
        if merged != live:
            self.events.append(e.SheetSet(who, merged))
        if merged.temporary != live.temporary:
            self.events.append(
                e.StatusSet(who, self._now, "reserve" if merged.temporary else "active")
            )
        if base is None or Counter(map(fold, base.cards)) != Counter(map(fold, new.cards)):
            self._hand(who, base, new)

    def _hand(self, who: str, base: EdgeCharacterRecord | None, new: EdgeCharacterRecord) -> None:
        hand = self._state.characters[who].hand
        had, wanted = Counter(map(fold, base.cards if base else ())), Counter(map(fold, new.cards))
        for key in had | wanted:
            copies = sorted((c for c in hand if c.card == key), key=lambda copy: -copy.used)
            if wanted[key] in (had[key], len(copies)):
                continue
            card = (self.cards.get(key) or BUILT_IN.get(key) or self._state.card(key)).name
            if len(copies) != had[key]:
                self._clash(f"{new.name} is to hold {wanted[key]} of {card}, but has {len(copies)}")
                continue
            for _ in range(wanted[key] - had[key]):
                self._say(f"{new.name} gains {card}")
                self.events.append(e.Dealt(self._mint.number(who, card), card, who))
            for copy in copies[: max(0, had[key] - wanted[key])]:
                self._say(f"{new.name} loses {card}")
                self._leaving.add(copy.number)
                self.events.append(e.Discarded(copy.number, "removed"))

    def _is_idle(self, who: str) -> bool:
        character = self._state.characters[who]
        waiting = character.status in ("active", "reserve") and not character.borrower
        return waiting and not self._state.invitations.of(who)

    def _remove(self, who: str, base: EdgeCharacterRecord) -> None:
        character, name = self._state.characters[who], self._state.name(who)
        same_cards = Counter(c.card for c in character.hand) == Counter(map(fold, base.cards))
        if self._is_idle(who) and same_cards:
            self._say(f"{name} leaves the cast")
            self._leaving.update(copy.number for copy in character.hand)
            self.events.append(e.Left(who))
        else:
            self._clash(f"{name} is no longer listed, but is caught up in play")

    def _drop_cards(self, unlisted: set[str]) -> None:
        if not unlisted:
            return
        state = self._state
        needed = {state.copy(n).card for n in state.holders if n not in self._leaving}
        needed |= {fold(s.card) for f in state.fights.values() for x in f.fighters for s in x.shown}
        waiting = list((needed | (self.cards.keys() - unlisted)) & self.cards.keys())
        while waiting:  # what a card that stays names must stay too
            card = self.cards[waiting.pop()]
            named = {fold(name) for name in (*card.attached, card.inflicts, card.cures)} - needed
            needed |= named
            waiting += named & self.cards.keys()
        for key in sorted(unlisted):
            name = self.cards[key].name
            if key in needed and key not in BUILT_IN:
                self._clash(f"The card {name} is no longer listed, but is still in play")
            else:
                self._say(f"The card {name} is removed")
                self.events.append(e.CardDropped(self.cards.pop(key).name))
