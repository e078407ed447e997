"""P18: how posts, notes and asides are told."""

from typing import Any

from msgspec.structs import replace

from dustup.core.history import WITHDRAWAL, Entry
from dustup.core.names import fold
from dustup.core.pictures import pictures_in
from dustup.games.paranoia.rules.history.results import GM_VOICE
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.audience import NOTES, is_private, is_public_now
from dustup.games.paranoia.rules.model.state import ParanoiaState, PostStub

# Never reword these: notices that are waiting in a stored outbox are known by their text.
NEW_POST = "There is a new post."
NEW_NOTE = "There is a private note to read."


def _kind(stub: PostStub) -> str:
    if stub.thread == NOTES:
        return "note"
    return "aside" if stub.aside_to else "narration" if stub.narrates else "post"


def _signatory(state: ParanoiaState, ref: str, stub: PostStub) -> str:
    """Its author, or the player character in whose voice the GM wrote: the two must read alike."""
    if stub.author:
        return stub.author
    speaker = state.voices.rows.get(ref) or state.names.rows.get(fold(stub.voice), "")
    return speaker if speaker in state.cast.rows and not state.cast.rows[speaker].npc else ""


def clone_number(state: ParanoiaState, character: str) -> dict[str, int]:
    """For an entry's data. An NPC has none, or it would differ from a voice that the GM typed."""
    is_player = character and not state.cast.rows[character].npc
    return {"clone": state.bodies.rows[character].clone} if is_player else {}


def _signed(state: ParanoiaState, ref: str, stub: PostStub, text: str) -> Entry:
    signed = _signatory(state, ref, stub)
    author = state.name(signed) if signed else stub.voice or GM_VOICE
    data: dict[str, Any] = {**clone_number(state, signed)}
    if private := is_private(stub):
        data["to"] = sorted(state.name(each) for each in stub.to if each != signed)
    # The author's own, whoever edits: a GM who mends a typo must not show a guessed picture.
    if pictures := pictures_in(state.key, text, stub.author):
        data["pictures"] = pictures
    return Entry(text, stub.to, _kind(stub), stub.thread, author, ref, data, private=private)


def written(state: ParanoiaState, event: ev.Posted | ev.PostEdited) -> Entry:
    if isinstance(event, ev.PostEdited):
        entry = _signed(state, event.post, state.posts[event.post], event.text)
        by_gm = {"by_gm": True} if event.by_gm else {}
        return replace(entry, kind="edit", data=entry.data | by_gm)
    entry = _signed(state, event.post, event.stub, event.text)
    if event.stub.narrates:
        if not event.stub.aside_to:
            return entry  # the round's own notice tells of it
        entry = replace(entry, data=entry.data | {"gm_words": True})
    if entry.private:
        return replace(entry, notice=NEW_NOTE)
    scene = state.scenes.get(entry.thread)
    return replace(entry, notice=NEW_POST, broadcast=bool(scene and is_public_now(state, scene)))


def withdrawn(state: ParanoiaState, event: ev.PostWithdrawn) -> Entry:
    stub, kind = event.stub, _kind(event.stub)
    who = state.name(stub.author) if stub.author and not event.by_gm else "The GM"
    what = {"aside": "an aside", "narration": "a round's narration"}.get(kind, f"a {kind}")
    text = f"{who} withdrew {'the words of a declaration' if stub.declared else what}."
    return Entry(text, stub.to, WITHDRAWAL, stub.thread, ref=event.post, private=is_private(stub))
