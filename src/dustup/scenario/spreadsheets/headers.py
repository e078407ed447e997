"""What each column of a header row holds."""

import difflib
import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from dustup.core.commands import MAX_PROSE
from dustup.core.records import values
from dustup.core.records.values import key
from dustup.scenario.importer import Importers, TableSpec
from dustup.scenario.spreadsheets import qualifiers

# Columns that can each hold a part of a character's name.
_NAME_PARTS = {
    "first": "first name, given name, forename, character first name",
    "last": "last name, surname, family name, character last name",
}
_SETTINGS = {"system": "rule system, game system, ruleset", "title": "game title, scenario title"}
_SETTINGS |= {"exported": "", "banner": "game banner", "colour": "color, game colour, game color"}
_MARKED = re.compile(r"(\w+) ?: ?(.+)")

# The field of a column that holds one of the ratings, and has its name as its header.
RATING = "one rating"
# A workbook's cell is too small for the longest texts. Where one goes on in the next column, this
# ends the first cell and begins the second.
CONTINUED = "…"


class Column(NamedTuple):
    at: int
    header: str
    field: str  # or "first" or "last" name, RATING, "extra", or "" when it is not known
    second_choice: bool = False


@cache
def keys(phrases: str) -> frozenset[str]:
    return frozenset(filter(None, map(key, phrases.split(","))))


def title_words(title: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", re.sub("([a-z])([A-Z])", r"\1 \2", title))
    return [key(word) for word in words]


class Vocabulary:
    """The words for the tables, columns and settings of every game that a file could be for."""

    def __init__(self, importers: Importers) -> None:
        self.importers = importers
        self.tables = [table for each in importers.values() for table in each.tables.values()]
        self.house_rules = {
            name: rule for each in importers.values() for name, rule in each.house_rules.items()
        }
        phrases = {name: rule.headers for name, rule in self.house_rules.items()}
        self.settings = {
            word: setting
            for setting, synonyms in (phrases | _SETTINGS).items()
            for word in keys(f"{setting},{synonyms}")
        }
        self._is_known = lru_cache(maxsize=8192)(self._look_up)

    def is_known(self, header: str) -> bool:
        return 0 < len(header) < 100 and self._is_known(header)

    def _look_up(self, header: str) -> bool:
        if key(header) in self.settings or key(header) in (
            "setting",
            "rule",
            "houserule",
            "nameused",
        ):
            return True
        return any(column_for(table, 0, header).field for table in self.tables)

    def names_a_table(self, title: str) -> bool:
        said = set(title_words(title))
        return any(said & table.titles for table in self.tables)


@cache
def _headers(table: TableSpec) -> dict[str, tuple[str, bool, str]]:
    """From a header's key to its field, whether it is a second choice, and its spelling."""
    found = {key(each.heading): (name, False, each.heading) for name, each in table.fields.items()}
    found |= {key(name): (name, False, name) for name in table.fields}
    synonyms = {name: field.headers for name, field in table.fields.items() if field.headers}
    if own := table.hints.name_headers:
        synonyms[table.key] = f"{own}, {synonyms[table.key]}" if table.key in synonyms else own
    for name, phrases in (synonyms | (_NAME_PARTS if table.is_cast else {})).items():
        for rank, group in enumerate(phrases.split("/")):
            found |= {key(each): (name, rank > 0, each.strip()) for each in group.split(",")}
    return found


def is_joined(table: TableSpec, field: str) -> bool:
    """Whether it is text that can be spread over several columns."""
    is_long = field in table.fields and table.fields[field].longest > MAX_PROSE
    return is_long or field in ("secret", "gm_notes")


def is_list(table: TableSpec, field: str) -> bool:
    """A list can be spread over several columns."""
    return field in table.fields and table.fields[field].holds in ("names", "ratings")


def column_for(table: TableSpec, at: int, header: str) -> Column:
    header, ratings = values.name(header), table.hints.ratings
    marks = {"extra": "extra"} | ({ratings.noun: RATING} if ratings else {})
    if (marked := _MARKED.fullmatch(header)) and marked[1].lower() in marks:
        return Column(at, marked[2], marks[marked[1].lower()])
    known = _headers(table)
    if found := known.get(key(header)):
        return Column(at, header, *found[:2])
    column = unqualified(table, at, header)
    bare, said = qualifiers.split(header)
    if column.field and all(_agrees(table, column.field, key(bare), each) for each in said):
        return column
    return Column(at, header, RATING if ratings and key(header) in keys(ratings.usual) else "")


def unqualified(table: TableSpec, at: int, header: str) -> Column:
    """What a column would be if the brackets in its header said nothing."""
    known, bare = _headers(table), key(qualifiers.split(header)[0])
    found = known.get(bare.rstrip("0123456789"))
    if found and (is_joined(table, found[0]) or is_list(table, found[0])):
        return Column(at, header, *found[:2])
    if found := known.get(bare):  # as in "Name (in game)"
        return Column(at, header, found[0], second_choice=True)
    return Column(at, header, "")


def _agrees(table: TableSpec, field: str, bare: str, qualifier: str) -> bool:
    """Whether a qualifier is harmless, or only names the same field: "Notes (GM only)"."""
    known = _headers(table)
    named = {known[each][0] for each in (qualifier, qualifier + bare) if each in known}
    return qualifiers.is_harmless(qualifier) or named == {field}


def read_header(table: TableSpec, row: Sequence[str]) -> list[Column]:
    columns = [column_for(table, at, header) for at, header in enumerate(row) if header]
    halves = {key(each.header): at for at, each in enumerate(columns) if not each.field}
    if table.is_cast and halves.keys() >= _NAME_PARTS.keys():  # "Last" and "First", together
        for part in _NAME_PARTS:
            columns[halves[part]] = columns[halves[part]]._replace(field=part)
    if table.is_cast and not any(c.field == "name" and not c.second_choice for c in columns):
        # The name that a character goes by, whose real one may be a secret.
        columns = [Column(*c[:2], "name") if key(c.header) == "nameused" else c for c in columns]
    fields = {column.field for column in columns}
    settled = {column.field for column in columns if not column.second_choice}
    if "first" in settled:
        settled.add("name")
    # With a whole name in a column of its own, its parts are only notes.
    whole = any(column.field == "name" and not column.second_choice for column in columns)
    whole_too = {"first", "last"} if whole and "first" in fields else set()
    for index, column in enumerate(columns):
        if column.field in whole_too or (column.second_choice and column.field in settled):
            namesake = table.hints.namesake
            is_namesake = key(column.header) == table.name and namesake not in fields
            columns[index] = column._replace(field=namesake if is_namesake else "")
    return columns


def fields_in(columns: Collection[Column]) -> set[str]:
    fields = {column.field for column in columns} - {"", "extra"}
    return {"name" if field in ("first", "last") else field for field in fields}


def is_slip(header: str, spelling: str, needed: bool) -> bool:
    """Whether a header is close enough for a hint. "Team" is a word, and no slip for "Temp"."""
    typed, meant = key(header).rstrip("0123456789").replace("0", "o"), key(spelling)
    if sorted(typed) == sorted(meant):
        return True
    alike = difflib.SequenceMatcher(None, typed, meant).ratio() >= (0.75 if needed else 0.8)
    return alike and typed[:1] == meant[:1] and abs(len(typed) - len(meant)) <= len(meant) / 3


def looks_like(table: TableSpec, header: str) -> tuple[str, str]:
    """The field that a header may be a slip for, and how that is spelt; or two empty strings."""
    known, word = _headers(table), key(header).rstrip("0123456789")
    if len(word) == 2 and (swapped := word[::-1].replace("0", "o")) in known:
        close = [swapped]
    else:
        close = difflib.get_close_matches(word.replace("0", "o"), known, n=1, cutoff=0.75)
    return known[close[0]][::2] if close else ("", "")
