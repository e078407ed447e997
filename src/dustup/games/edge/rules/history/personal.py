"""Entries that are for the players of certain characters alone."""

from dustup.core.history import Entry, addressed, as_news
from dustup.games.edge.rules.model.staff import KLINIK_READER
from dustup.games.edge.rules.model.state import EdgeState


def personal(state: EdgeState, text: str, *people: str, klinik: bool = False) -> Entry:
    readers = dict.fromkeys(reader for who in people for reader in state.audience(who))
    return Entry(
        text, (*readers, KLINIK_READER) if klinik else (*readers,), "personal", private=True
    )


def news(state: EdgeState, text: str, *people: str) -> Entry:
    return as_news(personal(state, text, *people))


def news_for(state: EdgeState, who: str, text: str, yours: str) -> Entry:
    return addressed(news(state, text, who), state.name(who), text, yours)


def numbered(state: EdgeState, number: str) -> str:
    return f"{state.card(state.copy(number).card).shown} (no. {number})"
