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
    unanswered: str = ""  # for the GM, the ref of a last word that only the GM can answer


def conversations(state: ParanoiaState, reader: str) -> list[Conversation]:
    """Those of the character `reader`, or with "" the GM's. Ask the history what may be shown."""
    found: dict[frozenset[str], Conversation] = {}
    for ref, stub in state.posts.rows.items():
        if stub.thread != NOTES or (reader and reader not in stub.to):
            continue
        # What the GM says in an NPC's voice belongs with what is said to that NPC.
        # A note forged in a player's name does not, or the answer would go to that player.
        voice = state.voices.rows.get(ref, "")
        speaker = state.cast.rows.get(voice)
        ids = frozenset((*stub.to, voice) if speaker and speaker.npc else stub.to)
        people = [state.cast.rows[each] for each in ids - {reader} if each in state.cast.rows]
        if ids not in found:
            names = sorted(each.name for each in people)
            npcs = [] if reader else sorted(each.name for each in people if each.npc)
            found[ids] = Conversation(keyed_id(state.key, NOTES, *sorted(ids)), names, npcs, [])
        talk = found[ids]
        talk.refs.append(ref)
        if not reader and ref not in state.withdrawn.rows:
            alone = len(talk.people) - len(talk.npcs) == 1
            author = state.cast.rows.get(stub.author)
            talk.unanswered = ref if alone and author and not author.npc else ""
    return list(found.values())
