"""What a rename and a removal do to the state."""

from typing import Any

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.core.records.renames import note_names, old_names, rekey
from dustup.core.state import Table
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.state import (
    DEPARTURE,
    RETURN,
    Declaration,
    ParanoiaState,
    use_key,
)


def kit_tables(state: ParanoiaState, table: str) -> tuple[Table[Any], Table[Any]]:
    """One of the armoury's tables as it stands, and as the GM wrote it."""
    return state.tables[table], state.tables[f"first_{table}"]


def rename(state: ParanoiaState, event: ev.Renamed) -> None:
    if event.table == "characters":
        return
    note_names(state, old_names(state.tables[event.table], event.names))
    for table in kit_tables(state, event.table):
        rekey(table, event.names)
    keys = {
        use_key(event.table, old): use_key(event.table, new) for old, new in event.names.items()
    }
    for character, used in list(state.used.rows.items()):
        if keys.keys() & used.keys():
            kept = {key: spent for key, spent in used.items() if key not in {*keys, *keys.values()}}
            state.used[character] = kept | {
                new: used[old] for old, new in keys.items() if old in used
            }
    if event.table != "weapons":
        return

    def rearmed(made: Declaration) -> Declaration:
        return replace(made, weapon=event.names.get(fold(made.weapon), made.weapon))

    for character, order in list(state.standing.rows.items()):
        if rearmed(order) != order:
            state.standing[character] = rearmed(order)
    for scene, round_ in list(state.rounds.rows.items()):
        declarations = {each: rearmed(made) for each, made in round_.declarations.items()}
        if declarations != round_.declarations:
            state.rounds[scene] = replace(round_, declarations=declarations)


def remove(state: ParanoiaState, event: ev.Removed) -> None:
    if event.table != "characters":
        for table in kit_tables(state, event.table):
            table.discard(event.key)
        return
    state.names.discard(fold(state.name(event.key)))
    state.timers.discard(DEPARTURE + event.key)
    state.timers.discard(RETURN + event.key)
    for table in state.tables.values():  # an id is the key of nothing but its own character's rows
        if event.key in table:
            table.discard(event.key)
