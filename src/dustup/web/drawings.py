"""What a page's stream can leave out of a drawing, because the browser has it already."""

import re
from collections.abc import Iterator
from hashlib import blake2s

# What a page has for a browser with no script, and its stream does not.
_FOR_NO_SCRIPT = re.compile(
    r'(name="_nonce" value=")\w+'
    r'|(data-(?:until|since)="\d+">)[^<]*'
    r'|(href="/s/[^"]*?)(?:\?|&amp;)seen=[^"#]*'
    r"|<noscript>.*?</noscript>"
)
# People's own angle brackets and quotation marks are escaped, so only a template's match.
_TAG = re.compile(r'<(/?)(article|aside|details|nav|section)\b(?:[^>]*? id="([^"]+)")?[^>]*>')


def fingerprint(drawing: str) -> str:
    """The same for a page's live region as for its stream's drawing of the same moment."""
    streamed = _FOR_NO_SCRIPT.sub(r"\1\2\3", str(drawing))  # a Markup would escape its own groups
    return blake2s(streamed.strip().encode(), digest_size=8).hexdigest()


def _elements(drawing: str) -> Iterator[tuple[int, int, str, str]]:
    """The start, end, tag and id of each large element that has an id."""
    opened = []
    for found in _TAG.finditer(drawing):
        if not found[1]:
            opened.append(found)
        elif opened and (start := opened.pop())[3]:
            yield start.start(), found.end(), start[2], start[3]


class Abridger:
    """Follows one stream. An element that is as it last was becomes an empty `data-same` one."""

    def __init__(self, on_page: str) -> None:
        self._on_page = on_page  # the fingerprint of what the browser began with, if it knows
        self._known: dict[str, str] = {}

    def abridge(self, drawing: str) -> str | None:
        """None if the browser has the whole of it."""
        elements, before = sorted(_elements(drawing)), self._known
        self._known = known = {}
        for start, end, _, id_ in elements:
            known[id_] = "" if id_ in known else drawing[start:end]  # a shared id names nothing
        on_page, self._on_page = self._on_page, ""
        if on_page and on_page == fingerprint(drawing):
            return None
        pieces, done = list[str](), 0
        for start, end, tag, id_ in elements:
            if start >= done and known[id_] and known[id_] == before.get(id_):
                pieces += drawing[done:start], f'<{tag} id="{id_}" data-same></{tag}>'
                done = end
        return "".join([*pieces, drawing[done:]])
