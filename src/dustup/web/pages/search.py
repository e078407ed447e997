"""The handouts and sheets that a search finds. They come from the reader's own views."""

import re
from textwrap import shorten

from dustup.core.handouts.views import readable
from dustup.core.search import Document, folded, has_term, terms
from dustup.web.http.visit import SeatVisit

_EXCERPT = 240
_SENTENCE_END = re.compile(r"\n|(?<=[.!?]) ")


def documents_with(visit: SeatVisit, search: str) -> list[Document]:
    """Each has only a sentence of its text. Older pages of a search have none."""
    wanted = terms(search)
    if not wanted or visit.query.get("before"):
        return []
    handouts = readable(visit.system, visit.state, visit.seat.viewer)
    documents = [
        Document(e.title, f"library/{e.id}", f"{e.text}\n{e.title}\n{e.face}") for e in handouts
    ]
    documents += visit.site.pages[visit.system.name].sheets(visit.view)
    return [
        each._replace(text=_excerpt(each.text, wanted))
        for each in documents
        if (text := folded(each.text)) and all(has_term(text, term) for term in wanted)
    ]


def _excerpt(text: str, wanted: list[str]) -> str:
    def hits(sentence: str) -> int:
        return sum(has_term(folded(sentence), term) for term in wanted)

    return shorten(
        max(_SENTENCE_END.split(text.replace("*", "")), key=hits), _EXCERPT, placeholder="…"
    )
