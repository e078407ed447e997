"""What can be wrong with fields, groups and handouts, beyond what their columns declare."""

from collections.abc import Iterable, Iterator
from typing import Any

from dustup.core.base.state import BaseState
from dustup.core.checks import Guesser, shown, who
from dustup.core.commands import MAX_LIST
from dustup.core.fields.model import check_field, read_count
from dustup.core.groups.model import ALL
from dustup.core.handouts.checks import not_for_gms_alone
from dustup.core.handouts.model import means_gms
from dustup.core.names import fold
from dustup.core.records.values import Unreadable
from dustup.core.references.mentions import unmatched_references
from dustup.core.refusal import Refusal
from dustup.core.scenario import Problem


def check_base_tables(scenario: Any) -> Iterator[Problem]:
    yield from _fields(scenario)
    cast = {fold(row.name) for row in scenario.characters}
    for index, group in enumerate(scenario.groups):
        if fold(group.name) == ALL or fold(group.name) in cast:
            yield Problem(("groups", index, "name"), _name_clash(group.name))
    names = [ALL, *(row.name for row in (*scenario.characters, *scenario.groups))]
    known, guess = set(map(fold, names)), Guesser(names)
    for index, handout in enumerate(scenario.handouts):
        for at, name in enumerate(handout.to[:MAX_LIST]):
            if fold(name) not in known and means_gms(name):
                if cause := not_for_gms_alone(handout):
                    yield Problem(("handouts", index, "to", at), cause)
            elif fold(name) not in known:
                hint = guess(name) or f"name a character, a group or {ALL}."
                message = f"{who(handout)} is for '{shown(name)}': {hint}"
                yield Problem(("handouts", index, "to", at), message)


def _name_clash(name: str) -> str:
    other = "all the cast" if fold(name) == ALL else "a character"
    return f"'{shown(name)}' would mean both a group and {other}: choose another name."


def check_unambiguous(state: BaseState, table: str, name: str) -> None:
    """Characters and groups are named in the same lists, so no name may mean both."""
    key = fold(name)
    if (table == "characters" and key in state.group_names) or (
        table == "groups" and (key == ALL or key in state.names)
    ):
        raise Refusal("name_taken", "", _name_clash(name))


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


def likely_slips(scenario: Any, in_game: Iterable[str] = ()) -> Iterator[str]:
    """`in_game` has the folded names that a game knows, which a reference follows to a new one."""
    columns = {fold(column): column for row in scenario.characters for column in row.extra}
    guess = Guesser(columns.values())
    for field in scenario.fields:
        hint = "" if fold(field.name) in columns else guess(field.name)
        if hint or not (field.counter or fold(field.name) in columns):
            cause = f"The field '{who(field)}' is not one of the cast's own columns"
            yield f"{cause}: {hint or 'nobody has a value for it.'}"
    for handout in scenario.handouts:
        if handout.is_reminder:
            cause = f"{who(handout)} has a time but is for nobody, so it only reminds the GMs"
            yield f"{cause}. To give it to all, write '{ALL}' under 'To'."
    yield from unmatched_references(scenario, in_game)
