"""One request for a page, and who is making it."""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2s
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from dustup.core.history import Told
from dustup.core.roles import Role
from dustup.core.views import View
from dustup.engine.history import Query, Reader
from dustup.host import news
from dustup.host.loaded_game import LoadedGame
from dustup.host.notices import MAIL
from dustup.notify.reach import others_can_open
from dustup.store.records import Relay, Seat
from dustup.store.transaction import Transaction
from dustup.web.http.menu import Menu, menu_of
from dustup.web.http.old_seats import fates
from dustup.web.http.routes import PREFIX, Area, Page, PageRoute
from dustup.web.http.site import site_of
from dustup.web.pictures import Pictures

T = TypeVar("T")
SEEN = "seen"  # in a link's query
DRAWN = "drawn"  # in a stream's query: the fingerprint of what its page shows, or nothing
_NOT_PLACES = SEEN, DRAWN, "since", "first"
DAY = 24 * 3600
YEAR = 365 * DAY
RENEWED = "renewed"  # a cookie that lasts a day, in which the seat's own is not sent again
_SEAT_ID = re.compile(r"[0-9a-f]{12}")
_MOST_SEATS = 6  # that one browser lists


@lru_cache(maxsize=8192)
def csrf_token(token: str) -> str:
    """Only a page served to this credential's holder can carry it, on plain HTTP too."""
    return blake2s(b"form " + token.encode(), digest_size=16).hexdigest()


class Visit:
    def __init__(self, request: Request, area: Area, base: str, token: str = "") -> None:
        self.request = request
        self.area = area
        self.base = base  # what this visitor's own links begin with
        self.site = site_of(request)
        self.host = self.site.host
        self.query = request.query_params
        self.form = FormData()
        self.csrf = csrf_token(token) if token else ""
        self.streaming = False
        self.readonly = False  # a GM is looking through this seat
        self.playing = ""  # the id of the character as whom this page's commands are meant

    def routes(self) -> Sequence[PageRoute]:
        """Those that this visitor may open."""
        return self.site.routes[self.area]

    def menu(self) -> Menu:
        return menu_of(self.routes(), for_gm=False)

    @cached_property
    def here(self) -> str:
        """This page's own address."""
        asked = urlencode([pair for pair in self.query.multi_items() if pair[0] not in _NOT_PLACES])
        return quote(self.request.scope["path"]) + (f"?{asked}" if asked else "")

    def link(self, address: str) -> str:
        return address

    def nonce(self) -> str:
        """Makes a form act once without the script, which has keys of its own."""
        return "" if self.streaming else secrets.token_hex(8)

    def text(self, name: str) -> str:
        value = self.form.get(name, "")
        return value.strip() if isinstance(value, str) else ""

    def redirect(self, path: str = "", **query: str) -> Response:
        asked = urlencode({name: value for name, value in query.items() if value})
        return RedirectResponse(self.base + path + (f"?{asked}" if asked else ""), 303)

    def set_cookie(
        self, response: Response, name: str, value: str, path: str, age: int = YEAR
    ) -> None:
        options, headers = self.site.options, self.request.headers
        secure = self.request.url.scheme == "https" or options.url.startswith("https:")
        # The GM's own browser and a venue's phones still come by plain HTTP.
        came_by = f"https://{headers.get('host')}", headers.get("origin")
        secure = secure or (options.public.startswith("https:") and options.public in came_by)
        age = age if value else 0  # an empty value removes the cookie
        response.set_cookie(name, value, age, path=path, httponly=True, secure=secure)

    def keep_operator(self, response: Response, token: str) -> None:
        for path in PREFIX["operator"], "/join/":  # so that the link knows this browser
            self.set_cookie(response, "operator", token, path)

    def signed_in(self) -> list[str]:
        """The ids of this browser's seats. A scan goes to the first, which was used last."""
        cookies = self.request.cookies
        ids = [cookies.get("latest", ""), *cookies.get("earlier", "").split(".")]
        return [each for each in dict.fromkeys(ids) if _SEAT_ID.fullmatch(each)]

    def old_seats(self) -> dict[str, str]:
        games = [queue.game.seats for queue in self.host.queues.values()]
        return fates(games, self.signed_in(), None)

    def keep_signed_in(self, response: Response, seats: Sequence[str]) -> None:
        latest, *earlier = list(dict.fromkeys(seats))[:_MOST_SEATS] or [""]
        self.set_cookie(response, "latest", latest, "/")
        self.set_cookie(response, "earlier", ".".join(earlier), "/")


class SeatVisit(Visit):
    game: LoadedGame  # only within `read`
    reader: Reader

    def __init__(self, request: Request, seat: Seat) -> None:
        super().__init__(request, "seat", f"/s/{seat.id}/", seat.token)
        self.seat = seat
        self.system = self.host.system(seat)
        self.pages = self.site.pages[self.system.name]
        self.queue = self.host.queue(seat.game)
        self.view = View()  # the seat's own, by the time that a handler is called
        self.news: list[Told] = []  # likewise
        self.shown: dict[str, str] = {}  # see `seen`: each token, and its element's id or ""

    def routes(self) -> Sequence[PageRoute]:
        known = *super().routes(), *self.pages.routes
        return [route for route in known if self.seat.role in route.roles]

    def menu(self) -> Menu:
        return menu_of(self.routes(), for_gm=self.seat.role is Role.GM)

    async def read(self, handler: Callable[["SeatVisit"], T]) -> T:
        """Run `handler` in one turn of the game's queue, so that all it finds is of one moment."""

        def task(game: LoadedGame) -> T:
            game.reread_marks(game.seat(self.seat.id))
            if not self.readonly:
                self.queue.last_seen[self.seat.id] = game.runtime.clock()
            return self.read_in(game, handler)

        return await self.queue.look(task)

    def read_in(self, game: LoadedGame, handler: Callable[["SeatVisit"], T]) -> T:
        self.game, self.seat, self.shown = game, game.seat(self.seat.id), {}
        self.reader = game.reader(self.seat.id)
        self.view = game.engine.view(self.seat.viewer, self.reader)
        self.news = news.waiting(game, self.seat, self.reader)
        if own := self.seat.character:
            self.playing = self.system.playing(game.engine.state, own) or ""
        try:
            page = handler(self)
            if own and isinstance(page, Page) and "tab_counts" not in page.context:
                page.context["tab_counts"] = self.pages.tab_counts(self)
            return page
        finally:
            del self.game

    async def change(self, task: Callable[[LoadedGame, Transaction], T]) -> T:
        """Run `task` in a commit of its own, unless this seat has been revoked by then."""

        def if_seated(game: LoadedGame, tx: Transaction) -> T:
            game.seat(self.seat.id)
            return task(game, tx)

        return await self.queue.change(if_seated)

    async def look(self) -> None:
        """Get what every page shows: the seat's view and its news."""
        await self.read(lambda _visit: None)

    @property
    def state(self) -> Any:
        """For a function of the game's views, within `read`."""
        return self.game.engine.state

    def history(self, query: Query) -> list[Told]:
        """What the seat may read of this, within `read`."""
        return self.game.history(self.reader, query)

    def link(self, address: str) -> str:
        """With scripts off, following it says that this page was shown."""
        if self.streaming or self.readonly or not self.shown:
            return address
        furthest = {token.partition(".")[0]: token for token in self.shown}
        path, mark, place = address.partition("#")
        tokens = "+".join(furthest.values())
        return f"{path}{'&' if '?' in path else '?'}{SEEN}={tokens}{mark}{place}"

    @property
    def players_url(self) -> str:
        """What this game's links begin with."""
        return (self.system.by_post and self.site.options.public) or self.site.url(self.request)

    @property
    def players_can_open(self) -> bool:
        return others_can_open(self.players_url, anywhere=self.system.by_post)

    @property
    def mail_trouble(self) -> str:
        return self.host.runtime.warnings.about(MAIL) if self.seat.role is Role.GM else ""

    @property
    def relay(self) -> Relay | None:
        return self.queue.game.relay if self.seat.role is Role.GM else None

    @property
    def pictures(self) -> Pictures:
        key = self.host.records[self.seat.game].key
        return Pictures(key, self.queue.game.pictures, self.base)

    def old_seats(self) -> dict[str, str]:
        if self.readonly:
            return {}
        return fates([self.queue.game.seats], self.signed_in(), self.seat)

    def others_here(self) -> list[Seat]:
        """The other seats of this game that this browser is signed in to."""
        seats = self.queue.game.seats
        found = [seats.get(each) for each in self.signed_in() if each != self.seat.id]
        return [seat for seat in found if seat and not seat.revoked]

    async def require_seated(self) -> None:
        """For after a long job, during which the seat may have been taken back."""
        seat = self.request.path_params["seat"]  # a GM's own, when looking through another
        await self.queue.look(lambda game: game.seat(seat))
