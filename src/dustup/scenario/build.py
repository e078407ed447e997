"""From plain data to a checked scenario, with every error at once."""

from collections.abc import Callable, Sequence
from typing import Any

from dustup.core.checks import Guesser, Path, check_size, shown
from dustup.core.names import listed
from dustup.core.records import values
from dustup.core.records.fields import Field, fields_of
from dustup.core.records.values import Unreadable
from dustup.core.scenario import Problem
from dustup.errors import BadInput
from dustup.scenario.importer import Importer, Importers, TableSpec
from dustup.scenario.limits import MAX_ERRORS
from dustup.scenario.spelling import respell

Place = Callable[[Path], str]

_SCALARS: dict[str, Callable[[Any], Any]] = {
    "name": values.name,
    "text": values.text,
    "whole": values.whole,
    "number": values.number,
    "flag": values.flag,
}
_STAND_INS: dict[str, Any] = {"name": "", "text": "", "whole": 0, "number": 0, "flag": False}
_STAND_INS |= {"names": (), "rows": (), "ratings": {}}


def build(importers: Importers, data: Any, place: Place, errors: Sequence[str] = ()) -> Any:
    """`errors` are those already found in the file; they are raised along with the rest."""
    if not isinstance(data, dict):
        cause = "This is not a scenario: begin it with 'system:' and 'characters:'."
        raise refusal([*errors, f"{place(())}: {cause}"])
    return build_worded(importers, data, lambda it: f"{place(it.path)}: {it.message}", errors)


def build_worded(
    importers: Importers,
    data: dict[Any, Any],
    worded: Callable[[Problem], str],
    errors: Sequence[str] = (),
) -> Any:
    """For data that came from no file, so that its errors need other words."""
    importer, problems = _importer(importers, data)
    scenario = _checked(importer, data, problems)
    if scenario is None or problems or errors:
        problems.sort(key=lambda problem: _row_of(problem.path))
        raise refusal([*errors, *map(worded, problems)])
    return respell(importer, scenario)


def problems_in(importer: Importer, data: dict[Any, Any]) -> list[Problem]:
    problems: list[Problem] = []
    _checked(importer, data, problems)
    return problems


def _checked(importer: Importer, data: dict[Any, Any], problems: list[Problem]) -> Any:
    builder = _Builder(importer, problems)
    scenario = builder.scenario(data)
    if scenario is not None:
        found = importer.system.check(scenario)
        told = {problem.path for problem in problems}
        problems += [problem for problem in found if not _follows(problem.path, told)]
    return scenario


def refusal(messages: Sequence[str]) -> BadInput:
    messages = list(dict.fromkeys(messages))
    if (more := len(messages) - MAX_ERRORS) > 0:
        messages[MAX_ERRORS:] = [f"There are at least {more:,} more errors: mend these first."]
    return BadInput(*messages)


def stand_in(table: TableSpec | None, name: str, field: Field) -> Any:
    """What takes the place of a wrong required value, so that the other checks can still run."""
    if table and name in table.hints.stand_ins:
        return table.hints.stand_ins[name]
    return field.choices[0] if field.choices else _STAND_INS[field.holds]


def _importer(importers: Importers, data: dict[Any, Any]) -> tuple[Importer, list[Problem]]:
    """That of the game that the data names, or else of the game that its keys fit best."""
    if data.get("system") is None:
        likely = _likely(importers, data)
        message = f"'system' is missing: add 'system: {likely.system.name}'."
        return likely, [Problem(("system",), message)]
    try:
        return importers[values.choice(data["system"], tuple(importers))], []
    except Unreadable as error:
        return _likely(importers, data), [Problem(("system",), f"The system {error}")]


def _likely(importers: Importers, data: dict[Any, Any]) -> Importer:
    cast = data.get("characters")
    rows = [data, *(cast if isinstance(cast, list) else ())]
    keys = {key for row in rows if isinstance(row, dict) for key in row}

    def fit(importer: Importer) -> tuple[int, int]:
        table = importer.tables["characters"]
        return len(keys & {*importer.tables, *table.fields}), -len(set(table.required) - keys)

    return max(importers.values(), key=fit)


def _follows(path: Path, told: set[Path]) -> bool:
    return any(path[:length] in told for length in range(1, len(path) + 1))


def _row_of(path: Path) -> tuple[bool, str, int]:
    if len(path) < 2 or not isinstance(path[1], int):
        return False, "", 0
    return path[0] != "characters", str(path[0]), path[1]


class _Builder:
    def __init__(self, importer: Importer, problems: list[Problem]) -> None:
        self.importer, self.problems = importer, problems
        self._guessers: dict[type, Guesser] = {}

    def fail(self, path: Path, message: str) -> None:
        self.problems.append(Problem(path, message))

    def scenario(self, data: dict[Any, Any]) -> Any:
        system = self.importer.system
        tables = {name: data[name] for name in self.importer.tables if type(data.get(name)) is list}
        if too_long := check_size(tables):
            self.problems += too_long
            return None
        if data.get("colour", "") is None:  # YAML takes `colour: #0b7285` for a comment
            self.fail(("colour",), 'The colour is empty: put it in quotes, like "#0b7285".')
        return self.row(system.scenario_type, {**data, "system": system.name}, ())

    def _table(self, path: Path) -> TableSpec | None:
        return self.importer.tables.get(str(path[0])) if path else None

    def row(self, struct: Any, data: Any, path: Path) -> Any:
        fields, table = fields_of(struct), self._table(path)
        if shapeless := not isinstance(data, dict):
            self.fail(path, f"Fields are expected here: write {{{next(iter(fields))}: ...}}.")
            data = {}
        called = {field.written: name for name, field in fields.items()}
        data = {called.get(key, key): value for key, value in data.items()}
        name = data.get(table.key if table else "name")
        owner = f"{shown(name)}'s " if name and isinstance(name, str | int) else "The "
        found: dict[str, Any] = {}
        for key, value in data.items():
            if key not in fields:
                self._unknown(struct, str(key), path)
            elif value is not None and value != "":
                found[key] = self.value(fields[key], value, (*path, key), owner + key)
        for key, field in fields.items():
            if field.required and found.get(key) is None:
                if key not in found and not shapeless:
                    hint = f"write {listed(field.choices, 'or')}" if field.choices else "fill it in"
                    self.fail((*path, key), f"{owner}{field.written} is missing: {hint}.")
                found[key] = stand_in(table, key, field)
        return struct(**{key: value for key, value in found.items() if value is not None})

    def _unknown(self, struct: Any, key: str, path: Path) -> None:
        fields = [field.written for field in fields_of(struct).values()]
        if struct not in self._guessers:
            self._guessers[struct] = Guesser(fields)
        hint = self._guessers[struct](key) or f"use {listed(fields, 'or')}."
        self.fail((*path, key), f"There is no key '{shown(key)}' here: {hint}")

    def value(self, field: Field, value: Any, path: Path, subject: str) -> Any:
        """None stands for a value that is wrong."""
        try:
            if field.holds in _SCALARS:
                found = _SCALARS[field.holds](value)
                return (
                    found.upper() if field.capitals else found.lower() if field.lowercase else found
                )
            if field.holds == "choice":
                return values.choice(value, field.choices, field.synonyms)
            if field.holds == "row":
                return self.row(field.row, value, path)
            if field.holds in ("rows", "names"):
                return self._list(field, value, path, subject)
            return self._mapping(field, value, path, subject)
        except Unreadable as error:
            self.fail(path, f"{subject} {error}")
            return None

    def _scalar(self, holds: str, value: Any, path: Path, subject: str) -> Any:
        try:
            return _SCALARS[holds](value)
        except Unreadable as error:
            self.fail(path, f"{subject} {error}")
            return None

    def _list(self, field: Field, items: Any, path: Path, subject: str) -> tuple[Any, ...]:
        if not isinstance(items, list | tuple):
            raise Unreadable("must be a list: put it in [brackets], or put '- ' before each entry.")
        if field.holds == "rows":
            return tuple(self.row(field.row, row, (*path, at)) for at, row in enumerate(items))
        subject = f"{subject} has an entry that"
        return tuple(
            self._scalar("name", "" if item is None else item, (*path, at), subject) or ""
            for at, item in enumerate(items)
        )

    def _mapping(self, field: Field, pairs: Any, path: Path, subject: str) -> dict[str, Any]:
        ratings = field.holds == "ratings"
        if not isinstance(pairs, dict):
            table = self._table(path)
            rated = (
                table.hints.ratings.example.split()[0] if table and table.hints.ratings else "Name"
            )
            example = f"{rated}: 8" if ratings else "Costume: red coat"
            raise Unreadable(f"must be names with values: write them like {{{example}}}.")
        each = "whole" if ratings else "text"
        found: dict[str, Any] = {}
        for key, value in pairs.items():
            name, at = values.name(key), (*path, key)
            if name in found:
                self.fail(at, f"{subject} has '{shown(name)}' twice: keep one.")
            given = "" if value is None else value
            found[name] = self._scalar(each, given, at, f"{subject}: {shown(name)}")
        return {key: value for key, value in found.items() if value not in (None, "")}
