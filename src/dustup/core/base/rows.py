"""Looks up the records of fields, groups and handouts, whichever way their table is kept."""

from typing import Any

from dustup.core.base.state import BaseState
from dustup.core.codes import keyed_id
from dustup.core.groups.members import keys_of
from dustup.core.groups.model import Group, GroupRecord
from dustup.core.names import fold
from dustup.core.records.tables import Records
from dustup.core.scenario import Record
from dustup.core.state import Table


def row_of(state: BaseState, table: str, key: str) -> Any:
    """The record with this folded name, or None."""
    if table == "fields":
        return state.fields.get(key)
    id_ = ids_of(state, table).get(key)
    return state.tables[table][id_].record if id_ else None


def rows_of(state: BaseState, table: str) -> list[Any]:
    rows = state.tables[table].values()
    return list(rows) if table == "fields" else [row.record for row in rows]


def ids_of(state: BaseState, table: str) -> Table[str]:
    """From the folded names of groups, or of handouts, to their ids."""
    return state.group_names if table == "groups" else state.handout_titles


def group_from(state: BaseState, record: GroupRecord) -> Group:
    key = fold(record.name)
    id_ = state.group_names.get(key)
    id_ = id_ or state.groups.free_key(lambda n: keyed_id(state.key, "group", key, n))
    return Group(id_, record, keys_of(state, record.members))


class NamesOnly:
    """The characters or the groups, for an edit that names one and must not depend on the rest."""

    def __init__(self, records: Records[Any], table: str) -> None:
        self._records, self._table = records, table

    def get(self, key: str) -> Record | None:
        state = self._records.state
        if self._table == "groups":
            id_ = state.group_names.get(key)
            return Record(name=state.groups.rows[id_].record.name) if id_ else None
        id_ = state.names.get(key)
        with state.untraced_reads():
            return Record(name=state.name(id_)) if id_ else None

    def values(self) -> list[Record]:
        return self._records.rows(self._table)
