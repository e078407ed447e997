"""Rows of plain text, in columns."""

from collections.abc import Iterable, Iterator, Sequence


def aligned(rows: Iterable[Sequence[object]], gap: str = "  ") -> Iterator[str]:
    """The first column is set left, and the others right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        yield gap.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
