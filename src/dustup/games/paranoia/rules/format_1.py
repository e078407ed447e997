"""What events without `bodies` or `answers` did. Stored games rest on this: never change it."""

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.state import ParanoiaState, Question


def body_after(event: Event, body: Body) -> Body:
    snafu, lock = body.snafu_next, body.lock_next
    cleared = replace(body, snafu_now=False, lock_now=False)
    match event:
        case ev.RoundOpened():
            return replace(body, snafu_now=snafu, lock_now=lock, snafu_next=False, lock_next=False)
        case ev.Left():
            snafu, lock = snafu or body.snafu_now, lock or body.lock_now
            return replace(cleared, snafu_next=snafu, lock_next=lock)
        case ev.SceneEnded():
            return replace(cleared, snafu_next=False, lock_next=False, lock_scene=False)
    return cleared


def follow_note(state: ParanoiaState, event: ev.Posted) -> tuple[str, ...]:
    """A lone player's last word in a conversation waited. Gives what this note thus answers."""
    stub, cast = event.stub, state.cast.rows
    if stub.thread != "notes":
        return ()
    voice = state.voices.rows.get(event.post, "")
    npcs = tuple(sorted({each for each in (*stub.to, voice) if each in cast and cast[each].npc}))
    conversation = " ".join(sorted({*stub.to, *npcs}))
    before = state.last_asked.get(conversation)
    if set(stub.to) - set(npcs) == {stub.author}:
        state.questions[event.post] = Question(stub.author, event.text, "note", npcs)
        state.last_asked[conversation] = event.post
    return (before,) if before else ()
