"""Where a seat's and a game's notices go, how they fared, and the link that stops mail."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.roles import Role
from dustup.host.host import Host
from dustup.host.notices import HostedGames
from dustup.notify import addresses, subscriptions
from dustup.notify.courier import Courier, link_base
from dustup.notify.subscriptions import CHANNEL, TOPICS, subscription
from dustup.store import outbox
from dustup.store.transaction import Transaction
from dustup.web.http import receipts
from dustup.web.http.auth import same
from dustup.web.http.routes import Page, Service
from dustup.web.http.site import Options
from dustup.web.http.visit import SeatVisit, Visit


def courier_for(host: Host, options: Options, loop: asyncio.AbstractEventLoop) -> Courier:
    games = HostedGames(host, loop)
    return Courier(host.systems, host.store, host.runtime.clock, lambda: options.mail, games)


def courier_service(options: Options) -> Service:
    async def run(host: Host) -> None:
        stop = courier_for(host, options, asyncio.get_running_loop()).start()
        try:
            await asyncio.Future()
        finally:
            stop.set()

    return run


def notices(visit: SeatVisit) -> Page:
    store, seat, seats = visit.host.store, visit.seat, list(visit.game.seats.values())
    gm = seat.role is Role.GM
    with store.read(seat.game) as tx:
        mail, discord = subscription(tx, seat.id), subscription(tx, CHANNEL)
        others = [(each, subscription(tx, each.id)) for each in seats if gm]
    context = {
        "gm": gm,
        "linked": bool(link_base(store)),
        "topics": TOPICS,
        "mail": mail,
        "discord": discord if gm else None,
        "stopped": [(who.name, its.off) for who, its in others if its.off and not who.revoked],
        "sent": outbox.latest(store, seat.game, None if gm else seat.id),
        "failed": outbox.latest(store, seat.game, failed=True) if gm else [],
        "names": {each.id: each.name for each in seats} | {CHANNEL: "Discord"},
    }
    return Page("notices.html", context)


async def set_mail(visit: SeatVisit) -> Response:
    if not visit.site.options.mail:
        raise HTTPException(409, "This server sends no mail. Turn it on under Settings.")
    typed, seat = visit.text("address"), visit.seat.id
    address, testing = typed and addresses.mailbox(typed), _testing(visit)

    def save(tx: Transaction) -> None:
        if address or not testing:
            subscriptions.subscribe(tx, seat, address)
        if visit.text("choosing"):  # a form with no box ticked sends no topic at all
            subscriptions.choose(tx, seat, [str(each) for each in visit.form.getlist("topic")])
        if testing:
            _send_test(visit, tx, seat)

    await visit.change(lambda _game, tx: save(tx))
    return _saved(visit, testing=testing)


async def set_discord(visit: SeatVisit) -> Response:
    typed, thread = visit.text("webhook"), visit.text("thread")
    webhook, testing = typed and addresses.webhook(typed, thread), _testing(visit)

    def save(tx: Transaction) -> None:
        if thread and not webhook:
            if not (now := subscription(tx, CHANNEL)).on:
                raise HTTPException(400, "Paste the channel's webhook too.")
            subscriptions.subscribe(tx, CHANNEL, addresses.in_thread(now.address, thread))
        elif webhook or not testing:
            subscriptions.subscribe(tx, CHANNEL, webhook)
        if testing:
            _send_test(visit, tx, CHANNEL)

    await visit.change(lambda _game, tx: save(tx))
    return _saved(visit, testing=testing)


def _saved(visit: SeatVisit, *, testing: bool) -> Response:
    text = "Your test is on its way." if testing else "You saved where notices go."
    return receipts.for_next_page(visit, visit.redirect("notices"), text)


def _testing(visit: SeatVisit) -> bool:
    if visit.text("then") != "test":
        return False
    visit.site.test_notices.take(visit.seat.id, "That is enough tests: wait a minute.")
    return True


def _send_test(visit: SeatVisit, tx: Transaction, to: str) -> None:
    if not subscription(tx, to).on:
        raise HTTPException(400, "There is no address to test: fill it in first.")
    tx.post([(to, "This is a test. Notices work.")], visit.host.runtime.clock())


async def stop_mail(visit: Visit) -> Page:
    """Needs no seat. Mail scanners open links, so only a POST stops anything."""
    game, seat_id, key = (visit.request.path_params[name] for name in ("game", "id", "key"))
    unknown = "This link stops nothing. It was cut short, or the address is no longer in the game."
    if game not in {record.id for record in await visit.host.read_games()}:
        raise HTTPException(404, unknown)

    def is_on(tx: Transaction) -> bool:
        seat = next((each for each in tx.seats() if each.id == seat_id), None)
        mail = seat and subscription(tx, seat.id)
        if not (seat and mail and same(key, subscriptions.stop_key(seat, mail.address))):
            raise HTTPException(404, unknown)
        return mail.on and not seat.revoked

    def stop(tx: Transaction) -> None:
        if is_on(tx):
            subscriptions.turn_off(tx, seat_id, "It was stopped with the link in a mail.")

    on = await visit.host.read(game, is_on)
    if on and visit.request.method == "POST":
        await visit.host.queue(game).change(lambda _game, tx: stop(tx))
        on = False
    return Page("stop_mail.html", {"on": on})
