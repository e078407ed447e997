"""All that programs and stored games rest on, as lines of text.

To pin what has been added since: python -m tests.released.surface
"""

import inspect
from pathlib import Path

import click
import msgspec
from msgspec import inspect as types

import dustup
from dustup.cli import COMMANDS, main
from dustup.core.history import Entry
from dustup.engine.log import SHARED_EVENTS, Row
from dustup.engine.parse import vocabulary
from dustup.games.registry import GAMES
from dustup.web.api import openapi

FOLDER = Path(__file__).parent
BOUNDS = ("ge", "gt", "le", "lt", "min_length", "max_length", "multiple_of", "pattern")


def _plain(value):
    return "unset" if value is msgspec.UNSET else msgspec.json.encode(value).decode()


def shape(place, kind, *, defaults=True):
    """A line for each field, default and kind of value, so that an addition only adds lines."""
    listed = isinstance(kind, types.CollectionType)
    name = "List" if listed else type(kind).__name__.removesuffix("Type")
    for bound in BOUNDS:
        if (limit := getattr(kind, bound, None)) is not None:
            yield f"{place} limits {name} by {bound} {limit}"
    if isinstance(kind, types.Metadata):
        yield from shape(place, kind.type, defaults=defaults)
    elif isinstance(kind, types.UnionType):
        for each in kind.types:
            yield from shape(place, each, defaults=defaults)
    elif isinstance(kind, types.LiteralType):
        yield from (f"{place} holds {_plain(value)}" for value in kind.values)
    elif isinstance(kind, types.EnumType):
        yield from (f"{place} holds {_plain(value)}" for value in kind.cls)
    elif isinstance(kind, types.StructType):
        yield f"{place} holds {'Array' if kind.array_like else 'Object'}"
        if kind.tag is not None:
            yield f"{place} is tagged {kind.tag_field} {kind.tag}"
        for index, field in enumerate(kind.fields):
            if kind.array_like:
                yield f"{place}[{index}] is {field.encode_name}"
            inner = f"{place}.{field.encode_name}"
            if defaults and field.required:
                yield f"{inner} is required"
            elif defaults:
                made = field.default_factory is not msgspec.NODEFAULT
                default = field.default_factory() if made else field.default
                yield f"{inner} defaults to {_plain(default)}"
            yield from shape(inner, field.type, defaults=defaults)
    elif listed:
        yield f"{place} holds List"
        yield from shape(f"{place}[]", kind.item_type, defaults=defaults)
    elif isinstance(kind, types.TupleType):
        for index, each in enumerate(kind.item_types):
            yield from shape(f"{place}[{index}]", each, defaults=defaults)
    elif isinstance(kind, types.DictType):
        yield f"{place} holds Dict"
        yield from shape(f"{place}{{}}", kind.value_type, defaults=defaults)
    else:
        yield f"{place} holds {name}"


def _systems():
    return GAMES.systems.values()


def events():
    yield from shape("log row", types.type_info(Row[msgspec.Raw]))
    yield from shape("history entry", types.type_info(Entry))
    for owner, kinds in [("shared", SHARED_EVENTS), *((s.name, s.events) for s in _systems())]:
        for kind in kinds:
            config = kind.__struct_config__
            yield from shape(f"{owner} {config.tag_field} {config.tag}", types.type_info(kind))


def tables():
    for system in _systems():
        yield from (f"{system.name} table {name}" for name in system.state_type("key").tables)


def commands():
    for system in _systems():
        for name, kind in vocabulary(system).items():
            yield from (f"{system.name} {name} is open to {role}" for role in kind.roles)
            yield from shape(f"{system.name} {name}", types.type_info(kind))


def scenarios():
    for system in _systems():
        yield from shape(f"{system.name} scenario", types.type_info(system.scenario_type))


def api_document():
    return openapi.schema(tuple(_systems()))


def routes():
    for path, methods in msgspec.json.decode(api_document())["paths"].items():
        for method, operation in methods.items():
            place = f"{method.upper()} {path}"
            yield f"{place} holds Object"
            yield from (f"{place} answers {status}" for status in operation["responses"])
            for each in operation.get("parameters", ()):
                inner = f"{place}.{each['name']}"
                yield f"{inner} is in the {each['in']}"
                yield f"{inner} is required" if each["required"] else f"{inner} defaults to unset"
    for kind in (openapi.Done, openapi.Refused, openapi.History):
        yield from shape(f"answer {kind.__name__}", types.type_info(kind), defaults=False)


def views():
    for system in _systems():
        # No seat is sent the public view, which only the archive draws.
        for kind in (each for each in system.views if each.__name__ != "PublicView"):
            place = f"{system.name} {kind.__name__}"
            yield from shape(place, types.type_info(kind), defaults=False)


def _flags(place, command):
    yield f"{place} holds Object"
    for name, each in getattr(command, "commands", {}).items():
        yield from _flags(f"{place} {name}", each)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        names = (
            [f"argument {arguments.index(each) + 1}"]
            if each in arguments
            else each.opts + each.secondary_opts
        )
        for name in names:
            inner = f"{place}.{name}"
            yield f"{inner} takes {'nothing' if getattr(each, 'is_flag', False) else each.nargs}"
            yield from (f"{inner} holds {_plain(c)}" for c in getattr(each.type, "choices", ()))
            if each.type is click.STRING:
                yield f"{inner} holds Str"
            if each.required:
                yield f"{inner} is required"
            elif isinstance(each.default, str | int):
                yield f"{inner} defaults to {_plain(each.default)}"
            elif each in arguments:
                yield f"{inner} defaults to unset"
            if each.envvar:
                yield f"{inner} reads {each.envvar}"


def flags():
    for name in COMMANDS:
        yield from _flags(f"dustup {name}", main.get_command(None, name))


def _signature(place, function):
    yield f"{place} holds Object"
    for number, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name == "self":
            continue
        inner = f"{place}.{each.name}"
        yield f"{inner} goes by name" + (each.kind is not each.KEYWORD_ONLY) * f" or at {number}"
        required = each.default is each.empty and each.kind is not each.VAR_POSITIONAL
        yield f"{inner} is required" if required else f"{inner} defaults to {each.default!r}"


def python():
    for name in dustup.__all__:
        value = getattr(dustup, name)
        yield f"dustup offers {name}"
        if inspect.isfunction(value):
            yield from _signature(name, value)
        elif inspect.isclass(value):
            if issubclass(value, ValueError):
                yield f"{name} is a ValueError"
            if issubclass(value, Exception):  # programs catch these, and never make one
                yield f"{name} is a Exception"
                continue
            yield from (f"{name} has {field}" for field in getattr(value, "__struct_fields__", ()))
            for method, function in vars(value).items():
                if inspect.isfunction(function) and (method[0] != "_" or method == "__init__"):
                    yield from _signature(f"{name} {method}", function)


PARTS = {
    part.__name__: part
    for part in (events, tables, commands, scenarios, routes, views, flags, python)
}


def pinned(part):
    path = FOLDER / f"{part}.txt"
    return set(path.read_text(encoding="utf-8").splitlines()) if path.exists() else set()


if __name__ == "__main__":
    for part, lines in PARTS.items():
        text = "".join(f"{line}\n" for line in sorted(pinned(part) | set(lines())))
        (FOLDER / f"{part}.txt").write_text(text, encoding="utf-8")
