"""What the courier's threads ask of the games that a host serves."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dustup.core.roles import Role, Viewer
from dustup.host.host import Host
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import reader_for
from dustup.notify import wording
from dustup.store.records import Seat

T = TypeVar("T")

MAIL = "mail"  # the topic of the warning
_PATIENCE = 60  # seconds, which is well within a notice's lease


class HostedGames:
    """Every method blocks, so call none on `loop` itself."""

    def __init__(self, host: Host, loop: asyncio.AbstractEventLoop) -> None:
        self._host, self._loop = host, loop

    def standing(self, game: str, seat: Seat | None, text: str) -> wording.Standing:
        def look(loaded: LoadedGame) -> wording.Standing:
            engine, viewer = loaded.engine, seat.viewer if seat else Viewer(Role.PUBLIC)
            if seat and text in engine.system.mailed_once:
                reader, read = reader_for(engine, seat), loaded.marks(seat)
                return wording.Standing(wording.has_unread(engine, seat, reader, read, text))
            return wording.standing(engine, viewer, text, loaded.runtime.clock())

        return self._on_loop(lambda: self._host.queue(game).look(look))

    def tell_gms(self, game: str, text: str) -> None:
        def tell(loaded: LoadedGame, _tx: object) -> None:
            loaded.tell_gms(text, as_alert=True)

        self._on_loop(lambda: self._host.queue(game).change(tell))

    def show_mail_trouble(self, cause: str) -> None:
        warnings, text = self._host.runtime.warnings, cause and f"Mail is not going out. {cause}"
        if text != warnings.about(MAIL):
            warnings.report(MAIL, text)
            self._on_loop(self._redraw)

    async def _redraw(self) -> None:
        watched = [queue for queue in self._host.queues.values() if queue.listeners]
        looks = [queue.look(lambda game: game.watches.touch_all()) for queue in watched]
        await asyncio.gather(*looks, return_exceptions=True)

    def _on_loop(self, start: Callable[[], Awaitable[T]]) -> T:
        async def run() -> T:
            return await start()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(_PATIENCE)
