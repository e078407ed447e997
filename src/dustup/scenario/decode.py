"""From a file's bytes to its text."""

import codecs
import re

from dustup.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\xa0-\xbf]|\xe2\x80[\x80-\xbf]")
# Another alphabet read as Windows-1252 gives whole words of accented letters, and a Mac or DOS
# file gives signs, or a stray capital, in the middle of a word.
_GARBLED = re.compile(
    "[À-ÖØ-öø-ÿ]{4}|[A-Za-z][‚ƒ„†‡ˆ‰‹›˜¡¢¤¥¦¨¬¯¸¹³¼½¾¿Ÿ][a-z]|[a-z][ŽÕ](?![A-Z])|[a-z]‘(?!\\w)"
)


def decode(name: str, raw: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252. Anything else is refused, since a guess would change names."""
    encoding = next((encoding for mark, encoding in _MARKS if raw.startswith(mark)), "")
    if not encoding and (start := raw[:2000]).count(0) > len(start) // 10:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _UTF8_LETTER.search(raw):
            raise _refusal(name, raw.count(b"\n", 0, error.start)) from None
        text = raw.decode("cp1252", "replace")
        if odd := re.search("\ufffd", text) or _GARBLED.search(text):
            raise _refusal(name, text.count("\n", 0, odd.start())) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise BadInput(f"{name}: this is not a text file: use YAML, JSON, CSV, xlsx, xls or ods.")
    return text


def _refusal(name: str, lines_before: int) -> BadInput:
    cause = "the text's encoding is unknown or mixed: save the file as UTF-8"
    return BadInput(f"{name}, line {lines_before + 1}: {cause}.")
