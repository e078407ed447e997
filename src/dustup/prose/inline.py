"""The marks within a paragraph: emphasis, spoilers, links and pictures."""

import re
from dataclasses import dataclass

from dustup.prose.tree import FindPicture, Inline, Link, Picture, Span, Style

MAX_OPEN = 8  # marks waiting for their partners
ESCAPABLE = r"*_~|\[\]<>#.!()+=`-"
_STYLES: dict[str, Style] = {
    "*": "italic",
    "_": "italic",
    "**": "bold",
    "__": "bold",
    "~~": "struck",
    "||": "spoiler",
}
_WEB = r"(?i:https?|mailto):[^\s<>]++"
# Each branch starts with a literal, so that the search skips plain text quickly. None backtracks.
_MARK = re.compile(
    r"\*\**+|__*+|~~++|\|\|++"
    r"|\[(?!\[)(?P<label>[^\[\]\n]*+)\]\((?P<target>(?:[^()\n]++|\([^()\n]*+\))++)\)"
    rf"|<(?P<address>{_WEB})>"
    r"|¯\\_\(ツ\)_/¯"
    rf"|\\\\*+(?P<escaped>[{ESCAPABLE}])?"
)
_ADDRESS = re.compile(_WEB)
_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:|[/\\]{2}")
_WORDS = re.compile(r"[^\x00-/:-@\[-`{-~]")
_UNSPACED = "\u2e80"  # from here on, scripts put no spaces between words


@dataclass
class Reading:
    """One text being parsed. When its steps are spent, the rest stays as typed."""

    steps: int
    find_picture: FindPicture | None


@dataclass
class _Opening:
    marks: str
    index: int  # of its marks in the content
    end: int  # of its marks in the text


def inline(text: str, reading: Reading) -> list[Inline]:
    content: list[Inline] = []
    waiting: list[_Opening] = []
    done = 0
    for found in _MARK.finditer(text):
        reading.steps -= 1
        if reading.steps < 0:
            break
        typed, before = found[0], text[done : found.start()]
        done = found.end()
        if typed[0] in "*_~|":
            content.append(before)
            _pair(found, content, waiting)
        elif found["target"] and before.endswith("!"):
            content += before[:-1], *_picture(found, reading)
        elif found["target"] and found["label"].strip() and _ADDRESS.fullmatch(found["target"]):
            content += before, Link(found["target"], inline(found["label"], reading))
        elif found["address"]:
            content += before, Link(found["address"], [found["address"]])
        elif found["escaped"]:
            content += before, "\\" * ((len(typed) - 1) // 2) + typed[-1]
        else:
            content += before, typed
    return _joined([*content, text[done:]]) if content else [text]


def _picture(found: re.Match[str], reading: Reading) -> list[Inline]:
    name, _, caption = found["target"].partition(' "')
    name = name.strip().removeprefix("<").removesuffix(">")
    if reading.find_picture and not _REMOTE.match(name) and (source := reading.find_picture(name)):
        return [Picture(source, found["label"]), caption and "\n" + caption.removesuffix('"')]
    return ["!" + found[0]]


def _pair(found: re.Match[str], content: list[Inline], waiting: list[_Opening]) -> None:
    """Close what these marks can close. What is left of them is text, unless it is closed later."""
    marks, text, (start, end) = found[0], found.string, found.span()
    before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
    if len(marks) > 3:
        content.append(marks)
        return
    if not before.isspace() and not (after.isalnum() and after < _UNSPACED):
        for depth in reversed(range(len(waiting))):
            opening = waiting[depth]
            if opening.marks[0] != marks[:1]:
                continue
            del waiting[depth:]
            if len(marks) == 1 and not _WORDS.search(text, opening.end, start):
                break  # a face, such as *_*
            while (mark := min(marks, opening.marks)[:2]) in _STYLES:
                marks, opening.marks = marks[len(mark) :], opening.marks[len(mark) :]
                span = Span(_STYLES[mark], mark, _joined(content[opening.index + 1 :]))
                content[opening.index :] = opening.marks, span
            if opening.marks:
                waiting.append(opening)
    follows_opening = bool(waiting) and waiting[-1].end == start
    if marks == found[0] and _opens(" " if follows_opening else before, after):
        waiting.append(_Opening(marks, len(content), end))
        del waiting[:-MAX_OPEN]
    content.append(marks)


def _opens(before: str, after: str) -> bool:
    """Marks open at the start of a word, and so never inside a sum or a name."""
    if before.isspace() or before in "([{\"'“‘„«‹—–" or before >= _UNSPACED:
        return not after.isspace()
    return not before.isalnum() and before not in ")]}" and after.isalpha()


def _joined(content: list[Inline]) -> list[Inline]:
    joined: list[Inline] = []
    for each in content:
        if isinstance(each, str) and joined and isinstance(joined[-1], str):
            joined[-1] += each
        elif each:
            joined.append(each)
    return joined
