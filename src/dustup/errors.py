"""The error for anything that a user got wrong in a file, flag or upload."""

from typing import Any


class BadInput(ValueError):
    """Each of `messages` names one place and its cause."""

    def __init__(self, *messages: str) -> None:
        super().__init__("\n".join(messages))
        self.messages = messages

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call the class with `args`, which a subclass's `__init__` may not take."""
        return ValueError.__new__, (type(self), *self.args), vars(self)
