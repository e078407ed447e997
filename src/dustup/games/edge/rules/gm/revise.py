"""A running game as a scenario, and a corrected scenario merged into a running game."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.editor import Editor
from dustup.core.records.events import Baseline
from dustup.core.records.merge import Merge
from dustup.core.scenario import Preview, Record
from dustup.core.system import Call
from dustup.games.edge.rules.gm.hands import Counts, Hands
from dustup.games.edge.rules.gm.records import EdgeRecords
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.checks import check, check_deck
from dustup.games.edge.rules.model.gm_commands import Revise
from dustup.games.edge.rules.model.identities import first_id
from dustup.games.edge.rules.model.scenario import EdgeScenario, HouseRules
from dustup.games.edge.rules.model.state import STREET, EdgeState
from dustup.games.edge.rules.views.print_kit import reprint_reminder


def export(state: EdgeState) -> EdgeScenario:
    def held(who: str) -> tuple[str, ...]:
        return tuple(state.card(copy.card).name for copy in state.characters[who].hand)

    # A spare copy that has been placed is on its holder's row, and must not be counted twice.
    street = Counter(copy.card for copy in state.street.values())
    return EdgeScenario(
        system="edge",
        title=state.title.get(),
        house_rules=state.house_rules.get(),
        characters=tuple(replace(s.record, cards=held(s.id)) for s in state.cast.values()),
        cards=tuple(replace(c, spare=min(c.spare, street[key])) for key, c in state.cards.items()),
    )


def living(state: EdgeState) -> EdgeScenario:
    """The game as it stands, without the dead."""
    scenario = export(state)
    pairs = zip(state.cast, scenario.characters, strict=True)
    alive = (row for who, row in pairs if state.characters[who].status != "dead")
    return replace(scenario, characters=tuple(alive))


def revise(state: EdgeState, command: Revise, call: Call) -> Iterator[Event]:
    editor = Editor({})
    scenario = editor.cleaned(command.scenario)
    editor.refuse(check(scenario))
    merge = Revision(state, scenario, command.renames, call.baseline(scenario.exported), call.now)
    merge.run()
    yield e.Corrected("Corrected the game", command.reason)
    yield from (e.Corrected(change.text) for change in merge.records.changes)
    yield from merge.records.events


def owners_in(baseline: Baseline, state: EdgeState) -> dict[str, str]:
    """By number, the character whose row listed each copy."""
    owners = getattr(baseline.merged, "owners", None)
    if owners is None:  # an upload of an earlier release has only the present to go by
        owners = (baseline.state or state).holders.rows
    return {number: who for number, who in owners.items() if who != STREET}


class Revision(Merge[EdgeRecords]):
    def __init__(
        self,
        state: EdgeState,
        scenario: EdgeScenario,
        renames: Mapping[str, str],
        baseline: Baseline,
        now: int = 0,
    ) -> None:
        self._before = state
        self._owners = owners_in(baseline, state)
        super().__init__(EdgeRecords(state, now), scenario, renames, baseline)

    def former(self, key: str) -> str | None:
        first = first_id(self._before, key)
        return self._before.name(first) if first in self._before.cast else None

    def house_rules(self) -> HouseRules:
        return self._before.house_rules.get()

    def label(self, table: str, row: Record) -> str:
        return f"The card {row.name}" if table == "cards" else row.name

    def merge_row(self, table: str, base: Any, live: Any, new: Any) -> tuple[Any, Any]:
        if table != "characters":
            return super().merge_row(table, base, live, new)
        busy = new.temporary != live.temporary and self.records.why_busy(self.records.id_of(live))
        base, new = base and replace(base, cards=()), replace(new, cards=())
        return self.record(live.name, base, live, new, {"temporary": busy} if busy else {})

    def add(self, table: str, row: Any) -> None:
        super().add(table, replace(row, cards=()) if table == "characters" else row)

    def staying(self, table: str, rows: list[Any]) -> dict[str, str]:
        staying = super().staying(table, rows)
        if table == "characters":
            for row in rows:
                key, who = fold(row.name), self.records.id_of(row)
                hand = self.records.state.characters[who].hand
                if sorted(c.card for c in hand) != sorted(map(fold, self.base[table][key].cards)):
                    staying.setdefault(key, "their cards have changed in play")
                elif key not in staying:
                    self._owners |= {copy.number: who for copy in hand}
            self._merge_hands(staying)
        return staying

    def _merge_hands(self, staying: Mapping[str, str]) -> None:
        state, settled = self.records.state, self.settled["characters"]
        base, new, added = (each["characters"] for each in (self.base, self.new, self.added))
        had: Counts = {}
        wanted: Counts = {}
        spelt: dict[str, str] = {}
        for counts, rows in (had, {k: r for k, r in base.items() if k not in added}), (wanted, new):
            for key, row in rows.items():
                for card in row.cards if key in state.names else ():
                    counts.setdefault(fold(card), Counter())[state.names[key]] += 1
                    spelt[fold(card)] = card
        hands = Hands(self.records, had, self._owners, {state.names[key] for key in staying})
        for key, card in spelt.items():
            if had.get(key) != wanted.get(key):
                with self.records.part():
                    hands.merge(card, wanted.get(key, Counter()))
        listed_for: dict[str, list[str]] = {}
        for key, counts_of_card in had.items():
            for who in counts_of_card.elements():
                listed_for.setdefault(who, []).append(spelt[key])
        for key, row in (settled | {key: base[key] for key in staying}).items():
            if key in state.names:
                settled[key] = replace(row, cards=tuple(listed_for.get(state.names[key], ())))

    def finish(self, title: str, house_rules: HouseRules, settled: EdgeScenario) -> None:
        state = self.records.state
        # Each side can be sound, and the two together not.
        Editor({}).refuse(check_deck(dict(state.cards.items())))
        if house_rules != self.house_rules():
            self.records.emit(e.RulesSet(house_rules))
        owners = {number: who for number, who in self._owners.items() if number in state.holders}
        retitled = title if title != state.title.get() else ""
        self.records.emit(e.Revised(settled, self.names.called, owners, retitled))

    def preview(self) -> Preview:
        preview = super().preview()
        if text := reprint_reminder(self._before, self.records.state):
            self.say(text, note=True)
        return preview
