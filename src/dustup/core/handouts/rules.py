"""How a handout is made, released by a GM, and found by its code."""

from msgspec.structs import replace

from dustup.core.base.state import BaseState
from dustup.core.codes import keyed_code, keyed_id, read_code
from dustup.core.documents import for_players, without_comments
from dustup.core.durations import read_duration
from dustup.core.events import Event
from dustup.core.groups.members import key_of, keys_of, members
from dustup.core.handouts.checks import not_for_gms_alone
from dustup.core.handouts.library import came_at, is_in_envelope, keys_for, opened_at, unsealed_at
from dustup.core.handouts.model import (
    Handout,
    HandoutRecord,
    HandoutSet,
    Open,
    Read,
    Release,
    Released,
    Scanned,
    Unsealed,
    means_gms,
)
from dustup.core.history import EVERYONE
from dustup.core.names import fold
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.stages.rules import stage_of
from dustup.core.system import Call

CODE_LENGTH = 5  # unlike a tag's or a card's, so that one box can take any of them


def handout_from(state: BaseState, record: HandoutRecord) -> Handout:
    """The same title gives the same id and code, so a printed sign outlasts a practice."""
    key, edition = fold(record.name), ""
    if id_ := state.handout_titles.get(key):
        old = state.handouts[id_]
        code, edition = old.code, old.edition
        text = without_comments(record.text)
        if (text, record.picture) != (without_comments(old.record.text), old.record.picture):
            edition = keyed_id(state.key, id_, for_players(state, record.text), record.picture)[:8]
    else:
        id_ = state.handouts.free_key(
            lambda n: keyed_id(state.key, "handout", *_known_by(record), n)
        )
        code = state.handout_codes.free_key(
            lambda n: keyed_code(state.key, id_, n, length=CODE_LENGTH)
        )
    after = read_duration(record.after) if record.after else None
    if any(means_gms(name) and not key_of(state, name) for name in record.to):
        if cause := not_for_gms_alone(record):
            raise Refusal("bad_value", "", cause)
        return Handout(id_, code, record, (), after, edition, for_gms=True)
    return Handout(id_, code, record, keys_of(state, record.to), after, edition)


def _known_by(record: HandoutRecord) -> tuple[str, ...]:
    """Players see the id and the code, so those rest on no title that is kept from them."""
    if record.open_when or record.shown_as:
        return fold(record.open_when or record.shown_as), *map(fold, record.to)
    return (fold(record.name),)


def held_if_late(state: BaseState, event: Event, now: int) -> Event:
    """A time that has passed is more likely a slip than a wish to give the handout out at once."""
    if not isinstance(event, HandoutSet) or (new := event.handout).after is None:
        return event
    with state.untraced_reads():
        old = state.handouts.get(new.id)
        is_new_time = not old or old.after != new.after
        is_out = old and old.after is not None and opened_at(state, old) is not None
        is_running = stage_of(state) != "waiting" and not state.practice_from.get()
        has_passed = state.started_at.get() + new.after < now
    return replace(event, late=is_new_time and is_running and has_passed and not is_out)


def release(state: BaseState, command: Release, now: int) -> Released:
    if (id_ := state.handout_titles.get(fold(command.handout))) is None:
        titles = (each.record.name for each in state.handouts.values())
        raise UnknownName("handout", command.handout, titles)
    handout, keys = state.handouts[id_], keys_of(state, command.to, by_code=True)
    if handout.for_gms:
        message = f"'{handout.record.name}' is for the GMs: change whom it is for first."
        raise Refusal("no_readers", "", message)
    to = (EVERYONE,) if EVERYONE in keys else tuple(members(state, keys))
    if not (to if keys else handout.to):
        message = f"'{handout.record.name}' would go to nobody: choose who is to have it."
        raise Refusal("no_readers", "", message)
    return Released(id_, now, to)


def read(state: BaseState, command: Read, call: Call) -> Scanned:
    own = state.player_of(call.actor)
    handout = state.handouts.get(state.handout_codes.get(read_code(command.code)) or "")
    is_open = handout and handout.record.on_scan
    # One refusal for all, so that nobody learns that a code is for someone else.
    if not (handout and is_open) or (
        handout.to and keys_for(state, (own, call.actor)).isdisjoint(handout.to)
    ):
        message = "There is nothing for you to read with that code: check it, or ask a GM."
        raise Refusal("unknown_tag", "", message)
    if handout.record.open_when and handout.after and opened_at(state, handout) is None:
        raise _too_soon()
    return Scanned(handout.id, call.now, own)


def open_packet(state: BaseState, command: Open, call: Call) -> Unsealed:
    """The player judges the condition, so nothing checks it."""
    own = state.player_of(call.actor)
    characters, handout = (own, call.actor), state.handouts.get(command.handout)
    if handout is None and call.trusted:
        handout = state.handouts.get(state.handout_titles.get(fold(command.handout)) or "")
    has_come = handout is not None and came_at(state, handout, characters) is not None
    if handout and not has_come and is_in_envelope(handout, keys_for(state, characters)):
        raise _too_soon()
    if not (handout and has_come and handout.record.open_when):
        raise Refusal("no_packet", "", "You have no such sealed packet: look in your library.")
    if unsealed_at(state, handout, characters) is not None:
        raise Refusal("opened", "", "You have opened that packet already: it is in your library.")
    if state.practice_from.get():  # what has been read cannot be taken back
        raise Refusal("not_now", "", "Packets stay sealed during a practice: wait for the start.")
    return Unsealed(handout.id, call.now, own)


def _too_soon() -> Refusal:
    return Refusal("not_now", "", "It is too soon to open that packet: wait for its time.")
