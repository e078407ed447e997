"""The files that go out beside an export's tables: handouts' texts, and pictures."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.core.pictures import SUFFIXES, Picture
from dustup.scenario.files import stem, suffix
from dustup.scenario.texts.titles import title_of, without_title

MAX_TEXT_FILES = 400  # so that the export is within the limit on files, with every picture
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # names that Windows reserves


def with_text_files(scenario: Any, longer_than: int) -> tuple[Any, dict[str, bytes]]:
    """The scenario with a file's name in place of each long handout's text, and those files."""
    rows = list(getattr(scenario, "handouts", ()))
    longest = sorted(range(len(rows)), key=lambda at: -len(rows[at].text))[:MAX_TEXT_FILES]
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for at in sorted(at for at in longest if len(rows[at].text) > longer_than):
        name = _UNSAFE.sub("_", rows[at].title)[:50].strip(" .~") or "handout"
        while fold(name) in taken or _DEVICE.match(name):
            name = f"{at + 1} {name}"
        taken.add(fold(name))
        text = rows[at].text
        if without_title(text, rows[at].title) != text:  # importing takes one such heading off
            text = f"{title_of(text)[0]}\n\n{text}"
        # The mark keeps any text from being taken for another encoding, or for a picture.
        files[f"handouts/{name}.md"] = f"{text}\n".encode("utf-8-sig")
        rows[at] = replace(rows[at], text=f"handouts/{name}.md")
    return replace(scenario, handouts=tuple(rows)) if files else scenario, files


def picture_files(pictures: Sequence[Picture]) -> dict[str, bytes]:
    """Each has the ending of what it is now. Names are matched without their endings."""
    files = {}
    for picture in pictures:
        ending = suffix(picture.name)
        name = stem(picture.name) if ending in SUFFIXES else picture.name
        endings = (".png",) if picture.media_type == "image/png" else (".jpg", ".jpeg")
        files[f"pictures/{name}{ending if ending in endings else endings[0]}"] = picture.body
    return files
