"""Spending a use of a card that is played (E4)."""

from dustup.games.edge.rules.model.cards import Copy, most_used, uses_left
from dustup.games.edge.rules.model.events import Discarded, Used
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import EdgeState


def spend(state: EdgeState, who: str, card: CardRecord) -> list[Used | Discarded]:
    """The most used copy is spent first. An attached card has no uses to spend."""
    copy = most_used(state.characters[who].hand, card.name)
    return spend_copy(state, copy) if copy else []


def spend_copy(state: EdgeState, copy: Copy) -> list[Used | Discarded]:
    """It loses a use, and is discarded at once if that was its last."""
    left = uses_left(state.card(copy.card), copy)
    if left is None:
        return []
    return [Used(copy.number, copy.used + 1) if left > 1 else Discarded(copy.number, "used up")]
