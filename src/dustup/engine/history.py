"""A game's history in memory, and the one rule for who may read an entry of it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.documents import without_quoted_comments
from dustup.core.history import GM_WORDS, GMS, NEWS, WITHDRAWAL, Entry, Told, row_ref
from dustup.core.search import folded, has_term, terms
from dustup.core.system import System
from dustup.engine.log import Log
from dustup.engine.preparing import Preparation

PARTS = 1 << 20  # an entry's place is its row * PARTS + its part
_GMS_NEWS = NEWS + GMS


class Item(Struct, frozen=True):
    """An entry with its place in the history, as it is stored."""

    seq: int
    part: int
    id: str
    wall: int
    by: str
    entry: Entry

    def told(self, *, gm: bool, undone: bool = False) -> Told:
        entry = self.entry
        return Told(
            id=self.id,
            time=self.wall,
            text=entry.text,
            kind=entry.kind,
            thread=entry.thread,
            author=entry.author,
            ref=entry.ref,
            data=entry.data,
            private=entry.private,
            undone=undone,
            row=self.seq if gm else 0,
            by=self.by if gm else "",
        )


def place_of(item: Item) -> int:
    return item.seq * PARTS + item.part


class Reader(Struct, frozen=True):
    """Whose history it is. `keys` is None for a GM."""

    keys: frozenset[str] | None
    private_from: int = 0  # private history before this row was an earlier player's...
    shared: tuple[str, ...] = ()  # ...except for the entries with these ids
    revealed: frozenset[str] = frozenset()  # others' keys, whose news is not this reader's

    def is_addressed(self, entry: Entry) -> bool:
        return entry.gm if self.keys is None else not self.keys.isdisjoint(entry.to)


class Query(Struct, frozen=True):
    """Which history. Gives the latest `limit` entries, or with `forward` the earliest."""

    thread: str | None = None
    kinds: tuple[str, ...] = ()
    refs: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    private: bool = False  # only private entries
    search: str = ""
    former_names: tuple[tuple[str, str], ...] = ()  # (present, former): a search finds both
    not_by: str = ""  # a seat, whose own doings are left out
    before: str = ""  # an entry's id
    after: str = ""
    from_place: int = 0
    until_place: int | None = None  # which is left out
    standing: bool = False  # only entries that no undo has crossed out
    forward: bool = False
    limit: int | None = 50


_Index = dict[str, list[Item]]  # each list is in the order of places


class History:
    def __init__(self, system: System, log: Log) -> None:
        self.items: list[Item] = []
        self._log = log
        self._preparation = Preparation(system, log)
        self._by_id: _Index = {}
        self._by_ref: _Index = {}
        self._by_thread: _Index = {}
        self._by_reader: _Index = {}
        self._by_kind: _Index = {}
        self._withdrawals: _Index = {}  # by ref
        self._searchable: dict[int, tuple[str, str]] = {}  # by place, once it has been searched

    def extend(self, items: Iterable[Item]) -> None:
        self._preparation.catch_up()
        for stored in items:
            entry = without_quoted_comments(stored.entry)
            item = stored if entry is stored.entry else replace(stored, entry=entry)
            self.items.append(item)
            self._by_id.setdefault(item.id, []).append(item)
            self._by_thread.setdefault(entry.thread, []).append(item)
            self._by_kind.setdefault(entry.kind, []).append(item)
            if entry.ref:
                self._by_ref.setdefault(entry.ref, []).append(item)
            if entry.kind == WITHDRAWAL:
                self._withdrawals.setdefault(entry.ref, []).append(item)
            for reader in set(entry.to):
                self._by_reader.setdefault(reader, []).append(item)

    def after(self, row: int, until: int | None = None) -> list[Item]:
        """All that was told of the rows that follow this one, whoever may read it."""
        end = None if until is None else _index(self.items, (until + 1) * PARTS)
        return self.items[_index(self.items, (row + 1) * PARTS) : end]

    def may_read(self, reader: Reader, item: Item) -> bool:
        if not reader.is_addressed(item.entry):
            return False
        if reader.keys is None or _GMS_NEWS in reader.keys:
            return True
        return not (
            item.seq in self._log.hidden
            or self.is_preparation(item)
            or (self._withdrawals and self._is_withdrawn(reader, item))
            or (item.entry.private and self._is_an_earlier_players(reader, item))
        )

    def is_preparation(self, item: Item) -> bool:
        """Then only GMs ever learn of it, whoever it is addressed to."""
        return self._preparation.includes(item.seq, item.entry)

    def _is_withdrawn(self, reader: Reader, item: Item) -> bool:
        """See `WITHDRAWAL`."""
        entry, undone = item.entry, self._log.undone
        first = self._by_ref[entry.ref][0] if entry.kind == "edit" and entry.ref else item
        gm_words = first.entry.kind in GM_WORDS or "gm_words" in first.entry.data
        if gm_words and row_ref(first.seq) in self._withdrawals:
            return True
        is_handout = entry.kind == "handout"
        ref = entry.data.get("link") if is_handout else entry.ref
        if entry.kind == WITHDRAWAL or ref not in self._withdrawals:
            return False
        return any(
            place_of(other) > place_of(item) and (other.seq not in undone or item.seq in undone)
            for other in self._withdrawals[ref]
            if not is_handout or reader.is_addressed(other.entry)
        )

    def _is_an_earlier_players(self, reader: Reader, item: Item) -> bool:
        """A later wording of a private entry belongs to whoever may read the first one."""
        if not reader.private_from or item.id in reader.shared:
            return False
        if item.seq < reader.private_from:
            return True
        wordings = self._by_ref.get(item.entry.ref, [item])
        # In stored games, the withdrawals of different notes can have one id.
        ticked = (each.id in reader.shared for each in wordings if each.entry.kind != WITHDRAWAL)
        return wordings[0].seq < reader.private_from and not any(ticked)

    def places(self, reader: Reader, id_: str) -> list[int]:
        """A GM can meet one id twice, when the same words are told to two groups at once."""
        found = self._by_id.get(id_, ())
        return [place_of(item) for item in found if reader.is_addressed(item.entry)]

    def find(self, reader: Reader, query: Query) -> list[Told]:
        """What this reader may read of the entries that are asked for, oldest first."""
        gm, undone = reader.keys is None, self._log.undone
        return [item.told(gm=gm, undone=item.seq in undone) for item in self.select(reader, query)]

    def select(self, reader: Reader, query: Query) -> list[Item]:
        """As `find`, for the server's own use: an item names all its readers."""
        first, end = query.from_place, query.until_place
        if query.after:
            if not (places := self.places(reader, query.after)):
                return []
            first = max(first, places[0] + 1)
        if query.before:
            if not (places := self.places(reader, query.before)):
                return []
            end = places[-1]
        wanted = self._filter(reader, query)
        found: dict[int, Item] = {}
        for items in self._candidates(reader, query):
            in_order = _between(items, first, end, forward=query.forward)
            found |= {
                place_of(item): item for item in islice(filter(wanted, in_order), query.limit)
            }
        nearest = sorted(found, reverse=not query.forward)[: query.limit]
        return [found[place] for place in sorted(nearest)]

    def _candidates(self, reader: Reader, query: Query) -> list[list[Item]]:
        """The shortest lists that are sure to hold every entry that is asked for."""
        indexes: Sequence[tuple[Mapping[str, list[Item]], Iterable[str] | None]] = (
            (self._by_id, query.ids or None),
            (self._by_ref, query.refs or None),
            (self._by_thread, None if query.thread is None else [query.thread]),
            (self._by_reader, reader.keys),
            (self._by_kind, query.kinds or None),
        )
        for index, keys in indexes:
            if keys is not None:
                return [index[key] for key in keys if key in index]
        return [self.items]

    def _filter(self, reader: Reader, query: Query) -> Callable[[Item], bool]:
        refs, words = set(query.refs), _words(query) if query.search else {}

        def wanted(item: Item) -> bool:
            entry = item.entry
            return (
                (query.thread is None or entry.thread == query.thread)
                and (not query.kinds or entry.kind in query.kinds)
                and (not refs or entry.ref in refs)
                and (not query.private or entry.private)
                and (not query.not_by or self._log[item.seq].seat != query.not_by)
                and (not query.standing or item.seq not in self._log.undone)
                and self.may_read(reader, item)
                and (not words or self._holds(item, words, sender_too=reader.keys is None))
            )

        return wanted

    def _holds(self, item: Item, words: Mapping[str, set[str]], *, sender_too: bool) -> bool:
        place, entry = place_of(item), item.entry
        if place not in self._searchable:
            signed = entry.author or ("GM" if entry.kind == "announcement" else "")
            self._searchable[place] = folded(signed), folded(entry.text)
        author, text = self._searchable[place]
        sender = folded(item.by) if sender_too else ""
        return all(
            has_term(text, word) or word in author or word in sender or author in former_names
            for word, former_names in words.items()
        )


def _words(query: Query) -> dict[str, set[str]]:
    """Each term of a search, with the former names of whoever has it in their name now."""
    return {
        word: {folded(was) for now, was in query.former_names if word in folded(now)}
        for word in terms(query.search)
    }


def _index(items: Sequence[Item], place: int) -> int:
    return bisect_left(items, place, key=place_of)


def _between(
    items: Sequence[Item], first: int, end: int | None, *, forward: bool
) -> Iterator[Item]:
    span = range(
        _index(items, first) if first else 0, len(items) if end is None else _index(items, end)
    )
    return map(items.__getitem__, span if forward else reversed(span))
