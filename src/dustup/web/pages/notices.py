"""Where a seat's and a game's notices go, and how they fared."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.roles import Role
from dustup.host.host import Host
from dustup.notify import addresses
from dustup.notify.addresses import DISCORD, MAIL
from dustup.notify.courier import Courier
from dustup.notify.senders import Senders
from dustup.store import outbox
from dustup.web.http.routes import Page
from dustup.web.http.site import Service
from dustup.web.http.visit import SeatVisit


def courier_service(senders: Senders) -> Service:
    async def run(host: Host) -> None:
        stop = Courier(host.store, senders, host.runtime.clock).start()
        try:
            await asyncio.Future()
        finally:
            stop.set()

    return run


async def notices(visit: SeatVisit) -> Page:
    store, seat = visit.host.store, visit.seat
    gm = seat.role is Role.GM

    def read() -> dict[str, object]:
        with store.read(seat.game) as tx:
            names = {each.id: each.name for each in tx.seats()}
        return {
            "address": store.notes(seat.game, seat.id).get(MAIL, ""),
            "discord": gm and DISCORD in store.notes(seat.game),
            "sent": outbox.latest(store, seat.game, None if gm else seat.id),
            "failed": outbox.latest(store, seat.game, failed=True) if gm else [],
            "names": names | {"": "Discord"},
        }

    return Page("notices.html", await asyncio.to_thread(read) | {"gm": gm})


async def set_mail(visit: SeatVisit) -> Response:
    if not visit.site.options.mail:
        raise HTTPException(409, "This server sends no mail. Its operator can turn that on.")
    typed = visit.text("address")
    return await _keep(visit, MAIL, typed and addresses.mailbox(typed), visit.seat.id)


async def set_discord(visit: SeatVisit) -> Response:
    typed = visit.text("webhook")
    return await _keep(visit, DISCORD, typed and addresses.webhook(typed), "")


async def _keep(visit: SeatVisit, name: str, address: str, owner: str) -> Response:
    store, game = visit.host.store, visit.seat.game
    if address or visit.text("then") != "test":
        await asyncio.to_thread(store.note, name, address, game, owner)
    if visit.text("then") == "test":
        if name not in await asyncio.to_thread(store.notes, game, owner):
            raise HTTPException(400, "There is no address to test: fill it in first.")
        visit.site.test_notices.take(visit.seat.id, "That is enough tests: wait a minute.")
        test, now = [(owner, "This is a test. Notices work.")], visit.host.runtime.clock()
        await visit.host.reseat(game, lambda tx: tx.post(test, now))
    return visit.redirect("notices")
