"""From a file's bytes to its text."""

from dustup.core.checks import shown
from dustup.core.names import listed
from dustup.errors import BadInput

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A cast holds little text to judge by, and a short list of candidates makes for a better guess.
# Mac Roman is left out because it wins over many files that are really Windows-1252.
_LEGACY = {
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1252": "Windows-1252 (Western European)",
}
_PADDING = "\x00\x1a"  # which some older programs put at the end of a file
_NOT_TEXT = {
    "application/x-sqlite3": (
        "this is a backup or a database, not a scenario: bring a backup back with 'dustup restore'"
    ),
    "application/pdf": "this is a PDF: use the spreadsheet that it was made from",
}


def decode(name: str, raw: bytes, notices: list[str]) -> str:
    """Adds a notice if the encoding is not Unicode, since it is then a guess."""
    import chardet

    found = chardet.detect(
        raw,
        include_encodings=[*_UNICODE, *_LEGACY],
        max_bytes=len(raw.rstrip(_PADDING.encode())) or 1,
        compat_names=False,
    )
    if (encoding := found["encoding"]) is None:
        cause = (
            "this is not a text file, holds control characters, or starts as a picture or a "
            "program does: "
            "use xlsx, xls or ods, or save it from Excel as 'CSV UTF-8'"
        )
        raise BadInput(f"{name}: {_NOT_TEXT.get(found['mime_type'] or '', cause)}.")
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
    return text.rstrip(_PADDING)
