"""A game's story as one HTML file that needs nothing else: public, one player's, or in full."""

from collections import defaultdict
from datetime import UTC, datetime

from markupsafe import Markup
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.history import Told
from dustup.core.roles import GM, Role, Viewer
from dustup.core.views import View
from dustup.engine.game import Engine
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, PublicView
from dustup.host.loaded_game import LoadedGame
from dustup.host.watches import has_left, reader_for
from dustup.store.records import Query, Reader, Seat
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page, seat_door
from dustup.web.http.static_files import STATIC
from dustup.web.http.templating import templates
from dustup.web.http.visit import SeatVisit, download
from dustup.web.pages.story_entries import StoryEntry, story_entries

_PUBLIC = Viewer(Role.PUBLIC)


class Edition(Struct, frozen=True):
    """Whose story it is, and all that they may know of the game as it stands."""

    name: str
    view: View
    reader: Reader
    head: int


class Chapter(Struct, frozen=True):
    title: str
    story_entries: list[StoryEntry]


def public_edition(engine: Engine) -> Edition:
    reader = Reader(engine.readers(_PUBLIC))
    return Edition("Public edition", engine.view(_PUBLIC), reader, engine.progress.head)


def full_edition(engine: Engine) -> Edition:
    return Edition("Full edition", engine.view(GM), Reader(None), engine.progress.head)


def player_edition(engine: Engine, seat: Seat) -> Edition:
    view, reader = engine.view(seat.viewer), reader_for(engine, seat)
    return Edition(f"{seat.name}'s edition", view, reader, engine.progress.head)


def _chapters(view: View, entries: list[Told]) -> list[Chapter]:
    if view.role == Role.PUBLIC:
        entries = [told for told in entries if not told.undone]
    told = story_entries((each for each in entries if each.kind != "edit"), entries)
    if not isinstance(view, PublicView | PlayerView | GmView):
        return [Chapter("What happened", told)]
    by_thread: defaultdict[str, list[StoryEntry]] = defaultdict(list)
    for passage in told:
        by_thread[passage.told.thread].append(passage)
    threads = sorted(view.threads, key=lambda thread: thread.kind != "scene")
    chapters = [Chapter(thread.name, by_thread.pop(thread.id, [])) for thread in threads]
    if not isinstance(view, PublicView):
        chapters.append(Chapter("Announcements", by_thread.pop("", [])))
        chapters += [Chapter("A scene that was taken back", rest) for rest in by_thread.values()]
    return [chapter for chapter in chapters if chapter.story_entries]


def _dates(chapters: list[Chapter]) -> str:
    """From the first day in this edition to the last."""
    times = sorted(passage.told.time for chapter in chapters for passage in chapter.story_entries)
    days = (datetime.fromtimestamp(time / 1000, UTC) for time in times[:1] + times[-1:])
    return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in days))


def write_archive(tx: Transaction, edition: Edition) -> bytes:
    entries = tx.history(edition.reader, Query(limit=None), edition.head)
    sheets = (STATIC / name for name in ("base.css", "paranoia.css", "paranoia-archive.css"))
    chapters = _chapters(edition.view, entries)
    html = templates.get_template("archive/story.html").render(
        edition=edition.name,
        view=edition.view,
        chapters=chapters,
        dates=_dates(chapters),
        style=Markup("".join(sheet.read_text("utf-8") for sheet in sheets)),
    )
    return html.encode()


@seat_door("archive", Role.PLAYER, Role.GM, nav=(65, "Archive"))
async def archive(visit: SeatVisit) -> Page:
    seats = await visit.queue.look(lambda game: _players(game, visit.seat))
    return Page("archive/editions.html", {"players": [(seat.id, seat.name) for seat in seats]})


@seat_door("archive/file", Role.PLAYER, Role.GM)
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
    body = await visit.host.read(visit.seat.game, lambda tx: write_archive(tx, edition))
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
