"""From a file's bytes to its text."""

from dustup.errors import BadInput

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheet programs save plain CSV files in. A short list makes for a better guess.
GUESSED = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}
# The rest would win over many files that are really Windows-1252, so a GM must choose them.
OFFERED = GUESSED | {
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
_PADDING = "\x00\x1a"  # which some older programs put at the end of a file


def decode(name: str, raw: bytes, legacy: str = "") -> tuple[str, str]:
    """The text and its encoding. `legacy` is the encoding of a file that is not Unicode."""
    import chardet

    encoding = chardet.detect(
        raw,
        include_encodings=[*UNICODE, *([legacy] if legacy else GUESSED)],
        no_match_encoding=legacy or "cp1252",
        max_bytes=len(raw.rstrip(_PADDING.encode())) or 1,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        cause = "this is not a text file, or holds control characters"
        raise BadInput(f"{name}: {cause}: save it again as xlsx, ods or 'CSV UTF-8'.")
    try:
        return raw.decode(encoding).rstrip(_PADDING), encoding
    except UnicodeDecodeError:
        called = OFFERED.get(encoding, encoding)
        raise BadInput(f"{name}: this is not {called} text: save it as UTF-8.") from None
