"""A document's own title: the heading that it begins with."""

import re

from dustup.core.documents import without_comments
from dustup.core.names import fold
from dustup.prose.direction import words_of
from dustup.prose.parsing import parse

_HEADING = re.compile(r"\s*(# +.{1,200})$", re.MULTILINE)


def title_of(text: str) -> tuple[str, str]:
    """That heading's line and its words, both of which are empty if there is none."""
    if not (found := _HEADING.match(without_comments(text))):
        return "", ""
    return found[1].strip(), words_of(parse(found[1], document=True), "").strip()


def without_title(text: str, *names: str) -> str:
    """If it is one of these names. Players get a name above the text, and it may be another."""
    line, words = title_of(text)
    if not words or fold(words) not in map(fold, names):
        return text
    own_line = rf"^ *{re.escape(line)} *$\n*"
    shorter, count = re.subn(own_line, "", text, count=1, flags=re.MULTILINE)
    return (shorter if count else text.replace(line, "", 1)).strip()  # a comment shares its line
