"""Empties the outbox, with retries."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from dustup.core.system import Systems
from dustup.notify import discord, mail, subscriptions, trouble, wording
from dustup.notify.delivery import Undelivered
from dustup.notify.mail_server import MailServer
from dustup.notify.reach import others_can_open
from dustup.notify.subscriptions import CHANNEL, MAILED, subscription
from dustup.store import Store, StoreDown, outbox
from dustup.store.outbox import Notice
from dustup.store.records import Seat

RETRIES = (10, 60, 300, 1_800, 3_600)  # seconds after each failure; the last is repeated
_TELL_AFTER = 4  # failures of one notice, by which time it is more than a hiccup
STALE = 3 * 24 * 3_600_000  # milliseconds after which a notice would only mislead

logger = logging.getLogger("dustup")


class Games(Protocol):
    def standing(self, game: str, seat: Seat | None, text: str) -> wording.Standing: ...

    def tell_gms(self, game: str, text: str) -> None: ...

    def show_mail_trouble(self, cause: str) -> None:
        """To the operator and the GMs. An empty cause takes it away."""


def link_base(store: Store) -> str:
    """What a notice's links begin with, or "" if its readers could not open them."""
    notes = store.notes()
    url = notes.get("public_url") or notes.get("url", "")
    return url if others_can_open(url, anywhere=True) else ""


class Courier:
    def __init__(
        self,
        systems: Systems,
        store: Store,
        clock: Callable[[], int],
        mail_server: Callable[[], MailServer | None],
        games: Games,
    ) -> None:
        """`mail_server` is asked before each mail, so the settings can change at any time."""
        self.systems = systems
        self.store = store
        self.clock = clock
        self.mail_server = mail_server
        self.games = games
        self.discord_api = discord.API
        self._last_server: MailServer | None = None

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
        if not by_mail:
            return self._deliver(None)
        server = self.mail_server()
        if server and server != self._last_server:
            outbox.hurry_mail(self.store, self.clock())
        self._last_server = server
        tried = server is not None and self._deliver(server)
        # Even with nothing to send: another process may have found it out, or an earlier run.
        self.games.show_mail_trouble(trouble.cause(self.store) if server else "")
        return tried

    def _deliver(self, server: MailServer | None) -> bool:
        by_mail = server is not None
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
        true, deadline = self.games.standing(notice.game, seat, notice.text)
        if not true:
            with self.store.lock(notice.game) as tx:
                return outbox.withdraw(tx, notice.seat, [notice.text])
        url, next_address = link_base(self.store), address
        try:
            if server and seat:
                once, stop = notice.text in self._once, wording.stop_link(url, seat, address)
                body = wording.for_mail(notice.text, deadline, url, seat, address, once=once)
                mail.send(server, address, f"{title}: {notice.text}", body, stop)
            else:
                text = wording.for_discord(notice.text, deadline)
                next_address = discord.send(self.discord_api, address, title, text, url)
        except Undelivered as error:
            return self._failed(notice, seat, address, error)
        except Exception:
            logger.exception("A notice failed")
            unknown = Undelivered("dustup failed to send it. The server's log has the cause.")
            return self._failed(notice, seat, address, unknown)
        with self.store.lock(notice.game) as tx:
            unread = outbox.finish(tx, notice, self.clock())
            if subscription(tx, notice.seat).address == address:
                if seat and unread and notice.text in self._once:
                    tx.note(MAILED[self._once[notice.text]], "yes", seat.id)
                if next_address != address:
                    subscriptions.subscribe(tx, CHANNEL, next_address)
        if server:
            trouble.over(self.store, self.clock())
        return None

    def _drop(self, notice: Notice, cause: str) -> None:
        with self.store.lock(notice.game) as tx:
            outbox.drop(tx, notice.seat, cause, only=notice.id)

    def _failed(self, notice: Notice, seat: Seat | None, address: str, error: Undelivered) -> None:
        now, cause = self.clock(), str(error)
        with self.store.lock(notice.game) as tx:
            if subscription(tx, notice.seat).address != address:
                outbox.put_off(tx, notice, now, 0, cause)  # it was corrected in the meantime
                return
            if error.then == "retry":
                wait = max(error.wait, RETRIES[min(notice.tries, len(RETRIES) - 1)])
                outbox.put_off(tx, notice, now, wait * 1000, cause)
            else:
                outbox.finish(tx, notice, now, cause)
                if error.then == "turn off":
                    subscriptions.turn_off(tx, notice.seat, cause)
        if seat and self._is_the_servers_fault(notice, error):
            trouble.record(self.store, cause)
        elif error.then != "retry" or notice.tries + 1 == _TELL_AFTER:
            whose = f"Mail to {seat.name}" if seat else "Posting to Discord"
            fate = "has been turned off" if error.then == "turn off" else "is failing"
            self.games.tell_gms(notice.game, f"{whose} {fate}. {cause}")

    def _is_the_servers_fault(self, notice: Notice, error: Undelivered) -> bool:
        """An unclear refusal is taken to be, until a mail to someone else goes through."""
        if error.fault == "unclear":
            return not notice.tries or bool(trouble.cause(self.store))
        return error.fault == "server"
