"""What a round or a scene does to the marks on a body."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.state import ParanoiaState


def at_round_start(body: Body) -> Body:
    """P1: this is the "next round" that the marks were waiting for."""
    return replace(
        body, snafu_now=body.snafu_next, lock_now=body.lock_next, snafu_next=False, lock_next=False
    )


def at_round_end(body: Body) -> Body:
    """P9: the Snafu ends with its round, and so does a wound's lock."""
    return replace(body, snafu_now=False, lock_now=False)


def out_of_round(body: Body) -> Body:
    """Leaving a round early serves no part of a Snafu or a lock."""
    owed = replace(body, snafu_next=body.snafued, lock_next=body.lock_now or body.lock_next)
    return at_round_end(owed)


def what_lasts(body: Body) -> Body:
    """P17: no Snafu outlasts a scene, and no lock but death's."""
    return Body(body.clone, body.status, body.wounded, body.limbs, body.down)


def changed(
    state: ParanoiaState, characters: Iterable[str], rule: Callable[[Body], Body]
) -> dict[str, Body]:
    """The bodies that a rule changes, for an event to record."""
    bodies = {each: rule(state.bodies[each]) for each in characters}
    return {each: body for each, body in bodies.items() if body != state.bodies[each]}
