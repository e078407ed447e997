"""A corrected scenario, merged into a running game."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.cells import quoted
from dustup.core.records.edit import Editor
from dustup.core.records.merge import Merge, match_rows
from dustup.core.state import Table
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm.edits import can_change_sides
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.checks import check
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, ParanoiaScenario, WeaponRecord
from dustup.games.paranoia.rules.model.sheets import enrol, filled_in, sheet_now
from dustup.games.paranoia.rules.model.state import ParanoiaState, Sheet

K = TypeVar("K", WeaponRecord, ArmourRecord)


class Revision(Merge):
    changed = "{owner}: {cell} goes from {now} to {new}."
    clashed = "{owner}: play has made {cell} {now}, so it does not become {new}."

    def __init__(self, state: ParanoiaState, scenario: ParanoiaScenario) -> None:
        super().__init__()
        self.state = state
        self._rules(scenario)
        weapons = self._kit(state.first_weapons, state.weapons, scenario.weapons)
        armour = self._kit(state.first_armour, state.armour, scenario.armour)
        self.events.append(events.Stocked(weapons, armour))
        sheets = self._cast(scenario.characters)
        self.events.append(
            events.Imported(sheets, scenario.weapons, scenario.armour, scenario.house_rules)
        )

    def _left_out(self, name: str) -> None:
        self.say(f"{name} is no longer in the file, but stays in the game.", conflict=True)

    def _rules(self, scenario: ParanoiaScenario) -> None:
        title, now = self.state.title.get(), self.state.house_rules.get()
        rules = self.record("House rules", self.state.first_rules.get(), now, scenario.house_rules)
        if scenario.title not in ("", title):
            self.say(f"The title becomes {quoted(scenario.title)}.")
        self.events.append(events.RulesSet(scenario.title or title, rules))

    def _kit(self, first: Table[K], played: Table[K], corrected: tuple[K, ...]) -> tuple[K, ...]:
        written = self.table(first.get, played.get, corrected, "{} joins the armoury.")
        kept = {fold(record.name) for record in corrected}
        for key, record in played.items():
            if key not in kept:
                self._left_out(record.name)
        return tuple(written)

    def _cast(self, corrected: tuple[Sheet, ...]) -> dict[str, Sheet]:
        state = self.state
        in_last_file = {fold(sheet.name): id_ for id_, sheet in state.first_sheets.items()}
        matched, newcomers = match_rows(corrected, state.names.get, in_last_file.get)
        for character, identity in state.cast.items():
            if character in matched:
                matched[character] = self._character(character, matched[character])
            else:
                self._left_out(identity.name)
        for sheet in newcomers:
            self.say(f"{sheet.name} joins the cast.")
        if newcomers:
            self.events += enrol(state, newcomers)
        return matched

    def _character(self, character: str, corrected: Sheet) -> Sheet:
        """Gives the row as it counts from now on."""
        state, played = self.state, sheet_now(self.state, character)
        first = state.first_sheets[character]
        if corrected.npc not in (first.npc, played.npc) and not can_change_sides(state, character):
            text = f"{played.name} is in a round, so 'npc' stays: upload again after it."
            self.say(text, conflict=True)
            corrected = replace(corrected, npc=first.npc)
        merged = self.record(played.name, filled_in(first), played, filled_in(corrected))
        if merged != played:
            self.events.append(events.SheetWritten(character, merged))
        return corrected


def revise(state: ParanoiaState, command: commands.Revise, call: Call) -> Iterator[Event]:
    editor = Editor({}, code="bad_sheet")
    scenario = editor.cleaned(command.scenario)
    editor.refuse(check(scenario))
    revision = Revision(state, scenario)
    yield from revision.events
    lines = [f"Applied a corrected scenario: {command.reason}"]
    yield events.Remarked("\n".join(lines + [change.text for change in revision.changes]))
