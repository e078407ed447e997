"""One game's bridge. Each pass reads the threads, commits what was typed, and sends the outbox.

The gateway only says when to look, so catching up after a day is the same work as any other pass.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import discord
from msgspec.structs import replace

from dustup.core.codes import keyed_id
from dustup.core.pictures import MAX_IN_ENTRY, Picture
from dustup.errors import BadInput
from dustup.games.paranoia.discord import troubles
from dustup.games.paranoia.discord.bot import Bot, Survey, Unreachable, explained
from dustup.games.paranoia.discord.delivery import (
    REFUSED,
    UNKNOWN_CHANNEL,
    Delivery,
    is_unacceptable,
)
from dustup.games.paranoia.discord.incoming import Message, take_in
from dustup.games.paranoia.discord.memory import (
    AnyJob,
    Delete,
    Link,
    Lock,
    Memory,
    Send,
    Thread,
    Unlinked,
)
from dustup.games.paranoia.discord.outgoing import seated
from dustup.games.paranoia.discord.progress import Progress, Restored
from dustup.games.paranoia.discord.troubles import Trouble
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import Unseated
from dustup.pictures import MAX_FILE, read_picture
from dustup.store import StoreDown, pictures
from dustup.store.transaction import NoSuchGame, Transaction

T = TypeVar("T")

LOOK_EVERY = 0.1  # seconds between looks at the game in memory
READ_ALL_EVERY = 60_000  # milliseconds, in case the gateway has missed something
BATCH = 200  # messages in a commit, and ticks in a pass
_SENDS = 20  # jobs between commits
_TYPED = (discord.MessageType.default, discord.MessageType.reply)
_RIGHTS_EVENTS = (
    "THREAD_",
    "CHANNEL_",
    "GUILD_ROLE_",
    "GUILD_MEMBER_",
    "GUILD_UPDATE",
    "GUILD_DEL",
)
_FILTERED = (
    "Discord would not take a message for the thread '{}'. In Server Settings, click AutoMod, and "
    "exempt the game's channel. Then tell its readers what they missed."
)


class Standing(NamedTuple):
    """What a pass goes by."""

    link: Link
    threads: dict[str, Thread]
    players: dict[str, int]  # those of the link's that are still seated
    names: dict[str, str]  # by seat
    unseated: list[str]  # the names of those whose seats have been replaced
    title: str


class Bridge:
    def __init__(self, progress: Progress, bot: Bot) -> None:
        self._progress, self._bot = progress, bot
        self._host, self._game = progress.host, progress.game
        self._ids: set[int] = set()  # of the threads that are read
        self._unread: set[int] = set()
        self._look_at_all = True
        self._seen = 0, 0
        self._restores: int | None = None
        self._ticks_wait = False

    async def run(self) -> None:
        """Until the gateway is closed for good, or a `Trouble` calls for a new start."""
        await self._bot.require_intents()
        self._listen()
        gateway = asyncio.create_task(self._bot.connect())
        try:
            while not gateway.done():
                if self._has_work():
                    await self._attempt()
                else:
                    await self._progress.rest(LOOK_EVERY)
            await gateway
        finally:
            gateway.cancel()

    def _listen(self) -> None:
        async def on_message(message: discord.Message) -> None:
            if message.channel.id in self._ids and message.author.id != self._bot.id:
                self._unread.add(message.channel.id)
                self._progress.wake.set()

        async def on_socket_event_type(event: str) -> None:
            self._look_at_all |= event in ("READY", "RESUMED") or event.startswith(_RIGHTS_EVENTS)

        self._bot.event(on_message)
        self._bot.event(on_socket_event_type)

    def _has_changed(self) -> bool:
        """The host drops a deleted game from memory, and the next pass then finds it gone."""
        queue = self._host.queues.get(self._game)
        record = queue and queue.game.record
        return not record or (record.head, record.seating) != self._seen

    def _has_work(self) -> bool:
        progress = self._progress
        if self._look_at_all or self._unread or self._has_changed():
            return True
        return self._ticks_wait or progress.is_behind(READ_ALL_EVERY)

    async def _attempt(self) -> None:
        """It keeps the gateway open through a failure, since Discord rations new connections."""
        try:
            with explained():
                await self._pass()
            return
        except (Restored, Unlinked, Unseated, NoSuchGame):
            raise
        except Trouble as error:
            if (trouble := str(error)) == troubles.BAD_TOKEN:
                raise
            may_pass = isinstance(error, Unreachable)
        except StoreDown:
            trouble, may_pass = troubles.UNSAVED, True
        except Exception:
            logging.getLogger("dustup").exception("Discord failed in game %s", self._game)
            trouble, may_pass = troubles.BROKEN, False
        self._look_at_all = True  # which also finds any message whose answer was lost
        await self._progress.fail(trouble, may_pass=may_pass)

    async def _change(self, task: Callable[[LoadedGame, Memory], T]) -> T:
        def commit(game: LoadedGame, tx: Transaction) -> T:
            result = task(game, memory := self._remembered(tx))
            memory.save()
            return result

        return await self._host.queue(self._game).change(commit)

    def _remembered(self, tx: Transaction) -> Memory:
        """Raises if the game has been restored, even since this pass began."""
        if not (relay := tx.relay()):
            raise Unlinked
        if relay.restored or self._restores not in (None, tx.record.restores):
            raise Restored
        self._restores = tx.record.restores
        return Memory(tx)

    async def _standing(self) -> Standing:
        def look(game: LoadedGame) -> Standing:
            with game.store.read(game.id) as tx:
                memory = self._remembered(tx)
            link, names = memory.link, {id_: seat.name for id_, seat in game.seats.items()}
            players = {seat: link.players[seat] for seat in seated(game, link.players)}
            unseated = [s.name for s in game.seats.values() if s.id in link.players and s.revoked]
            title = game.engine.state.title.get() or "Paranoia"
            return Standing(link, memory.threads, players, names, unseated, title)

        return await self._host.queue(self._game).look(look)

    async def _pass(self) -> None:
        progress, began = self._progress, self._host.runtime.clock()
        whole = self._look_at_all or progress.is_behind(READ_ALL_EVERY)
        members_too, self._look_at_all = self._look_at_all, False
        self._ticks_wait = False
        now = await self._standing()
        survey = await self._bot.survey(now.link.guild, now.link.channel, now.players.values())
        if survey.channel is None:
            await self._mend_channel(now, survey)
            return
        if whole:
            await self._bot.require_intents()
        await self._take_in(now, began, whole=whole)
        now = await self._standing()
        stops, warnings = _troubles(now, survey)
        await self._deliver(now, survey, members_too=members_too, only_deleting=bool(stops))
        if stops:
            raise Trouble(" ".join(stops))
        await progress.succeed(" ".join(warnings))

    async def _mend_channel(self, now: Standing, survey: Survey) -> None:
        def lose(_game: LoadedGame, memory: Memory) -> None:
            memory.link.deleted, memory.link.channel = "The game's channel", 0
            for thread in memory.threads.values():
                memory.lose(thread, memory.link.deleted)

        def keep(_game: LoadedGame, memory: Memory) -> None:
            memory.link.channel = channel

        if now.link.channel:
            await self._change(lose)
        if now.link.channel or now.link.deleted:
            raise Trouble(troubles.deleted("The game's channel"))
        channel = await self._bot.channel_for(survey, self._game, now.title)
        await self._change(keep)
        self._look_at_all = True

    async def _lose(self, thread: Thread) -> None:
        what = f"The thread '{thread.name}'"
        await self._change(lambda _, memory: memory.lose(memory.threads[thread.key], what))

    # Coming in

    async def _take_in(self, now: Standing, began: int, *, whole: bool) -> None:
        live = {
            t.id: t for t in now.threads.values() if t.id and t.state != "closed" and not t.lost
        }
        self._ids = set(live)
        self._unread |= {id_ for id_, each in live.items() if whole or each.state == "locked"}
        found: list[Message] = []
        for _ in range(3):  # or one that came meanwhile would count after a later one
            wanted, self._unread = self._unread & live.keys(), set()
            for id_ in sorted(wanted):
                found += await self._read(live[id_], now)
        found.sort(key=lambda each: each.id)
        bots = [each for each in found if each.author == self._bot.id]
        for start in range(0, len(found) or 1, BATCH):
            batch = found[start : start + BATCH]
            is_last = start + BATCH >= len(found)
            done = [t.key for t in live.values() if t.state == "locked"] if is_last else []
            self._seen = await self._change(
                partial(take_in, bots, batch, began, whole, is_last, done)
            )
            bots = []
        if whole:
            self._progress.have_read(began)

    async def _read(self, thread: Thread, now: Standing) -> list[Message]:
        there, found = self._bot.get_partial_messageable(thread.id), []
        try:
            async for each in there.history(limit=None, after=discord.Object(thread.read)):
                found.append(await self._as_typed(thread, each, now))
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            await self._lose(thread)
        thread.read = found[-1].id if found else thread.read
        return found

    async def _as_typed(self, thread: Thread, message: discord.Message, now: Standing) -> Message:
        wall = int(message.created_at.timestamp() * 1000) + self._bot.lead
        author = message.author.id if message.type in _TYPED else 0
        replied = message.reference and message.reference.message_id
        found = Message(thread.key, message.id, author, wall, message.content, replied or 0)
        if author not in now.players.values():
            return found
        if not (message.content or message.attachments):
            await self._bot.require_intents()
            return found._replace(fault="Only words and pictures can be played.")
        try:
            files = message.attachments[:MAX_IN_ENTRY]
            return found._replace(pictures=[await self._picture(each) for each in files])
        except BadInput as error:
            return found._replace(fault=str(error))

    async def _picture(self, file: discord.Attachment) -> Picture:
        if file.size > MAX_FILE:
            raise BadInput(f"A picture has at most {MAX_FILE // 2**20} MB: send a smaller copy.")
        try:
            raw = await file.read()
        except (discord.NotFound, discord.Forbidden):
            raise BadInput("Discord no longer has that picture: send it again.") from None
        made = await self._host.jobs.start(read_picture, file.filename, raw, "posted")
        name = keyed_id(self._progress.record.key, "attachment", file.id)
        return replace(made, name=f"{name}.{made.media_type.removeprefix('image/')}")

    # Going out

    async def _deliver(
        self, now: Standing, survey: Survey, *, members_too: bool, only_deleting: bool
    ) -> None:
        async def picture(id_: str) -> Picture | None:
            return await self._host.read(self._game, lambda tx: pictures.fetch(tx, id_))

        def waiting(tx: Transaction) -> tuple[dict[str, AnyJob], dict[str, AnyJob]]:
            memory = self._remembered(tx)
            return memory.outbox.read(), memory.ticks.read(limit=BATCH)

        delivery = Delivery(self._bot, survey, now.players, picture)
        jobs, ticks = await self._host.read(self._game, waiting)
        if only_deleting:
            jobs = {name: job for name, job in jobs.items() if isinstance(job, Delete)}
        else:
            await self._prepare_threads(now, delivery, members_too=members_too)
        queue = list(jobs.items())
        for start in range(0, len(queue), _SENDS):
            if not await self._carry_out(now, delivery, dict(queue[start : start + _SENDS])):
                return
        if not only_deleting and now.link.delivered != now.link.row:
            await self._change(lambda _, memory: setattr(memory.link, "delivered", now.link.row))
        if ticks:
            self._ticks_wait = True
            await self._carry_out(now, delivery, ticks, can_wait=True)

    async def _prepare_threads(self, now: Standing, to: Delivery, *, members_too: bool) -> None:
        def made(key: str, id_: int, _game: LoadedGame, memory: Memory) -> None:
            memory.threads[key].id = memory.threads[key].read = id_

        if now.link.strays:
            await to.lock_all_but({t.id for t in now.threads.values() if t.state != "closed"})
            await self._change(lambda _, memory: setattr(memory.link, "strays", False))
        for thread in now.threads.values():
            is_new = not thread.id and thread.state in ("open", "retired")
            if is_new:
                thread.id = await to.make(thread, {each.id for each in now.threads.values()})
                await self._change(partial(made, thread.key, thread.id))
                self._ids.add(thread.id)
            if (is_new or members_too) and thread.state == "open":
                with suppress(discord.NotFound):  # the next reading finds that it is gone
                    await to.check_members(thread)

    async def _carry_out(
        self, now: Standing, delivery: Delivery, jobs: dict[str, AnyJob], *, can_wait: bool = False
    ) -> bool:
        """Gives whether all were done. It stops when the game changes, since a withdrawal or a
        hand-over may have called the rest off."""
        done: dict[str, int] = {}

        def note(game: LoadedGame, memory: Memory) -> None:
            (memory.ticks if can_wait else memory.outbox).drop(done)
            for name, message in done.items():
                if isinstance(job := jobs[name], Send) and message:
                    memory.arrived(name, job, message)
                elif isinstance(job, Lock) and memory.threads[job.thread].state == "retired":
                    memory.threads[job.thread].state, self._look_at_all = "locked", True

        try:
            for name, job in jobs.items():
                if done and (self._has_changed() or (can_wait and self._unread)):
                    break
                done[name] = await self._one(now.threads[job.thread], job, delivery, name)
        finally:
            if done and not self._host.closing:
                await self._change(note)
        return len(done) == len(jobs)

    async def _one(self, thread: Thread, job: AnyJob, delivery: Delivery, name: str) -> int:
        def stand_in(game: LoadedGame, memory: Memory) -> None:
            memory.outbox.keep({name: job})
            game.tell_gms(_FILTERED.format(thread.name), as_alert=True)

        if not thread.id or (thread.state == "closed" and isinstance(job, Send)):
            return 0
        try:
            return await delivery.carry_out(thread, job)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_CHANNEL:
                await self._lose(thread)
                if thread.state in ("open", "retired") and not thread.lost:
                    raise Trouble(troubles.deleted(f"The thread '{thread.name}'")) from None
            elif not is_unacceptable(error):
                raise
            elif isinstance(job, Send) and job.text != REFUSED:  # it must not hold up the rest
                job = Send(job.thread, REFUSED)
                await self._change(stand_in)
                return await delivery.carry_out(thread, job)
        return 0


def _troubles(now: Standing, survey: Survey) -> tuple[list[str], list[str]]:
    """Those for which nothing may be sent, and those in spite of which play goes on."""
    stops = [troubles.deleted(now.link.deleted)] if now.link.deleted else []
    warnings = [troubles.unseated(name) for name in now.unseated]
    for seat, id_ in now.players.items():
        if not (member := survey.members.get(id_)):
            warnings.append(troubles.absent(now.names[seat]))
        elif survey.moderates(member):
            stops.append(troubles.moderator(member.display_name, now.names[seat]))
        elif not survey.can_play(member):
            warnings.append(troubles.shut_out(member.display_name, now.names[seat]))
    return stops, warnings
