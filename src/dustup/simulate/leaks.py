"""Looks for markers in all that leaves the server, besides the views that each step checks."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import msgspec

from dustup.core.base.state import BaseState
from dustup.core.handouts.printouts import sheets_ahead
from dustup.core.names import fold
from dustup.core.roles import Role
from dustup.engine.game import Engine
from dustup.engine.history import Query
from dustup.host.answers import Answer, Request
from dustup.host.loaded_game import LoadedGame
from dustup.notify.subscriptions import CHANNEL, subscribe
from dustup.simulate.handouts import Readers
from dustup.simulate.pages import PUBLIC_EDITION, read_pages
from dustup.simulate.secrets import PREFIX, Secrets, markers
from dustup.simulate.simulation import Simulation
from dustup.simulate.violation import require
from dustup.store.records import Seat
from dustup.store.schema import outbox

PICTURES = 2  # asked for in each reading


class LeakFinder:
    def __init__(
        self, simulation: Simulation, secrets: Secrets, tally: Counter[str], seed: int
    ) -> None:
        self._simulation, self._secrets, self._tally = simulation, secrets, tally
        self._rng = Random(seed)  # its own, so that what is read does not change the game

    def subscribe(self, game: LoadedGame) -> None:
        """The public channel and two players get notices. No courier runs, so none is sent."""
        players = [seat.id for seat in game.seats.values() if seat.role is Role.PLAYER]
        with game.store.lock(game.id) as tx:
            for seat in CHANNEL, *players[:2]:
                subscribe(tx, seat, "nowhere")

    def in_refusals(self, game: LoadedGame, answered: Sequence[tuple[Request, Answer]]) -> None:
        for request, answer in answered:
            seat = game.seats[request.seat]
            if answer.status != 200 and seat.role is not Role.GM:
                told = markers(answer.body) - markers(msgspec.json.encode(request.command))
                self._secrets.check(seat, b" ".join(told), "a refusal")

    def in_history(self, game: LoadedGame, seat: Seat) -> None:
        for where, search in ("the history", ""), ("a search", PREFIX):
            told = game.history(game.reader(seat.id), Query(search=search, limit=None))
            self._secrets.check(seat, msgspec.json.encode(told), where)

    def in_pages(self, game: LoadedGame, seat: Seat) -> None:
        simulation = self._simulation
        if simulation.pages is None:
            return
        guesses = [*simulation.guess_pages(game.engine, self._rng)]
        guesses += [f"picture/{id_}" for id_ in self._rng.sample(sorted(game.pictures), PICTURES)]
        found = read_pages(
            game.runtime, simulation.importer, simulation.pages, seat, guesses, self._rng
        )
        self._tally["readings"] += 1
        self._tally["pages read"] += len(found)
        self._secrets.check_public(found.pop(PUBLIC_EDITION), "the public archive")
        for address, body in found.items():
            self._secrets.check(seat, body, f"the page '{address}'")

    def in_printouts(self, engine: Engine, seats: Sequence[Seat], readers: Readers) -> None:
        """What each player's sheet and envelope are made from."""
        state, players = engine.state, {seat.character: seat for seat in seats if seat.character}
        made = [
            (who, each, "an envelope") for who, each in self._simulation.envelopes(engine).items()
        ]
        if isinstance(state, BaseState):
            sheets = sheets_ahead(state, engine.system.export(state), players)
            made += [(state.names[fold(each.name)], each, "a printed sheet") for each in sheets]
        for who, contents, where in made:
            if who in players:
                self._tally["printouts read"] += 1
                found = markers(msgspec.json.encode(contents))
                if where == "an envelope":
                    found -= readers.sealed_for(who)
                self._secrets.check(players[who], b" ".join(found), where)

    def in_notices(self, game: LoadedGame) -> None:
        """A notice leaves the server for good, so it may hold no marker, whoever it is for."""
        with game.store.database.write() as connection:
            texts = connection.scalars(outbox.delete().returning(outbox.c.text)).all()
        self._tally["notices read"] += len(texts)
        for text in texts:
            require(not markers(text), "leak", f"a notice says {text!r}")
