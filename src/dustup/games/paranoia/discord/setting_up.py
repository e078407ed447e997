"""The GM's page, which leads from no bot at all to a member for each character."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from starlette.responses import Response

from dustup.core.roles import Role
from dustup.errors import BadInput
from dustup.games.paranoia.discord import tokens, troubles
from dustup.games.paranoia.discord.memory import (
    PAGE,
    Link,
    Memory,
    Unlinked,
    forget_all,
    keep_link,
    link_of,
)
from dustup.games.paranoia.discord.service import load_library
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import has_left
from dustup.store.records import Relay, Seat
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page, get, post
from dustup.web.http.visit import SeatVisit

if TYPE_CHECKING:
    from dustup.games.paranoia.discord.bot import Bot

_TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
_NO_TOKEN = (
    "That is not a bot's token, which is about 70 characters with two dots in it. In Discord's "
    "developer portal, click Bot, then Reset Token, and then Copy."
)
_NEW_THREADS = "The game was restored from a backup. Type again whatever is missing from it."


@asynccontextmanager
async def _signed_in(visit: SeatVisit, token: str = "") -> AsyncIterator["Bot"]:
    if not (token := token or await _token(visit)):
        raise BadInput(troubles.NO_TOKEN)
    await load_library()
    from dustup.games.paranoia.discord.bot import signed_in

    async with signed_in(token, visit.host.runtime.clock) as bot:
        yield bot


async def _token(visit: SeatVisit) -> str:
    return await asyncio.to_thread(tokens.read, visit.host.store, visit.seat.game)


def _seats(game: LoadedGame) -> list[Seat]:
    current = (seat for seat in game.seats.values() if seat.character and not seat.revoked)
    return [seat for seat in current if not has_left(game.engine, seat)]


async def show(visit: SeatVisit, refusal: str = "") -> Page:
    link = await visit.host.read(visit.seat.game, link_of)
    found: dict[str, Any] = dict.fromkeys(("bot", "invitation", "servers", "server", "people"))
    found |= {"trouble": "", "intents": False, "has_token": bool(await _token(visit))}
    try:
        if found["has_token"]:
            await _ask_discord(visit, link, found)
    except BadInput as error:
        found["trouble"] = str(error)
    seats = await visit.read(lambda reading: _seats(reading.game))
    found |= {"seats": seats, "link": link, "refusal": refusal}
    found["token_is_fixed"] = bool(tokens.of_server())
    return Page("paranoia/discord.html", found, 400 if refusal else 200)


async def _ask_discord(visit: SeatVisit, link: Link | None, found: dict[str, Any]) -> None:
    """Fills in each step's findings, as far as Discord lets it get."""
    async with _signed_in(visit) as bot:
        found |= {"bot": bot.user and bot.user.name, "invitation": bot.invitation()}
        await bot.require_intents()
        found["intents"] = True
        if not link:
            found["servers"] = [(each.id, each.name) async for each in bot.fetch_guilds()]
            return
        survey = await bot.survey(link.guild, link.channel, link.players.values())
        found["server"] = survey.guild.name
        found["people"] = [
            (each.id, f"{each.display_name} ({each.name})", survey.moderates(each))
            for each in await bot.people(survey)
        ]


def _form(
    handler: Callable[[SeatVisit], Awaitable[None]],
) -> Callable[[SeatVisit], Awaitable[Response | Page]]:
    async def handle(visit: SeatVisit) -> Response | Page:
        try:
            await handler(visit)
        except BadInput as error:
            return await show(visit, str(error))
        except Unlinked:
            return await show(visit, "This game is no longer in Discord. Choose a server first.")
        return visit.redirect(PAGE)

    return handle


async def _try_again(visit: SeatVisit) -> None:
    await visit.change(lambda _game, tx: tx.count_change())


async def _set_token(visit: SeatVisit) -> None:
    token = visit.text("token").removeprefix("Bot ")
    if tokens.of_server():
        raise BadInput("The token was set when the server was started, so it cannot change here.")
    if not (len(token) < 200 and _TOKEN.fullmatch(token)):
        raise BadInput(_NO_TOKEN)
    link = await visit.host.read(visit.seat.game, link_of)
    async with _signed_in(visit, token) as bot:
        if link and link.bot != bot.id:
            raise BadInput(
                "That token is another bot's. Paste one from the application that this game began "
                "with, or else click Leave Discord, and start again."
            )
    await asyncio.to_thread(tokens.keep, visit.host.store, visit.seat.game, token)
    await _try_again(visit)


def _id(typed: str) -> int:
    if not re.fullmatch("[0-9]{1,19}", typed):
        raise BadInput("Choose from the list.")
    return int(typed)


async def _choose_server(visit: SeatVisit) -> None:
    def begin(game: LoadedGame, tx: Transaction) -> None:
        if link_of(tx):
            raise BadInput("This game has a Discord server already.")
        head = game.engine.progress.head
        keep_link(tx, Link(guild, bot.id, row=head, delivered=head))
        tx.keep_relay(Relay(PAGE))

    guild = _id(visit.text("server"))
    async with _signed_in(visit) as bot:
        await bot.require_intents()
        await bot.survey(guild, 0, ())
    await visit.change(begin)


async def _choose_players(visit: SeatVisit) -> None:
    def keep(_game: LoadedGame, tx: Transaction) -> None:
        memory = Memory(tx)
        memory.link.players = chosen
        memory.save()
        tx.count_change()

    names = {seat.id: seat.name for seat in await visit.queue.look(_seats)}
    chosen = {seat: _id(visit.text(seat)) for seat in names if visit.text(seat)}
    if len(set(chosen.values())) < len(chosen):
        raise BadInput("A member can play only one character. Choose again.")
    if not (link := await visit.host.read(visit.seat.game, link_of)):
        raise Unlinked
    async with _signed_in(visit) as bot:
        survey = await bot.survey(link.guild, link.channel, chosen.values())
    for seat, id_ in chosen.items():
        if not (member := survey.members.get(id_)) or member.bot:
            raise BadInput(f"The member for {names[seat]} is not in the server. Choose again.")
        if survey.moderates(member):
            raise BadInput(troubles.moderator(member.display_name, names[seat]))
    await visit.change(keep)


def _new_threads(game: LoadedGame, tx: Transaction) -> None:
    from dustup.games.paranoia.discord.outgoing import Outgoing  # a start need not load it

    memory, restored = Memory(tx), bool(game.relay and game.relay.restored)
    if restored:  # the threads have gone on since, and may have had other players
        for thread in memory.threads.values():
            thread.state, thread.lost = "closed", False
        memory.outbox.drop(memory.outbox.read())
        memory.link.strays = True
    outgoing, memory.link.deleted = Outgoing(game, memory), ""
    for thread in [each for each in memory.threads.values() if each.lost]:
        outgoing.make_again(thread)
    for seat in outgoing.players if restored else ():
        outgoing.tell(seat, _NEW_THREADS)
    memory.save()
    tx.keep_relay(Relay(PAGE))


async def _carry_on(visit: SeatVisit) -> None:
    await visit.change(_new_threads)


async def _leave(visit: SeatVisit) -> None:
    def leave(game: LoadedGame, tx: Transaction) -> None:
        game.now()  # a deadline that has passed unread must not take effect all at once
        forget_all(tx)

    await visit.change(leave)
    await asyncio.to_thread(tokens.forget, visit.host.store, visit.seat.game)


ROUTES = [
    get(PAGE, show, Role.GM, nav=(84, "Discord"), own_turn=True),
    post(f"{PAGE}/token", _form(_set_token), Role.GM),
    post(f"{PAGE}/server", _form(_choose_server), Role.GM),
    post(f"{PAGE}/players", _form(_choose_players), Role.GM),
    post(f"{PAGE}/again", _form(_try_again), Role.GM),
    post(f"{PAGE}/carry-on", _form(_carry_on), Role.GM),
    post(f"{PAGE}/leave", _form(_leave), Role.GM),
]
