"""A zip with a PDF for each player, to send before the game."""

import io
from collections.abc import Iterator, Sequence
from zipfile import ZipFile

import msgspec

from dustup.core.handouts.printouts import SheetAhead
from dustup.core.look import Look
from dustup.core.names import fold, plain_letters
from dustup.errors import BadInput
from dustup.printing import press
from dustup.printing.size import check_size, pages_of

_USUAL = Look()
_LONGEST_NAME = 60  # at four bytes a letter, a file's name still fits in 255


def zipped(
    title: str,
    sheets: Sequence[SheetAhead],
    *,
    look: Look = _USUAL,
    paper: str = "a4",
    anyway: bool = False,
    pictures: press.FindPicture = press.no_pictures,
    progress: press.Progress = press.no_progress,
) -> bytes:
    """Raises `BadInput`, as `press.typeset` does."""
    if not sheets:
        raise BadInput("This game has no players yet: add some characters first.")
    check_size(map(_pages, sheets), "Shorten the handouts, or send players their links instead.")
    common = {"title": title, "look": press.styled(look), "paper": press.paper_named(paper)}
    inputs = [common | {"sheet": msgspec.to_builtins(sheet)} for sheet in sheets]
    pdfs = press.typeset(press.LAYOUTS / "ahead.typ", inputs, pictures, anyway=anyway)
    file = io.BytesIO()
    progress(0, len(sheets))
    with ZipFile(file, "w") as archive:
        for done, (name, pdf) in enumerate(zip(_file_names(sheets), pdfs, strict=True), 1):
            archive.writestr(name, pdf)
            progress(done, len(sheets))
    return file.getvalue()


def _pages(sheet: SheetAhead) -> float:
    texts = sheet.public + sheet.secret, *(each.body for each in sheet.documents)
    return sum(1 + pages_of(text) for text in texts)


def _file_names(sheets: Sequence[SheetAhead]) -> Iterator[str]:
    """No two are alike, even where letter case is ignored: one player would get another's file."""
    taken: set[str] = set()
    for sheet in sheets:
        typed = f"{sheet.name} ({sheet.player})" if sheet.player else sheet.name
        safe = plain_letters(typed, " -'()")
        name = stem = safe[:_LONGEST_NAME].strip()
        copies = 1
        while fold(name) in taken:
            copies += 1
            name = f"{stem} {copies}"
        taken.add(fold(name))
        yield f"{name}.pdf"
