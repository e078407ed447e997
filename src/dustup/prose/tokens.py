"""From a text, through markdown-it's tokens, to our tree."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from markdown_it.token import Token

from dustup.prose import tree
from dustup.prose.documents import DOCUMENTS
from dustup.prose.posts import POSTS, with_signs_escaped
from dustup.prose.rules import MAX_DEPTH, WEB, Budget
from dustup.prose.tree import Alignment, Block, FindPicture, Inline, Style

_STYLES: dict[str, Style] = {
    "em_open": "italic",
    "strong_open": "bold",
    "s_open": "struck",
    "spoiler_open": "spoiler",
}
_ADDRESS = re.compile(WEB)
_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+:|[/\\]{2}")
_ANCHOR = re.compile(r" \{#[^\s{}]*+\}$")  # which Google Docs puts after a heading


class Reader:
    def __init__(self, steps: int, find_picture: FindPicture | None, document: bool) -> None:
        self._md, self._find = DOCUMENTS if document else POSTS, find_picture
        self._document = document
        self._env: dict[str, Any] = {"budget": Budget(steps), "document": document}

    def read(self, text: str) -> list[Block]:
        tokens: list[Token] = []
        # Blocks may take only so much, or a long text's first words would lose their marks.
        budget = self._env["budget"]
        least, most = budget.steps // 4, budget.steps // 3  # for marks, which cost more
        budget.steps -= least
        source = text if self._document else with_signs_escaped(text)
        self._md.block.parse(source, self._md, self._env, tokens)
        budget.steps = min(most, max(0, budget.steps) + least)
        return self._blocks(iter(tokens))

    def _blocks(self, tokens: Iterator[Token]) -> list[Block]:
        """As far as the token that closes what they are in."""
        blocks: list[Block] = []
        for token in tokens:
            match token.type:
                case "paragraph_open":
                    blocks.append(tree.Paragraph(self._words(_within(tokens))))
                case "heading_open":
                    title = _ANCHOR.sub("", typed := _within(tokens))
                    content = self._words(title if self._document else typed)
                    blocks.append(tree.Heading(int(token.tag[1]), content))
                case "bullet_list_open" | "ordered_list_open":
                    items = []
                    while (item := next(tokens)).nesting > 0:
                        items.append(tree.Item(item.info + item.markup, self._blocks(tokens)))
                    blocks.append(tree.Items(token.tag == "ol", items))
                case "blockquote_open":
                    blocks.append(tree.Quote(self._blocks(tokens)))
                case "table":
                    header, *rows = ([*map(self._words, row)] for row in token.meta["rows"])
                    alignments = [*map(_alignment, token.meta["rulers"])]
                    blocks.append(tree.TextTable(alignments, header, rows))
                case "fence" | "code_block":
                    blocks.append(tree.Code([token.content.removesuffix("\n").expandtabs(4)]))
                case "hr":
                    blocks.append(tree.Divider())
                case "as_typed":
                    blocks += as_typed(token.content)
                case _:
                    break
        return blocks

    def _words(self, text: str) -> list[Inline]:
        if self._env["budget"].steps < 0 or text.replace(" ", "").isalnum() or not text:
            return [text]
        if "\n" in text:
            text = "\n".join([line.strip(" \t") for line in text.split("\n")])
        return self._inline(iter(self._md.inline.parse(text, self._md, self._env, [])), 0)

    def _inline(self, tokens: Iterator[Token], depth: int) -> list[Inline]:
        content: list[Inline] = []
        too_deep = 0
        for token in tokens:
            if token.nesting > 0 and depth < MAX_DEPTH:
                content += self._around(token, self._inline(tokens, depth + 1))
            elif token.nesting:
                if (too_deep := too_deep + token.nesting) < 0:
                    break
                content.append(token.markup)
            elif token.type == "image":
                content += self._picture(token)
            elif token.type == "code_inline":
                content.append(tree.Span("code", token.markup, [token.content]))
            else:
                content.append("\n" if token.type == "hardbreak" else token.content)
        return _joined(content)

    def _around(self, opening: Token, content: list[Inline]) -> list[Inline]:
        if opening.type in _STYLES:
            return [tree.Span(_STYLES[opening.type], opening.markup, content)]
        # A link to a file or a heading leads nowhere here, so only its words are left.
        address = str(opening.attrs["href"])
        return [tree.Link(address, content)] if _ADDRESS.fullmatch(address) else content

    def _picture(self, token: Token) -> list[Inline]:
        name, caption = str(token.attrs["src"]), token.attrs.get("title")
        if self._find and not _REMOTE.match(name) and (source := self._find(name)):
            return [tree.Picture(source, token.content), f"\n{caption}" if caption else ""]
        return [token.content if self._document and name.startswith("data:") else token.markup]


def _within(tokens: Iterator[Token]) -> str:
    text, _closing = next(tokens).content, next(tokens)
    return text


def as_typed(text: str) -> list[Block]:
    return [tree.Paragraph([text.strip()])] if text.strip() else []


def _alignment(ruler: str) -> Alignment:
    if ruler.endswith(":"):
        return "center" if ruler.startswith(":") else "end"
    return "start"


def _joined(content: list[Inline]) -> list[Inline]:
    joined: list[Inline] = []
    for kind, pieces in groupby(filter(None, content), type):
        alike = list(pieces)
        joined += ["".join(map(str, alike))] if kind is str else alike
    return joined
