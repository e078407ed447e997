"""History: what happened, in words, and who may read it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

EVERYONE = "all"
GMS = "gms"  # for `as_news` alone: GMs need no key to read history
NEWS = "news:"  # before a reader's key in `Entry.to`: the entry is news to them

# An entry of this kind hides the earlier ones with its `ref` from all but the GMs. A stored game
# can hold one that was undone, which still hides those that are undone too.
WITHDRAWAL = "withdrawal"
# One whose `ref` is a handout's link hides that handout's news, and only from its own readers.
# A withdrawal hides these kinds, and any entry with "gm_words" in its `data`, by naming their row
# with `row_ref`. Their later wordings go with them.
GM_WORDS = ("announcement", "narration", "message", "perception")


class Entry(Struct, frozen=True, omit_defaults=True):
    """One piece of history, as `System.history` makes it. Only a `Told` ever leaves the server."""

    text: str
    # Readers besides the GMs: character ids, EVERYONE, or keys from `System.readers`.
    to: tuple[str, ...] = ()
    kind: str = "event"
    thread: str = ""
    author: str = ""
    ref: str = ""  # ties entries together, such as a post and its edits
    data: dict[str, Any] = {}  # Plain JSON, seen by every reader
    gm: bool = True  # False for a lesser telling of what the GMs read in another entry
    private: bool = False  # kept from a replacement player, unless the GM shares it
    notice: str = ""  # a line with no secret in it, to send to the readers' mailboxes
    broadcast: bool = False  # the notice can go to the game's public channel too


def row_ref(row: int) -> str:
    return f"row {row}"


def as_news(entry: Entry, readers: Iterable[str] | None = None) -> Entry:
    """It shows on every page of its readers, or of these among them, until they dismiss it.

    It has a button if its `data` has a "label", with a "link" or a "command".
    """
    keys = [NEWS + reader for reader in (entry.to if readers is None else readers)]
    return replace(entry, to=tuple(dict.fromkeys((*entry.to, *keys))))


def addressed(entry: Entry, name: str, phrase: str, instead: str) -> Entry:
    """Whoever is playing this character reads `instead` for `phrase` on their pages."""
    known = entry.data.get("you", {})
    return replace(entry, data=entry.data | {"you": known | {name: [phrase, instead]}})


def as_read_by(told: "Told", *names: str) -> str:
    """Its text, in the second person if it is `addressed` to one of these characters."""
    wordings = told.data.get("you", {})
    phrase, instead = next((wordings[name] for name in names if name in wordings), ("", ""))
    return told.text.replace(phrase, instead, 1)


class Told(Struct, frozen=True, omit_defaults=True):
    """An entry as a reader gets it."""

    id: str
    time: int  # milliseconds since 1970
    text: str
    kind: str = "event"
    thread: str = ""
    author: str = ""
    ref: str = ""
    data: dict[str, Any] = {}
    private: bool = False
    undone: bool = False
    row: int = 0  # for GMs alone: the log's numbers would count other people's secrets
    by: str = ""  # for GMs alone: the seat that sent the command
