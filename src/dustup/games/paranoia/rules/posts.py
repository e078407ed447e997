"""P18: posts and private notes, which flow freely. The treason ledger points at them."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.audience import NOTES, OOC, PLAYERS, scene_readers
from dustup.games.paranoia.rules.model.lookup import (
    character_named,
    fresh_id,
    gm_scene,
    open_scenes,
    scene_of,
    words,
)
from dustup.games.paranoia.rules.model.state import Charge, ParanoiaState, PostStub


def _address(
    state: ParanoiaState, command: commands.Post, author: str
) -> tuple[str, tuple[str, ...]]:
    """A post's thread and readers."""
    if command.to is not None:
        named = {character_named(state, name) for name in command.to}
        return NOTES, tuple(sorted(named | {author} - {""}))
    if command.ooc:
        return OOC, (PLAYERS,)
    if command.scene is None and not (state.places[author] if author else open_scenes(state)):
        return OOC, (PLAYERS,)
    scene = scene_of(state, author, command.scene) if author else gm_scene(state, command)
    return scene.id, scene_readers(scene)


def post(state: ParanoiaState, command: commands.Post, call: Call) -> Iterator[Event]:
    if command.voice and call.actor:
        raise Forbidden("Only the GM posts in another voice: leave out 'voice'.")
    thread, to = _address(state, command, call.actor)
    stub = PostStub(call.actor, to, thread, (command.voice or "").strip())
    ref = fresh_id(state, state.posts, "post", call.actor, to, command.text, call.now)
    yield events.Posted(ref, stub, words(command.text))


def edit_post(state: ParanoiaState, command: commands.EditPost, call: Call) -> Iterator[Event]:
    stub = state.posts.get(command.post)
    # One refusal for both, so that nobody can test whether a note exists.
    if stub is None or call.actor not in ("", stub.author):
        raise Refusal("no_post", "", "You wrote no such post: choose one of your own.")
    yield events.PostEdited(command.post, words(command.text), by_gm=call.actor != stub.author)


def treason(state: ParanoiaState, command: commands.Treason, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if command.post and command.post not in state.posts:
        raise Refusal("no_post", "", "There is no such post: give a post's 'ref', or none.")
    entry = fresh_id(state, state.ledger, "treason", character, command.text, call.now)
    yield events.Ledgered(
        entry, Charge(character, command.text, command.points, command.post or "")
    )


def pardon(state: ParanoiaState, command: commands.Pardon, call: Call) -> Iterator[Event]:
    if command.entry not in state.ledger:
        raise Refusal("no_entry", "", "The ledger has no such entry: look at it again.")
    yield events.Ledgered(command.entry, None)
