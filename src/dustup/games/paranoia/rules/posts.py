"""P18: posts and private notes, which flow freely. The treason ledger points at them."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.history.wording import witnessed_line
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.audience import NOTES, OOC, PLAYERS, scene_readers
from dustup.games.paranoia.rules.model.lookup import (
    acquaintance_named,
    character_named,
    fresh_id,
    gm_scene,
    open_scenes,
    scene_of,
    sighting_named,
    words,
)
from dustup.games.paranoia.rules.model.state import Charge, ParanoiaState, PostStub


def _address(
    state: ParanoiaState, command: commands.Post, call: Call
) -> tuple[str, tuple[str, ...]]:
    """A post's thread and readers."""
    author = call.actor
    if command.to is not None:
        named = {acquaintance_named(state, name, call) for name in command.to}
        if not (named or author):
            raise Refusal("no_readers", "", "This note is to nobody: choose who is to read it.")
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
    thread, to = _address(state, command, call)
    stub = PostStub(call.actor, to, thread, (command.voice or "").strip())
    ref = fresh_id(state, state.posts, "post", call.actor, to, command.text, call.now)
    while ref in state.withdrawn.rows:  # the same words, undone and withdrawn in this moment
        ref = fresh_id(state, state.posts, ref)
    yield events.Posted(ref, stub, words(command.text))


def _own(state: ParanoiaState, ref: str, stub: PostStub | None, call: Call) -> PostStub:
    # One refusal for both, so that nobody can test whether a note exists.
    if stub is None or call.actor not in ("", stub.author):
        raise Refusal("no_post", "", "You wrote no such post: choose one of your own.")
    if ref in state.withdrawn:
        raise Refusal("withdrawn", "", "That post has been withdrawn: write a new one.")
    return stub


def edit_post(state: ParanoiaState, command: commands.EditPost, call: Call) -> Iterator[Event]:
    stub = _own(state, command.post, state.posts.get(command.post), call)
    yield events.PostEdited(command.post, words(command.text), by_gm=call.actor != stub.author)


def withdraw_post(
    state: ParanoiaState, command: commands.WithdrawPost, call: Call
) -> Iterator[Event]:
    stub = state.posts.get(command.post)
    if stub is None and call.trusted:  # an undone post is crossed out, but can still be read
        posted = (each for each in call.logged() if isinstance(each, events.Posted))
        stub = next((each.stub for each in posted if each.post == command.post), None)
    stub = _own(state, command.post, stub, call)
    yield events.PostWithdrawn(command.post, stub, by_gm=call.actor != stub.author)


def treason(state: ParanoiaState, command: commands.Treason, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if command.post and command.post not in state.posts:
        raise Refusal("no_post", "", "There is no such post: give a post's 'ref', or none.")
    entry = fresh_id(state, state.ledger, "treason", character, command.text, call.now)
    roll = witnessed_line(sighting_named(state, command.roll)) if command.roll else ""
    yield events.Ledgered(
        entry, Charge(character, command.text, command.points, command.post or "", roll)
    )
    if command.roll:
        yield events.Settled(command.roll, charged=True)


def pardon(state: ParanoiaState, command: commands.Pardon, call: Call) -> Iterator[Event]:
    if command.entry not in state.ledger:
        raise Refusal("no_entry", "", "The ledger has no such entry: look at it again.")
    yield events.Ledgered(command.entry, None)
