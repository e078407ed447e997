"""From a file's bytes to its text."""

from dustup.core.checks import shown
from dustup.core.names import listed
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_BYTES

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A cast holds little text to judge by, and a short list of candidates makes for a better guess.
# Mac Roman is left out because it wins over many files that are really Windows-1252.
_LEGACY = {
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1252": "Windows-1252 (Western European)",
}


def decode(name: str, raw: bytes, notices: list[str]) -> str:
    """Adds a notice if the encoding is not Unicode, since it is then a guess."""
    import chardet

    encoding = chardet.detect(
        raw, include_encodings=[*_UNICODE, *_LEGACY], max_bytes=MAX_BYTES, compat_names=False
    )["encoding"]
    if encoding is None:
        cause = "this is not a text file, or it holds control characters"
        raise BadInput(f"{name}: {cause}: use xlsx, xls or ods, or save it as UTF-8 text.")
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        raise BadInput(f"{name}: the text's encoding is unknown: save it as UTF-8.") from None
    if encoding in _LEGACY:
        letters = [f"'{shown(each)}'" for each in dict.fromkeys(text) if each > "\xa0"][:8]
        notices.append(
            f"{name}: read as {_LEGACY[encoding]}, with {listed(letters) or 'no accents'} in it. "
            "If that looks wrong, save the file as UTF-8."
        )
    return text.rstrip("\x00\x1a")  # some older programs pad the end of a file
