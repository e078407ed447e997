"""A game's own look: the settings `banner` and `colour`."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from dustup.core.checks import check_text, shown
from dustup.core.commands import MAX_NAME
from dustup.core.events import Event
from dustup.core.scenario import Problem

# Three digits need their "#": a spreadsheet makes 800 of 000800.
_COLOUR = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")


class Look(Struct, frozen=True, omit_defaults=True):
    banner: str = ""  # a picture's name
    colour: str = ""  # as it was written


class LookSet(Event, frozen=True, tag="look_set"):
    look: Look


def look_of(scenario: Any) -> Look:
    """A game's scenario need not have these settings."""
    return Look(getattr(scenario, "banner", ""), getattr(scenario, "colour", ""))


def plain_colour(written: str) -> str:
    """Like "#0b7285", and so safe in a style sheet, or "" if this is no colour."""
    found = _COLOUR.fullmatch(written.strip().lower())
    return "#" + (found[1] or "".join(digit * 2 for digit in found[2])) if found else ""


def check_look(look: Look) -> Iterator[Problem]:
    yield from check_text(("banner",), look.banner, MAX_NAME)
    if look.colour and not plain_colour(look.colour):
        hint = "write # and six digits or letters from a to f, such as #0b7285"
        yield Problem(("colour",), f"The colour is '{shown(look.colour)}': {hint}.")
