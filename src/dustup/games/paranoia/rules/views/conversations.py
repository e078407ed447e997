"""Notes as conversations: one for each set of people."""

from msgspec import Struct

from dustup.core.codes import keyed_id
from dustup.games.paranoia.rules.model.audience import NOTES
from dustup.games.paranoia.rules.model.state import ParanoiaState


class Conversation(Struct):
    id: str
    people: list[str]  # by their present names, without the reader. The GM is in every one.
    npcs: list[str]  # those of them whom the GM speaks for
    refs: list[str]  # its notes, oldest first


def conversations(state: ParanoiaState, reader: str) -> list[Conversation]:
    """Those of the character `reader`, or with "" the GM's. Ask the history what may be shown."""
    basis = state.notes.version, state.cast.version
    return state.remember((conversations, reader), basis, lambda: _grouped(state, reader))


def _grouped(state: ParanoiaState, reader: str) -> list[Conversation]:
    """What the GM says in a character's voice belongs with what that character says."""
    notes, voices = state.notes.rows, state.voices.rows
    found: dict[frozenset[str], Conversation] = {}
    by_address: dict[tuple[tuple[str, ...], str], Conversation] = {}
    for ref, stub in notes.items():
        if reader and reader not in stub.to:
            continue
        address = stub.to, voices.get(ref, "")
        if address not in by_address:
            ids = frozenset(filter(None, (*stub.to, address[1])))
            by_address[address] = found[ids] = found.get(ids) or _begun(state, ids, reader)
        by_address[address].refs.append(ref)
    return list(found.values())


def _begun(state: ParanoiaState, ids: frozenset[str], reader: str) -> Conversation:
    people = [state.cast.rows[each] for each in ids - {reader} if each in state.cast.rows]
    names = sorted(each.name for each in people)
    npcs = [] if reader else sorted(each.name for each in people if each.npc)
    return Conversation(keyed_id(state.key, NOTES, *sorted(ids)), names, npcs, [])
