"""Who mentions whom, and the references that mean nothing."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from dustup.core.base.state import BaseState
from dustup.core.checks import Guesser, shown, who
from dustup.core.documents import without_comments
from dustup.core.names import fold
from dustup.core.records.fields import tables_of
from dustup.core.references.marks import MARK, names_in, slips_in, texts_of

_WORD = re.compile(r"\w+")
_NOT_PROSE = rf"{MARK.pattern}|\]\([^()\n]*+\)|https?://\S++"


class Mentions(Struct, frozen=True):
    """Of one character, by name. A sheet mentions someone by a reference, or by their full name."""

    mentions: list[str]
    mentioned_by: list[str]
    one_sided: list[str]  # those whom they mention, and whose own sheets never mention them


def plain_mentions(words: str, names: Iterable[str]) -> re.Pattern[str]:
    """Its group `plain` matches these words, except in a reference, an address or a longer name."""
    longer = sorted((name for name in names if words in name and name != words), key=len)
    others = "".join(f"|{re.escape(name)}(?!\\w)" for name in reversed(longer))
    return re.compile(rf"{_NOT_PROSE}{others}|(?P<plain>(?<!\w){re.escape(words)}(?!\w|\.\w))")


def has_plain(pattern: re.Pattern[str], text: str) -> bool:
    return any(found["plain"] for found in pattern.finditer(text))


@lru_cache(maxsize=2048)
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))


def who_mentions_whom(state: BaseState) -> dict[str, Mentions]:
    """It leaves out those who neither mention anyone nor are mentioned."""
    cast = {key: state.record(id_) for key, id_ in state.names.items()}
    by_word: dict[str, list[str]] = {}  # so that a text is searched only for names that it may have
    for record in cast.values():
        by_word.setdefault("".join(_WORD.findall(record.name)[-1:]), []).append(record.name)
    everyone = [record.name for record in cast.values()]
    patterns: dict[str, re.Pattern[str]] = {}

    def is_named(name: str, text: str) -> bool:
        if name not in patterns:
            patterns[name] = plain_mentions(name, everyone)
        return has_plain(patterns[name], text)

    made: dict[str, set[str]] = {}
    for record in cast.values():
        text = f"{without_comments(record.public)}\n{without_comments(record.secret)}"
        keys = set(map(fold, names_in(text, lambda name: fold(name) in cast)))
        likely = (name for word in _words(text) & by_word.keys() for name in by_word[word])
        named = {name for name in likely if name != record.name and name in text}
        named = {name for name in named if is_named(name, text)}
        made[record.name] = named | {cast[key].name for key in keys & cast.keys()} - {record.name}
    by: dict[str, set[str]] = {name: set() for name in made}
    for name, others in made.items():
        for other in others:
            by[other].add(name)
    return {
        name: Mentions(*(sorted(each) for each in (others, by[name], others - by[name])))
        for name, others in made.items()
        if others or by[name]
    }


def unmatched_references(scenario: Any, in_game: Iterable[str] = ()) -> Iterator[str]:
    rows = [
        row for t in tables_of(scenario.__class__) if t != "fields" for row in getattr(scenario, t)
    ]
    known, guess = {fold(row.name) for row in rows}, Guesser(row.name for row in rows)
    known.update(in_game)
    told: set[str] = set()
    for row in rows:
        for text in map(without_comments, texts_of(row)):
            for name in names_in(text, lambda each: fold(each) in known):
                if fold(name) not in known and fold(name) not in told:
                    told.add(fold(name))
                    cause = f"{who(row)} refers to [[{shown(name)}]], but nothing has that name"
                    yield f"{cause}: {guess(name) or 'it is shown as plain words.'}"
            for slip in slips_in(text, lambda each: fold(each) in known):
                if slip not in told:
                    told.add(slip)
                    yield f"{who(row)} has {slip}."
