"""From plain data to a PDF. Users' text reaches typst as data, never as markup."""

import io
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import segno
import typst

from dustup.core.pictures import Picture, plain_name
from dustup.errors import BadInput
from dustup.printing.fonts import STANDARD, choose_fonts
from dustup.printing.text import MOST_NAMED, MissingGlyphs, printable, rewritten, unusual_letters
from dustup.prose.blocks import parse

FindPicture = Callable[[str], Picture | None]
Progress = Callable[[int, int], None]  # told how many steps are done, and of how many

LAYOUTS = Path(__file__).parent / "typst"
PAPERS = {"a4": "a4", "letter": "us-letter"}
_PROSE, _PICTURES = ("public", "secret", "body"), ("portrait", "picture")


def no_pictures(_name: str) -> None:
    return None


def no_progress(_done: int, _total: int) -> None:
    return None


def paper_named(paper: str) -> str:
    if paper not in PAPERS:
        raise BadInput(f"There is no paper called {paper[:50]!r}: use a4 or letter.")
    return PAPERS[paper]


def typeset(
    layout: Path, inputs: Sequence[Any], pictures: FindPicture, *, anyway: bool
) -> Iterator[bytes]:
    """A PDF for each input. All are checked before the first is made.

    In the layout's data, a `public`, `secret` or `body` has become blocks of prose, a `portrait`
    or `picture` a path or none, and a `qr` a drawing. Raises `BadInput`: `MissingGlyphs` among
    others, unless `anyway` has them printed as "?".
    """
    inputs = rewritten(inputs, cache(printable))
    places = unusual_letters(inputs)
    fonts, lacking = choose_fonts(list(places))
    if anyway:
        stand_ins = dict.fromkeys(map(ord, lacking), "?")
        inputs = rewritten(inputs, lambda text: text.translate(stand_ins))
    elif missing := {letter: places[letter] for letter in islice(lacking, MOST_NAMED + 1)}:
        raise MissingGlyphs(missing)
    with _folder_with(layout) as folder:
        expand = _Expander(folder, pictures)
        compiler = typst.Compiler(folder / layout.name, font_paths=fonts)
        for each in inputs:
            data = {"data": msgspec.json.encode(expand(each)).decode()}
            try:
                pdf = compiler.compile(sys_inputs=data, pdf_standards=[STANDARD], pdf_tags=False)
            except typst.TypstError as error:
                # Such as a letter and an accent that no one font has together.
                raise BadInput(f"This cannot be printed: {error.message}.") from error
            assert isinstance(pdf, bytes)
            yield pdf


def joined(pdfs: Iterable[bytes]) -> bytes:
    """One PDF, with the first one's title."""
    first, *rest = pdfs
    if not rest:
        return first
    from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

    file = io.BytesIO()
    with PdfDocument(first) as whole:
        for pdf in rest:
            with PdfDocument(pdf) as part:
                whole.import_pages(part)
        whole.save(file)
    return file.getvalue()


@contextmanager
def _folder_with(layout: Path) -> Iterator[Path]:
    """typst reads layouts and pictures from one folder. Only this user can open it."""
    with TemporaryDirectory(prefix="dustup-") as name:
        for source in (*LAYOUTS.glob("*.typ"), *layout.parent.glob("*.typ")):
            shutil.copyfile(source, Path(name, source.name))
        yield Path(name)


class _Expander:
    def __init__(self, folder: Path, pictures: FindPicture) -> None:
        self._folder, self._pictures = folder, pictures
        self._paths: dict[str, str | None] = {"": None}
        self._blocks = cache(lambda text: parse(text, self._path))

    def __call__(self, data: Any, key: str = "") -> Any:
        if isinstance(data, dict):
            return {name: self(value, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self(value) for value in data]
        if key in _PROSE:
            return self._blocks(data)
        if key in _PICTURES:
            return self._path(data)
        return _qr(data) if key == "qr" and data else data

    def _path(self, name: str) -> str | None:
        key = plain_name(name)
        if key not in self._paths:
            self._paths[key] = None
            if picture := self._pictures(name):
                file = f"picture-{len(self._paths)}.{picture.media_type.removeprefix('image/')}"
                (self._folder / file).write_bytes(picture.body)
                self._paths[key] = file
        return self._paths[key]


def _qr(address: str) -> str:
    svg = io.BytesIO()
    # The layout leaves the quiet zone.
    segno.make_qr(address, error="m").save(svg, kind="svg", border=0, xmldecl=False)
    return svg.getvalue().decode()
