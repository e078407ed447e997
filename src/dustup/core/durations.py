"""Lengths of time, as a GM writes them: "30m", "1 h 30 min" or "2 days"."""

import re
from decimal import Decimal

from dustup.core.checks import shown
from dustup.core.names import listed
from dustup.core.records.values import Unreadable, plain

_SECONDS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (60, "m min mins minute minutes"),
        (3600, "h hr hrs hour hours"),
        (86_400, "d day days"),
    )
    for word in words.split()
}
_CLOCK = re.compile(r"([0-9]{1,4}):([0-5][0-9]):([0-5][0-9])")  # as a spreadsheet shows one
_TEN_YEARS = 3650 * 86_400_000


def read_duration(written: str, *, decimals: int = 2) -> int:
    """In milliseconds. Raises `Unreadable`.

    By default a number has at most two decimals, because in "1.000s" they could be thousands.
    """
    number = rf"[0-9]{{1,15}}(?:,[0-9]{{1,2}})?|[0-9]{{0,15}}\.[0-9]{{1,{decimals}}}"
    part = f"({number}) ?([a-z]+) ?"
    text = _CLOCK.sub(r"\1h \2m \3s", plain(written[:100]).lower())
    parts = re.findall(part, text) if re.fullmatch(f"(?:{part})+", text) else []
    if not parts or any(unit not in _SECONDS for _, unit in parts):
        hint = "write a number and s, m, h or d, such as 30m or 1h 15m."
        raise Unreadable(f"is '{shown(written)}': {hint}")
    seconds = sum(Decimal(count.replace(",", ".")) * _SECONDS[unit] for count, unit in parts)
    return round(seconds * 1000)


def check_duration(written: str, *, can_be_zero: bool = False) -> None:
    """Raises `Unreadable` unless a scenario can hold it."""
    milliseconds = read_duration(written)
    if not (1000 <= milliseconds <= _TEN_YEARS or (can_be_zero and not milliseconds)):
        raise Unreadable(f"is '{shown(written)}': keep it between a second and ten years.")


def in_words(milliseconds: int) -> str:
    """Gives "1 hour and 30 minutes"."""
    parts, seconds = [], milliseconds // 1000
    for unit in "day", "hour", "minute", "second":
        count, seconds = divmod(seconds, _SECONDS[unit])
        parts += [f"{count} {unit}{'s' * (count > 1)}"] * bool(count)
    return listed(parts) or "no time"
