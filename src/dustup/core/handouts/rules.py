"""How a handout is made, released by a GM, and found by its code."""

from dustup.core.base.state import BaseState
from dustup.core.codes import keyed_code, keyed_id, read_code
from dustup.core.documents import without_comments
from dustup.core.durations import read_duration
from dustup.core.groups.members import keys_of, members
from dustup.core.handouts.library import keys_for
from dustup.core.handouts.model import Handout, HandoutRecord, Read, Release, Released, Scanned
from dustup.core.history import EVERYONE
from dustup.core.names import fold
from dustup.core.refusal import Refusal, UnknownName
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
            edition = keyed_id(state.key, id_, text, record.picture)[:8]
    else:
        id_ = state.handouts.free_key(lambda n: keyed_id(state.key, "handout", key, n))
        code = state.handout_codes.free_key(
            lambda n: keyed_code(state.key, id_, n, length=CODE_LENGTH)
        )
    after = read_duration(record.after) if record.after else None
    return Handout(id_, code, record, keys_of(state, record.to), after, edition)


def release(state: BaseState, command: Release, now: int) -> Released:
    if (id_ := state.handout_titles.get(fold(command.handout))) is None:
        titles = (each.record.name for each in state.handouts.values())
        raise UnknownName("handout", command.handout, titles)
    handout, keys = state.handouts[id_], keys_of(state, command.to, by_code=True)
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
    return Scanned(handout.id, call.now, own)
