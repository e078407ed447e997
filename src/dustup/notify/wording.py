"""What a notice says at the moment when it goes, which can be long after it was written."""

from datetime import UTC, datetime
from typing import NamedTuple

from dustup.core.durations import in_words
from dustup.core.roles import Viewer
from dustup.core.stages.rules import stage_of
from dustup.engine.history import Reader, place_of
from dustup.engine.recorder import Recorder
from dustup.notify.subscriptions import stop_key
from dustup.store import marks
from dustup.store.records import Seat

_MINUTE = 60_000


class Deadline(NamedTuple):
    what: str  # such as "Round 2"
    left: int  # milliseconds
    at: int | None  # the time of day, or None in a pause


class Standing(NamedTuple):
    """How a notice stands with the game as it is now."""

    true: bool
    deadline: Deadline | None = None


def standing(game: Recorder, viewer: Viewer, text: str, wall: int) -> Standing:
    system, clock = game.system, game.progress.clock
    if stage_of(game.state) in ("ended", "revealed"):  # nothing waits for anyone any more
        return Standing(text not in system.reminders)
    if text in system.reminders and not system.reminder_stands(game.state, viewer, text):
        return Standing(False)
    if text in system.mailed_once or not (next_ := system.next_deadline(game.state, viewer)):
        return Standing(True)
    what, due = next_
    at = None if clock.paused else due + clock.offset
    return Standing(True, Deadline(what, due - clock.at(wall), at))


def has_unread(game: Recorder, seat: Seat, reader: Reader, read: marks.Marks, text: str) -> bool:
    """Whether a post or a note with this notice still waits: it may have been taken back."""
    return any(
        item.seq not in game.log.undone
        and game.log[item.seq].seat != seat.id
        and place_of(item) >= read.get(marks.thread_topic(item.entry.thread), 0)
        and game.history.may_read(reader, item)
        for item in reversed(game.history.items)
        if item.entry.notice == text
    )


def _deadline_line(deadline: Deadline, *, discord: bool) -> str:
    left = in_words(max(1, round(deadline.left / _MINUTE)) * _MINUTE)
    if deadline.at is None:
        return f"{deadline.what} closes {left} after the game resumes."
    if discord:  # which shows it in each reader's own zone
        return f"{deadline.what} closes on <t:{deadline.at // 1000}:F>."
    when = datetime.fromtimestamp(min(deadline.at / 1000, 2.5e11), UTC)
    day = f"{when:%A} {when.day} {when:%B}"
    return f"{deadline.what} closes on {day} at {when:%H:%M} UTC, {left} after this was sent."


def for_discord(text: str, deadline: Deadline | None) -> str:
    return f"{text} {_deadline_line(deadline, discord=True)}" if deadline else text


def stop_link(url: str, seat: Seat, address: str) -> str:
    return url and f"{url}/stop/{seat.game}/{seat.id}/{stop_key(seat, address)}"


def for_mail(
    text: str, deadline: Deadline | None, url: str, seat: Seat, address: str, *, once: bool
) -> str:
    lines = [text]
    if deadline:
        lines.append(_deadline_line(deadline, discord=False))
    if once:
        lines.append("You will get no more mail like this until you have looked.")
    if url:
        # A seat's page opens only in a browser that has signed in, so its address is no secret.
        page, stop = f"{url}/s/{seat.id}/", stop_link(url, seat, address)
        lines += [page, f"Choose what you are mailed about:\n{page}notices"]
        lines.append(f"Stop all mail from this game, without signing in:\n{stop}")
    else:
        lines.append("To stop this mail, or to choose what you get, open Notices in the game.")
    return "\n\n".join(lines)
