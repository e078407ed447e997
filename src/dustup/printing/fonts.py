"""Which fonts to print with, and which characters none of them has."""

from collections.abc import Iterator

import typst

# In PDF/A, typst refuses to draw a box for a missing glyph. In plain PDF it does so silently.
STANDARD: "typst.PDFStandard" = "a-2b"

_PROBE = b"#sys.inputs.letters"


def choose_fonts(letters: list[str]) -> tuple[typst.Fonts, Iterator[str]]:
    """The fonts for these characters, and those that they lack, found as they are asked for.

    This machine's fonts are used only when typst's own will not do, so that a kit in Latin,
    Greek or Cyrillic is the same everywhere.
    """
    fonts = typst.Fonts(include_system_fonts=False)
    if _can_print(letters, fonts):
        return fonts, iter(())
    fonts = typst.Fonts(include_system_fonts=True)
    return fonts, _lacking(letters, fonts)


def _can_print(letters: list[str], fonts: typst.Fonts) -> bool:
    inputs = {"letters": " ".join(letters)}
    try:
        typst.compile(_PROBE, font_paths=fonts, sys_inputs=inputs, pdf_standards=[STANDARD])
    except typst.TypstError:
        return False
    return True


def _lacking(letters: list[str], fonts: typst.Fonts) -> Iterator[str]:
    # Halving needs only a yes or no from typst, and not the wording of its errors.
    if _can_print(letters, fonts):
        return
    if half := len(letters) // 2:
        yield from _lacking(letters[:half], fonts)
        yield from _lacking(letters[half:], fonts)
    else:
        yield from letters
