"""Names are labels: following a new one through the rows that name it, and guessing at them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.core.records.cells import MAPPINGS, cells_of, field_of
from dustup.core.records.fields import Field, fields_of, tables_of
from dustup.core.references.marks import following, reworded
from dustup.core.scenario import Question, Record
from dustup.core.state import State, Table

_MOST_QUESTIONS = 100
_MOST_CHOICES = 20


def renamed(
    tables: Mapping[str, Iterable[Record]], table: str, names: Mapping[str, str]
) -> dict[str, tuple[Record, ...]]:
    """These tables, with the rows of one renamed wherever they are named."""
    # Such a name means something else too, as a trait does that is called like a card.
    others = {
        (kind, fold(name))
        for rows in tables.values()
        for row in rows
        for field in fields_of(type(row)).values()
        if field.shares and table not in field.kinds
        for name in names_in(row, field)
        for kind in field.shares
    }

    def follow(name: str, field: Field) -> tuple[str, ...]:
        if (new := names.get(fold(name))) is None:
            return (name,)
        shared = fold(new) != fold(name) and any((k, fold(name)) in others for k in field.shares)
        return (name, new) if shared else (new,)

    def changed(row: Record, is_own: bool) -> Record:
        changes: dict[str, Any] = {"name": names.get(fold(row.name), row.name)} if is_own else {}
        for field in fields_of(type(row)).values():
            if table in field.kinds and (old := names_in(row, field)):
                new = tuple(each for name in old for each in follow(name, field))
                changes[field.name] = new if field.holds == "names" else new[-1]
                if field.holds in MAPPINGS:
                    pairs = getattr(row, field.name).items()
                    changes[field.name] = {follow(k, field)[-1]: v for k, v in pairs}
        return replace(row, **changes)

    return {t: tuple(changed(row, t == table) for row in rows) for t, rows in tables.items()}


def referring_anew(
    tables: Mapping[str, Iterable[Record]], table: str, names: Mapping[str, str]
) -> dict[str, tuple[Record, ...]]:
    """These tables, with each reference to a renamed row of one under its new name."""
    # Where two rows have one name, a reference means the one whose table comes first here.
    order = sorted(tables, key=lambda t: {"characters": 0, "groups": 1, "handouts": 3}.get(t, 2))
    keys = {t: {fold(row.name) for row in tables[t]} for t in order if t != "fields"}
    earlier = {key for t in order[: order.index(table)] for key in keys.get(t, ())}
    names = {key: new for key, new in names.items() if key not in earlier and table in keys}
    known = {key for each in keys.values() for key in each}
    follow = partial(following, names=names, is_other=known.__contains__)
    return {t: tuple(reworded(row, follow) for row in rows) for t, rows in tables.items()}


def renamed_in(scenario: Any, table: str, names: Mapping[str, str]) -> Any:
    """A row that had one of the new names, and keeps it, gives way."""
    if not names:
        return scenario
    tables = {each: getattr(scenario, each) for each in tables_of(scenario.__class__)}
    taken = set(map(fold, names.values())) - names.keys()
    tables[table] = [row for row in tables[table] if fold(row.name) not in taken]
    return replace(scenario, **renamed(referring_anew(tables, table, names), table, names))


def rekey(table: Table[Any], names: Mapping[str, str]) -> None:
    """Rename rows of a table that is kept by folded name. Those rows go to its end."""
    rows = [replace(table[key], name=name) for key, name in names.items() if key in table]
    for key in names:
        table.discard(key)
    for row in rows:
        table[fold(row.name)] = row


def note_names(state: State, old: Mapping[str, str]) -> None:
    """`old` gives each new name's old one. With these, a form that is open can follow a rename."""
    had = {new: (*(state.renamed_from.get(name) or ()), name) for new, name in old.items()}
    for name in old.values():
        state.renamed_from.discard(name)
    for new, names in had.items():
        state.renamed_from[new] = names


def old_names(table: Table[Any], names: Mapping[str, str]) -> dict[str, str]:
    return {new: table.rows[key].name for key, new in names.items() if key in table.rows}


def names_in(row: Record, field: Field) -> tuple[str, ...]:
    value = getattr(row, field.name)
    return () if not value else (value,) if isinstance(value, str) else tuple(value)


def mentioned(row: Record) -> Iterator[str]:
    """Every name of another thing that it holds, folded."""
    for field in _naming_fields(type(row)):
        yield from map(fold, names_in(row, field))


@cache
def _naming_fields(kind: type[Record]) -> list[Field]:
    return [field for field in fields_of(kind).values() if field.kinds]


def mentioned_by_record(holder: Any) -> Iterator[str]:
    return mentioned(holder.record)


def questions(table: str, gone: Sequence[Record], new: Sequence[Record]) -> Iterator[Question]:
    """For each row that a file lacks, the new rows that it may have become, the likeliest first."""
    gone, by_key = gone[:_MOST_QUESTIONS] if new else (), {fold(row.name): row for row in new}
    scored = {
        old.name: sorted(
            (
                (_likeness(old, by_key[key]), by_key[key].name)
                for key in get_close_matches(fold(old.name), by_key, _MOST_CHOICES, 0)
            ),
            reverse=True,
        )
        for old in gone
    }
    likely: dict[str, str] = {}
    pairs = ((score, old, name) for old, found in scored.items() for score, name in found)
    for score, old, name in sorted(pairs, reverse=True):
        if score >= 1 and old not in likely and name not in likely.values():
            likely[old] = name
    for old, found in scored.items():
        yield Question(table, old, tuple(name for _, name in found), likely.get(old, ""))


def _likeness(old: Record, new: Record) -> float:
    """From 1 up it is likely: nearly the same name, the same row, or a good part of both."""
    spelling = SequenceMatcher(None, fold(old.name), fold(new.name)).ratio()
    one, other = filled_cells(old), filled_cells(new)
    same = sum(other.get(cell) == value for cell, value in one.items())
    # A row with only a cell or two is like many others.
    content = same / max(len(one.keys() | other.keys()), 3)
    return max(spelling / 0.8 + content / 10, content, (spelling + content) / 1.25)


def filled_cells(row: Record) -> dict[str, Any]:
    cells = cells_of(row).items()
    return {c: value for c, value in cells if c != "name" and value != field_of(row, c).default}
