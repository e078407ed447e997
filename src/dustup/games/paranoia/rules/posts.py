"""P18: posts and private notes, which flow freely. The treason ledger points at them."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.groups.model import Group
from dustup.core.names import fold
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
from dustup.games.paranoia.rules.model.state import Charge, Declaration, ParanoiaState, PostStub
from dustup.games.paranoia.rules.questions import asked_in_post, check_answers


def _group_named(state: ParanoiaState, name: str, call: Call) -> Group | None:
    """To a player there is no group but an open one of their own."""
    if fold(name) in state.names:
        return None
    group = state.groups.get(state.group_names.get(fold(name)) or "")
    is_known = group and (call.trusted or (group.record.open and call.actor in group.members))
    return group if is_known else None


def _circles(state: ParanoiaState, names: Iterable[str], call: Call) -> list[tuple[str, ...]]:
    """The readers of each copy. A copy lists its readers, so a closed group gets one each."""
    together, apart = set[str](), list[str]()
    for name in names:
        if (group := _group_named(state, name, call)) is None:
            together.add(acquaintance_named(state, name, call))
        elif not group.members:
            message = f"{group.record.name} has no members: choose someone else."
            raise Refusal("no_readers", "", message)
        elif group.record.open:
            together.update(group.members)
        else:
            apart += group.members
    circles = [{each} for each in dict.fromkeys(apart) if each not in together]
    circles = [together, *circles] if together or not circles else circles
    readers = (tuple(sorted({call.actor, *each} - {""})) for each in circles)
    return [each for each in readers if each]


def _address(
    state: ParanoiaState, command: commands.Post, call: Call
) -> tuple[str, list[tuple[str, ...]]]:
    """A post's thread, and the readers of each copy."""
    author = call.actor
    if command.to is not None:
        if not (circles := _circles(state, command.to, call)):
            raise Refusal("no_readers", "", "This note is to nobody: choose who is to read it.")
        return NOTES, circles
    if command.ooc:
        return OOC, [(PLAYERS,)]
    if command.scene is None and not (state.places[author] if author else open_scenes(state)):
        return OOC, [(PLAYERS,)]
    scene = scene_of(state, author, command.scene) if author else gm_scene(state, command)
    return scene.id, [scene_readers(scene)]


def _fresh_ref(state: ParanoiaState, *facts: object) -> str:
    ref = fresh_id(state, state.posts, *facts)
    while ref in state.withdrawn.rows:  # the same words, undone and withdrawn in this moment
        ref = fresh_id(state, state.posts, ref)
    return ref


def declared(
    state: ParanoiaState, character: str, made: Declaration, *, standing: bool = False
) -> events.Declared:
    """Its words get a ref as a post does. P23: the ref rests on nothing of the roll."""
    scene = state.scenes[state.places[character]]
    stub = PostStub(character, scene_readers(scene), scene.id, declared=True)
    ref = _fresh_ref(state, character, stub.to, made.text, state.rounds_played[scene.id])
    return events.Declared(character, replace(made, post=ref), standing, stub)


def _voice(state: ParanoiaState, typed: str) -> str:
    """A character's name is spelt as on their sheet, or it would give a forgery away."""
    speaker = state.names.rows.get(fold(typed))
    return state.cast.rows[speaker].name if speaker else typed.strip()


def post(state: ParanoiaState, command: commands.Post, call: Call) -> Iterator[Event]:
    if command.voice and call.actor:
        raise Forbidden("Only the GM posts in another voice: leave out 'voice'.")
    thread, circles = _address(state, command, call)
    voice = _voice(state, command.voice or "")
    stubs = [PostStub(call.actor, to, thread, voice) for to in circles]
    yield from _with_asides(state, stubs, command, call)


def narrate(
    state: ParanoiaState, scene: str, command: commands.Publish, call: Call
) -> Iterator[Event]:
    if command.narration.strip():
        to, voice = scene_readers(state.scenes[scene]), _voice(state, command.voice or "")
        said = commands.Post(text=command.narration, asides=command.asides)
        yield from _with_asides(state, [PostStub("", to, scene, voice, narrates=True)], said, call)
    elif command.asides:
        message = "An aside goes under the narration: write some, or send a private note."
        raise Refusal("no_words", "", message)


def _linked(copies: list[events.Posted]) -> list[events.Posted]:
    if len(copies) == 1:
        return copies
    return [replace(each, stub=replace(each.stub, copy_of=copies[0].post)) for each in copies]


def _copies(posts: Mapping[str, PostStub], ref: str, stub: PostStub) -> dict[str, PostStub]:
    """Words to a closed group are edited and withdrawn as one, whichever copy is named."""
    if not stub.copy_of:
        return {ref: stub}
    return {other: each for other, each in posts.items() if each.copy_of == stub.copy_of}


def _with_asides(
    state: ParanoiaState, stubs: list[PostStub], command: commands.Post, call: Call
) -> Iterator[Event]:
    """There is a stub for each copy, and the asides go with the first."""
    text, asked, copies = words(command.text), dict.fromkeys(command.answers), []
    check_answers(state, asked, [each for stub in stubs for each in stub.to], call)
    for stub in stubs:
        ref = _fresh_ref(state, "post", call.actor, stub.to, text, call.now)
        answers = (q for q in asked if len(stubs) == 1 or state.questions[q].character in stub.to)
        copies.append(events.Posted(ref, stub, text, tuple(answers)))
    made = ([*_asides(state, each, copies[0].post, stubs[0], call)] for each in command.asides)
    asides = {each.post: each for some in made for each in _linked(some)}
    for each in (*_linked(copies), *asides.values()):
        yield each
        yield from asked_in_post(state, each.post, each.stub, each.text)


def _asides(
    state: ParanoiaState, aside: commands.Aside, ref: str, post: PostStub, call: Call
) -> Iterator[events.Posted]:
    """An aside is a post of its own, so that nothing in the open one can hint at it."""
    names = (aside.to,) if isinstance(aside.to, str) else aside.to
    if not (circles := _circles(state, names, call)):
        raise Refusal("no_readers", "", "An aside is to nobody: choose who is to read it.")
    if not aside.text.strip():
        raise Refusal("no_words", "", "An aside has readers but no text: write it, or untick them.")
    for to in circles:
        # P17: someone who is elsewhere cannot open the scene, so they get a note.
        thread = post.thread if post.thread == OOC or set(to) <= set(post.to) else NOTES
        stub = PostStub(post.author, to, thread, post.voice, aside_to=ref, narrates=post.narrates)
        yield events.Posted(fresh_id(state, state.posts, ref, to, aside.text), stub, aside.text, ())


def _own(state: ParanoiaState, ref: str, stub: PostStub | None, call: Call) -> PostStub:
    # One refusal for both, so that nobody can test whether a note exists.
    if stub is None or call.actor not in ("", stub.author):
        raise Refusal("no_post", "", "You wrote no such post: choose one of your own.")
    if ref in state.withdrawn:
        raise Refusal("withdrawn", "", "That post has been withdrawn: write a new one.")
    return stub


def edit_post(state: ParanoiaState, command: commands.EditPost, call: Call) -> Iterator[Event]:
    stub = _own(state, command.post, state.posts.get(command.post), call)
    if stub.declared:
        message = "A declaration cannot be edited: declare again, or withdraw its words."
        raise Refusal("declared", "P19", message)
    for ref in _copies(state.posts.rows, command.post, stub):
        yield events.PostEdited(ref, words(command.text), by_gm=call.actor != stub.author)
    if call.actor:
        yield from asked_in_post(state, command.post, stub, command.text)


def _stubs(logged: Iterable[Event]) -> Iterator[tuple[str, PostStub]]:
    for event in logged:
        if isinstance(event, events.Posted):
            yield event.post, event.stub
        elif isinstance(event, events.Declared) and event.stub:
            yield event.declaration.post, event.stub


def _would_be_said_again(state: ParanoiaState, ref: str, author: str, call: Call) -> bool:
    """Untraced, so that undoing a change of plans does not bring withdrawn words back."""
    standing = state.standing.rows.get(author)
    return standing is not None and any(
        isinstance(event, events.Declared)
        and (event.declaration.post, event.declaration.text) == (ref, standing.text)
        for event in call.logged()
    )


def withdraw_post(
    state: ParanoiaState, command: commands.WithdrawPost, call: Call
) -> Iterator[Event]:
    stub, posts = state.posts.get(command.post), state.posts.rows
    if stub is None and call.trusted:  # an undo can leave a post readable
        posts = dict(_stubs(call.logged()))
        stub = posts.get(command.post)
    stub = _own(state, command.post, stub, call)
    by_gm, copies = call.actor != stub.author, _copies(posts, command.post, stub)
    # Untraced, so that undoing what was done to an aside takes no open step with it.
    asides = [
        events.PostWithdrawn(ref, each, by_gm)
        for ref, each in posts.items()
        if each.aside_to in copies and ref not in state.withdrawn.rows
    ]
    yield from [events.PostWithdrawn(ref, each, by_gm) for ref, each in copies.items()] + asides
    if stub.declared and _would_be_said_again(state, command.post, stub.author, call):
        yield events.StandingSet(stub.author, None, with_words=True)


def treason(state: ParanoiaState, command: commands.Treason, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if command.post and command.post not in state.posts:
        raise Refusal("no_post", "", "There is no such post: give a post's 'ref', or none.")
    entry = fresh_id(state, state.ledger, "treason", character, command.text, call.now)
    seen = sighting_named(state, command.roll) if command.roll else None
    roll = (witnessed_line(seen), seen.ref) if seen else ("", "")
    yield events.Ledgered(
        entry, Charge(character, command.text, command.points, command.post or "", *roll)
    )
    if command.roll:
        yield events.Settled(command.roll, charged=True)


def pardon(state: ParanoiaState, command: commands.Pardon, call: Call) -> Iterator[Event]:
    if command.entry not in state.ledger:
        raise Refusal("no_entry", "", "The ledger has no such entry: look at it again.")
    yield events.Ledgered(command.entry, None)
