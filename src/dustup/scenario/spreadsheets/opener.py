"""A program of its own: a workbook on standard input, its cells as JSON on standard output.

A damaged workbook can make a reader loop, or abort its process, and a server may be in the middle
of a game. This imports nothing of ours, so that it starts at once.
"""

import contextlib
import datetime
import io
import json
import math
import sys
from collections.abc import Iterator
from typing import Any

_MEMORY = 2**30
DAMAGED = 3  # the exit status when a reader has started, and makes nothing of the file


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value).strip()


def _zipped(raw: bytes) -> Iterator[dict[str, Any]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    for index, about in enumerate(book.sheets_metadata):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_index(index)
            rows, merged = sheet.to_python(skip_empty_area=False), sheet.merged_cell_ranges or ()
            yield {
                "tab": about.name,
                "hidden": about.visible != SheetVisibleEnum.Visible,
                "rows": [[_text(cell) for cell in row] for row in rows],
                "spans": [(top, bottom, column) for (top, column), (bottom, _) in merged],
            }


def _xls(raw: bytes) -> Iterator[dict[str, Any]]:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return _text(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_DATE:
            with contextlib.suppress(OverflowError):
                return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        return _text(cell.value)

    book = xlrd.open_workbook(
        file_contents=raw, formatting_info=True, ragged_rows=True, logfile=sys.stderr
    )
    for sheet in book.sheets():
        rows = [[text(cell) for cell in sheet.row(at)] for at in range(sheet.nrows)]
        for row in rows:
            while row and not row[-1]:
                row.pop()
        while rows and not rows[-1]:
            rows.pop()
        spans = [(top, end - 1, column) for top, end, column, _ in sheet.merged_cells]
        yield {
            "tab": sheet.name,
            "hidden": bool(sheet.visibility),
            "rows": rows,
            "spans": spans,
            "numbers": [
                (row, column, cell.value, book.xf_list[cell.xf_index].format_key)
                for row in range(sheet.nrows)
                for column, cell in enumerate(sheet.row(row))
                if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE)
                and math.isfinite(cell.value)
            ],
            "codes": {at: each.format_str or "" for at, each in book.format_map.items()},
            "from_1904": bool(book.datemode),
        }


def main() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS has no limit on memory
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    raw = sys.stdin.buffer.read()
    try:
        sheets = list(_zipped(raw) if raw.startswith(b"PK") else _xls(raw))
    except (ImportError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException:  # a panic in calamine is no Exception
        sys.exit(DAMAGED)
    # One long shared string can stand in every cell.
    if sum(len(cell) for each in sheets for row in each["rows"] for cell in row) > int(sys.argv[1]):
        raise MemoryError
    sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode(errors="replace"))


if __name__ == "__main__":
    main()
