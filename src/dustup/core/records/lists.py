"""Cells that hold several things: names, counts of them, or names with ratings."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from dustup.core.checks import shown
from dustup.core.commands import MAX_LIST
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.values import Unreadable

_EXAMPLE = "Name 8; Other name 6"
_CACHE = 2**15
_SEPARATOR = re.compile(r"[,;]")
_QUOTED = re.compile(r'\s*"((?:[^"]|"")++)"\s*(?:[,;]|$)')
_BULLET = re.compile(r"^(?:[-–*&] |and |[•·] ?)")
_FULL_STOP = re.compile(r"(?<=\w{4})\.$")  # not that of "Dr." or "S.H.I.E.L.D."
_COUNT = r"(?P<count>[0-9]{1,9})"
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT} ?[x×*] ?(?P<name>.+)",
        rf"(?P<name>.+?)(?: x| ?[×*]) ?{_COUNT}",
        rf"(?P<name>.+?) ?[(\[] ?[x×]? ?{_COUNT} ?[x×]? ?[)\]]",
        rf"(?P<name>.+?) {_COUNT} ?[x×]",
        rf"\(?[x×]?{_COUNT}[x×]?\)? (?P<name>.+)",
    )
]
_RATING = r"(?P<rating>[-−+]?[0-9]{1,9}(?:[.,]0{1,2})?)"
_RATED = [
    re.compile(pattern + r" ?(?:[,;] ?|$)")
    for pattern in (
        rf'"(?P<quoted>(?:[^"]|"")++)":? ?{_RATING}',
        rf"(?P<name>[^,;:=]{{1,400}}?) ?[:=] ?{_RATING}",
        rf"(?P<name>[^,;0-9]{{1,400}}?)(?: ?[–—] ?|- ?| - | ?[(\[]| )?{_RATING}[)\]]?",
        r"(?P<rating>[0-9]{1,9}) (?P<name>[^,;0-9]+?)",
    )
]


def _loose(name: str) -> str:
    return re.sub(r" ?([,;]) ?", r"\1", fold(name))


def _bare(piece: str) -> str:
    return _FULL_STOP.sub("", _BULLET.sub("", piece))


def uncounted(text: str) -> list[str]:
    """What "Flare x2" and the like would name without the count."""
    return [match["name"] for pattern in _COUNTED if (match := pattern.fullmatch(text))]


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Names:
    """Splits cells into names. Known names match first, longest first, as they can hold commas."""

    def __init__(self, known: Iterable[str] = (), counted: bool = False) -> None:
        self._exact = {fold(name): name for name in map(values.name, known) if name}
        self._loose = {_loose(name): name for name in self._exact.values()}
        lengths = {len(_SEPARATOR.findall(name)) + 1 for name in self._loose if len(name) <= 200}
        self._lengths = sorted(lengths | {1}, reverse=True)
        self._counted = counted
        heads = tuple({_SEPARATOR.split(n)[0] for n in self._loose if _SEPARATOR.search(n)})
        self._begins_longer = lru_cache(_CACHE)(lambda piece: fold(piece).endswith(heads))
        self._cached_copies = lru_cache(_CACHE)(self._copies)

    def one(self, cell: str) -> str:
        name = values.name(cell)
        if known := self._known(name):
            return known
        if quoted := _QUOTED.fullmatch(name):
            return quoted[1].replace('""', '"')
        name = _FULL_STOP.sub("", name)
        return self._known(name) or ("" if values.is_nothing(name) else name)

    def split(self, cell: str) -> list[str]:
        found: list[str] = []
        entries = 0
        for line in cell.splitlines():
            rest = values.name(line)
            while rest:
                names, length = self._next(rest)
                found += names
                entries += max(1, len(names))
                if entries > MAX_LIST:
                    raise Unreadable(f"has over {MAX_LIST} entries: make the list shorter.")
                rest = rest[length:].lstrip(",; ")
        return found

    def join(self, names: Sequence[str]) -> str:
        """The plainest text that `split` reads as these names."""
        if self._reads(plain := "; ".join(names), list(names)):
            return plain
        return "\n".join(name if self._reads(name, [name]) else quote(name) for name in names)

    def _reads(self, cell: str, names: list[str]) -> bool:
        try:
            return self.split(cell) == names
        except Unreadable:
            return False

    def _known(self, text: str) -> str | None:
        return self._exact.get(fold(text)) or self._loose.get(_loose(text))

    def _copies(self, piece: str) -> list[str] | None:
        """A known name, as many times as its count says."""
        for text in dict.fromkeys((piece, _bare(piece))):
            if known := self._known(text):
                return [known]
            for name, count in self._counts(text):
                if known := self._known(name):
                    return [known] * count
        return None

    def _next(self, rest: str) -> tuple[list[str], int]:
        rest = rest[:1000]  # well over the longest name
        pieces = _SEPARATOR.split(rest, self._lengths[0])
        # Most entries begin no name with a comma in it, and need only one look.
        for length in self._lengths if self._begins_longer(pieces[0]) else (1,):
            if length <= len(pieces):
                end = sum(map(len, pieces[:length])) + length - 1
                if (copies := self._cached_copies(rest[:end].strip())) is not None:
                    return copies, end
        if quoted := _QUOTED.match(rest):
            return [quoted[1].replace('""', '"')], quoted.end()
        piece = _bare(pieces[0].strip())
        # The count comes off an unknown name too, to give a better suggestion.
        name = next((name for name, _ in self._counts(piece)), piece)
        return ([] if values.is_nothing(piece) else [name]), len(pieces[0])

    def _counts(self, text: str) -> Iterable[tuple[str, int]]:
        for pattern in _COUNTED if self._counted else ():
            if match := pattern.fullmatch(text):
                yield match["name"], min(int(match["count"]), MAX_LIST + 1)


def split_ratings(cell: str, example: str = "") -> list[tuple[str, str]]:
    """Gives [("Wit", "8"), ("Luck", "6")] for "Wit 8; Luck: 6"."""
    found: list[tuple[str, str]] = []
    for line in cell.splitlines():
        rest = _BULLET.sub("", values.name(line)).lstrip(",; ").removesuffix(".")[:50_000]
        while not values.is_nothing(rest[:50]) and len(found) <= MAX_LIST:
            match = next(filter(None, (pattern.match(rest) for pattern in _RATED)), None)
            if not match:
                raise Unreadable(f"hold '{shown(rest)}': write them like '{example or _EXAMPLE}'.")
            parts = match.groupdict()
            name = parts["quoted"].replace('""', '"') if "quoted" in parts else parts["name"]
            found.append((name.strip(), parts["rating"]))
            rest = rest[match.end() :].lstrip(",; ")
    return found


def join_ratings(ratings: dict[str, int]) -> str:
    def written(name: str) -> str:
        is_plain = re.fullmatch(r"[^\W\d][\w ]*", name) and not _BULLET.match(name)
        return name if is_plain else quote(name)

    return "; ".join(f"{written(name)}: {rating}" for name, rating in ratings.items())
