"""What an event without `bodies` did to the marks. Stored games rest on this: never change it."""

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.body import Body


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
