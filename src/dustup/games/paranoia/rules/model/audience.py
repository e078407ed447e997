"""Who sees what: the keys that open the history to its readers."""

from collections.abc import Iterable

from dustup.core.history import Entry
from dustup.core.roles import Role, Viewer
from dustup.games.paranoia.rules.model.state import ParanoiaState, PostStub, Scene

OOC = "ooc"
NOTES = "notes"
PLAYERS = "players"  # unlike EVERYONE, this leaves out the public archive

# A scene's publicity is the prefix of the key that the public archive holds for it.
ALL_OF_IT = "scene:"  # the GM has made it public
WHOLE_PARTY = "party:"  # by default: what was said while every player was there
NONE_OF_IT = "hidden:"  # no entry has this key


def scene_readers(scene: Scene) -> tuple[str, ...]:
    """Its members at this moment: a latecomer never reads what came before."""
    keys = (*scene.members, ALL_OF_IT + scene.id)
    return (*keys, WHOLE_PARTY + scene.id) if scene.whole_party else keys


def is_private(post: PostStub) -> bool:
    """Whether it is a note or an aside, whose readers are named."""
    return post.thread == NOTES or bool(post.aside_to)


def is_public(state: ParanoiaState, scene: str) -> bool:
    return state.publicity.get(scene) in (ALL_OF_IT, WHOLE_PARTY)


def is_public_now(state: ParanoiaState, scene: Scene) -> bool:
    publicity = state.publicity.get(scene.id)
    return publicity == ALL_OF_IT or (scene.whole_party and publicity != NONE_OF_IT)


def publicity_of(state: ParanoiaState, scene: str) -> str:
    """How much of a scene the public archive holds: all, default or none."""
    return {ALL_OF_IT: "all", NONE_OF_IT: "none"}.get(state.publicity.get(scene) or "", "default")


def _shown_to(state: ParanoiaState, keys: Iterable[str]) -> list[str]:
    met = {each for key in keys for each, times in (state.met.get(key) or {}).items() if times}
    return [id_ for id_, each in state.cast.items() if not each.npc or id_ in met]


def known_to(state: ParanoiaState, character: str) -> list[str]:
    """The player characters, and the NPCs whom this one has met. An NPC knows what the GM does."""
    if state.cast[character].npc:
        return list(state.cast)
    return _shown_to(state, (character, PLAYERS))


def knows(state: ParanoiaState, character: str, other: str) -> bool:
    """As `known_to`, without resting on the whole cast."""
    if any((state.met.get(key) or {}).get(other) for key in (character, PLAYERS)):
        return True
    return state.cast[character].npc or not state.cast[other].npc


def known_to_public(state: ParanoiaState) -> list[str]:
    return _shown_to(state, (PLAYERS, *readers(state, Viewer(Role.PUBLIC))))


def readers(state: ParanoiaState, viewer: Viewer) -> tuple[str, ...]:
    if viewer.role is Role.PLAYER:
        return (viewer.character, PLAYERS)
    if viewer.role is Role.PUBLIC:
        return tuple(prefix + scene for scene, prefix in state.publicity.items())
    return ()


def to_scene(state: ParanoiaState, scene: Scene, text: str, kind: str, notice: str = "") -> Entry:
    broadcast = bool(notice) and is_public_now(state, scene)
    return Entry(text, scene_readers(scene), kind, scene.id, notice=notice, broadcast=broadcast)


def to_one(state: ParanoiaState, character: str, text: str, kind: str, notice: str = "") -> Entry:
    thread = state.places[character] or NOTES
    return Entry(text, (character,), kind, thread, private=True, notice=notice)


def to_witnesses(state: ParanoiaState, character: str, text: str, kind: str) -> Entry:
    """To a character's scene, or to them alone if they are in none."""
    scene = state.scenes.get(state.places[character])
    return to_scene(state, scene, text, kind) if scene else to_one(state, character, text, kind)


def to_gm(text: str, thread: str = NOTES) -> Entry:
    return Entry(text, (), "gm", thread, private=True)
