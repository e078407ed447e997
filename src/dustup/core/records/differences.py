"""Two values side by side, with every place at which they differ."""

import re
from difflib import SequenceMatcher

from dustup.core.records.cells import written

_SHORT = 80  # characters: a value this short is shown whole
_CONTEXT = 25  # characters that are kept on either side of a difference
_MOST_PIECES = 1_000  # comparing takes the square of their number
_CUTS = (re.compile(r"(?<=\s)"), re.compile(r"(?<=[.!?。\n])"), re.compile(r"(?<=\n)"))


def contrasted(one: object, other: object) -> tuple[str, str]:
    """Both quoted. Only long stretches that they have in common are left out."""
    old, new = written(one), written(other)
    if max(len(old), len(new)) > _SHORT:
        stretches = _stretches(old, new)
        old = new = ""
        for at, (was, now) in enumerate(stretches):
            if was == now:
                was = now = _shortened(was, at > 0, at < len(stretches) - 1 or at == 0)
            old, new = old + was, new + now
    return f"'{old}'" if old else "nothing", f"'{new}'" if new else "nothing"


def _shortened(text: str, keep_start: bool, keep_end: bool) -> str:
    if len(text) <= _CONTEXT * (keep_start + keep_end) + 15:
        return text
    return f"{text[:_CONTEXT] if keep_start else ''}…{text[-_CONTEXT:] if keep_end else ''}"


def _common_start(one: str, other: str) -> str:
    pairs = enumerate(zip(one, other, strict=False))
    return one[: next((at for at, (a, b) in pairs if a != b), len(other))]


def _stretches(old: str, new: str, cuts: int = len(_CUTS)) -> list[tuple[str, str]]:
    """Both texts in step. What differs is compared by lines, then sentences, then words."""
    start = _common_start(old, new)
    old, new = old[len(start) :], new[len(start) :]
    end = _common_start(old[::-1], new[::-1])[::-1]
    old, new = old[: len(old) - len(end)], new[: len(new) - len(end)]
    middle = [(old, new)]
    if cuts and old and new:
        a, b = (_CUTS[cuts - 1].split(text) for text in (old, new))
        if max(len(a), len(b)) <= _MOST_PIECES:
            blocks = SequenceMatcher(None, a, b).get_opcodes()
            pairs = (("".join(a[i:j]), "".join(b[m:n])) for _, i, j, m, n in blocks)
            middle = [each for pair in pairs for each in _stretches(*pair, cuts - 1)]
    joined: list[tuple[str, str]] = []
    for was, now in filter(any, [(start, start), *middle, (end, end)]):
        if was == now and joined and joined[-1][0] == joined[-1][1]:
            was = now = joined.pop()[0] + was
        joined.append((was, now))
    return joined
