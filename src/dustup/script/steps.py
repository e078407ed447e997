"""The kinds of step, and how each is read from plain data."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from msgspec import Struct

from dustup.core.durations import read_duration
from dustup.core.names import did_you_mean, listed
from dustup.core.records.values import Unreadable
from dustup.core.refusal import Malformed
from dustup.core.system import System
from dustup.engine.parse import command_type, parse_command
from dustup.errors import BadInput
from dustup.scenario.importer import Importer, Importers, Pile
from dustup.script.yaml_values import as_meant, type_info

UNITS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1_000}
LONGEST_WAIT = 36_500 * UNITS["d"]
KINDS = ("do", "wait", "expect", "hand_over", "calendar")

_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,9})?")
_CLAUSE = re.compile(r"([A-Z])[1-9]\d?")


class Send(Struct, frozen=True):
    command: dict[str, Any]
    refused: bool | str = False  # a clause, where the refusal must name that one


class Wait(Struct, frozen=True):
    milliseconds: int


class Expect(Struct, frozen=True):
    summaries: dict[str, dict[str, Any]]


class ExpectPile(Struct, frozen=True):
    pile: Pile
    names: list[str]


class HandOver(Struct, frozen=True):
    character: str


class SetCalendar(Struct, frozen=True):
    by: int

    @property
    def written(self) -> str:
        return f"{'-' if self.by < 0 else '+'}{write_duration(abs(self.by))}"


ScriptStep = SetCalendar | Send | Wait | Expect | ExpectPile | HandOver


def suggest(name: object, known: Iterable[str]) -> str:
    """The nearest of a few fixed words, or else all of them."""
    known = list(known)
    return did_you_mean(str(name)[:50], known) or f"use {listed(known, 'or')}."


def read_wait(written: object) -> int:
    """From "15m" to milliseconds. Raises `BadInput`."""
    text = str(written)[:50]
    try:
        milliseconds = read_duration(text, decimals=9)
    except Unreadable:
        number = _NUMBER.match(text.strip())
        example = f"{number[0] if number else 15}m"
        message = f"Cannot wait '{text}': write a number and s, m, h or d, like {example}."
        raise BadInput(message) from None
    if milliseconds > LONGEST_WAIT:
        raise BadInput(f"Cannot wait '{text}': the longest wait is {write_duration(LONGEST_WAIT)}.")
    return milliseconds


def write_duration(milliseconds: int) -> str:
    for unit, size in UNITS.items():
        if milliseconds and milliseconds % size == 0:
            return f"{milliseconds // size}{unit}"
    return f"{Decimal(milliseconds) / 1000}s"


def read_step(data: Any, system: System, importers: Importers) -> ScriptStep:
    """Raises `BadInput`, whose messages have no place yet."""
    piles = _piles(importers[system.name])
    kinds = (*KINDS, *piles)
    if not isinstance(data, dict) or not data:
        raise BadInput(f"A step is an object with {listed(kinds, 'or')}, like {{wait: 15m}}.")
    if "do" in data:
        return _send(data, system, importers)
    kind = next((key for key in data if key in kinds), None)
    if kind is None:
        _refuse_another_games_pile(data, importers)
        hints = (did_you_mean(str(key)[:50], kinds) for key in data)
        hint = next(filter(None, hints), "a command needs 'do', with its name.")
        raise BadInput(f"This step has none of {listed(kinds, 'or')}: {hint}")
    if others := [f"'{str(key)[:50]}'" for key in data if key != kind]:
        raise BadInput(f"'{kind}' is a step of its own: take {listed(others)} out of it.")
    if kind == "wait":
        return Wait(read_wait(data[kind]))
    if kind == "calendar":
        written = str(data[kind]).strip()
        try:
            by = read_wait(written.lstrip("+-"))
        except BadInput:
            raise BadInput("'calendar' takes how far it is set, like +2d or -1h.") from None
        return SetCalendar(-by if written.startswith("-") else by)
    if kind == "hand_over":
        if type(data[kind]) not in (str, int):
            raise BadInput("'hand_over' takes one character's name, like {hand_over: Ada}.")
        return HandOver(str(data[kind]))
    if kind == "expect":
        return _expect(data[kind])
    return _expect_pile(data[kind], piles[kind])


def _send(data: dict[str, Any], system: System, importers: Importers) -> Send:
    command = dict(data)
    refused = as_meant(command.pop("refused", False), type_info(bool))
    problems = []
    # Another game's clause is no mistake in the script, but its rules take a while to import.
    games = (importers[name] for name in (system.name, *importers))
    clause = _CLAUSE.fullmatch(str(refused).upper())
    if clause and any(each.example_clause.startswith(clause[1]) for each in games):
        refused = clause[0]
    elif not isinstance(refused, bool):
        examples = [each.example_clause for each in importers.values() if each.example_clause]
        like = f", like {listed(examples, 'or')}" if examples else ""
        problems.append(f"'refused' takes true, or the clause that must refuse it{like}.")
    try:
        command = as_meant(command, type_info(command_type(system, command["do"])))
        parse_command(system, command)
    except Malformed as error:
        slip = any(str(key).lower().startswith("refu") for key in command)
        problems.append(f"{error} To expect a refusal, write 'refused'." if slip else str(error))
    if problems:
        raise BadInput(*problems)
    return Send(command, refused)


def _expect(data: Any) -> Expect:
    if not (isinstance(data, dict) and data and all(isinstance(v, dict) for v in data.values())):
        raise BadInput("'expect' takes names, each with its fields, like {Ada: {status: out}}.")
    return Expect({str(name): fields for name, fields in data.items()})


def _piles(importer: Importer) -> dict[str, Pile]:
    """By the key of the step that checks each."""
    return {f"expect_{pile.name}": pile for pile in importer.piles}


def _refuse_another_games_pile(keys: Iterable[object], importers: Importers) -> None:
    for key in keys:
        if games := [each for each in importers.values() if key in _piles(each)]:
            who, pile = listed((each.title for each in games), "or"), _piles(games[0])[str(key)]
            raise BadInput(f"Only {who} has a {pile.name}: take this step out, or use 'expect'.")


def _expect_pile(data: Any, pile: Pile) -> ExpectPile:
    if not isinstance(data, list) or not all(type(name) in (str, int) for name in data):
        example = f"like [{pile.example}], or [] for none"
        raise BadInput(f"'expect_{pile.name}' takes a list of {pile.table}, {example}.")
    return ExpectPile(pile, [str(name) for name in data])
