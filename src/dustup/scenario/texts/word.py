"""A Word file as Markdown. mammoth reads it, but its own Markdown has no tables."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import indent
from typing import Any

import mammoth
from mammoth import documents as word

from dustup.errors import BadInput
from dustup.scenario.texts.embedded import Embedded
from dustup.scenario.texts.word_parts import NUMBER, damaged, visible_copy

_HEADING = re.compile(r"heading ([1-6])|title", re.IGNORECASE)
_QUOTATION = re.compile(r"(?:intense )?quote|quotations", re.IGNORECASE)
_PICTURES = ("png", "jpeg", "gif", "webp", "bmp")
# References and comments work in Word too, so they are left as they were typed.
_SIGN = re.compile(
    r"(\[\[[^\[\]\n]*+\]\])|[\\*`]|(?<![^\W_])_|_(?![^\W_])|~(?=~)"
    r"|=(?==\w)|(?<=\])[(:]|<(?=[A-Za-z])|&(?=#?\w+;)"
)
_LINE_START = re.compile(r"^(?:[0-9]{1,9}(?=[.)](?: |$))|(?=[#>+=|]|-(?!->)))", re.MULTILINE)
_WHOLE = re.compile(r"\[\[[^\[\]\n]*+\]\]|%%.*?%%|<!--.{0,2000}?-->")
_LIST_STYLE = re.compile(r"list (?:bullet|number) ([2-5])", re.IGNORECASE)
_Marks = tuple[str, ...]
_Piece = tuple[_Marks, str, bool]  # with whether it is Markdown already


def read_word(path: str, raw: bytes, pictures: Embedded, notices: list[str]) -> str:
    """Without its comments, tracked deletions and hidden text. Raises `BadInput`."""
    writer = _Writer(pictures)
    try:
        copy, hid = visible_copy(path, raw)
        mammoth.convert(copy, transform_document=writer.take, include_embedded_style_map=False)
    except BadInput:
        raise
    except Exception:  # mammoth has no error of its own for a part that is missing or malformed
        raise damaged(path) from None
    if hid:
        notices.append(f"{path}: its hidden text is left out.")
    if writer.lost_a_picture:
        cause = "a drawing or a linked picture is left out"
        notices.append(f"{path}: {cause}. To show it, insert it as a PNG or JPEG.")
    return writer.markdown


class _Writer:
    def __init__(self, pictures: Embedded) -> None:
        self.markdown, self.lost_a_picture = "", False
        self._pictures = pictures
        self._notes: list[Any] = []

    def take(self, document: Any) -> Any:
        blocks = list(self._blocks(document.children))
        for number, reference in enumerate(tuple(self._notes), 1):
            blocks.append(f"\n\n({number}) {self._cell(document.notes.resolve(reference).body)}")
        self.markdown = "".join(blocks).strip()
        return word.document([])

    def _blocks(self, elements: list[Any]) -> Iterator[str]:
        """Each begins with the line breaks that part it from the last."""
        items: list[tuple[int, str]] = []  # the level and marker of each item that is still open
        for each in elements:
            if isinstance(each, word.Table):
                items = []
                yield f"\n\n{self._table(each)}"
            elif isinstance(each, word.Image):  # one that floats beside a paragraph
                items = []
                yield f"\n\n{self._picture(each)}"
            elif isinstance(each, word.Paragraph) and (text := self._words(each.children)):
                text = _LINE_START.sub(r"\g<0>\\", text)
                if heading := _HEADING.fullmatch(each.style_name or ""):
                    items = []
                    yield f"\n\n{'#' * int(heading[1] or 1)} {' '.join(text.split())}"
                elif each.numbering:
                    yield _item(each, text, items)
                else:
                    items = []
                    quoted = _QUOTATION.fullmatch(each.style_name or "")
                    yield "\n\n" + (indent(text, "> ") if quoted else text)

    def _table(self, table: Any) -> str:
        rows: list[list[str]] = []
        merged: set[tuple[int, int]] = set()  # the places that a cell above or before fills
        for at, row in enumerate(e for e in table.children if isinstance(e, word.TableRow)):
            cells: list[str] = []
            for cell in (e for e in row.children if isinstance(e, word.TableCell)):
                while (at, len(cells)) in merged:
                    cells.append("")
                across = range(len(cells), len(cells) + min(cell.colspan, 63))
                merged |= {(at + down, n) for down in range(cell.rowspan) for n in across}
                cells.append(self._cell(cell.children))
            rows.append(cells)
        if not (width := max(map(len, rows), default=0)):
            return ""
        rows.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)

    def _cell(self, elements: list[Any]) -> str:
        """All its paragraphs on one line, with those of any table inside it."""
        lines = (
            self._words([each])
            if isinstance(each, word.Paragraph | word.Image)
            else self._cell(getattr(each, "children", []))
            for each in elements
        )
        text = "\n".join(filter(None, lines)).replace("\n", "<br>")
        return re.sub(r"(\[\[[^\[\]]*+\]\]|\\.)|\|", lambda found: found[1] or r"\|", text)

    def _words(self, elements: list[Any]) -> str:
        # Word cuts a sentence into runs anywhere, even within a word.
        runs = [
            (marks, _joined(list(pieces)))
            for marks, pieces in groupby(
                _evened(list(self._pieces(elements, ()))), lambda piece: piece[0]
            )
        ]
        text = ""
        for at, (marks, words) in enumerate(runs):
            text += _marked(words, marks, text[-1:], runs[at + 1][1][:1] if runs[at + 1 :] else "")
        return "\n".join(line.strip() for line in text.strip().split("\n"))

    def _pieces(self, elements: list[Any], marks: _Marks) -> Iterator[_Piece]:
        for each in elements:
            if isinstance(each, word.Run):
                styles = ("~~", each.is_strikethrough), ("**", each.is_bold), ("*", each.is_italic)
                yield from self._pieces(each.children, tuple(mark for mark, on in styles if on))
            elif isinstance(each, word.Text):
                yield marks, each.value, False
            elif isinstance(each, word.Tab | word.Break):
                yield marks, " " if isinstance(each, word.Tab) else "\n", False
            elif isinstance(each, word.Checkbox):
                yield marks, "☑" if each.checked else "☐", False
            elif isinstance(each, word.Image):
                yield (), self._picture(each), True
            elif isinstance(each, word.NoteReference):
                self._notes.append(each)
                yield (), f" ({len(self._notes)})", True
            elif isinstance(each, word.Hyperlink) and re.match("https?:|mailto:", each.href or ""):
                if label := self._words(each.children):
                    yield (), f"[{label}](<{each.href}>)", True
            else:
                yield from self._pieces(getattr(each, "children", []), marks)

    def _picture(self, image: Any) -> str:
        """Its description is left out: Word does not show it, and may have put a path there."""
        kind = (image.content_type or "").removeprefix("image/")
        try:
            with image.open() as file:
                if kind in _PICTURES:
                    return f"![]({self._pictures.name(kind, file.read())})"
        except (ValueError, KeyError):  # it is only linked to, and is not fetched
            pass
        self.lost_a_picture = True
        return ""


def _item(paragraph: Any, text: str, items: list[tuple[int, str]]) -> str:
    level, was_open = int(paragraph.numbering.level_index), bool(items)
    if styled := _LIST_STYLE.fullmatch(paragraph.style_name or ""):  # Word nests these by indent
        level = max(level, int(styled[1]) - 1)
    earlier = next((marker for at, marker in items if at == level), "")
    items[:] = [item for item in items if item[0] < level]
    marker = "- "
    if paragraph.numbering.is_ordered:
        names = (e.name for e in paragraph.children if isinstance(e, word.Bookmark))
        counted = int(earlier[:-2] or 0) + 1  # for a list that only its style numbers
        marker = f"{next((n[len(NUMBER) :] for n in names if n.startswith(NUMBER)), counted)}. "
    indent = " " * sum(len(marker) for _, marker in items)
    items.append((level, marker))
    gap = "\n" if was_open and (earlier or marker in ("- ", "1. ")) else "\n\n"
    return gap + indent + marker + text.replace("\n", "\n" + indent + " " * len(marker))


def _evened(pieces: list[_Piece]) -> Iterator[_Piece]:
    """A reference or a comment gets one format throughout, since a mark within would break it."""
    text = "".join(piece[1] for piece in pieces)
    formats = [marks for marks, words, _ in pieces for _ in words]
    for found in _WHOLE.finditer(text):
        start, end = found.span()
        if found[0].startswith("[["):
            marks = formats[start + 2]
        else:  # so that no mark is left beside the gap
            before, after = formats[start - 1] if start else (), formats[end] if text[end:] else ()
            marks = before if before == after else ()
        formats[start:end] = [marks] * (end - start)
    at = 0
    for marks, words, done in pieces:
        if done:
            yield marks, words, done
        else:
            for each, places in groupby(range(at, at + len(words)), formats.__getitem__):
                yield each, "".join(text[n] for n in places), done
        at += len(words)


def _joined(pieces: list[_Piece]) -> str:
    def escaped(found: re.Match[str]) -> str:
        return found[1] or f"\\{found[0]}"

    texts = ((done, "".join(p[1] for p in some)) for done, some in groupby(pieces, lambda p: p[2]))
    return "".join(text if done else _SIGN.sub(escaped, text) for done, text in texts)


def _marked(text: str, marks: _Marks, before: str, after: str) -> str:
    """CommonMark takes no mark beside a space, nor between a sign and a letter."""
    words = text.strip()
    if not marks or not any(map(str.isalnum, words)):
        return text
    start = len(text) - len(text.lstrip())
    end = start + len(words)
    letters = [at for at, letter in enumerate(text) if letter.isalnum()]
    if start == 0 and before.isalnum():
        start = letters[0]
    if end == len(text) and after.isalnum():
        end = letters[-1] + 1
    return text[:start] + "".join(marks) + text[start:end] + "".join(marks[::-1]) + text[end:]
