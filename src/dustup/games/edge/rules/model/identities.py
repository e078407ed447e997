"""Ids, tag codes and card numbers. They come from the name, so a practice spoils no printout."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count as attempts
from typing import Any

from dustup.core.codes import keyed_code, keyed_id
from dustup.core.names import fold
from dustup.core.state import Table
from dustup.games.edge.rules.model.events import Dealt, Identity
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeCharacterRecord
from dustup.games.edge.rules.model.state import STREET, EdgeState

TAG_LENGTH = 4
NUMBER_LENGTH = 6
_DIGITS = "123456789"  # with no zero, a number survives being read as an integer


def first_id(state: EdgeState, name: str) -> str:
    """The id of the first character to arrive under this name, of those who have not left."""
    ids = (keyed_id(state.key, "character", fold(name), n) for n in attempts())
    return next(each for each in ids if each in state.cast or each not in state.spent_ids)


class Mint:
    """Makes them for one command, avoiding those in the game and those that it has just made."""

    def __init__(self, state: EdgeState, cards: Iterable[CardRecord] = ()) -> None:
        """`cards` are those that are not in the game yet."""
        self._state = state
        self._shown = {fold(card.name): card.shown for card in cards}
        self._made: set[str] = set()
        self._tries: Counter[tuple[str, ...]] = Counter()

    def identity(self, record: EdgeCharacterRecord) -> Identity:
        state = self._state
        facts = "character", fold(record.name)
        while (who := self._fresh(state.cast, facts, keyed_id)) in state.spent_ids:
            pass  # the next try gives another
        tag = self._fresh(state.tags, ("tag", who), _tag)
        return Identity(who, tag, tuple(self.number(who, card) for card in record.cards))

    def number(self, holder: str, card: str) -> str:
        """Players see it, so it rests on no name that is kept from them."""
        known = self._state.cards.rows.get(fold(card))
        shown = known.shown if known else self._shown.get(fold(card), card)
        return self._fresh(self._state.holders, ("card", holder, fold(shown)), _number)

    def spares(self, card: CardRecord, count: int) -> list[Dealt]:
        return [Dealt(self.number(STREET, card.name), card.name, STREET) for _ in range(count)]

    def _fresh(self, taken: Table[Any], facts: tuple[str, ...], make: Callable[..., str]) -> str:
        while True:
            code = make(self._state.key, *facts, self._tries[facts])
            self._tries[facts] += 1
            if code not in self._made and code not in taken:
                self._made.add(code)
                return code


def _tag(key: str, *facts: object) -> str:
    return keyed_code(key, *facts, length=TAG_LENGTH)


def _number(key: str, *facts: object) -> str:
    return keyed_code(key, *facts, length=NUMBER_LENGTH, alphabet=_DIGITS)
