"""What passes between a server and its workers. Both ends of each pipe are ours."""

import pickle
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import IO, Any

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


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if known := _named.get(id(value)):
            return imported, known[1:]
        # Pickle would call the class with `args`, which few errors' own __init__ can take.
        if isinstance(value, BaseException) and type(value).__module__ != "builtins":
            return _error, (type(value), value.args), vars(value)
        return NotImplemented


def send(pipe: IO[bytes], message: object) -> None:
    """It is written a frame at a time, so other threads run in between however long it is."""
    _Pickler(pipe, pickle.HIGHEST_PROTOCOL).dump(message)
    pipe.flush()
