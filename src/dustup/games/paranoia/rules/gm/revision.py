"""A corrected scenario, merged into a running game.

Each cell is compared three ways: as last imported, as play has left it, and as corrected. What
the GM did not correct stays as play left it, and so does what both have changed.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.scenario import Change
from dustup.core.state import Table
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm.cells import cells_of, record_of, shown
from dustup.games.paranoia.rules.gm.edits import can_change_sides
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.checks import check
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, ParanoiaScenario, WeaponRecord
from dustup.games.paranoia.rules.model.sheets import enrol, filled_in, refuse_problems, sheet_now
from dustup.games.paranoia.rules.model.state import ParanoiaState, Sheet

S = TypeVar("S", bound=Struct)
K = TypeVar("K", WeaponRecord, ArmourRecord)


def _quoted(value: object) -> str:
    text = shown(value)
    return f"'{text[:80]}{'…' * (len(text) > 80)}'" if text else "nothing"


def _comparable(field: str, value: Any) -> Any:
    if field == "weapons":
        return sorted(map(fold, value))
    return fold(value) if field == "armour" else value


class Revision:
    """What a corrected scenario would do: `changes` in words, and the `events` that do it."""

    def __init__(self, state: ParanoiaState, scenario: ParanoiaScenario) -> None:
        self.state = state
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self._rules(scenario)
        weapons = self._kit(state.first_weapons, state.weapons, scenario.weapons)
        armour = self._kit(state.first_armour, state.armour, scenario.armour)
        self.events.append(events.Stocked(weapons, armour))
        sheets = self._cast(scenario.characters)
        self.events.append(
            events.Imported(sheets, scenario.weapons, scenario.armour, scenario.house_rules)
        )

    def _merged(self, what: str, first: S, played: S, corrected: S) -> S:
        before, cells, after = cells_of(first), cells_of(played), cells_of(corrected)
        # Play may have respelt a skill: two spellings would be two cells for one rating.
        spelt = {fold(field): field for field in before | after | cells}
        before, after = ({spelt[fold(f)]: v for f, v in row.items()} for row in (before, after))
        for field in spelt.values():
            was, now, new = (_comparable(field, row.get(field)) for row in (before, cells, after))
            if new in (was, now):
                continue
            old, wanted = _quoted(cells.get(field)), _quoted(after.get(field))
            if now == was:
                cells[field] = after.get(field)
                self.changes.append(Change(f"{what}: {field} goes from {old} to {wanted}."))
            else:
                text = f"{what}: play has made {field} {old}, so it does not become {wanted}."
                self.changes.append(Change(text, conflict=True))
        return record_of(type(played), cells)

    def _left_out(self, name: str) -> None:
        text = f"{name} is no longer in the file, but stays in the game."
        self.changes.append(Change(text, conflict=True))

    def _rules(self, scenario: ParanoiaScenario) -> None:
        title, now = self.state.title.get(), self.state.house_rules.get()
        rules = self._merged("House rules", self.state.first_rules.get(), now, scenario.house_rules)
        if scenario.title not in ("", title):
            self.changes.append(Change(f"The title becomes {_quoted(scenario.title)}."))
        self.events.append(events.RulesSet(scenario.title or title, rules))

    def _kit(self, first: Table[K], played: Table[K], corrected: tuple[K, ...]) -> tuple[K, ...]:
        written = []
        for record in corrected:
            key = fold(record.name)
            if key not in played:
                self.changes.append(Change(f"{record.name} joins the armoury."))
            else:
                record = self._merged(record.name, first[key], played[key], record)
            if record != played.get(key):
                written.append(record)
        kept = {fold(record.name) for record in corrected}
        for key, record in played.items():
            if key not in kept:
                self._left_out(record.name)
        return tuple(written)

    def _matched(self, corrected: tuple[Sheet, ...]) -> dict[str, Sheet]:
        """By present name, or else by the name in the last file, for those renamed in play."""
        rows = {fold(sheet.name): sheet for sheet in corrected}
        found = {id_: rows.pop(name) for name, id_ in self.state.names.items() if name in rows}
        for character, first in self.state.first_sheets.items():
            if character not in found and fold(first.name) in rows:
                found[character] = rows.pop(fold(first.name))
        return found

    def _cast(self, corrected: tuple[Sheet, ...]) -> dict[str, Sheet]:
        state, matched = self.state, self._matched(corrected)
        for character, identity in state.cast.items():
            if character in matched:
                matched[character] = self._character(character, matched[character])
            else:
                self._left_out(identity.name)
        known = {fold(sheet.name) for sheet in matched.values()}
        if newcomers := [sheet for sheet in corrected if fold(sheet.name) not in known]:
            self.changes += (Change(f"{sheet.name} joins the cast.") for sheet in newcomers)
            self.events += enrol(state, newcomers)
        return matched

    def _character(self, character: str, corrected: Sheet) -> Sheet:
        """Gives the row as it counts from now on."""
        state, played = self.state, sheet_now(self.state, character)
        first = state.first_sheets[character]
        if corrected.npc not in (first.npc, played.npc) and not can_change_sides(state, character):
            text = f"{played.name} is in a round, so 'npc' stays: upload again after it."
            self.changes.append(Change(text, conflict=True))
            corrected = replace(corrected, npc=first.npc)
        merged = self._merged(played.name, filled_in(first), played, filled_in(corrected))
        if merged != played:
            self.events.append(events.SheetWritten(character, merged))
        return corrected


def revise(state: ParanoiaState, command: commands.Revise, call: Call) -> Iterator[Event]:
    refuse_problems(check(command.scenario))
    revision = Revision(state, command.scenario)
    yield from revision.events
    lines = [f"Applied a corrected scenario: {command.reason}"]
    yield events.Remarked("\n".join(lines + [change.text for change in revision.changes]))
