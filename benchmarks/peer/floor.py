"""The floor: a server with no rules, which commits one row durably and sends one event.

It has the addresses of dustup's API. A token is a seat's number, and each command goes to the other
seat of the pair. The commit runs on the event loop, which is the quickest way for a lone tap.
Usage: python floor.py DATABASE PORT
"""

import asyncio
import sqlite3
import sys
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

db = sqlite3.connect(sys.argv[1])
db.executescript("""
    PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;
    CREATE TABLE log (seq INTEGER PRIMARY KEY, command BLOB);
""")
events = defaultdict(asyncio.Queue)


def seat_of(request):
    return int(request.headers["authorization"].split()[1])


async def commands(request):
    command = await request.body()
    with db:
        db.execute("INSERT INTO log (command) VALUES (?)", [command])
    events[seat_of(request) ^ 1].put_nowait(command)
    return Response(b"{}", media_type="application/json")


async def stream(request):
    async def follow():
        yield b"data: {}\n\n"
        while True:
            yield b"data: %b\n\n" % await events[seat_of(request)].get()

    return StreamingResponse(follow(), media_type="text/event-stream")


routes = [
    Route("/api/games/floor/commands", commands, methods=["POST"]),
    Route("/api/games/floor/stream", stream),
]
uvicorn.run(Starlette(routes=routes), host="127.0.0.1", port=int(sys.argv[2]), log_level="warning")
