"""Changing, renaming and removing fields, groups and handouts, beside a game's own tables."""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from dustup.core.codes import keyed_code, keyed_id
from dustup.core.durations import read_duration
from dustup.core.events import Event
from dustup.core.handouts import events as e
from dustup.core.handouts.checks import name_clash
from dustup.core.handouts.evolve import EVOLVE
from dustup.core.handouts.fields import with_counters
from dustup.core.handouts.groups import keys_of
from dustup.core.handouts.records import (
    ALL,
    TABLES,
    GroupRecord,
    HandoutRecord,
    column_of,
    read_count,
)
from dustup.core.handouts.state import Group, Handout, HandoutState
from dustup.core.names import fold
from dustup.core.records.tables import Records, some
from dustup.core.records.values import Unreadable
from dustup.core.refusal import Refusal
from dustup.core.scenario import Record
from dustup.core.state import Table

S = TypeVar("S", bound=HandoutState)

CODE_LENGTH = 5  # unlike a tag's or a card's, so that one box can take any of them


def row_of(state: HandoutState, table: str, key: str) -> Any:
    """The record with this folded name, or None."""
    if table == "fields":
        return state.fields.get(key)
    id_ = _ids(state, table).get(key)
    return state.tables[table][id_].record if id_ else None


def rows_of(state: HandoutState, table: str) -> list[Any]:
    rows = state.tables[table].values()
    return list(rows) if table == "fields" else [row.record for row in rows]


def _ids(state: HandoutState, table: str) -> Table[str]:
    return state.group_names if table == "groups" else state.handout_titles


def _fresh(taken: Table[Any], make: Callable[[int], str]) -> str:
    return next(made for made in map(make, count()) if made not in taken)


def group_from(state: HandoutState, record: GroupRecord) -> Group:
    key = fold(record.name)
    id_ = state.group_names.get(key)
    id_ = id_ or _fresh(state.groups, lambda n: keyed_id(state.key, "group", key, n))
    return Group(id_, record, keys_of(state, record.members))


def handout_from(state: HandoutState, record: HandoutRecord) -> Handout:
    """The same title gives the same id and code, so a printed sign outlasts a practice."""
    key = fold(record.name)
    if id_ := state.handout_titles.get(key):
        code = state.handouts[id_].code
    else:
        id_ = _fresh(state.handouts, lambda n: keyed_id(state.key, "handout", key, n))
        code = _fresh(
            state.handout_codes, lambda n: keyed_code(state.key, id_, n, length=CODE_LENGTH)
        )
    after = read_duration(record.after) if record.after else None
    return Handout(id_, code, record, keys_of(state, record.to), after)


class HandoutRecords(Records[S]):
    """Put it before a game's own `Records` among the bases: it passes their tables on to that."""

    @property
    def _own(self) -> Any:
        return super()

    def emit(self, *events: Event) -> None:
        for event in events:
            EVOLVE.get(type(event), self._evolve)(self.state, event)
            self.events.append(event)

    def get(self, table: str, key: str) -> Any:
        if table in TABLES:
            return row_of(self.state, table, key)
        return self._as_played(table, self._own.get(table, key))

    def rows(self, table: str) -> list[Any]:
        if table in TABLES:
            return rows_of(self.state, table)
        return [self._as_played(table, row) for row in self._own.rows(table)]

    def _as_played(self, table: str, row: Any) -> Any:
        if table != "characters" or row is None:
            return row
        return with_counters(self.state, self.state.names[fold(row.name)], row)

    def edit(self, table: str, old: Record, new: Record) -> None:
        for column, text in new.extra.items() if table == "characters" else ():
            if text != old.extra.get(column) and (field := self.get("fields", fold(column))):
                check_count(new, field.name, text if field.counter else "")
        super().edit(table, old, new)

    def write(self, table: str, old: Any, new: Any) -> None:
        state = self.state
        if old is None:
            check_unambiguous(state, table, new.name)
        if table == "fields":
            self.emit(e.FieldSet(new))
        elif table == "groups":
            self.emit(e.GroupSet(group_from(state, new)))
        elif table == "handouts":
            self.emit(e.HandoutSet(handout_from(state, new)))
        else:
            if table == "characters" and old and old.extra != new.extra:
                self._write_counters(state.names[fold(old.name)], old.extra, new.extra)
            self._own.write(table, old, new)

    def _write_counters(self, character: str, old: dict[str, str], new: dict[str, str]) -> None:
        for name in self.state.counters.get(character) or ():
            if old.get(column := column_of(old, name)) != new.get(column):
                self.emit(e.CounterWritten(character, name))

    def relabel(self, table: str, names: dict[str, str]) -> None:
        if table in TABLES:
            self.emit(e.RowsRenamed(table, names))
        else:
            self._own.relabel(table, names)

    def drop(self, table: str, row: Any) -> None:
        if table not in TABLES:
            self._own.drop(table, row)
            return
        key = fold(row.name)
        self.emit(e.RowDropped(table, key if table == "fields" else _ids(self.state, table)[key]))

    def check_renaming(self, table: str, row: Any, name: str) -> None:
        check_unambiguous(self.state, table, name)
        if table not in TABLES:
            self._own.check_renaming(table, row, name)
        elif table == "fields" and not self.get(table, fold(name)):
            columns = {fold(column) for each in self.rows("characters") for column in each.extra}
            if fold(name) in columns:
                message = f"The cast already has a column called '{name}': choose another name."
                raise Refusal("name_taken", "", message)

    def in_play(self, table: str, row: Any) -> str:
        state = self.state
        if why := "" if table in TABLES else str(self._own.in_play(table, row)):
            return why
        if table not in ("characters", "groups"):
            return ""
        id_ = (state.names if table == "characters" else state.group_names)[fold(row.name)]
        if titles := [each.record.name for each in state.handouts.values() if id_ in each.to]:
            return f"it is still listed for {some(titles)}"
        if state.counters.get(id_):
            return "their counters have changed in play"
        return "they have been given a handout" if state.receipts.of(id_) else ""


def check_count(character: Record, field: str, text: str) -> None:
    try:
        read_count(text)
    except Unreadable as error:
        raise Refusal("bad_value", "", f"{character.name}'s {field} {error}") from None


def check_unambiguous(state: HandoutState, table: str, name: str) -> None:
    """Characters and groups are named in the same lists, so no name may mean both."""
    key = fold(name)
    if (table == "characters" and key in state.group_names) or (
        table == "groups" and (key == ALL or key in state.names)
    ):
        raise Refusal("name_taken", "", name_clash(name))
