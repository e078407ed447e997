"""Marks the clause numbers in the rules' own sentences, so that a page can keep them a tap away."""

import re

from markupsafe import Markup, escape

_CLAUSES = re.compile(r" \([A-Z]\d{1,2}(?:(?:,| and| to) [A-Z]\d{1,2})*\)")


def has_clauses(text: str) -> bool:
    return _CLAUSES.search(text) is not None


def marked_clauses(text: str) -> Markup:
    return Markup(_CLAUSES.sub(r'<span class="working">\g<0></span>', escape(text)))
