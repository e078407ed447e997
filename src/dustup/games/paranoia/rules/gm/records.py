"""How the cast and the armoury are added, changed, renamed and removed."""

from typing import Any

from msgspec.structs import replace

from dustup.core.base.records import BaseRecords
from dustup.core.documents import reads_alike
from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.records.cells import cells_of, field_of
from dustup.core.records.commands import Add, Edit
from dustup.core.records.editor import Editor
from dustup.core.records.renames import names_in
from dustup.core.records.tables import some
from dustup.games.paranoia.rules.evolve import evolve
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.relabelling import kit_tables
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.paranoia.rules.model.sheets import editor, enrol
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState

_ADDED = {
    "weapons": "The armoury gains {0.name}, {0.damage}.",
    "armour": "The armoury gains {0.name}, rating {0.rating}.",
    "gear": "The armoury gains {0.name}.",
    "specialties": "{0.name} is now a specialty of {0.skill} (P39).",
}


def with_reason(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else f"{text}."


def _seen_changes(old: Any, new: Any) -> list[str]:
    """The cells that differ, among those that a player sees."""
    was, now = cells_of(old), cells_of(new)
    changed = (cell for cell in was | now if not reads_alike(was.get(cell), now.get(cell)))
    return [cell for cell in changed if field_of(new, cell).seen_by != "gm"]


def _as_held(thing: Any) -> Any:
    """Without what only the GMs read."""
    return replace(thing, extra={}, **({"gm_notes": ""} if hasattr(thing, "gm_notes") else {}))


class ParanoiaRecords(BaseRecords[ParanoiaState]):
    """A character's row has no Perversity, so that undoing an award leaves an edit alone."""

    scenario_type = ParanoiaScenario

    def __init__(self, state: ParanoiaState) -> None:
        super().__init__(state, evolve)

    def id_of(self, row: Any) -> str:
        return self.state.names[fold(row.name)]

    def own_get(self, table: str, key: str) -> Any:
        if table != "characters":
            return kit_tables(self.state, table)[0].get(key)
        character = self.state.names.get(key)
        return self.state.sheets[character] if character else None

    def own_rows(self, table: str) -> list[Any]:
        rows = self.state.sheets if table == "characters" else kit_tables(self.state, table)[0]
        return list(rows.values())

    def own_editor(self, command: Add | Edit) -> Editor:
        return editor(self.state)

    def own_add(self, command: Add, row: Any) -> None:
        self.write(command.table, None, row)
        if command.table == "characters":
            self.emit(events.Remarked(f"{row.name} joins the cast{' as an NPC' * row.npc}."))
        else:
            rows: dict[str, Any] = {command.table: (row,)}
            self.emit(events.Imported(**rows), events.Remarked(_ADDED[command.table].format(row)))

    def own_report(self, command: Edit, change: str) -> list[Event]:
        return [*self.events, events.Remarked(with_reason(change, command.reason))]

    def own_write(self, table: str, old: Any, new: Any) -> None:
        if table != "characters":
            self.emit(events.Stocked(**{table: (new,)}))
            if old and table != "specialties" and not reads_alike(_as_held(old), _as_held(new)):
                self._tell_holders(table, new.name)
        elif old is None:
            self.emit(*enrol(self.state, [new]))
        else:
            character = self.id_of(old)
            old = replace(old, perversity=self.state.perversity.rows[character])
            kept = old.perversity if new.perversity is None else new.perversity
            self.emit(events.SheetWritten(character, new))
            self._tell(character, _seen_changes(old, replace(new, perversity=kept)))

    def _tell(self, character: str, cells: list[str]) -> None:
        if cells:
            what = listed(f"'{cell}'" for cell in cells)
            text = f"The GM has changed {what} on {self.state.name(character)}'s sheet."
            self.emit(events.Remarked(text, character, news=True))

    def _tell_holders(self, table: str, name: str) -> None:
        for character, sheet in self.state.sheets.rows.items():
            if fold(name) in map(fold, names_in(sheet, field_of(sheet, table))):
                text = f"The GM has changed {sheet.name}'s {name}."
                self.emit(events.Remarked(text, character, news=True))

    def own_relabel(self, table: str, names: dict[str, str]) -> None:
        state, people = self.state, names.items() if table == "characters" else ()
        ids = {state.names[key]: name for key, name in people}
        self.emit(events.Renamed(table, names))
        for character, name in ids.items():
            self.emit(events.SheetWritten(character, replace(state.sheets[character], name=name)))
            self._tell(character, ["name"])

    def own_drop(self, table: str, row: Any) -> None:
        self.emit(
            events.Removed(table, self.id_of(row) if table == "characters" else fold(row.name))
        )

    def own_check_renaming(self, table: str, row: Any, name: str) -> None:
        """Anything can be renamed at any time."""

    def own_in_play(self, table: str, row: Any) -> str:
        if table == "characters":
            return self._part_played(self.id_of(row))
        if table == "gear":
            sheets = self.state.sheets.rows.values()
            holders = [each.name for each in sheets if fold(row.name) in map(fold, each.gear)]
            return f"it is still listed for {some(holders)}" if holders else ""
        orders = self._orders() if table == "weapons" else []
        users = [
            self.state.name(who) for who, made in orders if fold(made.weapon) == fold(row.name)
        ]
        return f"an attack with it is declared by {some(users)}" if users else ""

    def _orders(self) -> list[tuple[str, Declaration]]:
        declared = (
            pair for each in self.state.rounds.rows.values() for pair in each.declarations.items()
        )
        return [*self.state.standing.rows.items(), *declared]

    def _part_played(self, character: str) -> str:
        """No undo adds a post, so none of them is traced."""
        state = self.state
        self.before.read_mentions(character)
        if state.visits[character]:
            return "they have been in a scene"
        named = (each for post in state.posts.rows.values() for each in (post.author, *post.to))
        if character in named or character in state.voices.rows.values():
            return "there are posts or notes from or to them"
        if any(charge.character == character for charge in state.ledger.rows.values()):
            return "they are in the treason ledger"
        if any(character in made.targets for _, made in self._orders()):
            return "a standing declaration is aimed at them"
        return ""
