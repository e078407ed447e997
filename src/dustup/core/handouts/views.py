"""What one viewer may see of the handouts. Pages and both APIs get them from here alone."""

from msgspec import Struct

from dustup.core.base.state import BaseState
from dustup.core.documents import for_players
from dustup.core.handouts.library import Library, library
from dustup.core.handouts.model import Handout
from dustup.core.roles import Role, Viewer
from dustup.core.state import State
from dustup.core.system import System


class HandoutText(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    text: str
    picture: str = ""
    code: str = ""  # for GMs alone


class Shelved(Struct, frozen=True):
    """A line of a reader's library. It does not say who else has the handout."""

    id: str
    title: str
    since: int  # the game time at which it came to this reader
    pinned: bool
    reading: str  # see `Handout.reading`


def library_of(system: System, state: BaseState, viewer: Viewer) -> Library:
    """A GM has every handout. A player has their own character's, and a borrowed one's."""
    if viewer.role is Role.GM:
        titles = tuple(each.record.name for each in state.handouts.values())
        return Library(dict.fromkeys(state.handouts, 0), titles)
    who = viewer.role is Role.PLAYER and system.playing(state, viewer.character)
    return library(state, *dict.fromkeys((viewer.character, who))) if who else Library({}, ())


def shelf(system: System, state: BaseState, viewer: Viewer) -> list[Shelved]:
    """The handouts that this viewer may read now, in the scenario's order."""
    found = library_of(system, state, viewer).since.items()
    return [_shelved(state.handouts[id_], since) for id_, since in found]


def opened(
    system: System, state: BaseState, viewer: Viewer, id_: str
) -> tuple[Shelved, HandoutText] | None:
    """One handout with its text. It is None alike if there is none and if it is not theirs."""
    since = library_of(system, state, viewer).since.get(id_)
    if since is None:
        return None
    return _shelved(state.handouts[id_], since), _text(state, state.handouts[id_], viewer)


def with_code(system: System, state: BaseState, viewer: Viewer, code: str) -> str | None:
    """The id of the handout that has this code, if the viewer may read it already."""
    id_ = state.handout_codes.get(code)
    return id_ if id_ in library_of(system, state, viewer).since else None


def readable(system: System, state: State, viewer: Viewer) -> list[HandoutText]:
    """The texts that this viewer may read now. A game without handouts has none."""
    if not isinstance(state, BaseState):
        return []
    return [
        _text(state, state.handouts[id_], viewer) for id_ in library_of(system, state, viewer).since
    ]


def _shelved(handout: Handout, since: int) -> Shelved:
    return Shelved(handout.id, handout.record.name, since, handout.record.pinned, handout.reading)


def _text(state: BaseState, handout: Handout, viewer: Viewer) -> HandoutText:
    record = handout.record
    code = handout.code if viewer.role is Role.GM and record.on_scan else ""
    text = record.text if viewer.role is Role.GM else for_players(state, record.text)
    return HandoutText(handout.id, record.name, text, record.picture, code)
