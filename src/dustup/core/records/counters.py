"""Spots a counter whose column a corrected file calls something else."""

from typing import Any

from dustup.core.names import fold
from dustup.core.records.tables import Records


def renamed_counters(records: Records[Any], base: Any, new: Any) -> dict[str, str]:
    """From folded names to new ones, where a column has gone and a new one has its numbers.

    Taken as two columns, it would put everyone back to what they started with.
    """
    had, has = _columns(base), _columns(new)
    gone = [key for key in had.keys() - has.keys() if _is_counter(records.get("fields", key))]
    if not gone:
        return {}
    in_game = {fold(column) for row in records.rows("characters") for column in row.extra}
    fields = {fold(row.name): row for row in new.fields}
    fresh = {
        key: column
        for key, column in has.items()
        if not (key in had or key in in_game or records.get("fields", key))
        and (key not in fields or fields[key].counter)
    }
    people = {fold(row.name) for row in base.characters} & {fold(r.name) for r in new.characters}
    scores = {
        (old, key): _agreement(had[old][1], numbers, people, is_counter=key in fields)
        for old in gone
        for key, (_, numbers) in fresh.items()
    }
    found: dict[str, str] = {}
    # Of columns that are just alike, those in the same order go together.
    for old, key in sorted(scores, key=lambda pair: (-scores[pair], list(had).index(pair[0]))):
        if scores[old, key] >= 0.5 and old not in found and fresh[key][0] not in found.values():
            found[old] = fresh[key][0]
    return found


def _is_counter(field: Any) -> bool:
    return bool(field and field.counter)


def _columns(scenario: Any) -> dict[str, tuple[str, dict[str, str]]]:
    """By folded name: each field's or column's name, and its values by character."""
    columns: dict[str, tuple[str, dict[str, str]]] = {
        fold(field.name): (field.name, {}) for field in scenario.fields
    }
    for row in scenario.characters:
        for name, text in row.extra.items():
            columns.setdefault(fold(name), (name, {}))[1][fold(row.name)] = text
    return columns


def _agreement(
    old: dict[str, str], new: dict[str, str], people: set[str], *, is_counter: bool
) -> float:
    filled = people & (old.keys() | new.keys())
    if not filled:
        return 0.5 * is_counter
    return sum(old.get(who) == new.get(who) for who in filled) / len(filled)
