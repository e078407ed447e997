"""How a page is described: its address, who may open it, and what a game adds to the site."""

from collections.abc import Callable, Collection, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from jinja2 import Template

from dustup.core.roles import Role
from dustup.core.search import Document
from dustup.core.views import View
from dustup.host.host import Host
from dustup.web.http.limits import MAX_BODY
from dustup.web.story_entries import Chapter, Line, StoryEntry, one_chapter, plain_lines


@dataclass
class Page:
    """A template to fill. Its `live` block is what a stream sends again."""

    template: str | list[str | Template]  # of several, the first that exists
    context: dict[str, Any] = field(default_factory=dict)
    status: int = 200
    long: bool = False  # it can hold much prose or many rows, so it is filled off the event loop
    more: Callable[[], dict[str, Any]] = dict  # context that is too slow for the game's queue


# A seat's page is a plain function, which `SeatVisit.read` runs in one turn of the game's queue.
# Any other handler is a coroutine. Each takes a `Visit`, and gives a `Page` or a `Response`.
Handler = Callable[[Any], Any]
Service = Callable[[Host], Coroutine[Any, Any, None]]  # runs for as long as the server does
Area = Literal["public", "operator", "seat"]
PREFIX: dict[Area, str] = {"public": "/", "operator": "/operator/", "seat": "/s/{seat}/"}


@dataclass(frozen=True)
class PageRoute:
    """Routes can share a path if their methods, roles or games differ."""

    method: str
    path: str  # after its area's prefix
    handler: Handler
    roles: Collection[Role]  # the seats that may open it
    live: bool = False
    nav: tuple[int, str] | None = None  # its place and label in the menu; see `menu.GM_GROUPS`
    max_body: int = MAX_BODY
    own_turn: bool = False  # its one turn of the queue checks the seat, so no view is made first


def get(
    path: str,
    handler: Handler,
    *roles: Role,
    live: bool = False,
    nav: tuple[int, str] | None = None,
    own_turn: bool = False,
) -> PageRoute:
    return PageRoute("GET", path, handler, roles, live, nav, own_turn=own_turn)


def post(
    path: str, handler: Handler, *roles: Role, max_body: int = MAX_BODY, own_turn: bool = False
) -> PageRoute:
    return PageRoute("POST", path, handler, roles, max_body=max_body, own_turn=own_turn)


@dataclass(frozen=True)
class SignIn:
    """What the sign-in page says. The defaults suit any game, or several on one server."""

    how: str = "Open the link from your GM, or type your code."
    label: str = "Your code or link"
    wrong: str = "That code opens nothing. Use the 10 characters from your GM, or paste your link."
    again: str = ""  # for someone who has signed in before, and is asked again


@dataclass(frozen=True)
class Turn:
    """The game is waiting for this seat."""

    label: str  # for the tab's title
    key: str  # differs from one turn to the next, so that each buzzes once


@dataclass(frozen=True)
class ChecklistItem:
    """One line of the GM's checklist."""

    label: str
    done: bool
    path: str  # of the page on which to do it, under the seat's unless it begins with a slash
    hint: str = ""
    optional: bool = False
    late: bool = False  # it comes after the phones are let in


@dataclass(frozen=True)
class Preparation:
    """What the checklist goes by."""

    view: View  # a GM's
    scenario: Any  # the game as it stands
    notes: Mapping[str, str]  # the game's
    url: str  # where players reach the server


@dataclass(frozen=True)
class GamePages:
    """What one game adds to the pages that every game has."""

    folder: Path  # holds templates/, which are named "GAME/FILE", and any static/
    routes: Sequence[PageRoute]  # under /s/SEAT/
    filters: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    styles: Sequence[str] = ()  # for each of its seats' pages
    archive_styles: Sequence[str] = ()
    chapters: Callable[[View, list[StoryEntry]], list[Chapter]] = one_chapter  # of an archive
    lines: Callable[[Iterable[StoryEntry]], list[Line]] = plain_lines  # of one step in the log
    # By table: the headings of a row's own page, each with its fields. The rest come first.
    form_sections: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    turn: Callable[[Any], Turn | None] = lambda _: None  # from a player's view
    sheets: Callable[[View], Iterable[Document]] = lambda _: ()  # those that a search looks through
    scanned: Callable[[Any, str], Any] = lambda _state, _code: None  # what a tag shows of a sheet
    commands_with_codes: Collection[str] = ()  # wrong guesses in these are rationed
    checklist: Callable[[Preparation], Sequence[ChecklistItem]] = lambda _: ()
    sign_in: SignIn = SignIn()
    services: Sequence[Service] = ()
    # By a command's name: what its sender is told, from the command and their view after it.
    receipts: Mapping[str, Callable[[dict[str, Any], Any], str]] = field(default_factory=dict)
    # For players instead, from the command, the state and their character. It makes no view.
    player_receipt: Callable[[dict[str, Any], Any, str], str] | None = None
    player_tabs: str = ""  # a template for every page of a player's, which replaces the menu
    player_help: str = ""  # likewise, for the top bar's Help
    # From a player's visit, what is unread by each tab's path, unless the page has `tab_counts`.
    tab_counts: Callable[[Any], Mapping[str, int]] = lambda _: {}
    has_paper_players: bool = False  # some may have no phone, so a GM takes them their handouts
    counter_flags: Mapping[str, str] = field(default_factory=dict)  # boxes on Fields: name to label
    offers_practice: bool = False  # a GM can begin a practice in a running game
    secrets_opened: str = ""  # on the End page: what becomes of the history when secrets are opened
