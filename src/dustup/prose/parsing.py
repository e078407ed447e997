"""Parses a text, within a limit on the work that it may take."""

import re
from itertools import islice

from dustup.prose.tree import Block, FindPicture

# Only a text that is little but marks runs out of steps.
CHARACTERS_A_STEP = 6
MIN_POST_STEPS, MIN_DOCUMENT_STEPS = 5_000, 25_000

_SCANNED = re.compile(r"[\n>]")  # the library goes over these before any rule of ours can count


def parse(
    text: str, find_picture: FindPicture | None = None, *, document: bool = False
) -> list[Block]:
    """The blocks of a post or a document, in time proportional to its length."""
    from dustup.prose.tokens import Reader, as_typed  # a start need not load markdown-it

    steps = max(MIN_DOCUMENT_STEPS if document else MIN_POST_STEPS, len(text) // CHARACTERS_A_STEP)
    text, rest = "\n".join(text.replace("\0", "\ufffd").splitlines()), ""
    if over := next(islice(_SCANNED.finditer(text), steps // 2, None), None):
        text, rest = text[: over.start()], text[over.start() :]
    reader = Reader(steps, find_picture, document)
    return reader.read(text) + as_typed(rest)


def picture_names(text: str) -> list[str]:
    """The pictures that a document asks for, as it names them."""
    names: list[str] = []
    parse(text, names.append, document=True)
    return list(dict.fromkeys(names))
