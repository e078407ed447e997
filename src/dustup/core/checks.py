"""Checks of single values in a scenario, and the words for what is wrong with them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from dustup.core.commands import MAX_LIST, MAX_NAME, MAX_NUMBER, MAX_PROSE
from dustup.core.names import did_you_mean, fold
from dustup.core.scenario import Problem, Record

MAX_ROWS = 5_000  # in each table

Path = tuple[str | int, ...]
R = TypeVar("R", bound=Record)

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def shown(text: object) -> str:
    """Someone's text, cut short and made safe for a message."""
    line = _UNPRINTABLE.sub("?", " ".join(str(text)[:400].split()))
    return line if len(line) <= 60 else line[:57] + "..."


class Guesser:
    """Suggests names. Each guess reads every name, so thousands of errors get only so many."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = [name[:MAX_NAME] for name in known]
        self._effort = 400_000
        self._size = sum(map(len, self._known))
        self._guesses: dict[str, str] = {}

    def __call__(self, name: str) -> str:
        if name not in self._guesses and self._effort > 0:
            self._effort -= self._size * (1 + min(len(name), MAX_NAME) // 20)
            self._guesses[name] = did_you_mean(name[:MAX_NAME], self._known)
        return self._guesses.get(name, "")


class Catalogue(Generic[R]):
    """A table that other rows refer to by name."""

    def __init__(self, table: str, rows: Iterable[R]) -> None:
        self._table = table
        self._rows = {fold(row.name): row for row in rows}
        self._guess = Guesser(row.name for row in self._rows.values())

    def get(self, name: str) -> R | None:
        return self._rows.get(fold(name))

    def missing(self, path: Path, subject: str, name: str) -> Problem:
        hint = self._guess(name) or f"add it to the {self._table} table, or take it out."
        return Problem(path, f"{subject} '{shown(name)}': {hint}")


def who(row: Record) -> str:
    return shown(row.name) or "This row"


def check_text(path: Path, text: str, most: int = MAX_PROSE) -> Iterator[Problem]:
    if len(text) > most:
        message = f"'{shown(text)}' has {len(text):,} characters: shorten it to {most:,}."
        yield Problem(path, message)
    elif odd := _UNPRINTABLE.search(text):
        message = f"'{shown(text)}' holds the unprintable U+{ord(odd[0]):04X}: type it again."
        yield Problem(path, message)


def check_name(path: Path, name: str) -> Iterator[Problem]:
    if not fold(name):
        yield Problem(path, "A name is empty: fill it in, or take it out.")
    yield from check_text(path, name, MAX_NAME)


def check_names(path: Path, names: Sequence[str]) -> Iterator[Problem]:
    if len(names) > MAX_LIST:
        yield Problem(path, f"This list has over {MAX_LIST} entries: make it shorter.")
        return
    for index, name in enumerate(names):
        yield from check_name((*path, index), name)


def check_number(
    path: Path, subject: str, value: float | None, least: int = -MAX_NUMBER, most: int = MAX_NUMBER
) -> Iterator[Problem]:
    if value is not None and not least <= value <= most:  # false for NaN too
        message = f"{subject} is {shown(value)}: use a number from {least:,} to {most:,}."
        yield Problem(path, message)


def check_size(tables: Mapping[str, Sequence[object]]) -> list[Problem]:
    return [
        Problem((table,), f"The {table} table has {len(rows):,} rows: keep it to {MAX_ROWS:,}.")
        for table, rows in tables.items()
        if len(rows) > MAX_ROWS
    ]
