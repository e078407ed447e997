"""Empties the outbox, with retries."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property

from dustup.core.system import Systems
from dustup.notify import discord, mail, subscriptions
from dustup.notify.delivery import Undelivered
from dustup.notify.mail_server import MailServer
from dustup.notify.subscriptions import CHANNEL, MAILED, subscription
from dustup.store import Store, StoreDown, outbox
from dustup.store.outbox import Notice
from dustup.store.records import Seat

RETRIES = (10, 60, 300, 1_800, 3_600, 4 * 3_600, 8 * 3_600)  # seconds after each failure
STALE = 3 * 24 * 3_600_000  # milliseconds after which a notice would only mislead

logger = logging.getLogger("dustup")


class Courier:
    def __init__(
        self,
        systems: Systems,
        store: Store,
        clock: Callable[[], int],
        mail_server: Callable[[], MailServer | None],
    ) -> None:
        """`mail_server` is asked before each mail, so the settings can change at any time."""
        self.systems = systems
        self.store = store
        self.clock = clock
        self.mail_server = mail_server
        self.discord_api = discord.API

    @cached_property
    def _once(self) -> dict[str, str]:
        """Every game's `mailed_once`, since one outbox serves them all."""
        return {text: topic for s in self.systems.values() for text, topic in s.mailed_once.items()}

    def start(self) -> threading.Event:
        """A thread for each service, so that a slow one holds up nothing. Set the event to stop."""
        stop = threading.Event()

        def run(by_mail: bool) -> None:
            while not stop.wait(1):
                try:
                    while not stop.is_set() and self.deliver(by_mail=by_mail):
                        pass
                except StoreDown:
                    pass  # the host reports it
                except Exception:
                    logger.exception("The outbox could not be emptied")

        for by_mail in False, True:
            threading.Thread(target=run, args=[by_mail], daemon=True).start()
        return stop

    def deliver(self, *, by_mail: bool) -> bool:
        """Try the next notice, if one is due."""
        server = self.mail_server() if by_mail else None
        if by_mail and server is None:
            return False
        merge = self._once if by_mail else ()
        notice = outbox.lease(self.store, self.clock(), mail=by_mail, merge=merge)
        if notice is None:
            return False
        with self.store.read(notice.game) as tx:
            title, wants = tx.record.title or "dustup", subscription(tx, notice.seat)
            seat = next((each for each in tx.seats() if each.id == notice.seat), None)
        if by_mail and (seat is None or seat.revoked):
            self._drop(notice, "The seat was handed over or removed before this could be sent.")
        elif not wants.on:
            self._drop(notice, wants.off or subscriptions.REMOVED)
        elif self.clock() - notice.created > STALE:
            self._drop(notice, "It had waited for more than three days, and was out of date.")
        else:
            self._try(notice, server, seat, title, wants.address)
        return True

    def _try(
        self, notice: Notice, server: MailServer | None, seat: Seat | None, title: str, address: str
    ) -> None:
        url, next_address = self.store.notes().get("url", ""), address
        try:
            if server and seat:
                _mail(server, seat, address, title, notice.text, url, notice.text in self._once)
            else:
                next_address = discord.send(self.discord_api, address, title, notice.text, url)
        except Undelivered as error:
            return self._failed(notice, address, error)
        except Exception:
            logger.exception("A notice failed")
            unknown = Undelivered("dustup failed to send it. Tell the operator.")
            return self._failed(notice, address, unknown)
        with self.store.lock(notice.game) as tx:
            unread = outbox.finish(tx, notice, self.clock())
            if subscription(tx, notice.seat).address == address:
                if seat and unread and notice.text in self._once:
                    tx.note(MAILED[self._once[notice.text]], "yes", seat.id)
                if next_address != address:
                    subscriptions.subscribe(tx, CHANNEL, next_address)
        return None

    def _drop(self, notice: Notice, cause: str) -> None:
        with self.store.lock(notice.game) as tx:
            outbox.drop(tx, notice.seat, cause, only=notice.id)

    def _failed(self, notice: Notice, address: str, error: Undelivered) -> None:
        now, cause = self.clock(), str(error)
        with self.store.lock(notice.game) as tx:
            if subscription(tx, notice.seat).address != address:
                outbox.put_off(tx, notice, now, 0, cause)  # it was corrected in the meantime
            elif error.then == "retry" and notice.tries < len(RETRIES):
                wait = max(error.wait, RETRIES[notice.tries])
                outbox.put_off(tx, notice, now, wait * 1000, cause)
            else:
                outbox.finish(tx, notice, now, cause)
                if error.then == "turn off":
                    subscriptions.turn_off(tx, notice.seat, cause)


def _mail(
    server: MailServer, seat: Seat, address: str, title: str, text: str, url: str, once: bool
) -> None:
    # A seat's page opens only in a browser that has signed in, so its address is no secret.
    page = f"{url}/s/{seat.id}/"
    stop = url and f"{url}/stop/{seat.game}/{seat.id}/{subscriptions.stop_key(seat, address)}"
    lines = [text]
    if once:
        lines.append("You will get no more mail like this until you have looked.")
    if url:
        lines += [page, f"Choose what you are mailed about:\n{page}notices"]
        lines.append(f"Stop all mail from this game, without signing in:\n{stop}")
    else:
        lines.append("To stop this mail, or to choose what you get, open Notices in the game.")
    mail.send(server, address, f"{title}: {text}", "\n\n".join(lines), stop)
