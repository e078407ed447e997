"""Finds the function for a command or an event, from the functions' own annotations."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, get_args

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Handlers(dict[type, Callable[..., R]], Generic[R]):
    """Each function handles the type, or union, of this parameter. Add more by decorating."""

    def __init__(self, parameter: str, *functions: Callable[..., R]) -> None:
        self._parameter = parameter
        for function in functions:
            self(function)

    def __call__(self, function: F) -> F:
        kind = function.__annotations__[self._parameter]
        self.update(dict.fromkeys(get_args(kind) or (kind,), function))
        return function
