"""A game's story as one HTML file that needs nothing else: public, one player's, or in full."""

from datetime import datetime, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from markupsafe import Markup
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.aside import jobs
from dustup.core.handouts.views import HandoutText, readable
from dustup.core.history import WITHDRAWAL, Told
from dustup.core.roles import GM, Role, Viewer
from dustup.core.views import View
from dustup.engine.game import Engine
from dustup.host.loaded_game import LoadedGame
from dustup.host.watches import has_left, reader_for
from dustup.store import Store
from dustup.store.records import Query, Reader, Seat
from dustup.store.transaction import Transaction
from dustup.web.http.responses import download
from dustup.web.http.routes import GamePages, Page
from dustup.web.http.static_files import StaticFiles
from dustup.web.http.templating import environment, moment
from dustup.web.http.visit import SeatVisit
from dustup.web.pictures import Embedded
from dustup.web.story_entries import Chapter, story_entries

_PUBLIC = Viewer(Role.PUBLIC)
_LANE = jobs.Lane("archives")


class Edition(Struct, frozen=True):
    """Whose story it is, and all that they may know of the game as it stands."""

    name: str
    view: View
    reader: Reader
    head: int
    handouts: list[HandoutText] = []


def public_edition(engine: Engine) -> Edition:
    reader = Reader(engine.readers(_PUBLIC))
    return Edition("Public edition", engine.view(_PUBLIC), reader, engine.progress.head)


def full_edition(engine: Engine) -> Edition:
    handouts = readable(engine.system, engine.state, GM)
    return Edition("Full edition", engine.view(GM), Reader(None), engine.progress.head, handouts)


def player_edition(engine: Engine, seat: Seat) -> Edition:
    view, reader = engine.view(seat.viewer), reader_for(engine, seat)
    handouts = readable(engine.system, engine.state, seat.viewer)
    return Edition(f"{seat.name}'s edition", view, reader, engine.progress.head, handouts)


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
    entries = tx.history(edition.reader, Query(limit=None), edition.head)
    files, system = StaticFiles([pages]).paths, edition.view.system
    styles = "base.css", "prose.css", "story.css", *pages.archive_styles, "archive.css"
    chapters = _chapters(pages, edition.view, entries)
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
    store: Store, game: str, edition: Edition, pages: GamePages, zone: tzinfo | None
) -> bytes:
    with store.read(game) as tx:
        return write_archive(tx, edition, pages, zone)


async def archive(visit: SeatVisit) -> Page:
    seats = await visit.queue.look(lambda game: _players(game, visit.seat))
    players = [(seat.id, seat.name) for seat in seats]
    return Page(
        [f"{visit.system.name}/archive/editions.html", "archive/editions.html"],
        {"players": players},
    )


async def archive_file(visit: SeatVisit) -> Response:
    asked = visit.query.get("edition", "public")

    def choose(game: LoadedGame) -> Edition:
        if asked == "public":
            return public_edition(game.engine)
        if asked == "full" and visit.seat.role is Role.GM:
            return full_edition(game.engine)
        for seat in _players(game, visit.seat):
            if seat.id == asked:
                return player_edition(game.engine, seat)
        raise HTTPException(404, "You have no such edition: choose one on the archive's page.")

    edition = await visit.queue.look(choose)
    zone = zone_named(visit.query.get("zone", ""))
    store, game = visit.host.store, visit.seat.game
    body = await _LANE.run(
        _written, store, game, edition, visit.pages, zone, small=store.small(game)
    )
    await visit.require_seated()
    return download(body, f"{edition.view.title} - {edition.name}.html", "text/html")


def _players(game: LoadedGame, asker: Seat) -> list[Seat]:
    """Those whose editions this seat may have."""
    if asker.role is not Role.GM:
        return [asker]
    return [
        seat
        for seat in game.seats.values()
        if seat.character and not seat.revoked and not has_left(game.engine, seat)
    ]
