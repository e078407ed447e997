"""From plain data to a checked scenario, with every error at once."""

from collections.abc import Callable, Sequence
from typing import Any

from dustup.core.checks import Guesser, Path, check_size, shown
from dustup.core.names import listed
from dustup.core.records import values
from dustup.core.records.values import Unreadable
from dustup.core.scenario import Problem
from dustup.errors import BadInput
from dustup.games.edge.rules.model import checks as edge
from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.paranoia.rules.model import checks as paranoia
from dustup.scenario.limits import MAX_ERRORS
from dustup.scenario.schema import SCENARIOS, Field, Scenario, fields_of, tables_of
from dustup.scenario.spelling import respell

Place = Callable[[Path], str]

_SCALARS: dict[str, Callable[[Any], Any]] = {
    "name": values.name,
    "text": values.text,
    "whole": values.whole,
    "number": values.number,
    "flag": values.flag,
}
# These take the place of a required value that is wrong, so that the other checks can still run.
_STAND_INS: dict[str, Any] = {"name": "", "whole": 0, "choice": "condition", "rows": ()}


def build(data: Any, place: Place, errors: Sequence[str] = ()) -> Scenario:
    """`errors` are those already found in the file; they are raised along with the rest."""
    builder = _Builder()
    scenario = builder.scenario(data)
    problems = builder.problems
    if scenario is not None:
        found = _check(scenario)
        told = {problem.path for problem in problems}
        problems += [problem for problem in found if not _follows(problem.path, told)]
    if scenario is None or problems or errors:
        problems.sort(key=lambda problem: _row_of(problem.path))
        raise refusal([*errors, *(f"{place(each.path)}: {each.message}" for each in problems)])
    return respell(scenario)


def refusal(messages: Sequence[str]) -> BadInput:
    messages = list(dict.fromkeys(messages))
    if (more := len(messages) - MAX_ERRORS) > 0:
        messages[MAX_ERRORS:] = [f"There are at least {more:,} more errors: mend these first."]
    return BadInput(*messages)


def _check(scenario: Scenario) -> list[Problem]:
    return edge.check(scenario) if isinstance(scenario, EdgeScenario) else paranoia.check(scenario)


def _follows(path: Path, told: set[Path]) -> bool:
    return any(path[:length] in told for length in range(1, len(path) + 1))


def _row_of(path: Path) -> tuple[bool, str, int]:
    if len(path) < 2 or not isinstance(path[1], int):
        return False, "", 0
    return path[0] != "characters", str(path[0]), path[1]


class _Builder:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._guessers: dict[type, Guesser] = {}

    def fail(self, path: Path, message: str) -> None:
        self.problems.append(Problem(path, message))

    def scenario(self, data: Any) -> Scenario | None:
        if not isinstance(data, dict):
            self.fail((), "This is not a scenario: begin it with 'system:' and 'characters:'.")
            return None
        system = self._system(data)
        tables = {name: data[name] for name in tables_of(system) if type(data.get(name)) is list}
        if too_long := check_size(tables):
            self.problems += too_long
            return None
        scenario: Scenario = self.row(SCENARIOS[system], {**data, "system": system}, ())
        return scenario

    def _system(self, data: dict[Any, Any]) -> str:
        cast = data.get("characters")
        rows = [data, *(cast if isinstance(cast, list) else ())]
        keys = {key for row in rows if isinstance(row, dict) for key in row}
        likely = "edge" if keys & {"ov", "dv", "cards"} else "paranoia"
        if data.get("system") is None:
            self.fail(("system",), f"'system' is missing: add 'system: {likely}'.")
            return likely
        try:
            return values.choice(data["system"], tuple(SCENARIOS))
        except Unreadable as error:
            self.fail(("system",), f"The system {error}")
            return likely

    def row(self, struct: Any, data: Any, path: Path) -> Any:
        fields = fields_of(struct)
        if shapeless := not isinstance(data, dict):
            self.fail(path, f"Fields are expected here: write {{{next(iter(fields))}: ...}}.")
            data = {}
        name = data.get("name")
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
                    self.fail((*path, key), f"{owner}{key} is missing: {hint}.")
                found[key] = _STAND_INS[field.holds]
        return struct(**{key: value for key, value in found.items() if value is not None})

    def _unknown(self, struct: Any, key: str, path: Path) -> None:
        fields = fields_of(struct)
        if struct not in self._guessers:
            self._guessers[struct] = Guesser(fields)
        hint = self._guessers[struct](key) or f"use {listed(fields, 'or')}."
        self.fail((*path, key), f"There is no key '{shown(key)}' here: {hint}")

    def value(self, field: Field, value: Any, path: Path, subject: str) -> Any:
        """None stands for a value that is wrong."""
        try:
            if field.holds in _SCALARS:
                found = _SCALARS[field.holds](value)
                return found.upper() if path[-1] == "damage" and len(path) == 3 else found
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

    def _list(self, field: Field, items: Any, path: Path, subject: str) -> tuple[Any, ...]:
        if not isinstance(items, list | tuple):
            raise Unreadable("must be a list: put it in [brackets], or put '- ' before each entry.")
        if field.holds == "rows":
            return tuple(self.row(field.row, row, (*path, at)) for at, row in enumerate(items))
        name, subject = Field("name", True), f"{subject} has an entry that"
        return tuple(
            self.value(name, "" if item is None else item, (*path, at), subject) or ""
            for at, item in enumerate(items)
        )

    def _mapping(self, field: Field, pairs: Any, path: Path, subject: str) -> dict[str, Any]:
        ratings = field.holds == "ratings"
        if not isinstance(pairs, dict):
            example = "Violence: 8" if ratings else "Costume: red coat"
            raise Unreadable(f"must be names with values: write them like {{{example}}}.")
        each = Field("whole" if ratings else "text", True)
        found: dict[str, Any] = {}
        for key, value in pairs.items():
            name, at = values.name(key), (*path, key)
            if name in found:
                self.fail(at, f"{subject} has '{shown(name)}' twice: keep one.")
            given = "" if value is None else value
            found[name] = self.value(each, given, at, f"{subject}: {shown(name)}")
        return {key: value for key, value in found.items() if value not in (None, "")}
