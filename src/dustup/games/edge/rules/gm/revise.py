"""A running game as a scenario, and a corrected scenario merged into a running game."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.cells import quoted
from dustup.core.records.checks import references
from dustup.core.records.edit import Editor
from dustup.core.records.merge import Merge, match_rows
from dustup.core.system import Call
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import BUILT_IN
from dustup.games.edge.rules.model.checks import check, check_deck
from dustup.games.edge.rules.model.gm_commands import Revise
from dustup.games.edge.rules.model.identities import Mint, first_id
from dustup.games.edge.rules.model.scenario import EdgeCharacterRecord, EdgeScenario
from dustup.games.edge.rules.model.state import EdgeState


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
    editor = Editor({})
    scenario = editor.cleaned(command.scenario)
    editor.refuse(check(scenario))
    merge = Revision(state, scenario, call.now)
    editor.refuse(check_deck(merge.cards))  # each side can be sound, and the two together not
    yield e.Corrected("Applied a corrected scenario", command.reason)
    yield from (e.Corrected(change.text) for change in merge.changes)
    yield from merge.events
    yield e.Revised(scenario)


class Revision(Merge):
    def __init__(self, state: EdgeState, new: EdgeScenario, now: int = 0) -> None:
        super().__init__()
        self.cards = dict(state.cards.items())
        self._state, self._mint, self._now = state, Mint(state), now
        self._leaving: set[str] = set()  # the numbers of copies that go
        base = state.scenario.get()
        if new.title != base.title:
            self.say(f"The title becomes {quoted(new.title)}")
        rules = state.house_rules.get()
        if (merged := self.record("The game", base.house_rules, rules, new.house_rules)) != rules:
            self.events.append(e.RulesSet(merged))
        old_cards = {fold(card.name): card for card in base.cards}
        for card in self.table(old_cards.get, self.cards.get, new.cards, "The card {} is added"):
            self.cards[fold(card.name)] = card
            self.events.append(e.CardSet(card))
        self._cast(base, new)
        listed = {fold(card.name) for card in new.cards}
        self._drop_cards((old_cards.keys() - listed) & self.cards.keys())

    def _clash(self, text: str) -> None:
        self.say(f"{text}, so this is left as it is", conflict=True)

    def _cast(self, base: EdgeScenario, new: EdgeScenario) -> None:
        finders = self._state.names.get, self._first_called
        before, _ = match_rows(base.characters, *finders)
        known, newcomers = match_rows(new.characters, *finders)
        for who, row in known.items():
            self._character(who, before.get(who), row)
        for row in newcomers:
            self.say(f"{row.name} joins the cast")
            self.events.append(e.Arrived(self._mint.identity(row), row))
        for who, row in before.items():
            if who not in known:
                self._remove(who, row)

    def _first_called(self, name: str) -> str | None:
        """Whoever had this name before a GM renamed them."""
        first = first_id(self._state.key, name)
        return first if first in self._state.cast else None

    def _character(
        self, who: str, base: EdgeCharacterRecord | None, new: EdgeCharacterRecord
    ) -> None:
        live = self._state.cast[who].record
        recast = base and (base.name, base.temporary) != (new.name, new.temporary)
        locked = ("name", "temporary") if recast and not self._is_idle(who) else ()
        # Cards are merged copy by copy, below.
        was, wanted = base and replace(base, cards=live.cards), replace(new, cards=live.cards)
        merged = self.record(live.name, was, live, wanted, locked)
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
                self.say(f"{new.name} gains {card}")
                self.events.append(e.Dealt(self._mint.number(who, card), card, who))
            for copy in copies[: max(0, had[key] - wanted[key])]:
                self.say(f"{new.name} loses {card}")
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
            self.say(f"{name} leaves the cast")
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
            named = {fold(name) for _, _, name in references(card)} - needed
            needed |= named
            waiting += named & self.cards.keys()
        for key in sorted(unlisted):
            name = self.cards[key].name
            if key in needed and key not in BUILT_IN:
                self._clash(f"The card {name} is no longer listed, but is still in play")
            else:
                self.say(f"The card {name} is removed")
                self.events.append(e.CardDropped(self.cards.pop(key).name))
