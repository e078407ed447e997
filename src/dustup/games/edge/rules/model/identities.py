"""Ids, tag codes and card numbers. The same name gives the same ones, so printouts stay good."""

from collections import Counter
from collections.abc import Callable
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


def first_id(key: str, name: str) -> str:
    """The id of the first character to arrive under this name."""
    return keyed_id(key, "character", fold(name), 0)


class Mint:
    """Makes them for one command, avoiding those in the game and those that it has just made."""

    def __init__(self, state: EdgeState) -> None:
        self._state = state
        self._made: set[str] = set()
        self._tries: Counter[tuple[str, ...]] = Counter()

    def identity(self, record: EdgeCharacterRecord) -> Identity:
        state = self._state
        who = self._fresh(state.cast, ("character", fold(record.name)), keyed_id)
        tag = self._fresh(state.tags, ("tag", who), _tag)
        return Identity(who, tag, tuple(self.number(who, card) for card in record.cards))

    def number(self, holder: str, card: str) -> str:
        return self._fresh(self._state.holders, ("card", holder, fold(card)), _number)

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
