"""A corrected scenario, merged into a running game."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dustup.core.base.model import TABLES
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.editor import Editor
from dustup.core.records.merge import Merge
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm.edits import can_change_sides
from dustup.games.paranoia.rules.gm.records import ParanoiaRecords, with_reason
from dustup.games.paranoia.rules.model import events, record_commands
from dustup.games.paranoia.rules.model.checks import check
from dustup.games.paranoia.rules.model.relabelling import kit_tables
from dustup.games.paranoia.rules.model.scenario import HouseRules, ParanoiaScenario
from dustup.games.paranoia.rules.model.sheets import filled_in, sheet_now
from dustup.games.paranoia.rules.model.state import ParanoiaState, Sheet


def _numbers(sheet: Sheet) -> tuple[int | None, int | None]:
    return sheet.perversity, sheet.clones


class Revision(Merge[ParanoiaRecords]):
    """A row that was added on the pages is compared with what the GM wrote there."""

    changed = "{owner}: {cell} goes from {now} to {new}"
    clashed = "{owner}: play has made {cell} {now}, so it does not become {new}"
    rules_owner = "House rules"

    def former(self, key: str) -> str | None:
        state = self.records.state
        first = (id_ for id_, sheet in state.first_sheets.items() if fold(sheet.name) == key)
        return next(map(state.name, first), None)

    def house_rules(self) -> HouseRules:
        return self.records.state.house_rules.get()

    def merge_row(self, table: str, base: Any, live: Any, new: Any) -> tuple[Any, Any]:
        state = self.records.state
        if table in TABLES:
            return super().merge_row(table, base, live, new)
        if table != "characters":
            base = base or kit_tables(state, table)[1].get(fold(live.name))
            return super().merge_row(table, base, live, new)
        character = self.records.id_of(live)
        with state.untraced_reads():  # writing Perversity is what makes a step depend on it
            base, played = base or state.first_sheets[character], sheet_now(state, character)
        is_free = new.npc == played.npc == base.npc or can_change_sides(state, character)
        locked = {} if is_free else {"npc": "they are in a round"}
        # What is left blank follows `npc`, so it must not change while that cannot.
        wanted = replace(filled_in(replace(new, npc=base.npc) if locked else new), npc=new.npc)
        merged, settled = self.record(played.name, filled_in(base), played, wanted, locked)
        # An export leaves a usual number blank only if the GM last did.
        first = state.first_sheets.rows[character]
        respelt = _numbers(first) != _numbers(new) and _numbers(filled_in(first)) == _numbers(
            wanted
        )
        if settled == wanted and (wanted != filled_in(base) or (respelt and new != base)):
            self.records.emit(events.Imported({character: new}))
        if merged.perversity == played.perversity:
            merged = replace(merged, perversity=None)
        return merged, settled

    def finish(self, title: str, house_rules: HouseRules, settled: ParanoiaScenario) -> None:
        if (title, house_rules) != (self.records.state.title.get(), self.house_rules()):
            self.records.emit(events.RulesSet(title, house_rules))
        self.records.emit(events.Revised(settled, self.names.called))


def revise(state: ParanoiaState, command: record_commands.Revise, call: Call) -> Iterator[Event]:
    editor = Editor({}, code="bad_sheet")
    scenario = editor.cleaned(command.scenario)
    editor.refuse(check(scenario))
    records = ParanoiaRecords(state)
    Revision(records, scenario, command.renames, call.baseline(scenario.exported)).run()
    yield from records.events
    lines = [f"{change.text}." for change in records.changes]
    heading = with_reason("Corrected the game", command.reason)
    yield events.Remarked("\n".join([heading, *lines]))
