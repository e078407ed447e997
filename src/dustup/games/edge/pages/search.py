"""The sheets that a search looks through: a player's own, and for a GM everyone's."""

from collections.abc import Iterator

from dustup.core.search import Document, document
from dustup.core.views import View
from dustup.games.edge.rules.views.types import GmView, PlayerView, Summary


def _written(who: Summary) -> tuple[object, ...]:
    return who.name, who.public, who.secret, who.fields, *who.traits, *who.immune, *who.cards


def documents(view: View) -> Iterator[Document]:
    if isinstance(view, PlayerView):
        cards = ({card.name: f"{card.says} {card.text}"} for card in view.hand)
        yield document("My sheet", "me", *_written(view.you))
        yield document("My cards", "hand", *cards)
        if view.own:
            yield document(view.own.name, "me#own-sheet", *_written(view.own))
    elif isinstance(view, GmView):
        for name, who in view.characters.items():
            link = f"character?name={who.tag}"
            yield document(name, link, *_written(who), who.player, who.gm_notes, who.extra)
