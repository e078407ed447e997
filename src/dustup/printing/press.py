"""From plain data to a PDF. Users' text reaches typst as data, never as markup."""

import io
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import typst

from dustup.core.look import Look, plain_colour
from dustup.errors import BadInput
from dustup.printing.expanding import PICTURES, PROSE, Expander
from dustup.printing.expanding import FindPicture as FindPicture
from dustup.printing.fonts import STANDARD, choose_fonts
from dustup.printing.text import (
    MOST_NAMED,
    MissingGlyphs,
    Unprintable,
    printable,
    rewritten,
    texts_of,
    unusual_letters,
    without_letters,
)

Progress = Callable[[int, int], None]  # told how many steps are done, and of how many

LAYOUTS = Path(__file__).parent / "typst"
PAPERS = {"a4": "a4", "letter": "us-letter"}
_LEFT_OUT = "(This could not be printed.)"


def no_pictures(_name: str) -> None:
    return None


def no_progress(_done: int, _total: int) -> None:
    return None


def paper_named(paper: str) -> str:
    if paper not in PAPERS:
        raise BadInput(f"There is no paper called {paper[:50]!r}: use a4 or letter.")
    return PAPERS[paper]


def styled(look: Look) -> dict[str, str]:
    """For a layout, which gives it to the functions in look.typ."""
    return {"picture": look.banner, "colour": plain_colour(look.colour)}


def typeset(
    layout: Path, inputs: Sequence[Any], pictures: FindPicture, *, anyway: bool
) -> Iterator[bytes]:
    """A PDF for each input, which the layout gets as `Expander` makes it.

    Raises `BadInput`. If that is `Unprintable`, `anyway` prints the rest: a letter that no font has
    becomes "?", and a text or picture that cannot be set is left out.
    """
    inputs = rewritten(inputs, cache(printable))
    places = unusual_letters(inputs)
    fonts, lacking = choose_fonts(list(places))
    if anyway:
        inputs = rewritten(inputs, cache(partial(without_letters, lacking=set(lacking))))
    elif missing := {letter: places[letter] for letter in islice(lacking, MOST_NAMED + 1)}:
        raise MissingGlyphs(missing)
    with _folder_with(layout) as folder:
        expand = Expander(folder, pictures)
        compiler = typst.Compiler(folder / layout.name, font_paths=fonts)

        def pdf_of(each: Any) -> bytes:
            data = {"data": msgspec.json.encode(expand(each)).decode()}
            pdf = compiler.compile(sys_inputs=data, pdf_standards=[STANDARD], pdf_tags=False)
            assert isinstance(pdf, bytes)
            return pdf

        refused: dict[str, None] = {}
        for each in inputs:
            try:
                pdf = pdf_of(each)
            except typst.TypstError as error:
                pdf, left_out = _all_that_prints(each, pdf_of, error.message)
                refused |= dict.fromkeys(left_out)
            yield pdf
        if refused and not anyway:
            raise Unprintable(*islice(refused, MOST_NAMED))


def _all_that_prints(
    data: Any, pdf_of: Callable[[Any], bytes], cause: str
) -> tuple[bytes, list[str]]:
    """The PDF without what typst refuses, and a message for each such thing, found by halving."""
    places = {
        text: place
        for place, field, text in texts_of(data)
        if text and (field in PROSE + PICTURES or not text.isascii())
    }
    messages: list[str] = []

    def without(texts: set[str]) -> bytes:
        return pdf_of(rewritten(data, lambda text: _LEFT_OUT if text in texts else text))

    def refused_among(texts: list[str]) -> set[str]:
        try:
            without(places.keys() - set(texts))
        except typst.TypstError as error:
            if half := len(texts) // 2:
                return refused_among(texts[:half]) | refused_among(texts[half:])
            messages.extend(f"{places[t]}: this cannot be printed: {error.message}." for t in texts)
            return set(texts)
        return set()

    try:
        without(set(places))  # if even this fails, no text is to blame
        return without(refused_among(list(places))), messages
    except typst.TypstError as error:
        raise BadInput(f"This cannot be printed: {cause}.") from error


def joined(pdfs: Iterable[bytes], *, one_sided: bool) -> bytes:
    """One PDF, with the first one's title. It asks the print dialog for its true size."""
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    first, *rest = map(io.BytesIO, pdfs)
    whole, file = PdfWriter(clone_from=first, keep_initial_header=True), io.BytesIO()
    for part in rest:
        whole.append(part, import_outline=False)
    preferences = whole.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    if one_sided:
        preferences[NameObject("/Duplex")] = NameObject("/Simplex")
    whole.write(file)
    return file.getvalue()


@contextmanager
def _folder_with(layout: Path) -> Iterator[Path]:
    """typst reads layouts and pictures from one folder. Only this user can open it."""
    with TemporaryDirectory(prefix="dustup-") as name:
        for source in (*LAYOUTS.glob("*.typ"), *layout.parent.glob("*.typ")):
            shutil.copyfile(source, Path(name, source.name))
        yield Path(name)
