"""Makes a long game quickly, with the server's own code but without HTTP.

The commands and their keys are those of `ours.Crowd`. They are decided and committed as a server
does it, so the log, history, receipts and snapshots are those of a game that was played.
"""

import secrets
from contextlib import closing
from itertools import cycle, islice

from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.game_queue import MAX_BATCH
from dustup.host.loaded_game import LoadedGame
from dustup.host.runtime import Runtime
from dustup.store import Store
from load import ours
from load.wire import Failed


def fill(db, game, commands):
    """Give a number of commands that makes whole fights for every pair."""
    pairs = islice(cycle(ours.pairs_of(ours.seats_of(game))), commands)
    with closing(Store(str(db))) as store:
        loaded = LoadedGame(Runtime(GAMES.systems, store), game["game"])
        loaded.refresh()
        system, ids = loaded.engine.system, {seat.token: seat.id for seat in loaded.seats.values()}
        requests = (
            Request(ids[mover.token], parse_command(system, command), secrets.token_hex(16))
            for mover, _, command in (pair.next_move() for pair in pairs)
        )
        while batch := list(islice(requests, MAX_BATCH)):
            if refused := [answer for answer in loaded.run(batch) if answer.status != 200]:
                raise Failed(f"A command of the long game was answered with {refused[0].body!r}")
