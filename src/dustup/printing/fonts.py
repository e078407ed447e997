"""Which fonts to print with, and which characters none of them has."""

import unicodedata
from collections.abc import Mapping

import typst

from dustup.errors import BadInput

# In PDF/A, typst refuses to draw a box for a missing glyph. In plain PDF it does so silently.
STANDARD: "typst.PDFStandard" = "a-2b"
MOST_NAMED = 30

_PROBE = b"#sys.inputs.letters"


class MissingGlyphs(BadInput):
    """No font has these characters. `places` gives, for each, where it is first used."""

    def __init__(self, places: Mapping[str, str]) -> None:
        messages = [
            f"{place}: no font on this machine has {_describe(letter)}."
            for letter, place in list(places.items())[:MOST_NAMED]
        ]
        if len(places) > MOST_NAMED:
            messages.append(f"{len(places) - MOST_NAMED} more characters are missing too.")
        super().__init__(*messages)


def _describe(letter: str) -> str:
    shown = f"'{letter}', " if letter.isprintable() else ""
    return f"{shown}U+{ord(letter):04X} {unicodedata.name(letter, '(unnamed)')}"


def choose_fonts(letters: list[str]) -> tuple[typst.Fonts, list[str]]:
    """The fonts for these characters, and those that they lack.

    This machine's fonts are used only when typst's own will not do, so that a kit in Latin,
    Greek or Cyrillic is the same everywhere.
    """
    fonts = typst.Fonts(include_system_fonts=False)
    if _can_print(letters, fonts):
        return fonts, []
    fonts = typst.Fonts(include_system_fonts=True)
    return fonts, _lacking(letters, fonts)


def _can_print(letters: list[str], fonts: typst.Fonts) -> bool:
    inputs = {"letters": " ".join(letters)}
    try:
        typst.compile(_PROBE, font_paths=fonts, sys_inputs=inputs, pdf_standards=[STANDARD])
    except typst.TypstError:
        return False
    return True


def _lacking(letters: list[str], fonts: typst.Fonts) -> list[str]:
    # Halving needs only a yes or no from typst, and not the wording of its errors.
    if _can_print(letters, fonts):
        return []
    if len(letters) < 2:
        return letters
    half = len(letters) // 2
    return _lacking(letters[:half], fonts) + _lacking(letters[half:], fonts)
