"""Fills templates. They are given views, and everything is escaped."""

import asyncio
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from typing import Any
from weakref import WeakKeyDictionary

import jinja2
import msgspec
from jinja2.bccache import Bucket
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse, Response

from dustup.core.actions import Action
from dustup.core.history import as_read_by
from dustup.core.names import listed, searchable
from dustup.core.views import ClockView
from dustup.host.game_queue import GameQueue
from dustup.prose.contents import with_contents
from dustup.prose.html import card_text, directed, prose
from dustup.web.clauses import without_clauses
from dustup.web.drawings import fingerprint
from dustup.web.http import receipts
from dustup.web.http.routes import GamePages, Page
from dustup.web.http.static_files import StaticFiles
from dustup.web.http.visit import SeatVisit, Visit


def moment(milliseconds: int, zone: tzinfo | None = UTC) -> Markup:
    """A time of day, which the script puts in the reader's own zone. None is this computer's."""
    when = datetime.fromtimestamp(min(milliseconds / 1000, 2.5e11), UTC)
    shown = escape(f"{when.astimezone(zone):%d %b %H:%M %Z}")
    return Markup(f'<time datetime="{when:%Y-%m-%dT%H:%M:%SZ}">{shown}</time>')


def span(milliseconds: int) -> str:
    """Gives "14:59" or "23 h 59 min", as the script does."""
    seconds = max(0, -(-milliseconds // 1000))
    hours, minutes = seconds // 3600, seconds // 60 % 60
    if hours >= 48:
        return f"{hours // 24} d {hours % 24} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes}:{seconds % 60:02}"


@jinja2.pass_context
def countdown(context: Any, deadline: int, *, since: bool = False) -> Markup:
    """The time left until a game time, or with `since` the time gone, ticking."""
    visit: SeatVisit = context["visit"]
    clock: ClockView = visit.view.clock
    sign = -1 if since else 1
    if not since and visit.view.stage in ("ended", "revealed"):  # the time will never come
        return Markup('<span class="clock">(stopped)</span>')
    if clock.paused_at is not None:
        return Markup(f'<span class="clock">{span(sign * (deadline - clock.paused_at))}</span>')
    wall = deadline + clock.offset
    text = "" if visit.streaming else span(sign * (wall - visit.host.runtime.clock()))
    return Markup(
        f'<span class="clock" data-{"since" if since else "until"}="{wall}">{text}</span>'
    )


@jinja2.pass_context
def command_form(
    context: Any,
    given: Action | dict[str, Any],
    back: str = "",
    in_character: bool = True,
    **attributes: Any,
) -> Markup:
    """Opens a form that sends a command: an action's, or these fixed fields and the form's own.

    One that is `in_character` is refused if its player has changed character since it was drawn.
    """
    visit: Visit = context["visit"]
    playing = in_character and visit.playing
    fixed = {"do": given.do, **given.given} if isinstance(given, Action) else given
    extra = context.environment.call_filter("xmlattr", attributes, context=context)
    return Markup(
        f'<form method="post" action="{visit.base}do" data-command{"" if back else " data-stay"}'
        f'{extra}><input type="hidden" name="_csrf" value="{visit.csrf}">'
        f'<input type="hidden" name="_nonce" value="{visit.nonce()}">'
        f'<input type="hidden" name="_back" value="{escape(back or visit.here)}">'
        f'<input type="hidden" name="_given" value="{escape(msgspec.json.encode(fixed).decode())}">'
        + (f'<input type="hidden" name="_as" value="{playing}">' if playing else "")
    )


def offered(actions: list[Action], *names: str, **given: Any) -> list[Action]:
    """The actions with one of these names, whose fixed fields include `given`."""
    return [
        action
        for action in actions
        if action.do in names and all(action.given.get(k) == v for k, v in given.items())
    ]


def if_matching(row: Markup, query: str) -> Markup:
    """A row of a list, if it has every word of the query, as the script decides it."""
    words = searchable(query[:200]).split()
    text = searchable(row.striptags()) if words else ""
    return row if all(word in text for word in words) else Markup()


class _Compiled(jinja2.BytecodeCache):
    """Each archive and each app has an environment of its own, and compiling is slow."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()
_TURNS = WeakKeyDictionary[GameQueue, asyncio.Lock]()


def environment(games: Mapping[str, GamePages]) -> jinja2.Environment:
    """The shared templates, and each game's under its name."""
    own = {name: jinja2.FileSystemLoader(game.folder / "templates") for name, game in games.items()}
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PrefixLoader(own), jinja2.PackageLoader("dustup.web")]),
        autoescape=True,
        auto_reload=False,
        bytecode_cache=_COMPILED,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    static = StaticFiles(games.values()).address
    templates.globals.update(static=static, countdown=countdown, command_form=command_form)
    templates.globals.update(waiting_receipt=receipts.waiting)
    templates.filters.update(moment=moment, span=span, offered=offered, listed=listed, prose=prose)
    templates.filters.update(card_text=card_text)
    templates.filters.update(without_clauses=without_clauses, directed=directed)
    templates.filters.update(as_read_by=as_read_by, with_contents=with_contents)
    templates.filters.update(if_matching=if_matching, fingerprint=fingerprint)
    for game in games.values():
        if taken := game.filters.keys() & templates.filters.keys():
            raise ValueError(f"{game.folder}: these filters' names are taken: {sorted(taken)}")
        templates.filters.update(game.filters)
    return templates


def fill(visit: Visit, page: Page, *, live: bool) -> str:
    """For a stream, only what base.html puts inside its live region."""
    view = visit.view if isinstance(visit, SeatVisit) else None
    template = visit.site.templates.get_or_select_template(page.template)
    return template.render({"visit": visit, "view": view, **page.context, **page.more()}, live=live)


async def draw(visit: Visit, page: Page, *, live: bool) -> str:
    """As `fill`. A game's long pages take turns, so that each finds the last one's prose ready."""
    name, compiled = str(page.template), visit.site.compiled
    if not page.long and name in compiled:
        return fill(visit, page, live=live)
    if not (page.long and isinstance(visit, SeatVisit)):  # a first drawing reads and compiles
        drawn = await asyncio.to_thread(fill, visit, page, live=live)
        compiled.add(name)
        return drawn
    async with _TURNS.setdefault(visit.queue, asyncio.Lock()):
        return await asyncio.to_thread(fill, visit, page, live=live)


def render(visit: Visit, page: Page, *, live: bool = False) -> Response:
    return HTMLResponse(fill(visit, page, live=live), page.status)
