"""Makes plain data into what the layouts draw: blocks of prose, pictures' files and QR codes."""

import io
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import segno

from dustup.core.pictures import Picture, plain_name
from dustup.pictures import on_a_ground
from dustup.prose.direction import has_rtl, is_rtl, runs, words_of
from dustup.prose.parsing import parse
from dustup.prose.tree import Block, Items, Paragraph, Quote, TextTable

FindPicture = Callable[[str], Picture | None]

PROSE, PICTURES = ("public", "secret", "body", "face"), ("portrait", "picture")
ON_CARDS = ("text", "target_text")  # prose that has no pictures
_RIGHT_TO_LEFT, _LEFT_TO_RIGHT, _END = "\u2067", "\u2066", "\u2069"  # Unicode's isolates


class Expander:
    def __init__(self, folder: Path, pictures: FindPicture) -> None:
        self._folder, self._pictures = folder, pictures
        self._paths: dict[str, str | None] = {"": None}
        self._prose = cache(lambda text: _blocks(parse(text, self._path, document=True), False))

    def __call__(self, data: Any, key: str = "") -> Any:
        if isinstance(data, dict):
            return {name: self(value, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self(value) for value in data]
        if key in PROSE:
            return self._prose(data)
        if key in ON_CARDS:
            return _blocks(parse(data, document=True), False)
        if key in PICTURES:
            return self._path(data)
        if key == "qr" and data:
            return _qr(data)
        return _isolated(data) if isinstance(data, str) else data

    def _path(self, name: str) -> str | None:
        key = plain_name(name)
        if key not in self._paths:
            self._paths[key] = None
            if picture := self._pictures(name):
                file = f"picture-{len(self._paths)}.{picture.media_type.removeprefix('image/')}"
                (self._folder / file).write_bytes(on_a_ground(picture.body))
                self._paths[key] = file
        return self._paths[key]


def _isolated(text: str) -> str:
    """So that it keeps its own order within the layout's words, and does not disturb theirs."""
    if not has_rtl(text):
        return text
    return "\n".join(
        f"{_RIGHT_TO_LEFT if is_rtl(line) else _LEFT_TO_RIGHT}{line}{_END}"
        for line in text.split("\n")
    )


def _blocks(blocks: list[Block], around: bool) -> list[dict[str, Any]]:
    """As plain data, in which each block has an `rtl`."""
    found: list[dict[str, Any]] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            found += (
                {"type": "paragraph", "rtl": rtl, "content": content}
                for rtl, content in runs(block.content, around)
            )
            continue
        rtl = is_rtl(words_of(block), around)
        plain = msgspec.to_builtins(block) | {"rtl": rtl}
        if isinstance(block, Quote):
            plain["blocks"] = _blocks(block.blocks, rtl)
        elif isinstance(block, Items):
            plain["items"] = [
                {"type": "item", "marker": item.marker, "blocks": _blocks(item.blocks, rtl)}
                for item in block.items
            ]
        elif isinstance(block, TextTable):
            plain["header"], *plain["rows"] = (
                [{"rtl": is_rtl(words_of(cell), rtl), "content": cell} for cell in row]
                for row in (block.header, *block.rows)
            )
        found.append(plain)
    return found


def _qr(address: str) -> str:
    svg = io.BytesIO()
    # The layout leaves the quiet zone.
    segno.make_qr(address, error="m").save(svg, kind="svg", border=0, xmldecl=False)
    return svg.getvalue().decode()
