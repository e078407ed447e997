"""What a search asks for, and the texts outside the history that it looks through."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from dustup.core.names import searchable

_MOST_TERMS = 10
_QUOTES = str.maketrans(dict.fromkeys("«»「」", '"'))  # `searchable` straightens the others


class Document(NamedTuple):
    """A handout or a sheet, as one reader may read it."""

    title: str
    link: str  # from the reader's own address
    text: str


def document(title: str, link: str, *parts: object) -> Document:
    """Each part is a line, and a mapping is a line for each of its labels."""
    lines: list[str] = []
    for part in parts:
        lines += (
            [f"{k}: {v}" for k, v in part.items()] if isinstance(part, Mapping) else [str(part)]
        )
    return Document(title, link, "\n".join(filter(None, lines)))


def folded(text: str) -> str:
    return searchable(text.replace("\0", ""))


def terms(search: str) -> list[str]:
    """Its words, and its phrases in quotation marks. A mark that has no pair is passed over."""
    found = re.findall(r'"([^"]*)"|([^\s"]+)', folded(search).translate(_QUOTES))
    wanted = [term for phrase, word in found if (term := phrase.strip() or word)]
    return (wanted or folded(search).split())[:_MOST_TERMS]


def has_term(text: str, term: str) -> bool:
    """Both are folded. A phrase can run into italics or bold, whose marks no reader sees."""
    return term in text or (" " in term and term in text.replace("*", ""))
