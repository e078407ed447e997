"""A game's story as one HTML file that needs nothing else: public, one player's, or in full."""

from collections.abc import Callable, Mapping
from datetime import datetime, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from markupsafe import Markup
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.handouts.views import HandoutText, readable
from dustup.core.history import WITHDRAWAL, Told
from dustup.core.roles import GM, Role, Viewer
from dustup.core.system import Systems
from dustup.core.views import View
from dustup.engine.game import Engine
from dustup.engine.history import Query, Reader
from dustup.host.loading import load_engine
from dustup.host.seats import has_left, reader_for
from dustup.store import Store
from dustup.store.records import Seat
from dustup.store.transaction import Transaction
from dustup.web.http.responses import download
from dustup.web.http.routes import GamePages, Page
from dustup.web.http.static_files import StaticFiles
from dustup.web.http.templating import environment, moment
from dustup.web.http.visit import SeatVisit
from dustup.web.pictures import Embedded
from dustup.web.story_entries import Chapter, story_entries

_PUBLIC = Viewer(Role.PUBLIC)
_ALL = Query(limit=None)


class Edition(Struct, frozen=True):
    """Whose story it is, and all that they may know of the game as it stands."""

    name: str
    view: View
    entries: list[Told]
    handouts: list[HandoutText] = []


def public_edition(engine: Engine) -> Edition:
    entries = engine.history.find(Reader(engine.readers(_PUBLIC)), _ALL)
    return Edition("Public edition", engine.view(_PUBLIC), entries)


def full_edition(engine: Engine) -> Edition:
    handouts = readable(engine.system, engine.state, GM)
    return Edition(
        "Full edition", engine.view(GM), engine.history.find(Reader(None), _ALL), handouts
    )


def player_edition(engine: Engine, seat: Seat) -> Edition:
    view, entries = engine.view(seat.viewer), engine.history.find(reader_for(engine, seat), _ALL)
    handouts = readable(engine.system, engine.state, seat.viewer)
    return Edition(f"{seat.name}'s edition", view, entries, handouts)


def _chapters(pages: GamePages, view: View, entries: list[Told]) -> list[Chapter]:
    if view.role == Role.PUBLIC:
        entries = [told for told in entries if not (told.undone or told.kind == WITHDRAWAL)]
    told = story_entries((each for each in entries if each.kind != "edit"), entries)
    return pages.chapters(view, told)


def zone_named(name: str) -> tzinfo | None:
    """None, which stands for this computer's zone, if there is none of that name."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def _dates(chapters: list[Chapter], zone: tzinfo | None) -> str:
    """From the first day in this edition to the last."""
    times = sorted(entry.told.time for chapter in chapters for entry in chapter.story_entries)
    days = (datetime.fromtimestamp(time / 1000, zone) for time in times[:1] + times[-1:])
    return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in days))


def write_archive(
    tx: Transaction, edition: Edition, pages: GamePages, zone: tzinfo | None = None
) -> bytes:
    """The file has no script, so its times are written in the zone of whoever asked for it."""
    files, system = StaticFiles([pages]).paths, edition.view.system
    shared = "base.css", "parts.css", "prose.css", "story.css"
    styles = *shared, *pages.archive_styles, "archive.css"
    chapters = _chapters(pages, edition.view, edition.entries)
    names = [f"{system}/archive/story.html", "archive/story.html"]
    templates = environment({system: pages})
    templates.filters["moment"] = partial(moment, zone=zone)
    html = templates.select_template(names).render(
        edition=edition.name,
        view=edition.view,
        chapters=chapters,
        handouts=edition.handouts,
        pictures=Embedded(tx),
        dates=_dates(chapters, zone),
        style=Markup("".join(files[name].read_text("utf-8") for name in styles)),
    )
    return html.encode()


def _written(
    systems: Systems,
    pages: Mapping[str, GamePages],
    store: Store,
    game: str,
    choose: Callable[[Engine], Edition],
    zone: tzinfo | None,
) -> tuple[str, bytes]:
    """The file's name and its bytes."""
    with store.read(game) as tx:
        edition = choose(load_engine(systems, tx))
        body = write_archive(tx, edition, pages[tx.record.system], zone)
    return f"{edition.view.title} - {edition.name}.html", body


def archive(visit: SeatVisit) -> Page:
    return Page(
        [f"{visit.system.name}/archive/editions.html", "archive/editions.html"],
        {"players": [(seat.id, seat.name) for seat in _players(visit)]},
    )


async def archive_file(visit: SeatVisit) -> Response:
    host, choose = visit.host, await visit.read(_edition_asked_for)
    zone = zone_named(visit.query.get("zone", ""))
    name, body = await host.jobs.start(
        _written, host.systems, visit.site.pages, host.store, visit.seat.game, choose, zone
    )
    await visit.require_seated()
    return download(body, name, "text/html")


def _edition_asked_for(visit: SeatVisit) -> Callable[[Engine], Edition]:
    asked = visit.query.get("edition", "public")
    if asked == "public":
        return public_edition
    if asked == "full" and visit.seat.role is Role.GM:
        return full_edition
    for seat in _players(visit):
        if seat.id == asked:
            return partial(player_edition, seat=seat)
    raise HTTPException(404, "You have no such edition: choose one on the archive's page.")


def _players(visit: SeatVisit) -> list[Seat]:
    """Those whose editions this seat may have."""
    if visit.seat.role is not Role.GM:
        return [visit.seat]
    return [
        seat
        for seat in visit.game.seats.values()
        if seat.character and not seat.revoked and not has_left(visit.game.engine, seat)
    ]
