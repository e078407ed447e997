"""A sheet as rows of text, whatever file it came from."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from dustup.core.checks import shown
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_CELLS, MAX_COLUMNS, MAX_SHEET_ROWS


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    tab: str  # "" for a CSV file
    rows: list[list[str]] = field(default_factory=list)  # cells are stripped; rows can be ragged
    hidden: bool = False
    # By row and column, what a formatted number looks like: "50%", where `rows` has "0.5".
    formatted: dict[tuple[int, int], str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.tab or PurePosixPath(self.file.replace("\\", "/")).stem

    def __str__(self) -> str:
        return f"{self.file}, sheet '{shown(self.tab)}'" if self.tab else self.file

    def cell(self, row: int, column: int) -> str:
        return f"{self}, cell {letters(column)}{row + 1}"

    def check_extent(self, rows: int, columns: int) -> None:
        if rows > MAX_SHEET_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
            limits = f"{MAX_SHEET_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_CELLS:,} cells"
            cause = f"this reaches row {rows:,} and column {letters(columns - 1)}"
            raise BadInput(f"{self}: {cause}, but the limits are {limits}: delete the far cells.")


def letters(column: int) -> str:
    """A column's name: 0 is A and 26 is AA."""
    return letters(column // 26 - 1) + chr(65 + column % 26) if column >= 0 else ""
