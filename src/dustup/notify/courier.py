"""Empties the outbox, with retries."""

import contextlib
import logging
import threading
from collections.abc import Callable

from dustup.notify.addresses import DISCORD, MAIL
from dustup.notify.senders import Senders, Undelivered
from dustup.store import Store, StoreDown, outbox
from dustup.store.outbox import Notice

RETRIES = (10, 60, 300, 1_800, 3_600, 4 * 3_600, 8 * 3_600)  # seconds after each failure
LONGEST_WAIT = 24 * 3_600


class Courier:
    def __init__(self, store: Store, senders: Senders, clock: Callable[[], int]) -> None:
        self.store = store
        self.senders = senders
        self.clock = clock

    def start(self) -> threading.Event:
        """A thread for each service, so that a slow one holds up nothing. Set the event to stop."""
        stop = threading.Event()

        def run(mail: bool) -> None:
            while not stop.wait(1):
                with contextlib.suppress(StoreDown):
                    while not stop.is_set() and self.deliver(mail=mail):
                        pass

        for mail in (False, True) if self.senders.mail else (False,):
            threading.Thread(target=run, args=[mail], daemon=True).start()
        return stop

    def deliver(self, *, mail: bool) -> bool:
        """Try the next notice, if one is due."""
        notice = outbox.lease(self.store, self.clock(), mail=mail)
        if notice is None:
            return False
        try:
            self._send(notice)
        except StoreDown:
            raise
        except Exception as error:
            self._failed(notice, error)
        else:
            outbox.finish(self.store, notice, self.clock())
        return True

    def _send(self, notice: Notice) -> None:
        with self.store.read(notice.game) as tx:
            title = tx.record.title or "dustup"
            gone = any(seat.id == notice.seat and seat.revoked for seat in tx.seats())
        address = self.store.notes(notice.game, notice.seat).get(MAIL if notice.seat else DISCORD)
        if gone or not address:
            return
        # A seat's page opens only in a browser that has signed in, so this link is no secret.
        url = self.store.notes().get("url", "")
        if notice.seat:
            self.senders.by_mail(address, title, notice.text, url and f"{url}/s/{notice.seat}/")
        else:
            self.senders.to_discord(address, title, notice.text, url)

    def _failed(self, notice: Notice, error: Exception) -> None:
        if not isinstance(error, Undelivered):
            logging.getLogger("dustup").error("A notice failed", exc_info=error)
            error = Undelivered("dustup failed to send it. Tell the operator.")
        now = self.clock()
        if notice.tries >= len(RETRIES):
            outbox.finish(self.store, notice, now, str(error))
        else:
            wait = min(max(error.wait, RETRIES[notice.tries]), LONGEST_WAIT)
            outbox.put_off(self.store, notice, now + int(wait * 1000), str(error))
