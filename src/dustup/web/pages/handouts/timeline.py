"""What is due and when, who has read what, and which players on paper to visit."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.responses import Response

from dustup.core.base.state import BaseState
from dustup.core.groups.members import members
from dustup.core.handouts.library import library, opened_at
from dustup.core.handouts.model import TIMER
from dustup.core.stages.rules import is_stopped
from dustup.host.loaded_game import LoadedGame
from dustup.store.records import Query, Reader, Seat
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts import marks
from dustup.web.pages.handouts.editor import HandoutRow, rows_by_id


class Coming(NamedTuple):
    row: HandoutRow
    due: int | None  # game time; None while the handouts' clock is not running
    characters: list[str]


class Player(NamedTuple):
    seat: Seat
    name: str
    library: dict[str, int]


def _players(game: LoadedGame) -> list[Player]:
    state, cast = game.engine.state, game.engine.system.cast(game.engine.state)
    assert isinstance(state, BaseState)
    seats = {seat.character: seat for seat in game.seats.values() if not seat.revoked}
    return [
        Player(seats[each.id], each.name, library(state, each.id).since)
        for each in cast
        if each.seated and each.id in seats
    ]


def _coming(state: BaseState) -> list[Coming]:
    running = not (is_stopped(state) or state.practising.get())
    rows = rows_by_id(state)
    timed = [each for each in state.handouts.values() if each.after is not None]
    return [
        Coming(
            rows[each.id],
            state.timers.get(TIMER + each.id) if running else None,
            members(state, each.to),
        )
        for each in sorted(timed, key=lambda each: each.after or 0)
        if opened_at(state, each) is None
    ]


def _start(game: LoadedGame) -> int | None:
    """The time of day at which play began, if it is going on."""
    state, clock = game.engine.state, game.engine.progress.clock
    assert isinstance(state, BaseState)
    at = state.started_at.get()
    stood_still = sum(length for stop, length in clock.stops if stop >= at)
    return None if is_stopped(state) else at + clock.offset - stood_still


def _given_in_play(tx: Transaction, character: str, started: int) -> set[str]:
    """Those that were written for them since the start, or came with a group that they joined."""
    query = Query(kinds=("handout",), standing=True, limit=None)
    arrivals = tx.history(Reader(frozenset({character})), query)
    return {told.data["link"].rpartition("/")[2] for told in arrivals if told.time >= started}


async def timeline(visit: SeatVisit) -> Page:
    def look(game: LoadedGame) -> tuple[list[Player], list[Coming], dict[str, HandoutRow]]:
        state = game.engine.state
        assert isinstance(state, BaseState)
        coming = state.remember("coming", None, lambda: _coming(state))
        return _players(game), coming, rows_by_id(state)

    players, coming, rows = await visit.queue.look(look)
    online = set(visit.queue.listeners)
    started = await visit.queue.look(_start)

    def read(tx: Transaction) -> dict[str, object]:
        seats = [each.seat for each in players]
        paper = marks.on_paper(tx, seats, online) if visit.pages.has_paper_players else set()
        late = {c: set() if started is None else _given_in_play(tx, c, started) for c in paper}
        unread = marks.unread_of_each(tx, ((each.seat, each.library) for each in players))
        return _reading(players, rows, late, unread)

    context = await visit.host.read(visit.seat.game, read)
    return Page("handouts/timeline.html", context | {"coming": coming}, long=True)


def _reading(
    players: list[Player],
    rows: dict[str, HandoutRow],
    paper: dict[str, set[str]],
    unread: list[set[str]],
) -> dict[str, object]:
    """`paper` has, for each player on paper, what they have been given in play."""
    readers: dict[str, tuple[list[str], list[str]]] = {}  # by handout: have read it, and have not
    latest: dict[str, int] = {}
    visits = []
    for player, waiting in zip(players, unread, strict=True):
        for id_, since in player.library.items():
            readers.setdefault(id_, ([], []))[id_ in waiting].append(player.name)
            latest[id_] = max(since, latest.get(id_, 0))
        # What they have from the beginning is in their envelope.
        late = paper.get(player.seat.character, set())
        new = (id_ for id_, since in player.library.items() if since or id_ in late)
        owed = [rows[id_] for id_ in new if id_ in waiting]
        if owed and player.seat.character in paper:
            visits.append((player, owed))
    return {
        "out": [(rows[id_], *readers[id_]) for id_ in sorted(latest, key=lambda k: -latest[k])],
        "visits": visits,
        "players": players,
        "paper": {p.seat.character: p.name for p in players if p.seat.character in paper},
    }


async def _note(visit: SeatVisit, job: Callable[[Transaction, list[Player]], None]) -> Response:
    players = await visit.queue.look(_players)
    await visit.host.reseat(visit.seat.game, lambda tx: job(tx, players))
    return visit.redirect("timeline")


async def set_paper(visit: SeatVisit) -> Response:
    def note(tx: Transaction, players: list[Player]) -> None:
        ticked = visit.form.getlist("character")
        marks.set_on_paper(tx, (p.seat.character for p in players if p.seat.character in ticked))

    return await _note(visit, note)


async def delivered(visit: SeatVisit) -> Response:
    """The GM has handed these over on paper."""
    online = set(visit.queue.listeners)

    def note(tx: Transaction, players: list[Player]) -> None:
        # Or the mark would make them look like a player with a phone.
        marks.set_on_paper(tx, marks.on_paper(tx, (each.seat for each in players), online))
        for seat, _, theirs in players:
            for id_ in theirs.keys() & set(map(str, visit.form.getlist("handout"))):
                if seat.character == visit.text("character"):
                    marks.mark_read(tx, seat, id_, theirs[id_])

    return await _note(visit, note)
