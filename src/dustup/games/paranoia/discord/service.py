"""Keeps a bridge running for each game that is in Discord. With none, it loads nothing more."""

import asyncio
import logging
from contextlib import suppress
from importlib import import_module

from dustup.games.paranoia.discord import tokens, troubles
from dustup.games.paranoia.discord.memory import Unlinked
from dustup.games.paranoia.discord.one_server import Claim
from dustup.games.paranoia.discord.progress import Progress, Restored
from dustup.games.paranoia.discord.troubles import Trouble
from dustup.games.paranoia.rules.system import SYSTEM
from dustup.host.host import Host
from dustup.host.seats import Unseated
from dustup.store import StoreDown
from dustup.store.transaction import NoSuchGame, Transaction

LOOK_EVERY = 0.5  # seconds
PATIENCE = 5  # looks for which a server with no token leaves a game to one that may have it


async def load_library() -> None:
    """It takes most of a second, for which no page should wait."""
    await asyncio.to_thread(import_module, f"{__package__}.bridge")


async def keep_bridging(host: Host) -> None:
    looked: dict[str, tuple[int, int]] = {}
    games: dict[str, Progress] = {}
    tasks: dict[str, asyncio.Task[None]] = {}
    try:
        while True:
            ours = [record for record in host.records.values() if record.system == SYSTEM.name]
            games |= {each.id: Progress(host, each.id) for each in ours if each.id not in games}
            for record in ours:
                game, version = record.id, (record.seating, record.restores)
                if (game in tasks and not tasks[game].done()) or looked.get(game) == version:
                    continue
                with suppress(StoreDown):
                    if await _is_in_discord(host, game):
                        tasks[game] = asyncio.create_task(_serve(games[game]))
                        continue
                    looked[game] = version
                games[game].stand_by()
            await asyncio.sleep(LOOK_EVERY)
    finally:
        for task in tasks.values():
            task.cancel()


async def _is_in_discord(host: Host, game: str) -> bool:
    with suppress(NoSuchGame):
        return bool(await host.read(game, Transaction.relay))
    return False


async def _serve(progress: Progress) -> None:
    """Until the game leaves Discord, or is deleted."""
    host, game = progress.host, progress.game
    while True:
        try:
            await _take_a_turn(progress)
        except Unlinked:
            return
        except (Unseated, NoSuchGame):
            tokens.forget(host.store, game)
            return
        except StoreDown:
            pass  # the host reports it
        await asyncio.sleep(LOOK_EVERY)


async def _take_a_turn(progress: Progress) -> None:
    host, game = progress.host, progress.game
    token = await asyncio.to_thread(tokens.read, host.store, game)
    if not token:
        progress.stand_by()
        await asyncio.sleep(PATIENCE * LOOK_EVERY)
        token = await asyncio.to_thread(tokens.read, host.store, game)
    if not await host.queue(game).look(lambda loaded: loaded.relay):
        raise Unlinked
    claim = Claim(host.store, game, progress.record.key)
    try:
        if not await asyncio.to_thread(claim.take):
            return None
        if not token:
            await asyncio.to_thread(claim.release)
            await progress.fail(troubles.NO_TOKEN)
            return None
        progress.take_charge()
        work = asyncio.create_task(_bridge(progress, token))
        try:
            while token == await asyncio.to_thread(_checked_token, claim, progress):
                if (await asyncio.wait([work], timeout=LOOK_EVERY))[0]:
                    return work.result()
        finally:
            work.cancel()
            await asyncio.wait([work])
    finally:
        progress.stand_by()
        claim.release()


def _checked_token(claim: Claim, progress: Progress) -> str:
    claim.check()
    return tokens.read(progress.host.store, progress.game)


async def _bridge(progress: Progress, token: str) -> None:
    await load_library()
    from dustup.games.paranoia.discord.bot import Unreachable, signed_in
    from dustup.games.paranoia.discord.bridge import Bridge

    try:
        if await progress.host.queue(progress.game).look(lambda g: g.relay and g.relay.restored):
            raise Restored
        async with signed_in(token, progress.host.runtime.clock) as bot:
            await Bridge(progress, bot).run()
    except Restored:
        await progress.fail(troubles.RESTORED)
    except Trouble as trouble:
        await progress.fail(str(trouble), may_pass=isinstance(trouble, Unreachable))
    except (Unlinked, Unseated, NoSuchGame, StoreDown):
        raise
    except Exception:
        logging.getLogger("dustup").exception("Discord failed in game %s", progress.game)
        await progress.fail(troubles.BROKEN)
