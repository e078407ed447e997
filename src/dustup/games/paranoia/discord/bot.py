"""Signing in to Discord, and finding out who may do what there."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from dustup.games.paranoia.discord import troubles
from dustup.games.paranoia.discord.troubles import Trouble

# It warns of each wait for a rate limit, and that it has no voice support.
logging.getLogger("discord").setLevel(logging.CRITICAL)

_PLAYING = discord.Permissions(
    view_channel=True, read_message_history=True, send_messages_in_threads=True
)
_REFEREEING = _PLAYING | discord.Permissions(
    send_messages=True,
    create_private_threads=True,
    manage_threads=True,
    manage_messages=True,
    add_reactions=True,
    attach_files=True,
)
# A bot can deny others only the rights that it has.
_DENIED = discord.Permissions(
    send_messages=True,
    create_public_threads=True,
    create_private_threads=True,
    mention_everyone=True,
)
_MAKING = _REFEREEING | _DENIED | discord.Permissions(manage_channels=True)
_REAL = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
_MOST_MEMBERS = 1_000  # that the GM chooses from
_PATIENCE = 30  # seconds; a laptop that wakes can hold a dead connection for minutes
_DRIFT = 2_000  # milliseconds; an answer's date is only to the second


class Unreachable(Trouble):
    """It often passes by itself."""


class Survey(NamedTuple):
    guild: discord.Guild
    channel: discord.TextChannel | None  # unless it is yet to be made, or has been deleted
    members: dict[int, discord.Member]  # those who were asked for, unless they have left

    def rights(self, member: discord.Member) -> discord.Permissions:
        return self.channel.permissions_for(member) if self.channel else member.guild_permissions

    def moderates(self, member: discord.Member) -> bool:
        """By role too, since a time-out or a channel's settings hide a right only for now."""
        roles = (role.permissions for role in member.roles)
        by_role = any(each.administrator or each.manage_threads for each in roles)
        return by_role or member.id == self.guild.owner_id or self.rights(member).manage_threads

    def can_play(self, member: discord.Member) -> bool:
        return not self.channel or self.rights(member) >= _PLAYING


def _choose_address() -> None:
    given = os.environ.get("DUSTUP_DISCORD_API", "").rstrip("/")
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = _REAL
    if given:
        with suppress(ValueError):
            url = yarl.URL(given)
            if url.scheme == "http" and url.host in ("127.0.0.1", "::1", "localhost"):
                Route.BASE = given
                DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws").with_path("/")
                return
        raise Trouble("DUSTUP_DISCORD_API must be an http:// address on loopback. Unset it.")


@contextmanager
def explained() -> Iterator[None]:
    """Turns the library's errors into the `Trouble` that they mean."""
    try:
        yield
    except discord.LoginFailure:
        raise Trouble(troubles.BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise Trouble(troubles.intents_off(list(_INTENTS))) from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise Trouble(troubles.BAD_TOKEN) from None
        raise Unreachable(troubles.UNREACHABLE) from None
    except discord.HTTPException as error:
        if error.status == 401:
            raise Trouble(troubles.BAD_TOKEN) from None
        if error.status == 403:
            raise Trouble(troubles.bot_lacks(["a right"])) from None
        if error.status == 429 or error.status >= 500:
            raise Unreachable(troubles.UNREACHABLE) from None
        raise
    except (aiohttp.ClientError, OSError):
        raise Unreachable(troubles.UNREACHABLE) from None


_INTENTS = {
    "Server Members Intent": discord.ApplicationFlags(
        gateway_guild_members=True, gateway_guild_members_limited=True
    ),
    "Message Content Intent": discord.ApplicationFlags(
        gateway_message_content=True, gateway_message_content_limited=True
    ),
}


def _label(right: str) -> str:
    words = right.replace("read_messages", "view_channel").replace("_", " ")
    return words.title().replace(" In ", " in ")


class Bot(discord.Client):
    def __init__(self, clock: Callable[[], int]) -> None:
        self.lead = 0  # how far this server's clock is ahead of Discord's

        async def compare_clocks(
            _: object, __: object, done: aiohttp.TraceRequestEndParams
        ) -> None:
            if "Date" in done.response.headers and done.url.host == yarl.URL(Route.BASE).host:
                date = parsedate_to_datetime(done.response.headers["Date"]).timestamp()
                lead = clock() - int(date * 1000) - 500
                self.lead = lead if abs(lead) > _DRIFT else 0

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(compare_clocks)
        super().__init__(
            intents=discord.Intents(
                guilds=True, members=True, guild_messages=True, message_content=True
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            chunk_guilds_at_startup=False,
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            http_trace=trace,
        )

    @property
    def id(self) -> int:
        assert self.user
        return self.user.id

    def invitation(self) -> str:
        return discord.utils.oauth_url(
            self.application_id or 0, permissions=_MAKING, scopes=["bot"]
        )

    async def require_intents(self) -> None:
        """With one of them off, what players typed would be read as empty."""
        flags = (await self.application_info()).flags.value
        if off := [name for name, either in _INTENTS.items() if not flags & either.value]:
            raise Trouble(troubles.intents_off(off))

    async def survey(self, guild_id: int, channel_id: int, members: Iterable[int]) -> Survey:
        """It asks afresh, since what the gateway last said may be out of date.

        Raises `Trouble` if the bot lacks a right: without one, a thread's history seems empty.
        """
        async with asyncio.timeout(_PATIENCE):
            try:
                guild = await self.fetch_guild(guild_id, with_counts=False)
            except (discord.NotFound, discord.Forbidden):
                raise Trouble(troubles.NOT_INVITED) from None
            channel = None
            with suppress(discord.NotFound):
                try:
                    channel = await guild.fetch_channel(channel_id) if channel_id else None
                except discord.Forbidden:
                    raise Trouble(troubles.bot_lacks(["View Channel"])) from None
            assert channel is None or isinstance(channel, discord.TextChannel)
            found = Survey(guild, channel, {})
            for id_ in (self.id, *members):
                with suppress(discord.NotFound):
                    found.members[id_] = await guild.fetch_member(id_)
        lacking = (_REFEREEING if channel else _MAKING) & ~found.rights(found.members[self.id])
        if lacking.value:
            raise Trouble(troubles.bot_lacks([_label(name) for name, on in lacking if on]))
        return found

    async def people(self, survey: Survey) -> list[discord.Member]:
        found = [each async for each in survey.guild.fetch_members(limit=_MOST_MEMBERS)]
        everyone = {each.id: each for each in found} | survey.members
        return sorted((m for m in everyone.values() if not m.bot), key=lambda m: m.display_name)

    async def channel_for(self, survey: Survey, game: str, title: str) -> int:
        """The game's channel. Its topic lets one be found whose making got no answer."""
        guild, topic = survey.guild, f"Play in the threads of this channel. (dustup game {game})"
        for each in await guild.fetch_channels():
            if isinstance(each, discord.TextChannel) and each.topic == topic:
                return each.id
        allowed = _PLAYING | discord.Permissions(attach_files=True)
        overwrite = discord.PermissionOverwrite.from_pair
        made = await guild.create_text_channel(
            title[:50],
            topic=topic,
            overwrites={
                guild.default_role: overwrite(allowed, _DENIED),
                survey.members[self.id]: overwrite(_REFEREEING, discord.Permissions.none()),
            },
        )
        return made.id


@asynccontextmanager
async def signed_in(token: str, clock: Callable[[], int]) -> AsyncIterator[Bot]:
    """Raises `Trouble`, for whatever fails within it too."""
    _choose_address()
    with explained():
        async with Bot(clock) as bot:
            async with asyncio.timeout(_PATIENCE):
                await bot.login(token)
            yield bot
