"""A showdown's outcome, which is shown ahead of its sum."""

from collections.abc import Iterable

from dustup.core.history import Told
from dustup.web.story_entries import Line, StoryEntry


def upshot(told: Told) -> str:
    if told.kind not in ("fight", "result") or " against DV " not in told.text:
        return ""
    return told.text.rpartition(": ")[2].replace("nobody is", "Nobody is")


def lines_of(entries: Iterable[StoryEntry]) -> list[Line]:
    return [Line(entry, upshot(entry.told), {}) for entry in entries]
