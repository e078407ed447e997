"""Carries out the outbox's jobs in Discord. Any of them can be tried again without harm."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from dustup.core.pictures import Picture
from dustup.games.paranoia.discord.bot import Bot, Survey
from dustup.games.paranoia.discord.memory import (
    AnyJob,
    Delete,
    Lock,
    Rename,
    Reword,
    Send,
    Thread,
    Tick,
)
from dustup.pictures import on_a_ground

UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ARCHIVED, _BLOCKED_BY_AUTHOR = 10003, 10008, 50083, 90001
REFUSED = "Discord would not take a message that belongs here. Ask the GM what it said."


class Delivery:
    def __init__(
        self,
        bot: Bot,
        survey: Survey,
        players: dict[str, int],
        picture: Callable[[str], Awaitable[Picture | None]],
    ) -> None:
        self._bot, self._survey, self._players, self._picture = bot, survey, players, picture
        self._fetched: dict[int, discord.Thread] = {}
        self._checked: set[int] = set()

    async def _ours(self) -> list[discord.Thread]:
        channel, active = self._survey.channel, await self._survey.guild.active_threads()
        return [
            t for t in active if channel and (t.parent_id, t.owner_id) == (channel.id, self._bot.id)
        ]

    async def make(self, thread: Thread, known: set[int]) -> int:
        """One whose making got no answer is still empty, and nobody is in it."""
        for each in await self._ours():
            is_unused = each.member_count <= 1 and not each.last_message_id
            if each.id not in known and each.name == thread.name and is_unused:
                return each.id
        assert self._survey.channel
        made = await self._survey.channel.create_thread(
            name=thread.name,
            type=discord.ChannelType.private_thread,
            invitable=False,
            auto_archive_duration=10080,
        )
        return made.id

    async def lock_all_but(self, known: set[int]) -> None:
        for each in await self._ours():
            if each.id not in known:
                await each.edit(locked=True, archived=True)

    async def _fetch(self, thread: Thread) -> discord.Thread:
        if thread.id not in self._fetched:
            found = await self._survey.guild.fetch_channel(thread.id)
            assert isinstance(found, discord.Thread)
            self._fetched[thread.id] = found
        return self._fetched[thread.id]

    async def check_members(self, thread: Thread) -> None:
        """A GM who mentions someone adds them, and a player can leave by mistake."""
        if thread.id in self._checked:
            return
        found, survey = await self._fetch(thread), self._survey
        wanted = {member for _, member in thread.players.items() & self._players.items()}
        present = {each.id for each in await found.fetch_members()} - {self._bot.id}
        strangers = []
        for id_ in present - wanted:
            with suppress(discord.NotFound):
                if not survey.moderates(await survey.guild.fetch_member(id_)):
                    strangers.append(id_)
        members = (survey.members.get(id_) for id_ in sorted(wanted - present))
        missing = [member for member in members if member and survey.can_play(member)]
        if found.archived and (strangers or missing):
            await found.edit(archived=False)
        for id_ in strangers:
            await found.remove_user(discord.Object(id_))
        for member in missing:
            await found.add_user(member)
        self._checked.add(thread.id)

    async def carry_out(self, thread: Thread, job: AnyJob) -> int:
        """Gives the id of the message that it sent, if any."""
        if isinstance(job, Send | Reword | Lock):
            await self.check_members(thread)
        try:
            return await self._try(thread, job)
        except discord.HTTPException as error:
            if error.code in (_UNKNOWN_MESSAGE, _BLOCKED_BY_AUTHOR):
                return 0
            if error.code != _ARCHIVED:
                raise
        await (await self._fetch(thread)).edit(archived=False)
        return await self.carry_out(thread, job)

    async def _try(self, thread: Thread, job: AnyJob) -> int:
        there = self._bot.get_partial_messageable(thread.id)
        match job:
            case Send():
                files = await self._files(job.picture)
                pings = [discord.Object(id_) for id_ in job.pings]
                sent = await there.send(
                    job.text,
                    files=files,
                    nonce=job.nonce,
                    allowed_mentions=discord.AllowedMentions(users=pings),
                    suppress_embeds=True,
                )
                return sent.id
            case Reword():
                await there.get_partial_message(job.message).edit(content=job.text)
            case Delete():
                await there.get_partial_message(job.message).delete()
            case Tick():
                await there.get_partial_message(job.message).add_reaction("❌✅"[job.accepted])
            case Rename():
                await (await self._fetch(thread)).edit(name=job.name)
            case Lock():
                await (await self._fetch(thread)).edit(locked=True, archived=True)
        return 0

    async def _files(self, id_: str) -> list[discord.File]:
        """A picture's own name may give something away."""
        if not (picture := await self._picture(id_) if id_ else None):
            return []
        body = await asyncio.to_thread(on_a_ground, picture.body)
        return [discord.File(io.BytesIO(body), picture.media_type.replace("image/", "picture."))]


def is_unacceptable(error: discord.HTTPException) -> bool:
    """Whether Discord objects to a message itself, as a server's word filter may."""
    return error.status in (400, 413) or error.code in (200000, 200001)
