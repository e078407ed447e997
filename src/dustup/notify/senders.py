"""One try at one notice, through Apprise."""

import logging
import threading
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from dustup.errors import BadInput

DISCORD_LIMIT = 2_000


class Undelivered(Exception):
    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait  # seconds that the service asked for


def harmless(text: str) -> str:
    """No @everyone, no mention of a person or role, and no link that hides its address."""
    return text.replace("@", "@\u200b").replace("](", "]\u200b(")


class Senders:
    def __init__(self, mail: str = "") -> None:
        """`mail` is the operator's Apprise URL, without recipients."""
        self.mail = mail
        self.discord_api = ""  # tests put their own receiver here
        if mail and (
            not mail.startswith(("mailto://", "mailtos://")) or not self._mailer("a@example.org")
        ):
            example = "mailtos://user:password@smtp.example.org?from=dustup@example.org"
            raise BadInput(f"--mail is not a mail server's URL. Write it like {example}")

    def _mailer(self, address: str) -> Any:
        try:
            url = urlsplit(self.mail)
        except ValueError:
            return None
        kept = [pair for pair in parse_qsl(url.query) if pair[0] not in ("to", "cc", "bcc")]
        asked = dict(kept) | {"to": address, "format": "text"}
        return _plugin(url._replace(path="", query=urlencode(asked, quote_via=quote)).geturl())

    def by_mail(self, address: str, title: str, text: str, link: str) -> None:
        mailer = self._mailer(address)
        if not mailer:
            raise Undelivered("The mail address was not accepted.")
        subject = " ".join(f"{title}: {text}".split())[:150]
        _attempt(lambda: mailer.send(body=f"{text}\n\n{link}".strip(), title=subject))

    def to_discord(self, webhook: str, title: str, text: str, link: str) -> None:
        discord = _plugin(f"discord://{webhook}/?format=text&avatar=no&redirect=no")
        if not discord:
            raise Undelivered("The webhook was not accepted.")
        discord.notify_url = self.discord_api or discord.notify_url
        discord.throttle = _never_sleep
        body, end = harmless(f"{title}: {text}"), f"\n{link}" if link else ""
        room, units = DISCORD_LIMIT - len(end), body.encode("utf-16-le")
        if len(units) > 2 * room:
            body = units[: 2 * room - 2].decode("utf-16-le", "ignore") + "…"
        _attempt(lambda: discord.send(body=body + end))


def _plugin(url: str) -> Any:
    import apprise

    return apprise.Apprise.instantiate(url)


def _never_sleep(last_io: object = None, wait: float | None = None) -> None:
    """Apprise would sit out a Retry-After here. The outbox does that better."""
    if wait:
        raise Undelivered("Discord asked for a pause between messages.", wait)


class _Causes(logging.Handler):
    """Apprise says why it failed only in its log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.thread = threading.get_ident()
        self.said: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self.thread:
            self.said.append(record.getMessage())


def _attempt(send: Callable[[], bool]) -> None:
    logger, causes = logging.getLogger("apprise"), _Causes()
    logger.addHandler(causes)
    try:
        if not send():
            raise Undelivered(" ".join(causes.said)[:300] or "The service did not take it.")
    finally:
        logger.removeHandler(causes)
