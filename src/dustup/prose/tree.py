"""Parsed prose. `msgspec.to_builtins` makes plain data of it, with each node's class as `type`."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

Style = Literal["italic", "bold", "struck", "spoiler", "code"]
Alignment = Literal["start", "center", "end"]
# Given a picture's name as typed: where to load it from, or None if this reader has no such one.
FindPicture = Callable[[str], str | None]


class InDocument(Struct, frozen=True):
    """Finds the pictures of a GM's document, and so tells `prose` that the text is not a post."""

    find: FindPicture

    def __call__(self, name: str) -> str | None:
        return self.find(name)


class _Node(Struct, frozen=True, tag=str.lower):
    pass


class Span(_Node, frozen=True):
    style: Style
    mark: str  # as typed on each side
    content: "list[Inline]"


class Link(_Node, frozen=True):
    address: str
    content: "list[Inline]"


class Picture(_Node, frozen=True):
    source: str
    description: str


Inline = str | Span | Link | Picture  # in a string, "\n" breaks the line


class Paragraph(_Node, frozen=True):
    content: list[Inline]


class Heading(_Node, frozen=True):
    level: int  # 1 to 6
    content: list[Inline]


class Code(_Node, frozen=True):
    content: list[Inline]  # one string, whose spaces count


class Divider(_Node, frozen=True):
    pass


class Quote(_Node, frozen=True):
    blocks: "list[Block]"


class Item(_Node, frozen=True):
    marker: str  # as typed: "-", "*", "3." or "007)"
    blocks: "list[Block]"


class Items(_Node, frozen=True):
    numbered: bool
    items: list[Item]


class TextTable(_Node, frozen=True, tag="table"):
    """The header and every row have one cell for each alignment."""

    alignments: list[Alignment]
    header: list[list[Inline]]
    rows: list[list[list[Inline]]]


Block = Paragraph | Heading | Code | Divider | Quote | Items | TextTable
