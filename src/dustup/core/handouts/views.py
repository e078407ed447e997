"""What one viewer may see of the handouts. Pages and both APIs get them from here alone."""

from msgspec import Struct

from dustup.core.base.state import BaseState
from dustup.core.documents import for_players
from dustup.core.durations import in_words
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
    face: str = ""  # what its sign says
    shown_as: str = ""  # this and the next two are for GMs alone
    open_when: str = ""
    location: str = ""


class Sealed(Struct, frozen=True, omit_defaults=True):
    """A packet that its reader has not opened: what its label says, and no more."""

    id: str
    open_when: str
    not_before: str = ""  # how long after the start, while it is too soon to open it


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
    return [_shelved(state.handouts[id_], since, viewer) for id_, since in found]


def opened(
    system: System, state: BaseState, viewer: Viewer, id_: str
) -> tuple[Shelved, HandoutText] | None:
    """One handout with its text. It is None alike if there is none and if it is not theirs."""
    since = library_of(system, state, viewer).since.get(id_)
    if since is None:
        return None
    return _shelved(state.handouts[id_], since, viewer), _text(state, state.handouts[id_], viewer)


def with_code(system: System, state: BaseState, viewer: Viewer, code: str) -> str | None:
    """The id of the handout that has this code, if the viewer has it already."""
    id_ = state.handout_codes.get(code)
    found = library_of(system, state, viewer)
    return id_ if id_ in found.since or found.sealed.get(id_ or "") is not None else None


def sealed_in(state: BaseState, found: Library) -> list[Sealed]:
    packets = ((state.handouts[id_], came) for id_, came in found.sealed.items())
    return [
        Sealed(
            each.id,
            for_players(state, each.record.open_when),
            in_words(each.after or 0) if came is None else "",
        )
        for each, came in packets
    ]


def readable(system: System, state: State, viewer: Viewer) -> list[HandoutText]:
    """The texts that this viewer may read now. A game without handouts has none."""
    if not isinstance(state, BaseState):
        return []
    return [
        _text(state, state.handouts[id_], viewer) for id_ in library_of(system, state, viewer).since
    ]


def _shelved(handout: Handout, since: int, viewer: Viewer) -> Shelved:
    record = handout.record
    title = record.name if viewer.role is Role.GM else record.shown
    return Shelved(handout.id, title, since, record.pinned, handout.reading)


def _text(state: BaseState, handout: Handout, viewer: Viewer) -> HandoutText:
    record = handout.record
    if viewer.role is not Role.GM:
        text, face = for_players(state, record.text), for_players(state, record.face)
        return HandoutText(handout.id, record.shown, text, record.picture, face=face)
    code = handout.code if record.on_scan else ""
    more = record.face, record.shown_as, record.open_when, record.location
    return HandoutText(handout.id, record.name, record.text, record.picture, code, *more)
