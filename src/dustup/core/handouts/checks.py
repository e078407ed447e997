"""What can be wrong with fields, groups and handouts, beyond what their columns declare."""

from collections.abc import Iterator
from typing import Any

from dustup.core.checks import Guesser, Path, shown, who
from dustup.core.commands import MAX_LIST
from dustup.core.handouts.records import ALL, FieldRecord, read_count
from dustup.core.names import fold
from dustup.core.records.values import Unreadable
from dustup.core.scenario import Problem


def check_handouts(scenario: Any) -> Iterator[Problem]:
    yield from _fields(scenario)
    cast = {fold(row.name) for row in scenario.characters}
    for index, group in enumerate(scenario.groups):
        if fold(group.name) == ALL or fold(group.name) in cast:
            yield Problem(("groups", index, "name"), name_clash(group.name))
    names = [ALL, *(row.name for row in (*scenario.characters, *scenario.groups))]
    known, guess = set(map(fold, names)), Guesser(names)
    for index, handout in enumerate(scenario.handouts):
        for at, name in enumerate(handout.to[:MAX_LIST]):
            if fold(name) not in known:
                hint = guess(name) or f"name a character, a group or {ALL}."
                message = f"{who(handout)} is for '{shown(name)}': {hint}"
                yield Problem(("handouts", index, "to", at), message)


def name_clash(name: str) -> str:
    other = "all the cast" if fold(name) == ALL else "a character"
    return f"'{shown(name)}' would mean both a group and {other}: choose another name."


def check_field(record: object, path: Path = ()) -> Iterator[Problem]:
    if isinstance(record, FieldRecord) and record.loot and not record.counter:
        message = f"{who(record)} is loot, so it must be a counter too: say yes to 'counter'."
        yield Problem((*path, "loot"), message)


def _fields(scenario: Any) -> Iterator[Problem]:
    if len(scenario.fields) > MAX_LIST:
        yield Problem(("fields",), f"There are over {MAX_LIST} fields: remove some.")
    for index, field in enumerate(scenario.fields):
        yield from check_field(field, ("fields", index))
    counters = {fold(field.name) for field in scenario.fields if field.counter}
    for index, character in enumerate(scenario.characters if counters else ()):
        for column, text in character.extra.items():
            try:
                if fold(column) in counters:
                    read_count(text)
            except Unreadable as error:
                message = f"{who(character)}'s {shown(column)} {error}"
                yield Problem(("characters", index, "extra", column), message)


def likely_slips(scenario: Any) -> Iterator[str]:
    columns = {fold(column): column for row in scenario.characters for column in row.extra}
    guess = Guesser(columns.values())
    for field in scenario.fields:
        hint = "" if fold(field.name) in columns else guess(field.name)
        if hint or not (field.counter or fold(field.name) in columns):
            cause = f"The field '{who(field)}' is not one of the cast's own columns"
            yield f"{cause}: {hint or 'nobody has a value for it.'}"
    for handout in scenario.handouts:
        if handout.after and not handout.to:
            cause = f"{who(handout)} has a time but is for nobody, so it only reminds the GMs"
            yield f"{cause}. To give it to all, write '{ALL}' under 'To'."
