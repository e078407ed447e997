"""What passes between a server and its workers. Both ends of each pipe are ours."""

import pickle
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import IO, Any

from msgspec import Struct, structs

_named: dict[int, tuple[object, str, str]] = {}  # by id; holding the object keeps its id its own


class Callback:
    """An argument that stays behind: the job's calls to it are carried out by its caller."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


@cache
def imported(module: str, name: str) -> Any:
    """A module's constant, which from now on is sent by its name instead of being copied."""
    value = getattr(import_module(module), name)
    _named[id(value)] = value, module, name
    return value


def _error(kind: type[BaseException], arguments: tuple[Any, ...]) -> BaseException:
    error = kind.__new__(kind)
    error.args = arguments
    return error


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, Any]]:
    return [(field.name, field.default) for field in structs.fields(kind)]


def _struct(kind: type[Struct], fields: dict[str, Any]) -> Struct:
    return kind(**fields)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if known := _named.get(id(value)):
            return imported, known[1:]
        # Pickle would call the class with `args`, which few errors' own __init__ can take.
        if isinstance(value, BaseException) and type(value).__module__ != "builtins":
            return _error, (type(value), value.args), vars(value)
        # msgspec knows a default by its identity, so a copy of one would be written out in full.
        if isinstance(value, Struct) and value.__struct_config__.omit_defaults:
            pairs = zip(_defaults(type(value)), structs.astuple(value), strict=True)
            return _struct, (type(value), {n: v for (n, default), v in pairs if v is not default})
        return NotImplemented


def send(pipe: IO[bytes], message: object) -> None:
    """It is written a frame at a time, so other threads run in between however long it is."""
    _Pickler(pipe, pickle.HIGHEST_PROTOCOL).dump(message)
    pipe.flush()
