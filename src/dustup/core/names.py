"""How names are matched, and what to suggest when one is not found."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼʻ`´′＇", "'"))
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not split a stroke from its letter, as it does an accent.
_PLAIN = str.maketrans("łøđħı“”„", 'lodhi"""')


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """The form in which names are compared: no case, Unicode form, extra space or curly quote."""
    plain = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold()
    return " ".join(unicodedata.normalize("NFKC", plain).split())


def searchable(text: str) -> str:
    """The form in which text is searched: as `fold` gives it, and without accents."""
    if text.isascii():  # most text is, and has only these to lose
        return " ".join(text.replace("`", "'").lower().split())
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", fold.__wrapped__(text)))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def plain_letters(text: str, also: str = "", other: str = "_") -> str:
    """For a file's name: the letters and digits of any script, with their marks and joiners."""
    return "".join(
        each if unicodedata.category(each)[0] in "LMN" or each in f"{also}\u200c\u200d" else other
        for each in text
    )


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Gives "did you mean 'Crowbar'?", or "" when nothing is close.

    Pass only names that the reader may know of: a suggestion can leak one.
    """
    written = {fold(each): each for each in known}
    close = difflib.get_close_matches(fold(name), written, n=1, cutoff=0.6)
    return f"did you mean '{written[close[0]]}'?" if close else ""


def listed(names: Iterable[str], last: str = "and") -> str:
    """Gives "Ada, Bo and Cy"."""
    names = list(names)
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"
