"""Fills templates. They are given views, and everything is escaped."""

from collections.abc import MutableMapping
from datetime import UTC, datetime
from typing import Any

import jinja2
import msgspec
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse, Response

from dustup.core.actions import Action
from dustup.core.names import listed
from dustup.core.views import ClockView
from dustup.web.http.routes import Page, menu
from dustup.web.http.static_files import static
from dustup.web.http.visit import SeatVisit, Visit


def moment(milliseconds: int) -> Markup:
    """A time of day, which the script puts in the reader's own zone."""
    when = datetime.fromtimestamp(min(milliseconds / 1000, 2.5e11), UTC)
    return Markup(f'<time datetime="{when:%Y-%m-%dT%H:%M:%SZ}">{when:%d %b %H:%M} UTC</time>')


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
    if clock.paused_at is not None:
        return Markup(f'<span class="clock">{span(sign * (deadline - clock.paused_at))}</span>')
    wall = deadline + clock.offset
    text = "" if visit.streaming else span(sign * (wall - visit.host.runtime.clock()))
    return Markup(
        f'<span class="clock" data-{"since" if since else "until"}="{wall}">{text}</span>'
    )


@jinja2.pass_context
def command_form(
    context: Any, given: Action | dict[str, Any], back: str = "", **attributes: Any
) -> Markup:
    """Opens a form that sends a command: an action's, or these fixed fields and the form's own."""
    visit: Visit = context["visit"]
    fixed = {"do": given.do, **given.given} if isinstance(given, Action) else given
    extra = jinja2.filters.do_xmlattr(context.eval_ctx, attributes) if attributes else ""
    return Markup(
        f'<form method="post" action="{visit.base}do" data-command{"" if back else " data-stay"}'
        f'{extra}><input type="hidden" name="_csrf" value="{visit.csrf}">'
        f'<input type="hidden" name="_nonce" value="{visit.nonce()}">'
        f'<input type="hidden" name="_back" value="{escape(back or visit.here)}">'
        f'<input type="hidden" name="_given" value="{escape(msgspec.json.encode(fixed).decode())}">'
    )


def offered(actions: list[Action], *names: str, **given: Any) -> list[Action]:
    """The actions with one of these names, whose fixed fields include `given`."""
    return [
        action
        for action in actions
        if action.do in names and all(action.given.get(k) == v for k, v in given.items())
    ]


class _Templates(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own ChainMap is slow to copy, which each render does twice."""
        return {**self.globals, **(d or {})}


templates = _Templates(
    loader=jinja2.PackageLoader("dustup.web"),
    autoescape=True,
    auto_reload=False,
    cache_size=-1,  # a plain dict, with no lock to take on each redraw
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
templates.globals.update(static=static, menu=menu, countdown=countdown, command_form=command_form)
templates.filters.update(moment=moment, span=span, offered=offered, listed=listed)


def _context(visit: Visit, page: Page) -> dict[str, Any]:
    view = visit.view if isinstance(visit, SeatVisit) else None
    return {"visit": visit, "view": view, **page.context}


def render(visit: Visit, page: Page, *, live: bool = False) -> Response:
    html = templates.get_template(page.template).render(_context(visit, page), live=live)
    return HTMLResponse(html, page.status)


def render_live(visit: Visit, page: Page) -> str:
    """Only what base.html puts inside its live region."""
    return templates.get_template(page.template).render(_context(visit, page), live=True)
