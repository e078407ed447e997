"""The ways in which a command can fail. None of them changes the game."""

from collections.abc import Iterable

from dustup.core.names import did_you_mean


class Refusal(Exception):
    """The rules do not allow this command now.

    `code` is stable, `rule` is the clause ("" where no clause applies), and `message` says what
    can be done instead.
    """

    def __init__(self, code: str, rule: str, message: str) -> None:
        super().__init__(code, rule, message)
        self.code = code
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message


class Forbidden(Refusal):
    """The sender has no right to this command, whatever the state of the game."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__("forbidden", rule, message)


class UnknownName(Refusal):
    """Nothing in the game has this name. Raise it only where the sender may know that."""

    def __init__(self, what: str, name: str, known: Iterable[str], rule: str = "") -> None:
        hint = did_you_mean(name, known) or "check the spelling."
        super().__init__("unknown_name", rule, f"There is no {what} called '{name}': {hint}")


class Malformed(ValueError):
    """This is not a command at all: an unknown `do`, or a missing, unknown or ill-typed field."""
