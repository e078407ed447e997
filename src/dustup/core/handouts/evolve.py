"""How each event changes the state. Nothing here decides anything."""

from typing import Any

from msgspec.structs import replace

from dustup.core.dispatch import Handlers
from dustup.core.handouts import events as e
from dustup.core.handouts.state import TIMER, Group, Handout, HandoutState
from dustup.core.names import fold
from dustup.core.records.renames import note_names, old_names, rekey
from dustup.core.state import Table

EVOLVE: Handlers[None] = Handlers("event")


@EVOLVE
def _prepared(state: HandoutState, event: e.Prepared) -> None:
    for field in event.fields:
        state.fields[fold(field.name)] = field
    for group in event.groups:
        _put_group(state, group)
    for handout in event.handouts:
        _put_handout(state, handout)


@EVOLVE
def _field_set(state: HandoutState, event: e.FieldSet) -> None:
    state.fields[fold(event.field.name)] = event.field


@EVOLVE
def _group_set(state: HandoutState, event: e.GroupSet) -> None:
    _put_group(state, event.group)


@EVOLVE
def _handout_set(state: HandoutState, event: e.HandoutSet) -> None:
    _put_handout(state, event.handout)


def _put_group(state: HandoutState, group: Group) -> None:
    if group.id not in state.groups:
        state.group_names[fold(group.record.name)] = group.id
    state.groups[group.id] = group


def _put_handout(state: HandoutState, handout: Handout) -> None:
    old = state.handouts.get(handout.id)
    state.handouts[handout.id] = handout
    if old is None:
        state.handout_titles[fold(handout.record.name)] = handout.id
        state.handout_codes[handout.code] = handout.id
    if handout.after == (old.after if old else None):
        return
    if handout.after is None:
        state.timers.discard(TIMER + handout.id)
        state.came_due.discard(handout.id)
    elif handout.id not in state.came_due:
        state.timers[TIMER + handout.id] = state.started_at.get() + handout.after


def _with_names(state: HandoutState, table: str) -> tuple[Table[Any], Table[str]]:
    if table == "groups":
        return state.groups, state.group_names
    return state.handouts, state.handout_titles


@EVOLVE
def _renamed(state: HandoutState, event: e.RowsRenamed) -> None:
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
def _dropped(state: HandoutState, event: e.RowDropped) -> None:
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
        for reader in [each for each, had in state.receipts.rows.items() if key in had]:
            state.receipts.remove(reader, key)
    rows.discard(key)


@EVOLVE
def _noted(state: HandoutState, event: e.Noted | e.ValueSet) -> None:
    """It is history alone."""


@EVOLVE
def _released(state: HandoutState, event: e.Released) -> None:
    for reader in event.to:
        state.receipts.add(reader, event.handout, event.at)
    if not event.to and event.handout not in state.released:
        state.released[event.handout] = event.at


@EVOLVE
def _came_due(state: HandoutState, event: e.CameDue) -> None:
    state.came_due[event.handout] = event.at


@EVOLVE
def _scanned(state: HandoutState, event: e.Scanned) -> None:
    state.receipts.add(event.by, event.handout, event.at)


def _count(state: HandoutState, character: str, field: str, total: int | None) -> None:
    counters = state.counters.get(character) or {}
    others = {name: count for name, count in counters.items() if fold(name) != fold(field)}
    state.counters[character] = others if total is None else others | {field: total}


@EVOLVE
def _adjusted(state: HandoutState, event: e.Adjusted) -> None:
    _count(state, event.character, event.field, event.total)


@EVOLVE
def _paid(state: HandoutState, event: e.Paid) -> None:
    _count(state, event.payer, event.field, event.left)
    _count(state, event.payee, event.field, event.total)


@EVOLVE
def _counter_written(state: HandoutState, event: e.CounterWritten) -> None:
    _count(state, event.character, event.field, None)


@EVOLVE
def _held(state: HandoutState, event: e.Held) -> None:
    state.stage.set("waiting")


@EVOLVE
def _practising(state: HandoutState, event: e.Practising) -> None:
    state.practising.set(True)


@EVOLVE
def _started(state: HandoutState, event: e.Started) -> None:
    state.practising.set(False)
    state.started_at.set(event.at)
    if state.stage.get() == "waiting":
        state.stage.set("playing")
    for handout in state.handouts.values():
        if handout.after is not None:
            state.came_due.discard(handout.id)
            state.timers[TIMER + handout.id] = event.at + handout.after


@EVOLVE
def _ended(state: HandoutState, event: e.Ended) -> None:
    state.stage.set("revealed" if event.reveal else "ended")
