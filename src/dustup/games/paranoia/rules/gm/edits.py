"""The GM's edits: any one value, with a reason, unless it has changed since they looked."""

from collections.abc import Generator, Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.commands import MAX_LINE
from dustup.core.events import Event
from dustup.core.fields.rules import with_counters
from dustup.core.names import fold
from dustup.core.records import editing, values
from dustup.core.records.cells import editable_cells, written
from dustup.core.records.commands import Add
from dustup.core.records.editor import Editor
from dustup.core.records.fields import Column, noun_of
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm.records import ParanoiaRecords, with_reason
from dustup.games.paranoia.rules.model import events, record_commands
from dustup.games.paranoia.rules.model.body import Body, Marks
from dustup.games.paranoia.rules.model.lookup import (
    character_named,
)
from dustup.games.paranoia.rules.model.sheets import (
    editor,
    filled_in,
    sheet_now,
)
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.rounds.absence import stop_waiting

UNNAMED_LIMB = "a limb"

Edited = Generator[Event, None, str]  # it returns the change in words


class Title(Struct, frozen=True):
    title: Annotated[str, Column(longest=MAX_LINE)] = ""


def marks_of(body: Body) -> Marks:
    limbs = tuple(limb or UNNAMED_LIMB for limb in body.limbs)
    return Marks(body.status, body.clone, body.snafued, body.wounded, limbs, body.down, body.locked)


def as_text(*records: Struct) -> dict[str, str]:
    """Each `field` that `edit` takes, with its value."""
    return {
        cell: str(value).lower() if isinstance(value, bool) else written(value)
        for record in records
        for cell, value in editable_cells(record).items()
    }


def _marked(body: Body, marks: Marks) -> Body:
    if marks.status != "alive":
        return Body(marks.clone, marks.status)
    if marks.snafued != body.snafued:
        body = replace(body, snafu_now=False, snafu_next=marks.snafued)
    if marks.locked != body.locked:
        body = replace(body, lock_now=False, lock_next=False, lock_scene=marks.locked)
    limbs = tuple("" if limb == UNNAMED_LIMB else limb for limb in marks.limbs)
    return replace(
        body, status="alive", clone=marks.clone, wounded=marks.wounded, limbs=limbs, down=marks.down
    )


def _edit_body(state: ParanoiaState, character: str, command: record_commands.Edit) -> Edited:
    body = state.bodies[character]
    marks, change = Editor({}).edited(marks_of(body), f"{state.name(character)}'s", command)
    after, field = _marked(body, marks), fold(command.field)
    now = as_text(marks_of(after))[field] or "none"
    text = f"The GM corrects {state.name(character)}'s state: '{field}' is now {now}."
    yield events.Mended(character, after, text)
    if not after.standing:
        yield from stop_waiting(state, character)
    return change


def can_change_sides(state: ParanoiaState, character: str) -> bool:
    """P20 and P27 treat NPCs apart, so nobody becomes one, or stops being one, within a round."""
    return state.round_of(character) is None


def _edit_sheet(state: ParanoiaState, character: str, command: record_commands.Edit) -> Edited:
    family = fold(values.name(command.field)).partition(".")[0]
    # Only an edit of Perversity reads it, so that undoing an award leaves other edits alone.
    old = sheet_now(state, character) if family == "perversity" else state.sheets[character]
    old = with_counters(state, character, old) if family == "extra" else old
    new, change = editor(state).edited(old, f"{old.name}'s", command)
    new = filled_in(new)
    if new.npc != old.npc and not can_change_sides(state, character):
        raise Refusal("in_round", "P20", "That would change the round under way: publish it first.")
    new = new if family == "perversity" else replace(new, perversity=None)
    records = ParanoiaRecords(state)
    records.edit("characters", old, new)
    yield from records.events
    return change


def _edit_game(state: ParanoiaState, command: record_commands.Edit) -> Edited:
    title, rules = Title(state.title.get()), state.house_rules.get()
    if fold(command.field) == "title":
        title, change = editor(state).edited(title, "The game's", command)
    else:
        rules, change = editor(state).edited(rules, "House rule", command)
    yield events.RulesSet(title.title, rules)
    return change


def add(state: ParanoiaState, command: Add, call: Call) -> list[Event]:
    return editing.add(ParanoiaRecords(state), command)


def edit(state: ParanoiaState, command: record_commands.Edit, call: Call) -> Iterator[Event]:
    named = {
        table: name
        for table in ("characters", "weapons", "armour", "gear", "specialties")
        if (name := getattr(command, noun_of(table)))
    }
    if len(named) > 1:
        raise Refusal("two_things", "", "Edit one character or one thing at a time.")
    if command.character:
        character = character_named(state, command.character)
        edit_part = _edit_body if command.of_body else _edit_sheet
        change = yield from edit_part(state, character, command)
    elif named:
        [(table, name)] = named.items()
        yield from editing.edit(ParanoiaRecords(state), table, name, command)
        return
    else:
        change = yield from _edit_game(state, command)
    yield events.Remarked(with_reason(change, command.reason))


def remove(state: ParanoiaState, command: record_commands.Remove, call: Call) -> Iterator[Event]:
    records = ParanoiaRecords(state)
    row = records.remove(command.table, command.name)
    yield from records.events
    yield events.Remarked(
        with_reason(f"Removed {row.name} from the {command.table}", command.reason)
    )
