"""What a GM has written, as a player reads it.

Writers' editors hide front matter and comments, so those are the GM's alone. Code shows its marks
as typed, but only where it is plainly code: when in doubt, a comment is hidden.
"""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from dustup.core.history import Entry
from dustup.core.references.reading import with_references
from dustup.core.state import State

_FRONT_MATTER = re.compile(
    r"[\ufeff\s]*+(?:---|(\+\+\+))[^\S\n]*+\n(?P<inside>(?:.*+\n)*?)"
    r"(?(1)\1|(?:---|\.\.\.))[^\S\n]*+$",
    re.MULTILINE,
)
_PROPERTIES = re.compile(r"\A[ \t]*+\S|^[\w -]++[:=]", re.MULTILINE)  # and not a divider's prose
# Markdown's own idiom for a comment is a link that leads nowhere, as in [//]: # (a note).
_IDIOM = r"^[ \t>]*+\[[^\[\]\n]++\]: *+(?:#|<>)(?!\S).*+"
# Word and Google Docs turn hyphens into a dash, and --> into an arrow, as they are typed.
_HTML = r"<!(?=--)(?s:.*?)(?:-->|\Z)|<![–—](?s:.*?)(?:[-–—]>|→|\Z)"
_BLOCK_ID = r"\^(?<!\S\^)[A-Za-z0-9-]{6,40}+$"  # Obsidian adds one to a paragraph that is linked to
_COMMENT = rf"{_HTML}|%%(?s:.*?)(?:%%|\Z)|{_IDIOM}|{_BLOCK_ID}"
_COMMENTS = re.compile(rf"(\\[\\<%])|{_COMMENT}", re.MULTILINE)  # or an escaped mark
_MARKS = re.compile(
    rf"(?P<comment>{_COMMENT})|\\[\\<%`]"
    r"|^(?P<margin>[ >]*+)(?P<fence>```++(?=[^`\n]*+$)|~~~++).*+"
    r"|(?<![\w`])(?P<ticks>``?+)[^`\n|]++(?P=ticks)(?![\w`])"
    r"|(?P<stray>`++|~~~++)",
    re.MULTILINE,
)
_QUOTING = ("introduction", "personal")  # kinds of entry
_BEFORE_FRONT_MATTER = re.compile(r".*\. (?=(?:---|\+\+\+)\s)")
_GAP = "\0"
_OWN_PARAGRAPH = re.compile(r"(?<=\n\n)\0[\0\s]*\n")
_OWN_LINE = re.compile(r"^[ \t]*+\0[\0 \t]*+\n", re.MULTILINE)
_IN_A_LINE = re.compile(r"^\0[\0 ]*+| ?\0[\0 ]*+$|(?<= )\0[\0 ]*+", re.MULTILINE)


def for_players(state: State, text: str) -> str:
    """Every text that a GM wrote passes through here on its way to anyone else."""
    return with_references(state, without_comments(text))


def reads_alike(old: object, new: object) -> bool:
    """A player is not told of an edit that changes only a comment."""
    if isinstance(old, str) and isinstance(new, str):
        return without_comments(old) == without_comments(new)
    if isinstance(old, Struct) and isinstance(new, Struct):
        return all(map(reads_alike, astuple(old), astuple(new)))
    return old == new


def without_quoted_comments(entry: Entry) -> Entry:
    """Stored history can quote a card's or a character's text whole, after a sentence."""
    if entry.kind not in _QUOTING:
        return entry
    start = found.end() if (found := _BEFORE_FRONT_MATTER.match(entry.text)) else 0
    text = entry.text[:start] + without_comments(entry.text[start:])
    return entry if text == entry.text else replace(entry, text=text.rstrip())


def without_comments(text: str) -> str:
    """It leaves no gap that tells where one was. A comment that is never closed runs to the end."""
    marked = "<!" in text or "%%" in text or "]:" in text or "---" in text or "+++" in text
    return _stripped(text) if marked or "^" in text else text


@lru_cache(maxsize=512)  # a view is made again on every move
def _stripped(written: str) -> str:
    whole = text = written.replace("\r\n", "\n").replace("\r", "\n").replace(_GAP, "\ufffd")
    if (front := _FRONT_MATTER.match(text)) and _PROPERTIES.search(front["inside"]):
        text = text[front.end() :]
    text = re.sub("\0\0+", _GAP, _with_gaps(text))
    if text == whole:
        return written
    for gap in _OWN_PARAGRAPH, _OWN_LINE, _IN_A_LINE:
        text = gap.sub("", text)
    return text.replace(_GAP, "").lstrip("\n").rstrip()


def _with_gaps(text: str) -> str:
    """After a mark of code that has no clear partner, nothing more is trusted to be code."""
    kept: list[str] = []
    done = at = 0
    has_code = "`" in text or "~~~" in text
    while has_code and (found := _MARKS.search(text, at)):
        at = _end_of_code(found) if found["fence"] else found.end()
        if found["stray"] or not at:
            at = found.start()
            break
        if found["comment"]:
            kept += text[done : found.start()], _GAP
            done = at
    return "".join(kept) + text[done:at] + _COMMENTS.sub(_gap, text[at:])


def _gap(found: re.Match[str]) -> str:
    return found[1] or _GAP


def _end_of_code(opening: re.Match[str]) -> int:
    """Where a fenced block ends, or 0 if it is not closed within its own list or quotation."""
    text, margin, fence = opening.string, opening["margin"], opening["fence"]
    at = opening.end()
    while at < len(text):
        end = text.find("\n", at + 1)
        line, at = (text[at + 1 : end], end) if end >= 0 else (text[at + 1 :], len(text))
        if not (line.startswith(margin) or line.rstrip() == margin.rstrip()):
            return 0
        if (rest := line[len(margin) :].strip()).startswith(fence) and not rest.strip(fence[0]):
            return at
    return 0
