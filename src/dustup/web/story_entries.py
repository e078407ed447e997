"""History made ready for reading: each post with its latest wording."""

from collections import defaultdict
from collections.abc import Iterable

from markupsafe import Markup
from msgspec import Struct

from dustup.core.history import Told
from dustup.core.views import View
from dustup.prose import prose, quotation

# Everything else is the game's own voice.
TYPED = frozenset(
    {"post", "note", "edit", "declaration", "aside", "narration", "perception", "announcement"}
)


class StoryEntry(Struct, frozen=True):
    told: Told
    edits: tuple[Told, ...] = ()  # oldest first

    @property
    def typed(self) -> bool:
        return self.told.kind in TYPED

    @property
    def text(self) -> str:
        return (self.edits[-1] if self.edits else self.told).text

    @property
    def html(self) -> Markup:
        return prose(self.text)

    @property
    def earlier(self) -> list["StoryEntry"]:
        return [StoryEntry(told) for told in (self.told, *self.edits)[:-1]]

    @property
    def quote(self) -> str:
        """Empty where the thread's other readers may not have the original."""
        told = self.told
        shared = told.kind in ("post", "note", "declaration", "narration") and not told.undone
        return quotation(told.author, self.text) if shared else ""


class Chapter(Struct, frozen=True):
    title: str
    story_entries: list[StoryEntry]


def one_chapter(_view: View, entries: list[StoryEntry]) -> list[Chapter]:
    return [Chapter("What happened", entries)]


def story_entries(entries: Iterable[Told], edits: Iterable[Told]) -> list[StoryEntry]:
    by_ref: defaultdict[str, list[Told]] = defaultdict(list)
    for edit in edits:
        if edit.kind == "edit" and not edit.undone:
            by_ref[edit.ref].append(edit)
    return [
        StoryEntry(told, () if told.kind == "edit" else tuple(by_ref.get(told.ref, ())))
        for told in entries
    ]
