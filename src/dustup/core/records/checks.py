"""The checks that follow from a scenario's declarations. Each game adds those of its rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from dustup.core.checks import (
    Catalogue,
    Path,
    check_name,
    check_names,
    check_number,
    check_size,
    check_text,
    shown,
    who,
)
from dustup.core.commands import MAX_LINE, MAX_LIST, MAX_PROSE
from dustup.core.durations import check_duration
from dustup.core.groups.model import ALL
from dustup.core.look import check_look, look_of
from dustup.core.names import fold
from dustup.core.records.fields import Field, fields_of, tables_of
from dustup.core.records.values import Unreadable
from dustup.core.references.pronouns import read_pronouns
from dustup.core.scenario import Problem, Record


def oversized(scenario: Struct) -> list[Problem]:
    """Ask this first: the other checks read every row."""
    return check_size(_tables(scenario))


def check_scenario(scenario: Any, **built_in: Iterable[Record]) -> Iterator[Problem]:
    """`built_in` has, by table, the rows that can be named without being written."""
    tables = _tables(scenario)
    catalogues = {t: Catalogue(t, (*built_in.get(t, ()), *rows)) for t, rows in tables.items()}
    yield from check_record(("house_rules",), scenario.house_rules)
    yield from check_text(("title",), scenario.title, MAX_LINE)
    yield from check_look(look_of(scenario))
    if not (scenario.characters or scenario.exported):  # a running game can be blank
        yield Problem(("characters",), "There are no characters: add at least one.")
    for table, rows in tables.items():
        yield from _namesakes(table, rows)
        for index, row in enumerate(rows):
            yield from check_record((table, index), row)
            yield from _missing((table, index), row, catalogues)


def check_record(path: Path, record: Struct) -> Iterator[Problem]:
    """What can be seen to be wrong without looking at any other row."""
    owner = f"{who(record)}'s " if isinstance(record, Record) else ""
    for name, field in fields_of(type(record)).items():
        if (value := getattr(record, name)) != field.default:
            yield from _value((*path, name), owner, field, value)


def references(record: Struct) -> Iterator[tuple[Field, Path, str]]:
    """Each name of another row that this one holds, with its place in the record."""
    for field in fields_of(type(record)).values():
        if field.refers and (value := getattr(record, field.name)):
            if field.holds == "names":
                for index, name in enumerate(value[:MAX_LIST]):
                    yield field, (field.name, index), name
            else:
                yield field, (field.name,), value


def not_one_character(field: Field, name: str, tables: Mapping[str, Any]) -> str:
    """What is wrong, if several people are named where one belongs. No character can be added
    under such a name, and it is no slip of spelling."""
    groups, key = tables.get("groups"), fold(name)
    if field.refers != "characters" or groups is None or not (key == ALL or groups.get(key)):
        return ""
    return f"A group cannot hold a group: in place of '{shown(name)}', name each of its members."


def _tables(scenario: Struct) -> dict[str, Sequence[Record]]:
    return {table: getattr(scenario, table) for table in tables_of(type(scenario))}


def _missing(path: Path, row: Record, tables: Mapping[str, Catalogue[Any]]) -> Iterator[Problem]:
    for field, place, name in references(row):
        if tables[field.refers].get(name) is not None:
            continue
        if cause := not_one_character(field, name, tables):
            yield Problem((*path, *place), cause)
        else:
            yield tables[field.refers].missing((*path, *place), f"{who(row)} {field.verb}", name)


def _namesakes(table: str, rows: Sequence[Record]) -> Iterator[Problem]:
    seen: dict[str, int] = {}
    for index, row in enumerate(rows):
        key = fold(row.name)
        if key and (first := seen.setdefault(key, index)) != index:
            for one, other in ((first, index), (index, first)):
                same = f"'{who(rows[one])}' has the same name as '{who(rows[other])}'"
                yield Problem((table, one, "name"), f"{same}: rename or remove one.")


def _value(path: Path, owner: str, field: Field, value: Any) -> Iterator[Problem]:
    subject = owner + (field.noun or field.name)
    match field.holds:
        case "name" if field.duration:
            try:
                check_duration(value, can_be_zero=field.least == 0)
            except Unreadable as error:
                yield Problem(path, f"{subject} {error}")
        case "name" if field.pronouns and not read_pronouns(value):
            hint = "write he/him, she/her, they/them, or five forms such as xe/xem/xyr/xyrs/xemself"
            yield Problem(path, f"{subject} are '{shown(value)}': {hint}.")
        case "name" if field.name == "name" or field.default:
            yield from check_name(path, value)
        case "name":
            yield from check_text(path, value, field.longest)
        case "text":
            yield from check_text(path, value, max(field.longest, MAX_PROSE))
        case "whole" if field.most == 0 < value:
            yield Problem(path, f"{subject} can only lower a value: did you mean -{value}?")
        case "whole" | "number":
            yield from check_number(path, subject, value, field.least, field.most)
        case "names":
            yield from check_names(path, value)
        case "texts":
            yield from check_names(path, list(value))
            for key, text in value.items():
                yield from check_text((*path, key), text)
        case "ratings":
            yield from check_names(path, list(value))
            seen: dict[str, str] = {}
            for key, rating in value.items():
                place = (*path, key)
                yield from check_number(place, owner + shown(key), rating, field.least, field.most)
                if seen.setdefault(fold(key), key) != key:
                    yield Problem(place, f"{subject} have '{shown(key)}' twice: keep one.")
