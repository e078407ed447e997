"""Words that say more about a column than its name does, as in "Secret (GM only)"."""

import re

from dustup.core.records.values import key

_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
# These say how to fill a column in, and so change neither what it means nor who may read it.
_HARMLESS = re.compile(
    r"|s|\d+(to\d+)?|optional|required|ifany|ingame|ic|base|start|starting|number|text|list|markdown"
    r"|yn|yesno|yesorno|truefalse|(comma|semicolon)(s|separated|separatedlist)|oneperline"
)
_FOR_GMS = re.compile(r"\b(gms?|referees?|hidden|not for players)\b", re.IGNORECASE)
_GM_GROUP = re.compile(r"(for|forthe)?(gm|referee)s?(eyes)?(only|info)?|hidden|notforplayers")


def split(header: str) -> tuple[str, list[str]]:
    """A header without its brackets, and the key of what each bracket holds."""
    found = _BRACKETED.findall(header[:200])
    return " ".join(_BRACKETED.sub(" ", header[:200]).split()), [key(a or b) for a, b in found]


def is_harmless(qualifier: str) -> bool:
    return bool(_HARMLESS.fullmatch(qualifier))


def mentions_gms(header: str) -> bool:
    return bool(_FOR_GMS.search(header.replace("_", " ")))


def gm_groups(upper: list[str], width: int) -> dict[int, str]:
    """The columns under a heading such as "GM only", which reaches as far as the next heading."""
    groups, heading = {}, ""
    for at, cell in enumerate((upper + [""] * width)[:width]):
        # Alone in the first column, it is the whole sheet's title.
        heading = (cell if at or any(upper[1:]) else "") or heading
        if _GM_GROUP.fullmatch(key(heading)):
            groups[at] = heading
    return groups
