"""What every request shares."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hmac import compare_digest
from typing import Any

from jinja2 import Environment
from starlette.requests import Request

from dustup.backup.rotation import Rotation
from dustup.core.commands import Command
from dustup.core.refusal import Malformed
from dustup.core.roles import Role
from dustup.core.system import System
from dustup.engine.parse import parse_command
from dustup.host import answers
from dustup.host.answers import Answer, failure
from dustup.host.host import Host
from dustup.notify.mail_server import MailServer
from dustup.scenario.importer import Importer
from dustup.store import StoreDown
from dustup.store.records import Seat
from dustup.web.http import limits
from dustup.web.http.limits import Buckets
from dustup.web.http.routes import Area, GamePages, PageRoute


@dataclass
class Options:
    url: str = ""  # where players reach the server, for links and QR codes
    rate: float = limits.RATE
    demo: tuple[str, ...] = ()  # games whose seats the front page gives to anyone
    mail: MailServer | None = None  # it can be replaced while the server runs
    backups: Rotation | None = None
    copies_unasked: bool = False  # whether there are copies before the operator has chosen
    public: str = ""  # it takes the place of `url` in games by post, but never at a venue


class Site:
    def __init__(
        self,
        host: Host,
        options: Options,
        pages: Mapping[str, GamePages],
        importers: Mapping[str, Importer],
        routes: Mapping[Area, Sequence[PageRoute]],
        templates: Environment,
    ) -> None:
        self.host, self.options = host, options
        self.pages, self.importers = pages, importers  # by game
        self.routes, self.templates = routes, templates
        self.compiled: set[str] = set()  # the templates that have been drawn
        self.operator = host.store.operator_token()
        self.reached_at = ""  # the address at which another device last opened a page
        self.wrong_codes = Buckets(*limits.WRONG_CODES)
        self.wrong_tags = Buckets(*limits.WRONG_TAGS)
        self.missed: defaultdict[str, deque[str]] = defaultdict(lambda: deque(maxlen=8))  # by seat
        self._guessing: set[str] = set()  # seats
        self._alerts = Buckets(*limits.ALERTS)
        self.test_notices = Buckets(*limits.TEST_NOTICES)
        self._requests = Buckets(options.rate, options.rate * 10)

    async def is_operator(self, token: str) -> bool:
        """Another process may have replaced the link."""
        with suppress(StoreDown):  # the operator's pages are where that is put right
            noted = await asyncio.to_thread(self.host.store.notes)
            self.operator = noted.get("operator", self.operator)
        return compare_digest(token.encode(errors="replace"), self.operator.encode())

    def admit(self, seat: Seat) -> None:
        self._requests.take(seat.id, "Too many requests from this seat: wait a moment.")

    def charge_guess(self, seat: Seat) -> None:
        """For a tag code or card number. `settle_guess` must follow."""
        self.wrong_tags.take(seat.id, "Too many wrong codes: wait a moment, or ask a GM.")

    def settle_guess(self, seat: Seat, *, wrong: bool) -> None:
        if not wrong:
            self.wrong_tags.give_back(seat.id)
        elif self.wrong_tags.left(seat.id) < limits.SUSPICIOUS:
            self._guessing.add(seat.id)

    async def report_guessing(self, seat: Seat) -> None:
        """Tell the GMs, if this seat has just got many codes wrong."""
        suspect = seat.id in self._guessing
        self._guessing.discard(seat.id)
        if suspect and self._alerts.left(seat.id) >= 1:
            self._alerts.take(seat.id, "")
            text = f"{seat.name}'s seat has tried many wrong codes, and may be guessing them."
            with suppress(StoreDown):
                queue = self.host.queue(seat.game)
                await queue.change(lambda game, _: game.tell_gms(text, as_alert=True))

    def url(self, request: Request) -> str:
        return self.options.url or str(request.base_url).rstrip("/")

    def note_visitor(self, request: Request) -> None:
        own = "127.0.0.1", "::1", (request.scope.get("server") or [""])[0]
        if request.client and request.client.host not in own:
            url = self.url(request)
            if url.partition("://")[2] == request.headers.get("host"):
                self.reached_at = url

    async def command(self, seat: Seat, data: Any, key: str = "", playing: str = "") -> Answer:
        """Send plain data as this seat's command. Forms and the JSON API both end here."""
        if len(key) > limits.MAX_KEY:
            return failure(400, f"An Idempotency-Key has at most {limits.MAX_KEY} characters.")
        system = self.host.system(seat)
        try:
            if isinstance(data, dict) and "scenario" in data:  # which can be long
                command = await asyncio.to_thread(_parsed, system, data)
            else:
                command = _parsed(system, data)
        except Malformed as error:
            return failure(400, str(error))
        # Charged first and refunded, so that guesses sent all at once count too.
        coded = ("read", *self.pages[system.name].commands_with_codes)
        guess = seat.role is Role.PLAYER and command.do in coded
        if guess:
            self.charge_guess(seat)
        if caught_up := self.host.catching_up.get(seat.game):
            await caught_up()
        answer = await self.host.queue(seat.game).send(
            answers.Request(seat.id, command, key, playing)
        )
        if guess:
            wrong = answer.status == 409 and answer.data["refused"] == "unknown_tag"
            self.settle_guess(seat, wrong=wrong)
            await self.report_guessing(seat)
        return answer


def _parsed(system: System, data: Any) -> Command:
    if limits.too_deep(data):
        raise Malformed(f"A command nests at most {limits.MAX_NESTING} deep.")
    return parse_command(system, data)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
