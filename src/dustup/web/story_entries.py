"""History made ready for reading: each post with its latest wording."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from dustup.core.history import WITHDRAWAL, Told, row_ref
from dustup.core.views import View
from dustup.engine.history import Query
from dustup.prose.quoting import quotation

Find = Callable[[Query], list[Told]]  # as `SeatVisit.history`


def _ref(told: Told) -> str:
    """What its edits and its withdrawal name. Only a GM is told an entry's row."""
    gm_words = told.kind in ("announcement", "narration") or told.data.get("gm_words")
    return row_ref(told.row) if gm_words and told.row else told.ref


class StoryEntry(Struct, frozen=True):
    told: Told
    edits: tuple[Told, ...] = ()  # oldest first
    withdrawn: bool = False  # only a GM is shown such an entry
    superseded: bool = False  # in a list of single wordings, this is not the present one

    @property
    def typed(self) -> bool:
        """Whether a person wrote it. Everything else is the game's own voice."""
        return bool(self.told.author) or self.told.kind == "announcement"

    @property
    def latest(self) -> Told:
        return self.edits[-1] if self.edits else self.told

    @property
    def can_be_withdrawn(self) -> bool:
        """Whether its reader can send `withdraw` for it."""
        aside = self.told.private and self.told.ref  # its row holds the open words too
        return _ref(self.told) != self.told.ref and not (self.withdrawn or aside)

    @property
    def text(self) -> str:
        return self.latest.text

    @property
    def earlier(self) -> tuple[Told, ...]:
        return (self.told, *self.edits)[:-1]

    @property
    def quote(self) -> str:
        return quotation(self.told.author, self.text)


class Line(Struct):
    entry: StoryEntry
    upshot: str  # what it comes to, if its text has sums as well
    sums: dict[str, str]  # the texts of the entries that only give its sums, by their ids


def plain_lines(entries: Iterable[StoryEntry]) -> list[Line]:
    return [Line(entry, "", {}) for entry in entries]


class Chapter(Struct, frozen=True):
    title: str
    story_entries: list[StoryEntry]


def one_chapter(_view: View, entries: list[StoryEntry]) -> list[Chapter]:
    return [Chapter("What happened", entries)]


def story_entries(entries: Iterable[Told], changes: Iterable[Told]) -> list[StoryEntry]:
    """`changes` has the entries' edits and withdrawals, among any others."""
    edits: defaultdict[str, list[Told]] = defaultdict(list)
    withdrawn = set()
    for change in changes:
        if change.kind == "edit" and not change.undone:
            edits[change.ref].append(change)
        elif change.kind == WITHDRAWAL and not change.undone:
            withdrawn.add(change.ref)

    def read(told: Told) -> StoryEntry:
        later, gone = tuple(edits.get(told.ref, ())), bool({_ref(told), told.ref} & withdrawn)
        if told.kind == "edit":
            return StoryEntry(told, (), gone, superseded=told in later[:-1])
        return StoryEntry(told) if told.kind == WITHDRAWAL else StoryEntry(told, later, gone)

    return [read(told) for told in entries]


def with_edits(find: Find, entries: Sequence[Told]) -> list[StoryEntry]:
    refs = tuple({ref for told in entries for ref in (_ref(told), told.ref) if ref})
    changes = Query(kinds=("edit", WITHDRAWAL), refs=refs, limit=None)
    return story_entries(entries, find(changes) if refs else [])


def as_worded(find: Find, entries: Sequence[Told]) -> list[StoryEntry]:
    """For a search or the log: each in its own words, marked if an edit has replaced them."""
    return [
        StoryEntry(each.told, (), each.withdrawn, each.superseded or bool(each.edits))
        for each in with_edits(find, entries)
    ]
