"""The rules' own sentences without their clause numbers, which pages keep a tap away."""

import re

_CLAUSES = re.compile(r" \([A-Z]\d{1,2}(?:(?:,| and| to) [A-Z]\d{1,2})*\)")


def without_clauses(text: str) -> str:
    return _CLAUSES.sub("", text)
