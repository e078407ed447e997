"""Turns a game's history into jobs for Discord, within a commit. It asks `History.may_read`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2s
from typing import NamedTuple

from msgspec.structs import replace

from dustup.core.handouts.views import readable
from dustup.core.history import EVERYONE, NEWS, WITHDRAWAL, row_ref
from dustup.core.pictures import picture_id
from dustup.engine.history import PARTS, Item, Query, Reader
from dustup.games.paranoia.discord import typed, wording
from dustup.games.paranoia.discord.memory import (
    OWN,
    Copy,
    Delete,
    Lock,
    Memory,
    Rename,
    Reword,
    Send,
    Thread,
)
from dustup.games.paranoia.discord.wording import Part
from dustup.games.paranoia.rules.model.audience import OOC, PLAYERS
from dustup.games.paranoia.rules.views.types import PlayerView
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import seated_readers
from dustup.prose.parsing import picture_names

RECAP = 30  # entries of the story so far, for a new player or a thread that is made again
_MOST_IN_NAME = 50  # Discord allows 100, and may count an emoji twice
_CLEARANCE = re.compile(r"(?<=\w)-[A-Z]{1,2}-\w.*")


class Source(NamedTuple):
    """The message that a player typed, which needs no copy beside it."""

    thread: Thread
    message: int
    row: int


def seated(game: LoadedGame, players: dict[str, int]) -> dict[str, Reader]:
    """By seat. Once secrets are opened, those of others are for the pages and the archive."""
    found = {seat: seated_readers(game.engine, game.seats)(seat) for seat in players}
    return {
        seat: replace(reader, keys=reader.keys - reader.revealed)
        for seat, reader in found.items()
        if reader and reader.keys
    }


def _digest(parts: Sequence[Part]) -> str:
    return blake2s(repr(parts).encode(), digest_size=8).hexdigest()


def _is_told(item: Item) -> bool:
    """Rewordings and withdrawals change earlier messages, and handouts are sent whole."""
    return item.entry.kind not in ("edit", WITHDRAWAL, "handout")


class Outgoing:
    def __init__(self, game: LoadedGame, memory: Memory) -> None:
        self.game, self.memory, self._history = game, memory, game.engine.history
        self.pictures = set(game.pictures)
        self.readers = seated(game, memory.link.players)
        self.players = {seat: memory.link.players[seat] for seat in self.readers}
        self._open = {
            (each.place, *each.players.items()) if each.place == OWN else each.place: each
            for each in memory.threads.values()
            if each.state == "open"
        }
        for seat in self.players:
            self.own(seat)

    def view(self, seat: str) -> PlayerView:
        view = self.game.engine.view(self.game.seats[seat].viewer)
        assert isinstance(view, PlayerView)
        return view

    def own(self, seat: str) -> Thread:
        key, name = (OWN, (seat, self.players[seat])), self._own_name(seat)
        if key not in self._open:
            self._open[key] = self.memory.new_thread(OWN, name, dict([key[1]]))
            self._begin(self._open[key])
        return self._open[key]

    def tell(self, seat: str, text: str, *, quoting: str = "", ping: bool = False) -> None:
        """Say something that is no part of the game's history."""
        parts = wording.parts(text, quoting) if quoting else wording.parts("", text)
        self._send(self.own(seat), parts, [seat] * ping)

    def make_again(self, thread: Thread) -> None:
        """For one that was deleted. What was waiting for it is part of its story so far."""
        waiting = [n for n, job in self.memory.outbox.read().items() if job.thread == thread.key]
        self.memory.outbox.drop(waiting)
        shown = self.memory.copies(f"view {thread.key}")
        shown.drop(shown.read())
        thread.id, thread.lost = 0, False
        self._begin(thread, len(waiting))
        if thread.state == "retired":
            self._retire(thread)

    def _begin(self, thread: Thread, more: int = 0) -> None:
        seats = [seat for seat, _ in thread.players.items() & self.players.items()]
        if not (readers := [self.readers[seat] for seat in seats]):
            return
        if thread.place == OWN:
            welcome = f"You play {wording.plain(self.game.seats[seats[0]].name)}."
            self._send(thread, wording.parts("", f"{welcome} {typed.help_text(short=True)}"), seats)
            self._send(thread, wording.parts("", wording.sheet(self.view(seats[0]))), [])
        place = None if thread.place == OWN else thread.place
        query = Query(place, until_place=(self.memory.link.row + 1) * PARTS, limit=RECAP + more)
        for item in filter(_is_told, self._history.select(readers[0], query)):
            is_shared = not item.entry.private and all(
                self._history.may_read(reader, item) for reader in readers
            )
            if thread.place == OWN or is_shared:
                self._copy(thread, item, [])

    def follow(self, source: Source | None = None) -> None:
        """Queue the history of the rows that are new."""
        link, engine = self.memory.link, self.game.engine
        new = self._history.after(link.row)
        for row in sorted(self._rows_changed(new)):
            self._revise(row)
        pinged: set[tuple[int, str, str]] = set()  # a step pings someone once in a thread
        for item in filter(_is_told, new):
            for thread in self._destinations(item):
                if source and (source.thread, source.row, 0) == (thread, item.seq, item.part):
                    copy = Copy(thread.key, _digest(self._parts(item)), [source.message])
                    self.memory.copies(row_ref(item.seq)).add({f"0 {thread.key}": copy})
                else:
                    due = [(item.seq, thread.key, seat) for seat in self._pinged(thread, item)]
                    self._copy(thread, item, [each[2] for each in due if each not in pinged])
                    pinged.update(due)
        link.row = engine.progress.head

    def arrange(self) -> None:
        """Bring the open threads, their handouts and their deadlines into line with the views."""
        wanted = [self.own(seat) for seat in self.players]
        scenes: dict[str, list[str]] = {OOC: list(self.players)} if self.players else {}
        for seat, thread in zip(self.players, wanted, strict=True):
            if scene := self.view(seat).scene:
                scenes.setdefault(scene.id, []).append(seat)
            if thread.name != (name := self._own_name(seat)):
                thread.name = name
                self.memory.queue(Rename(thread.key, name))
            self._keep_showing(thread, dict(self._documents(seat)), [seat])
        wanted += filter(None, (self.shared(place, seats) for place, seats in scenes.items()))
        for key, thread in list(self._open.items()):
            if thread not in wanted:
                self._retire(self._open.pop(key))
            elif thread.place not in (OWN, OOC):
                closes = wording.deadline(self.view(next(iter(thread.players))))
                self._keep_showing(
                    thread, {"deadline": wording.parts("", closes)} if closes else {}
                )

    def shared(self, place: str, seats: Sequence[str]) -> Thread | None:
        """The thread of exactly these players. A scene that has been undone has none."""
        players, old = {seat: self.players[seat] for seat in seats}, self._open.get(place)
        if old and old.players == players:
            return old
        names = (each.name for each in self.view(seats[0]).threads if each.id == place)
        if (name := next(names, None)) is None:
            return None
        if old:
            self._retire(old)
        name = name[:_MOST_IN_NAME].strip()
        self._open[place] = self.memory.new_thread(place, name, players)
        if not old:  # as when a game comes to Discord with its first scene open
            self._begin(self._open[place])
        return self._open[place]

    def _own_name(self, seat: str) -> str:
        return f"{self.game.seats[seat].name[: _MOST_IN_NAME - 10]} (private)"

    def _retire(self, thread: Thread) -> None:
        thread.state = "retired"
        self.memory.queue(Lock(thread.key))

    def _destinations(self, item: Item) -> list[Thread]:
        """Whether it is shared rests on the entry alone, and never on who else was told."""
        entry, may_read = item.entry, self._history.may_read
        seats = [seat for seat, reader in self.readers.items() if may_read(reader, item)]
        place = OOC if {EVERYONE, PLAYERS} & {*entry.to} else entry.thread
        shared = seats and place and not entry.private and self.shared(place, seats)
        return [shared] if shared else [self.own(seat) for seat in seats]

    def _pinged(self, thread: Thread, item: Item) -> list[str]:
        entry = item.entry

        def concerns(seat: str) -> bool:
            name, character = self.game.seats[seat].name, self.game.seats[seat].character
            if name == entry.author:
                return False
            if {NEWS + character, NEWS + EVERYONE, NEWS + PLAYERS} & {*entry.to}:
                return True
            if thread.place == OWN:
                return bool(entry.notice)
            if wording.closes_round(entry):  # the GM now waits for their spends
                return True
            # Snag-R-FIB is called Snag, but a snag is nobody.
            called = rf"(?i:{re.escape(name)})|{re.escape(_CLEARANCE.sub('', name))}"
            named = re.search(rf"(?<!\w)(?:{called})(?!\w|-[A-Z]+-)", entry.text)
            return bool(named and (entry.author or wording.opens_round(entry)))

        return list(filter(concerns, thread.players))

    def _parts(self, item: Item) -> list[Part]:
        """How it reads now, which is not at all once it is withdrawn."""
        entry, log = item.entry, self.game.engine.log
        reader = Reader(frozenset(key for key in entry.to if not key.startswith(NEWS)))
        if not self._history.may_read(reader, item):
            return []
        query = Query(refs=(entry.ref,), kinds=("edit",), standing=True, limit=1)
        latest = [item, *(self._history.select(reader, query) if entry.ref else ())][-1].entry
        pictures = self._kept(latest.data.get("pictures", {}).values())
        return wording.of_entry(entry, latest, undone=item.seq in log.undone, pictures=pictures)

    def _kept(self, pictures: Iterable[str]) -> list[str]:
        return [id_ for id_ in dict.fromkeys(pictures) if id_ in self.pictures]

    def _copy(self, thread: Thread, item: Item, pinged: Sequence[str]) -> None:
        key = row_ref(item.seq), f"{item.part} {thread.key}"
        self._show(thread, key, self._parts(item), pinged)

    def _show(
        self, thread: Thread, key: tuple[str, str], parts: Sequence[Part], pinged: Sequence[str]
    ) -> None:
        copy = Copy(thread.key, _digest(parts), editable=len(parts) == 1)
        self.memory.copies(key[0]).keep({key[1]: copy})
        self._send(thread, parts, pinged, key)

    def _send(
        self,
        thread: Thread,
        parts: Sequence[Part],
        pinged: Sequence[str],
        copy: tuple[str, str] | None = None,
    ) -> None:
        pings = [thread.players[seat] for seat in pinged][: wording.MOST_PINGS]
        for text, picture in parts:
            self.memory.queue(Send(thread.key, wording.pinging(pings, text), pings, picture, copy))
            pings = []

    def _rows_changed(self, new: Sequence[Item]) -> set[int]:
        """The rows that were told already, and may read otherwise now."""
        told, log = self.memory.link.row, self.game.engine.log
        rows = {seq for row in log.rows[told:] for seq in row.voids}
        undone = (item for seq in rows for item in self._history.after(seq - 1, seq))
        changes = [*new, *undone]
        refs = {item.entry.ref for item in changes if item.entry.kind in ("edit", WITHDRAWAL)}
        if refs:
            found = self._history.select(Reader(None), Query(refs=tuple(refs), limit=None))
            rows |= {item.seq for item in found}
            rows |= {seq for seq in range(told + 1) if row_ref(seq) in refs}
        return {seq for seq in rows if seq <= told}

    def _revise(self, row: int) -> None:
        subject, items = row_ref(row), self._history.after(row - 1, row)
        for name, copy in self.memory.copies(subject).read().items():
            item, thread = items[int(name.split()[0])], self.memory.threads[copy.thread]
            if _digest(parts := self._parts(item)) == copy.digest:
                continue
            # Someone who has stopped playing is still in the thread, and must get no new words.
            current = thread.state == "open" and thread.players.items() <= self.players.items()
            if current and copy.editable and copy.messages and len(parts) == 1:
                self.memory.queue(Reword(thread.key, copy.messages[0], parts[0].text))
                self.memory.copies(subject).keep({name: replace(copy, digest=_digest(parts))})
                continue
            self._remove((subject, name), copy)
            if current or not parts:
                self._show(thread, (subject, name), parts, [])
                continue
            for seat, reader in self.readers.items():
                if seat in thread.players and self._history.may_read(reader, item):
                    self._copy(self.own(seat), item, [])

    def _remove(self, key: tuple[str, str], copy: Copy) -> None:
        waiting = self.memory.outbox.read().items()
        self.memory.outbox.drop([n for n, j in waiting if isinstance(j, Send) and j.copy == key])
        for message in copy.messages:
            self.memory.queue(Delete(copy.thread, message))
        self.memory.copies(key[0]).drop([key[1]])

    def _documents(self, seat: str) -> Iterator[tuple[str, list[Part]]]:
        engine, view = self.game.engine, self.view(seat)

        def document(heading: str, text: str, picture: str) -> list[Part]:
            shown = (picture_id(engine.state.key, name) for name in picture_names(text))
            return wording.parts(heading, text, self._kept([picture, *shown]))

        if (text := wording.background(view)) or view.you.portrait:
            yield "background", document("**Who you are**", text, view.you.portrait)
        for each in readable(engine.system, engine.state, self.game.seats[seat].viewer):
            heading = f"**{wording.plain(each.title)}** · handout"
            text = "\n\n".join(filter(None, (each.face, each.text)))
            yield each.id, document(heading, text, picture_id(engine.state.key, each.picture))
        for packet in view.sealed:
            yield (
                f"{'early' if packet.not_before else 'sealed'} {packet.id}",
                wording.sealed(packet),
            )

    def _keep_showing(
        self, thread: Thread, wanted: dict[str, list[Part]], pinged: Sequence[str] = ()
    ) -> None:
        """For what comes from a view: it is sent again when it changes, and goes when it does."""
        subject = f"view {thread.key}"
        had = self.memory.copies(subject).read()
        for name, copy in had.items():
            if name in wanted and _digest(wanted[name]) == copy.digest:
                del wanted[name]
            else:
                self._remove((subject, name), copy)
        for name, parts in wanted.items():
            self._show(thread, (subject, name), parts, () if name in had else pinged)
