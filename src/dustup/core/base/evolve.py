"""How the base's events change the state. Nothing here decides anything."""

from typing import Any

from msgspec.structs import replace

from dustup.core.base.model import Noted, Prepared, RowDropped, RowsRenamed
from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.fields import evolve as fields
from dustup.core.groups.model import Group, GroupSet
from dustup.core.handouts import evolve as handouts
from dustup.core.handouts.model import TIMER
from dustup.core.look import LookSet
from dustup.core.names import fold
from dustup.core.records.renames import note_names, old_names, rekey
from dustup.core.stages import evolve as stages
from dustup.core.state import Table

EVOLVE: Handlers[None] = Handlers("event")
EVOLVE.update(fields.EVOLVE | handouts.EVOLVE | stages.EVOLVE)


@EVOLVE
def _prepared(state: BaseState, event: Prepared) -> None:
    for field in event.fields:
        state.fields[fold(field.name)] = field
    for group in event.groups:
        _put_group(state, group)
    for handout in event.handouts:
        handouts.put_handout(state, handout)


@EVOLVE
def _group_set(state: BaseState, event: GroupSet) -> None:
    _put_group(state, event.group)


def _put_group(state: BaseState, group: Group) -> None:
    if group.id not in state.groups:
        state.group_names[fold(group.record.name)] = group.id
    state.groups[group.id] = group


def _with_names(state: BaseState, table: str) -> tuple[Table[Any], Table[str]]:
    if table == "groups":
        return state.groups, state.group_names
    return state.handouts, state.handout_titles


@EVOLVE
def _renamed(state: BaseState, event: RowsRenamed) -> None:
    if event.table == "fields":
        note_names(state, old_names(state.fields, event.names))
        rekey(state.fields, event.names)
        return
    rows, names = _with_names(state, event.table)
    renamed = {names[key]: name for key, name in event.names.items()}
    note_names(state, {name: rows[id_].record.name for id_, name in renamed.items()})
    for key in event.names:
        names.discard(key)
    for id_, name in renamed.items():
        rows[id_] = replace(rows[id_], record=replace(rows[id_].record, name=name))
        names[fold(name)] = id_


@EVOLVE
def _dropped(state: BaseState, event: RowDropped) -> None:
    key = event.key
    if event.table == "fields":
        state.fields.discard(key)
        return
    rows, names = _with_names(state, event.table)
    names.discard(fold(rows[key].record.name))
    if event.table == "handouts":
        state.handout_codes.discard(rows[key].code)
        state.timers.discard(TIMER + key)
        state.released.discard(key)
        state.came_due.discard(key)
        for table in state.receipts, state.unsealed:
            for reader in [each for each, had in table.rows.items() if key in had]:
                table.remove(reader, key)
    rows.discard(key)


@EVOLVE
def _look_set(state: BaseState, event: LookSet) -> None:
    state.look.set(event.look)


@EVOLVE
def _noted(state: BaseState, event: Noted) -> None:
    """It only adds to the history."""
