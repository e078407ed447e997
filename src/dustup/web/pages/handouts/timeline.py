"""What is due and when, who has read what, and which players on paper to visit."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from starlette.responses import Response

from dustup.core.base.state import BaseState
from dustup.core.groups.members import members
from dustup.core.handouts.library import library, opened_at
from dustup.core.handouts.model import TIMER
from dustup.core.names import searchable
from dustup.core.stages.rules import is_stopped
from dustup.engine.history import Query, Reader
from dustup.host.loaded_game import LoadedGame
from dustup.store import marks
from dustup.store.records import Seat
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.editor import HandoutRow, row_of, rows_by_id
from dustup.web.pages.handouts.paper_players import on_paper, set_on_paper

MOST_NAMED = 40  # readers of one handout, or the page would grow with players times handouts


class Coming(NamedTuple):
    row: HandoutRow
    due: int | None  # game time; None while the handouts' clock is not running
    characters: list[str]


class Player(NamedTuple):
    seat: Seat
    name: str
    library: dict[str, int]


def _had(state: BaseState, character: str) -> dict[str, int]:
    """A packet that comes in play has to be taken to a player on paper too."""
    found = library(state, character)
    return found.since | {id_: at for id_, at in found.sealed.items() if at is not None}


def _players(game: LoadedGame) -> list[Player]:
    state, cast = game.engine.state, game.engine.system.cast(game.engine.state)
    assert isinstance(state, BaseState)
    seats = {seat.character: seat for seat in game.seats.values() if not seat.revoked}
    return [
        Player(seats[each.id], each.name, _had(state, each.id))
        for each in cast
        if each.seated and each.id in seats
    ]


def coming(state: BaseState, most: int | None = None) -> list[Coming]:
    """The timed handouts that are still sealed, the soonest first."""
    running = not (is_stopped(state) or state.practice_from.get())
    timed = (each for each in state.handouts.values() if each.after is not None)
    sealed = [each for each in timed if opened_at(state, each) is None]
    return [
        Coming(
            row_of(each),
            state.timers.get(TIMER + each.id) if running else None,
            members(state, each.to),
        )
        for each in sorted(sealed, key=lambda each: each.after or 0)[:most]
    ]


def _start(game: LoadedGame) -> int | None:
    """The time of day at which play began, if it is going on."""
    state, clock = game.engine.state, game.engine.progress.clock
    assert isinstance(state, BaseState)
    at = state.started_at.get()
    stood_still = sum(length for stop, length in clock.stops if stop >= at)
    return None if is_stopped(state) else at + clock.offset - stood_still


def _given_in_play(game: LoadedGame, character: str, started: int | None) -> set[str]:
    """Those that were written for them since the start, or came with a group that they joined."""
    if started is None:
        return set()
    query = Query(kinds=("handout",), standing=True, limit=None)
    arrivals = game.history(Reader(frozenset({character})), query)
    return {told.data["link"].rpartition("/")[2] for told in arrivals if told.time >= started}


def timeline(visit: SeatVisit) -> Page:
    game, players = visit.game, _players(visit.game)
    theirs = marks.of_seats(game.store, game.id, [each.seat for each in players])
    unread = [
        {
            id_
            for id_, since in library.items()
            if not marks.has_read_handout(theirs[seat], visit.state.handouts[id_].reading, since)
        }
        for seat, _, library in players
    ]
    paper = on_paper(game.store.notes(game.id), theirs, visit.queue.online())
    late = {
        who: _given_in_play(game, who, _start(game))
        for who in paper
        if visit.pages.has_paper_players
    }
    context = _reading(players, rows_by_id(visit.state), late, unread)
    whole, words = visit.query.get("readers"), searchable(visit.query.get("q", "")[:200]).split()
    counts = Counter(id_ for player in players for id_ in player.library)
    found = {p.name for p in players if any(word in searchable(p.name) for word in words)}
    context["abridged"] = {id_ for id_, n in counts.items() if n > MOST_NAMED and id_ != whole}
    context["sought"] = lambda names: [name for name in names if name in found]
    return Page("handouts/timeline.html", context | {"coming": coming(visit.state)}, long=True)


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
        to_bring = [rows[id_] for id_ in new if id_ in waiting]
        if to_bring and player.seat.character in paper:
            visits.append((player, to_bring))
    return {
        "out": [(rows[id_], *readers[id_]) for id_ in sorted(latest, key=lambda k: -latest[k])],
        "visits": visits,
        "players": players,
        "paper": {p.seat.character: p.name for p in players if p.seat.character in paper},
    }


async def set_paper(visit: SeatVisit) -> Response:
    ticked = visit.form.getlist("character")

    def note(game: LoadedGame, tx: Transaction) -> None:
        set_on_paper(tx, (p.seat.character for p in _players(game) if p.seat.character in ticked))

    await visit.change(note)
    return visit.redirect("timeline")


async def delivered(visit: SeatVisit) -> Response:
    """The GM has handed these over on paper."""
    given = set(map(str, visit.form.getlist("handout")))

    def note(game: LoadedGame, tx: Transaction) -> list[Seat]:
        players = _players(game)
        theirs = marks.of_seats(game.store, game.id, [each.seat for each in players])
        # Or the mark would make them look like a player with a phone.
        set_on_paper(tx, on_paper(tx.notes(""), theirs, visit.queue.online()))
        visited = [each for each in players if each.seat.character == visit.text("character")]
        for seat, _, since in visited:
            read = {marks.handout_topic(id_): since[id_] + 1 for id_ in since.keys() & given}
            marks.move(tx, seat, read)
        return [each.seat for each in visited]

    for seat in await visit.change(note):
        await visit.queue.look(partial(LoadedGame.reread_marks, seat=seat))
    return visit.redirect("timeline")
