"""Where a command's time goes, under the API rows' load: python benchmarks/stages.py

The server is `dustup serve`, with a clock around each stage of a game's turn.
"""

import json
import os
import signal
import sys
from asyncio import sleep
from collections import Counter
from pathlib import Path
from time import perf_counter, thread_time

import uvloop
from load import ours
from load.driver import drive
from load.process import serving
from sqlalchemy.engine.default import DefaultDialect

from dustup.cli import main
from dustup.host.game_queue import GameQueue
from dustup.host.loaded_game import LoadedGame

SEATS, SECONDS = (10, 50, 200), 5


def serve():
    """On a signal it writes its totals so far, in seconds."""
    totals = Counter()

    def timed(owner, method, stage, clock=thread_time):
        plain = getattr(owner, method)

        def wrapper(*arguments):
            start = clock()
            try:
                return plain(*arguments)
            finally:
                totals[stage] += clock() - start

        setattr(owner, method, wrapper)

    def report(*_):  # on the event loop's thread
        Path(os.environ["TOTALS"]).write_text(json.dumps({**totals, "loop": thread_time()}))

    timed(GameQueue, "_turn", "turn")
    timed(LoadedGame, "_apply", "rules")
    timed(LoadedGame, "_touch", "views")
    timed(LoadedGame, "publish", "views")
    timed(DefaultDialect, "do_commit", "commit")
    timed(DefaultDialect, "do_commit", "commit and disk", perf_counter)
    signal.signal(signal.SIGUSR1, report)
    main()


async def stages(seats):
    """Milliseconds for each command."""
    with ours.database() as db:
        game, file = ours.new_game(db, seats), db.with_name("totals.json")
        words = sys.executable, __file__, "serve", "--db", db, "--rate", ours.RATE, "--port"
        async with serving(*words, TOTALS=str(file)) as server:

            async def totals():
                server.process.send_signal(signal.SIGUSR1)
                await sleep(0.3)
                return Counter(json.loads(file.read_text()))

            crowd = await ours.Crowd(server, game).join()
            await drive(crowd, SECONDS / 3)
            before, start = await totals(), perf_counter()
            commands, took = len(await drive(crowd, SECONDS)), perf_counter() - start
            spent = await totals() - before
    found = {
        "HTTP and streams, on the event loop": spent["loop"],
        "Making rows and running statements": spent["turn"]
        - (spent["rules"] + spent["views"] + spent["commit"]),
        "The commit, with its wait for the disk": spent["commit and disk"],
        "Deciding the command": spent["rules"],
        "Making the views": spent["views"],
        "All, by the clock": took,
    }
    return {stage: 1000 * seconds / commands for stage, seconds in found.items()}


if __name__ == "__main__" and sys.argv[1:2] == ["serve"]:
    serve()
elif __name__ == "__main__":
    columns = [uvloop.run(stages(seats)) for seats in SEATS]
    print(f"{'Milliseconds for each command; seats':42}", *(f"{seats:6}" for seats in SEATS))
    for stage in columns[0]:
        print(f"{stage:42}", *(f"{column[stage]:6.2f}" for column in columns))
