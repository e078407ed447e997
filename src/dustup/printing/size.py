"""How long a printout will be, reckoned before any of it is set."""

from collections.abc import Iterable
from functools import lru_cache

from dustup.errors import BadInput

MAX_PAGES = 10_000
_LETTERS_A_PAGE, _LINES_A_PAGE, _PICTURES_A_PAGE = 4_000, 100, 3


@lru_cache(maxsize=256)  # one handout can be in every envelope
def pages_of(text: str) -> float:
    lines, pictures = text.count("\n") / _LINES_A_PAGE, text.count("![") / _PICTURES_A_PAGE
    return len(text) / _LETTERS_A_PAGE + lines + pictures


def check_size(pages: Iterable[float], advice: str) -> None:
    total = 0.0
    for each in pages:
        total += each
        if total > MAX_PAGES:
            raise BadInput(f"This would be more than {MAX_PAGES:,} pages. {advice}")
