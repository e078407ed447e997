"""Adding, changing, renaming and removing rows, in the base's tables and a game's own."""

from abc import abstractmethod
from typing import Any, TypeVar

from msgspec.structs import replace

from dustup.core.base.checks import check_unambiguous
from dustup.core.base.evolve import EVOLVE
from dustup.core.base.model import TABLES, Noted, RowDropped, RowsRenamed, noted
from dustup.core.base.rows import NamesOnly, group_from, ids_of, row_of, rows_of
from dustup.core.base.state import BaseState
from dustup.core.checks import MAX_ROWS
from dustup.core.commands import MAX_LIST
from dustup.core.documents import reads_alike
from dustup.core.events import Event
from dustup.core.fields.model import (
    CounterWritten,
    FieldRecord,
    FieldSet,
    ValueSet,
    check_field,
    column_of,
)
from dustup.core.fields.rules import check_count, with_counters
from dustup.core.groups.model import GroupSet
from dustup.core.handouts.model import HandoutSet
from dustup.core.handouts.rules import handout_from
from dustup.core.names import fold
from dustup.core.records.commands import Add, Edit
from dustup.core.records.editor import Editor
from dustup.core.records.fields import noun_of
from dustup.core.records.tables import Records, some
from dustup.core.references.linking import referring_to
from dustup.core.refusal import Refusal
from dustup.core.scenario import Record

S = TypeVar("S", bound=BaseState)


class BaseRecords(Records[S]):
    """Keeps fields, groups and handouts, and leaves a game's tables to its `own_` methods.

    For example, `own_write` is `Records.write` for the game's own tables.
    """

    @abstractmethod
    def own_get(self, table: str, key: str) -> Any: ...

    @abstractmethod
    def own_rows(self, table: str) -> list[Any]: ...

    @abstractmethod
    def own_write(self, table: str, old: Any, new: Any) -> None: ...

    @abstractmethod
    def own_relabel(self, table: str, names: dict[str, str]) -> None: ...

    @abstractmethod
    def own_drop(self, table: str, row: Any) -> None: ...

    @abstractmethod
    def own_check_renaming(self, table: str, row: Any, name: str) -> None: ...

    @abstractmethod
    def own_in_play(self, table: str, row: Any) -> str: ...

    @abstractmethod
    def own_editor(self, command: Add | Edit) -> Editor: ...

    @abstractmethod
    def own_add(self, command: Add, row: Any) -> None: ...

    @abstractmethod
    def own_report(self, command: Edit, change: str) -> list[Event]: ...

    def emit(self, *events: Event) -> None:
        for event in events:
            EVOLVE.get(type(event), self._evolve)(self.state, event)
            self.events.append(event)

    def editor(self, command: Add | Edit) -> Editor:
        if command.table not in TABLES:
            return self.own_editor(command)
        return Editor(
            {each: NamesOnly(self, each) for each in ("characters", "groups")}, check_field
        )

    def add(self, command: Add, row: Any) -> None:
        table = command.table
        if table not in TABLES:
            self.own_add(command, row)
            return
        most = MAX_LIST if table == "fields" else MAX_ROWS
        if len(self.state.tables[table].rows) >= most:
            raise Refusal("too_many", "", f"A game can have {most:,} {table}: remove one first.")
        if _is_counter(row):
            self._check_counts(row.name)
        self.emit(Noted(f"Added the {noun_of(table)} '{row.name}'."))
        self.write(table, None, row)

    def report(self, command: Edit, change: str) -> list[Event]:
        if command.table not in TABLES:
            return self.own_report(command, change)
        return [noted(change, command.reason), *self.events]

    def _check_counts(self, column: str) -> None:
        """A column becomes a counter only if everyone has a whole number in it, or nothing."""
        with self.state.untraced_reads():  # so that undoing a change to a sheet leaves the field
            for row in self.rows("characters"):
                check_count(row, column, row.extra.get(column_of(row.extra, column), ""))

    def get(self, table: str, key: str) -> Any:
        if table in TABLES:
            return row_of(self.state, table, key)
        return self._as_played(table, self.own_get(table, key))

    def has(self, table: str, key: str) -> bool:
        if table == "characters":
            return key in self.state.names
        return key in self.state.group_names if table == "groups" else super().has(table, key)

    def rows(self, table: str) -> list[Any]:
        if table in TABLES:
            return rows_of(self.state, table)
        return [self._as_played(table, row) for row in self.own_rows(table)]

    def _as_played(self, table: str, row: Any) -> Any:
        if table != "characters" or row is None:
            return row
        return with_counters(self.state, self.state.names[fold(row.name)], row)

    def edit(self, table: str, old: Record, new: Record) -> None:
        if table in TABLES and new == old:
            return
        if _is_counter(new) and not _is_counter(old):
            self._check_counts(old.name)
        for column, text in new.extra.items() if table == "characters" else ():
            if text != old.extra.get(column) and (field := self.get("fields", fold(column))):
                check_count(new, field.name, text if field.counter else "")
        super().edit(table, old, new)

    def write(self, table: str, old: Any, new: Any) -> None:
        state = self.state
        if old is None:
            check_unambiguous(state, table, new.name)
        if table == "fields":
            self.emit(FieldSet(new))
        elif table == "groups":
            self.emit(GroupSet(group_from(state, new)))
        elif table == "handouts":
            handout = handout_from(state, new)
            if self.following:  # its readers need not read it again
                handout = replace(handout, edition=state.handouts[handout.id].edition)
            self.emit(HandoutSet(handout))
        else:
            if table == "characters" and old and old.extra != new.extra:
                self._write_counters(state.names[fold(old.name)], old.extra, new.extra)
            self.own_write(table, old, new)
            if table == "characters" and old and not self.following:
                self._tell_of_columns(state.names[fold(old.name)], old.extra, new.extra)

    def _tell_of_columns(self, character: str, old: dict[str, str], new: dict[str, str]) -> None:
        was, now = ({fold(name): text for name, text in each.items()} for each in (old, new))
        for key, column in {fold(column): column for column in old | new}.items():
            if not reads_alike(was.get(key, ""), now.get(key, "")):
                self.emit(ValueSet(character, column))

    def _write_counters(self, character: str, old: dict[str, str], new: dict[str, str]) -> None:
        for name in self.state.counters.get(character) or ():
            if old.get(column := column_of(old, name)) != new.get(column):
                self.emit(CounterWritten(character, name))

    def relabel(self, table: str, names: dict[str, str]) -> None:
        if table in TABLES:
            self.emit(RowsRenamed(table, names))
        else:
            self.own_relabel(table, names)

    def drop(self, table: str, row: Any) -> None:
        if table not in TABLES:
            self.own_drop(table, row)
            return
        key = fold(row.name)
        self.emit(RowDropped(table, key if table == "fields" else ids_of(self.state, table)[key]))

    def check_renaming(self, table: str, row: Any, name: str) -> None:
        check_unambiguous(self.state, table, name)
        if table not in TABLES:
            self.own_check_renaming(table, row, name)
        elif table == "fields" and not self.get(table, fold(name)):
            with self.state.untraced_reads():
                columns = {fold(column) for row in self.rows("characters") for column in row.extra}
            if fold(name) in columns:
                message = f"The cast already has a column called '{name}': choose another name."
                raise Refusal("name_taken", "", message)

    def in_play(self, table: str, row: Any) -> str:
        state = self.state
        if why := "" if table in TABLES else self.own_in_play(table, row):
            return why
        # Or the reference would read as the name that is kept from players.
        if getattr(row, "shown_as", "") and (places := referring_to(self, row)):
            return f"it is still referred to in {some(places)}"
        if table not in ("characters", "groups"):
            return ""
        id_ = (state.names if table == "characters" else state.group_names)[fold(row.name)]
        if titles := [each.record.name for each in state.handouts.rows.values() if id_ in each.to]:
            return f"it is still listed for {some(titles)}"
        if state.counters.get(id_):
            return "their counters have changed in play"
        return "they have been given a handout" if state.receipts.of(id_) else ""


def _is_counter(row: Record) -> bool:
    return isinstance(row, FieldRecord) and row.counter
