"""What is allowed in a scenario, but is more likely a slip: a name that matches nothing."""

from collections.abc import Iterable, Iterator

from dustup.core.checks import Guesser, shown
from dustup.core.names import fold


def unheld(thing: str, header: str) -> str:
    return f"Nobody holds any {thing}. If the cast has a column for that, head it '{header}'."


def unmatched(
    uses: Iterable[tuple[str, str]], known: list[str], verb: str, cause: str
) -> Iterator[str]:
    """`uses` has the name of a row, and a name in it that should be among the `known`."""
    seen, guess = {"", *map(fold, known)}, Guesser(dict.fromkeys(known))
    for owner, name in uses:
        if fold(name) not in seen:
            seen.add(fold(name))
            hint = f": {guess(name)}" if guess(name) else "."
            yield f"{shown(owner)} {verb} '{shown(name)}', but {cause}{hint}"
