"""One spelling for each name: as written in its own row, or else as best written anywhere."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.scenario.importer import Importer


def respell(importer: Importer, scenario: Any) -> Any:
    own, used = importer.names(scenario), _used(importer, scenario)

    @cache
    def best(kinds: tuple[str, ...]) -> dict[str, str]:
        names = [name for kind in kinds for name in own.get(kind, ())]
        others = [name for of, listed in used if of.intersection(kinds) for name in listed]
        # "Astral" was typed with more care than "astral" or "ASTRAL".
        names += sorted(others, key=lambda name: name.islower() or name.isupper())
        return {fold(name): name for name in reversed(names)}

    tables = {}
    for name, table in importer.tables.items():
        spellings = {key: best(each.kinds) for key, each in table.fields.items() if each.kinds}
        tables[name] = tuple(
            replace(row, **{key: _spelt(getattr(row, key), to) for key, to in spellings.items()})
            for row in getattr(scenario, name)
        )
    return replace(scenario, **tables)


def _used(importer: Importer, scenario: Any) -> list[tuple[set[str], list[str]]]:
    """Each column's kinds of name and its names, with the lists of one kind alone first."""
    columns = [
        (field, [getattr(row, key) for row in getattr(scenario, name)])
        for name, table in importer.tables.items()
        for key, field in table.fields.items()
        if field.kinds
    ]
    columns.sort(key=lambda column: (column[0].holds == "name", len(column[0].kinds)))
    return [
        (set(field.kinds), [name for cell in cells for name in _names_in(cell)])
        for field, cells in columns
    ]


def _names_in(value: str | Iterable[str]) -> Iterable[str]:
    return [value] if isinstance(value, str) else value


def _spelt(value: Any, best: dict[str, str]) -> Any:
    if isinstance(value, str):
        return best.get(fold(value), value)
    if isinstance(value, dict):
        return {_spelt(name, best): rating for name, rating in value.items()}
    return tuple(_spelt(name, best) for name in value)
