"""What the bridge remembers. It is among a game's notes, so it is committed with the game's rows,
and is backed up, restored and deleted with them."""

import secrets
from collections.abc import Collection, Mapping
from typing import Generic, TypeVar

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from dustup.store.database import insert
from dustup.store.schema import notes
from dustup.store.transaction import Transaction

T = TypeVar("T")

OWN = "own"  # the `place` of a player's own thread
PAGE = "discord"


class Link(Struct, omit_defaults=True):
    """A game's ties to one Discord server."""

    guild: int
    bot: int
    row: int  # the history up to this row of the log is in the outbox...
    delivered: int  # ...and up to this one it has arrived
    channel: int = 0
    players: dict[str, int] = {}  # by seat, the member
    threads: int = 0  # how many have been numbered
    jobs: int = 0  # likewise
    deleted: str = ""  # what someone deleted in Discord, until the GM carries on
    strays: bool = False  # there may be threads that were made after a backup


class Thread(Struct, omit_defaults=True):
    """It never gains a player, since a thread shows its past to a new member."""

    key: str
    place: str  # a scene's id, "ooc" or OWN
    name: str
    players: dict[str, int]
    id: int = 0  # until Discord has made it
    # It is "open", then "retired" until Discord has locked it, "locked" until it has been read
    # for the last time, and then "closed".
    state: str = "open"
    lost: bool = False  # someone deleted it, and the GM has yet to have it made again
    read: int = 0  # each message up to this id has acted, and no later one has
    sent: int = 0  # the id of the bot's latest message that is known to have arrived


class Job(Struct, tag=True, omit_defaults=True):
    thread: str


class Send(Job):
    text: str
    pings: list[int] = []
    picture: str = ""
    copy: tuple[str, str] | None = None  # the subject and name of the `Copy` that it is part of
    nonce: str = msgspec.field(default_factory=lambda: secrets.token_hex(12))


class Reword(Job):
    message: int
    text: str


class Delete(Job):
    message: int


class Rename(Job):
    name: str


class Lock(Job):
    pass


class Tick(Job):
    message: int
    accepted: bool


AnyJob = Send | Reword | Delete | Rename | Lock | Tick


class Copy(Struct, omit_defaults=True):
    """The messages that show one entry or handout in one thread."""

    thread: str
    digest: str  # of what they show
    messages: list[int] = []
    editable: bool = False  # it is one message of the bot's, with no picture


class Shelf(Generic[T]):
    """Values of one type by name, in the order of their names."""

    def __init__(self, tx: Transaction, topic: str, kind: object) -> None:
        self._connection, self._kind = tx.connection, kind
        self._owner = {"game": tx.game, "seat": f"{PAGE} {topic}"}

    def read(self, name: str | None = None, limit: int | None = None) -> dict[str, T]:
        select = sa.select(notes.c.name, notes.c.value).filter_by(**self._owner)
        select = select if name is None else select.filter_by(name=name)
        found = self._connection.execute(select.order_by(notes.c.name).limit(limit))
        return {row.name: msgspec.json.decode(row.value, type=self._kind) for row in found}

    def add(self, values: Mapping[str, T]) -> None:
        rows = [
            self._owner | {"name": name, "value": msgspec.json.encode(value).decode()}
            for name, value in values.items()
        ]
        insert(self._connection, notes, rows)

    def keep(self, values: Mapping[str, T]) -> None:
        self.drop(values)
        self.add(values)

    def drop(self, names: Collection[str]) -> None:
        if names:
            delete = notes.delete().filter_by(**self._owner, name=sa.bindparam("each"))
            self._connection.execute(delete, [{"each": name} for name in names])


class Unlinked(Exception):
    """The game is not in Discord."""


class Memory:
    """Change `link` and `threads` in place, and then `save`. Raises `Unlinked`."""

    def __init__(self, tx: Transaction) -> None:
        self.tx = tx
        self._threads = Shelf[Thread](tx, "threads", Thread)
        self.outbox = Shelf[AnyJob](tx, "outbox", AnyJob)
        self.ticks = Shelf[AnyJob](tx, "ticks", AnyJob)  # apart, since they are slow and can wait
        self.refs = Shelf[str](tx, "refs", str)  # by a typed message's id, the post that it made
        if (link := link_of(tx)) is None:
            raise Unlinked
        self.link, self.threads = link, self._threads.read()
        self._as_read = {key: msgspec.structs.astuple(each) for key, each in self.threads.items()}

    def copies(self, subject: str) -> Shelf[Copy]:
        return Shelf[Copy](self.tx, f"copies {subject}", Copy)

    def queue(self, job: AnyJob) -> None:
        self.link.jobs += 1
        shelf = self.ticks if isinstance(job, Tick) else self.outbox
        shelf.add({f"{self.link.jobs:012}": job})

    def new_thread(self, place: str, name: str, players: dict[str, int]) -> Thread:
        self.link.threads += 1
        thread = Thread(f"{self.link.threads:06}", place, name, players)
        self.threads[thread.key] = thread
        return thread

    def lose(self, thread: Thread, what: str) -> None:
        if thread.state in ("open", "retired"):
            thread.lost, self.link.deleted = True, self.link.deleted or what
        else:
            thread.state = "closed"

    def arrived(self, name: str, job: Send, message: int) -> None:
        self.outbox.drop([name])
        self.threads[job.thread].sent = max(self.threads[job.thread].sent, message)
        if job.copy:
            copies = self.copies(job.copy[0])
            for key, copy in copies.read(job.copy[1]).items():
                copy.messages.append(message)
                copies.keep({key: copy})

    def save(self) -> None:
        keep_link(self.tx, self.link)
        was, astuple = self._as_read, msgspec.structs.astuple
        self._threads.keep({k: t for k, t in self.threads.items() if astuple(t) != was.get(k)})


def link_of(tx: Transaction) -> Link | None:
    return Shelf[Link](tx, "link", Link).read().get("link")


def keep_link(tx: Transaction, link: Link) -> None:
    Shelf[Link](tx, "link", Link).keep({"link": link})


def forget_all(tx: Transaction) -> None:
    ours = notes.c.game == tx.game, notes.c.seat.startswith(f"{PAGE} ")
    tx.connection.execute(notes.delete().where(*ours))
    tx.keep_relay(None)
