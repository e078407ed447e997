"""Compares what a script expects with what the GM sees."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, inspect

from dustup.core.names import fold
from dustup.core.refusal import UnknownName
from dustup.core.roles import GM
from dustup.engine.local import LocalGame
from dustup.scenario.importer import Importer
from dustup.script.steps import Expect, ExpectPile, suggest
from dustup.script.yaml_values import as_meant, type_info


class Finding(Struct, frozen=True):
    message: str
    bad: bool = False  # the script is at fault: no game could meet this expectation


def shown(value: Any) -> str:
    """A value as a script would write it, give or take quotes."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {shown(each)}" for key, each in value.items()) + "}"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def check(step: Expect | ExpectPile, game: LocalGame, importer: Importer) -> Iterator[Finding]:
    view: Any = game.engine.view(GM)
    if isinstance(step, ExpectPile):
        yield from _unknown(step.pile.table, step.names, game, importer)
        yield from _compare(f"the {step.pile.name}", step.names, getattr(view, step.pile.name))
        return
    names = {fold(name): name for name in view.characters}
    for written, fields in step.summaries.items():
        if name := names.get(fold(written)):
            for field, wanted in fields.items():
                yield from _check_field(name, view.characters[name], field, wanted, game, importer)
        else:
            yield Finding(UnknownName("character", written[:200], view.characters).message, True)


def _check_field(
    name: str, summary: Struct, field: str, wanted: Any, game: LocalGame, importer: Importer
) -> Iterator[Finding]:
    kinds = {each.name: each.type for each in msgspec.structs.fields(summary)}
    kinds |= importer.summary_types
    if field not in kinds:
        yield Finding(f"A summary has no field '{field}': {suggest(field, kinds)}", bad=True)
        return
    kind = type_info(kinds[field])
    wanted = as_meant(wanted, kind)
    if faults := list(_impossible(wanted, kind)):
        yield from (Finding(f"{name}'s '{field}' {fault}", bad=True) for fault in faults)
        return
    if field in importer.tables and isinstance(wanted, list):
        yield from _unknown(field, wanted, game, importer)
    yield from _compare(f"{name}'s {field}", wanted, msgspec.to_builtins(getattr(summary, field)))


_PLAIN: dict[type, tuple[type, str]] = {
    inspect.BoolType: (bool, "true or false"),
    inspect.IntType: (int, "a whole number"),
    inspect.StrType: (str, "text"),
}


def _impossible(wanted: Any, kind: inspect.Type) -> Iterator[str]:
    """Why a field of this type could never hold this value."""
    written = shown(wanted)[:200]
    if isinstance(kind, inspect.CollectionType):
        if isinstance(wanted, list):
            for each in wanted:
                yield from _impossible(each, kind.item_type)
        else:
            yield f"is a list: write [{'' if wanted is None else written}]."
    elif isinstance(kind, inspect.LiteralType | inspect.EnumType):
        values = (
            kind.values if isinstance(kind, inspect.LiteralType) else [e.value for e in kind.cls]
        )
        words = [str(value) for value in values]
        if fold(written) not in map(fold, words):
            yield f"cannot be '{written}': {suggest(written, words)}"
    elif type(kind) in _PLAIN:
        plain, words_for_it = _PLAIN[type(kind)]
        if type(wanted) is not plain:
            yield f"cannot be '{written}': write {words_for_it}."


def unknown_things(
    command: dict[str, Any], game: LocalGame, importer: Importer
) -> Iterator[Finding]:
    """The rules say only that a character has no such thing, for the rest can be secret."""
    for table in importer.tables:
        name = command.get(table.removesuffix("s"))
        if table != "characters" and isinstance(name, str) and name:
            yield from _unknown(table, [name], game, importer)


def _unknown(
    table: str, names: list[str], game: LocalGame, importer: Importer
) -> Iterator[Finding]:
    known = importer.names(game.system.export(game.engine.state))[table]
    folded = set(map(fold, known))
    for name in names:
        if fold(name) not in folded:
            yield Finding(UnknownName(table.removesuffix("s"), name[:200], known).message, bad=True)


def _compare(what: str, wanted: Any, found: Any) -> Iterator[Finding]:
    if _comparable(wanted) != _comparable(found):
        yield Finding(f"Expected {what} to be {shown(wanted)}, and found {shown(found)}.")


def _comparable(value: Any) -> Any:
    """Names match as they do everywhere, and the order of a list means nothing."""
    if isinstance(value, list | tuple):
        return frozenset(Counter(map(_comparable, value)).items())
    if isinstance(value, dict):
        return frozenset((fold(str(key)), _comparable(each)) for key, each in value.items())
    return fold(value) if isinstance(value, str) else value
