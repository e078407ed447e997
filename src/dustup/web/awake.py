"""Keeps a laptop from going to sleep while phones are in a game that is played in the room."""

import asyncio
import threading
import time
from collections.abc import Callable

from dustup.core.roles import Role
from dustup.core.stages.rules import stage_of
from dustup.host.host import Host
from dustup.host.warnings import Warnings

EVERY = 10.0  # seconds
LINGER = 3600.0  # seconds; a phone in a pocket has no page open
_CANNOT = (
    "dustup cannot keep this computer awake, and phones lose the game while it sleeps. "
    "Turn sleep off in its power settings."
)


async def keep_awake(host: Host, at_a_venue: Callable[[], bool]) -> None:
    until: dict[str, float] = {}  # by game
    release: threading.Event | None = None
    try:
        while True:
            await asyncio.sleep(EVERY)
            _note_phones(host, until, now := time.monotonic())
            wanted = at_a_venue() and any(now < each for each in until.values())
            if wanted and not release:
                release = threading.Event()
                arguments = release, host.runtime.warnings
                threading.Thread(target=_hold, args=arguments, name="awake", daemon=True).start()
            elif release and not wanted:
                release.set()
                release = None
    finally:
        if release:
            release.set()


def _note_phones(host: Host, until: dict[str, float], now: float) -> None:
    for game, queue in host.queues.items():
        if queue.game.record is None or queue.game.engine.system.downtime_pauses:
            continue
        if stage_of(queue.game.engine.state) in ("ended", "revealed"):
            until.pop(game, None)
        elif any(watch.seat.role is not Role.GM for watch in queue.listeners):
            until[game] = now + LINGER


def _hold(release: threading.Event, warnings: Warnings) -> None:
    """In a thread of its own, since asking the desktop can block."""
    from wakepy import keep

    with keep.running(on_fail="pass") as mode:
        warnings.report("awake", "" if mode.active else _CANNOT)
        release.wait()
    warnings.report("awake", "")
