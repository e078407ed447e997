"""What each column of a header row holds."""

import difflib
import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from dustup.core.names import fold
from dustup.core.records import values
from dustup.scenario.schema import SCENARIOS, house_rules_of, tables_of
from dustup.scenario.spreadsheets import words

Table = tuple[str, str]  # a system and one of its tables

# Fields that can be spread over several columns.
SPREAD = {"cards", "traits", "immune", "attached", "weapons", "skills"}
_NUMBERED = SPREAD | {"secret", "gm_notes"}

_MARKED = re.compile(r"(extra|skill) ?: ?(.+)", re.IGNORECASE)
_SPELLINGS = (("armor", "armour"), ("fense", "fence"))


class Column(NamedTuple):
    at: int
    header: str
    field: str  # or "first" or "last" name, one "skill", "extra", or "" when it is not known
    second_choice: bool = False


@lru_cache(maxsize=8192)
def key(header: str) -> str:
    word = re.sub(r"[\W_]+", "", fold(header[:100]))
    for american, british in _SPELLINGS:
        word = word.replace(american, british)
    return word


@cache
def keys(phrases: str) -> frozenset[str]:
    return frozenset(filter(None, map(key, phrases.split(","))))


@cache
def _vocabulary(table: Table) -> dict[str, tuple[str, bool, str]]:
    """From a header's key to its field, whether it is a second choice, and its spelling."""
    found = {key(field): (field, False, field) for field in tables_of(table[0])[table[1]]}
    del found["extra"]
    for field, phrases in words.COLUMNS[table].items():
        for rank, group in enumerate(phrases.split("/")):
            found |= {key(each): (field, rank > 0, each.strip()) for each in group.split(",")}
    return found


@cache
def settings() -> dict[str, str]:
    found = {key(rule): rule for system in SCENARIOS for rule in house_rules_of(system)}
    for setting, phrases in words.SETTINGS.items():
        found |= dict.fromkeys(keys(f"{setting},{phrases}"), setting)
    return found


@lru_cache(maxsize=8192)
def _is_known(header: str) -> bool:
    if key(header) in settings() or key(header) in ("setting", "rule", "houserule"):
        return True
    return any(column_for(table, 0, header).field for table in words.COLUMNS)


def is_known(header: str) -> bool:
    return 0 < len(header) < 100 and _is_known(header)


def column_for(table: Table, at: int, header: str) -> Column:
    header = values.name(header)
    has_skills = table == ("paranoia", "characters")
    if (marked := _MARKED.fullmatch(header)) and (has_skills or marked[1].lower() == "extra"):
        return Column(at, marked[2], marked[1].lower())
    known = _vocabulary(table)
    bare = key(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", header[:100]))
    if found := known.get(key(header)):
        return Column(at, header, *found[:2])
    if (found := known.get(bare.rstrip("0123456789"))) and found[0] in _NUMBERED:
        return Column(at, header, *found[:2])
    if found := known.get(bare):  # "OV (base)"
        return Column(at, header, found[0], second_choice=True)
    return Column(at, header, "skill" if has_skills and key(header) in keys(words.SKILLS) else "")


def read_header(table: Table, row: Sequence[str]) -> list[Column]:
    columns = [column_for(table, at, header) for at, header in enumerate(row) if header]
    fields = {column.field for column in columns}
    settled = {column.field for column in columns if not column.second_choice}
    if "first" in settled:
        settled.add("name")
    # With a whole name in a column of its own, its parts are only notes.
    whole = any(column.field == "name" and not column.second_choice for column in columns)
    whole_too = {"first", "last"} if whole and "first" in fields else set()
    for index, column in enumerate(columns):
        if column.field in whole_too or (column.second_choice and column.field in settled):
            # In "Name, Armour" the second column is the rating.
            rates = table[1] == key(column.header) == "armour" and "rating" not in fields
            columns[index] = column._replace(field="rating" if rates else "")
    return columns


def fields_in(columns: Collection[Column]) -> set[str]:
    fields = {column.field for column in columns} - {"", "extra"}
    return {"name" if field in ("first", "last") else field for field in fields}


def looks_like(table: Table, header: str) -> tuple[str, str]:
    """The field that a header may be a slip for, and how that is spelt; or two empty strings."""
    known, word = _vocabulary(table), key(header).rstrip("0123456789")
    if len(word) == 2 and (swapped := word[::-1].replace("0", "o")) in known:
        close = [swapped]
    else:
        close = difflib.get_close_matches(word.replace("0", "o"), known, n=1, cutoff=0.75)
    return known[close[0]][::2] if close else ("", "")
