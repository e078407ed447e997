"""How pictures are named. Their bytes are kept outside the log, and the rules see only names."""

import re

from msgspec import Struct

from dustup.core.codes import keyed_id
from dustup.core.names import fold

# With some that cannot be read, so that such a file gets its cause and is not called missing.
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp"),
    *(".svg", ".heic", ".avif", ".tif", ".tiff"),
)
MAX_IN_ENTRY = 20
_MARK = re.compile(r"!\[[^\[\]\n]*+\]\(((?:[^()\n]++|\([^()\n]*+\))++)\)")
_UNSAFE = re.compile(r'[<>:"|?*]|^[.~]')
_QUOTED = re.compile(r"^[ \t]*>.*", re.MULTILINE)


class Picture(Struct, frozen=True):
    """One that has been checked and encoded afresh."""

    name: str
    media_type: str
    width: int
    height: int
    body: bytes
    thumbnail: bytes  # of the same media type
    source: str  # a digest of the file that it was made from


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].strip()


def safe_name(path: str) -> str:
    """Its last part, which any system can save as a file that is not hidden."""
    return _UNSAFE.sub("_", "".join(filter(str.isprintable, file_name(path))))


def plain_name(name: str) -> str:
    """The form in which names are compared: without folder, ending or letter case."""
    folded = fold(safe_name(name).replace("%20", " "))
    return folded.rpartition(".")[0] if folded.endswith(SUFFIXES) else folded


def picture_id(key: str, name: str, owner: str = "") -> str:
    """It gives away nothing of the name. It is "" for no name.

    `owner` is the id of the character whose player uploaded the picture, or "" for the GMs. Each
    owner has names of their own, so nobody reaches another's picture by typing its name.
    """
    return keyed_id(key, "picture", owner, plain_name(name)) if name else ""


def pictures_in(key: str, text: str, owner: str = "") -> dict[str, str]:
    """For an entry's `data["pictures"]`: the ids of those that `owner` put in this text, by name.

    Quoted lines are someone else's words: a GM who quotes a guess must not make it come true.
    """
    marks = _MARK.findall(_QUOTED.sub("", text)) if "![" in text else []
    names = (each.partition(' "')[0].strip().removeprefix("<").removesuffix(">") for each in marks)
    first = list(dict.fromkeys(filter(None, names)))[:MAX_IN_ENTRY]
    return {name: picture_id(key, name, owner) for name in first}
