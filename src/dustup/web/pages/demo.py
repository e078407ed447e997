"""The demo games, with up to four seats side by side."""

from collections.abc import Collection

from starlette.exceptions import HTTPException

from dustup.core.roles import Role
from dustup.host.loaded_game import LoadedGame
from dustup.store.records import Seat
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit

MOST = 4  # each holds a stream, and browsers allow six connections to a host


def _seats(game: LoadedGame) -> tuple[list[Seat], dict[str, str]]:
    tags = {member.id: member.tag for member in game.engine.system.cast(game.engine.state)}
    return [seat for seat in game.seats.values() if not seat.revoked], tags


async def demo(visit: Visit) -> Page:
    """The public's, which exists only under `dustup demo`."""
    return await side_by_side(visit, visit.site.options.demo)


async def side_by_side(visit: Visit, demos: Collection[str]) -> Page:
    games = [game for game in await visit.host.read_games() if game.id in demos]
    if not games:
        raise HTTPException(404)
    game = next((each for each in games if each.system == visit.query.get("game")), games[0])
    seats, tags = await visit.host.queue(game.id).look(_seats)
    players = [seat for seat in seats if seat.role is Role.PLAYER]
    staff = [seat for seat in seats if seat.role is not Role.PLAYER]
    by_id = {seat.id: seat for seat in seats}
    shown = [by_id[each] for each in visit.query.getlist("seat") if each in by_id][:MOST]
    context = {
        "games": [(each.system, each.title) for each in games],
        "system": game.system,
        "seats": players + staff,
        "shown": shown or players[:2] + staff[:2][::-1],
        "tags": tags,
        "most": MOST,
    }
    return Page([f"{game.system}/demo.html", "demo.html"], context)
