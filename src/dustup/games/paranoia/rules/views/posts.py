"""Who wrote a post and to whom, by their present names: an entry has the names of its day."""

from collections.abc import Iterable

from msgspec import Struct

from dustup.games.paranoia.rules.model.audience import NOTES
from dustup.games.paranoia.rules.model.state import ParanoiaState


class Signature(Struct, frozen=True):
    author: str  # a character, or "" for a GM who spoke as none
    own: bool  # the reader wrote it
    reply_to: list[str]  # a note's author and recipients


def signatures(state: ParanoiaState, reader: str, refs: Iterable[str]) -> dict[str, Signature]:
    """By ref, for posts that the character `reader` has been shown. Undone posts have none."""
    found = {}
    for ref in refs:
        if stub := state.posts.get(ref):
            speaker = stub.author or state.voices.get(ref)
            author = state.name(speaker) if speaker else ""
            to = [author, *map(state.name, stub.to)] if stub.thread == NOTES else []
            found[ref] = Signature(author, stub.author == reader, to)
    return found
