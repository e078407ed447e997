"""A real server on loopback, in this process, with a clock that tests can move."""

import asyncio
import threading
import time

import httpx

from dustup.games.registry import GAMES
from dustup.host.clocks import wall_clock
from dustup.host.host import Host
from dustup.host.loading import read_game
from dustup.host.new_games import new_game
from dustup.host.runtime import Runtime
from dustup.jobs.pool import Jobs, in_thread
from dustup.store import Store
from dustup.web.app import create_app
from dustup.web.http.site import Options
from dustup.web.server import Server, listen
from tests.support.importing import from_data

# Browsers trust localhost with things that they withhold at a venue.
VENUE = "venue.test"
# There is no TLS here, and loading the certificates takes longer than most tests do.
_PLAIN_HTTP = {"verify": False, "trust_env": False, "timeout": 60}
EXECUTE = in_thread  # starting workers for each server would take longer than most tests do


class Running:
    def __init__(self, db, options=None, services=(), port=0, games=GAMES, ahead=0):
        self.store = Store(str(db))
        self.ahead = ahead
        self.host = Host(
            Runtime(games.systems, self.store, lambda: wall_clock() + self.ahead), Jobs(EXECUTE)
        )
        self.host.runtime.grace = 10**15  # a moved clock is not downtime
        self.options = options or Options(rate=10_000)
        services = [*services, self._note_loop]
        self.server = Server(
            create_app(self.host, games.pages, games.importers, self.options, services)
        )
        listener = listen("127.0.0.1", port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.venue = f"http://{VENUE}:{self.port}"
        self.http = httpx.Client(base_url=self.url, **_PLAIN_HTTP)
        self._thread = threading.Thread(target=self.server.serve_on, args=[listener], daemon=True)
        self._thread.start()
        while not self.server.started:
            assert self._thread.is_alive()
            time.sleep(0.01)

    async def _note_loop(self, _host):
        self.loop = asyncio.get_running_loop()

    def stop(self):
        self.http.close()
        self.server.should_exit = True
        self._thread.join(20)
        self.store.close()

    def wait(self, seconds):
        """Move the server's clock on. Timers that fall due fire just after."""
        self.ahead += int(seconds * 1000)
        asyncio.run_coroutine_threadsafe(self.host.poll(), self.loop).result(20)

    def new(self, scenario, **options):
        """Start a game, from plain data or a loaded scenario."""
        scenario = from_data(scenario) if isinstance(scenario, dict) else scenario
        return Table(
            self,
            new_game(
                self.host.systems, self.store, scenario, now=self.host.runtime.clock(), **options
            ),
        )


class Table:
    """One game. Seats go by name: a character's, "GM", "Klinik" or "Wall display"."""

    def __init__(self, server, game):
        self.server, self.id = server, game

    def seat(self, name):
        with self.server.store.read(self.id) as tx:
            return next(s for s in tx.seats() if s.name == name and not s.revoked)

    def tag(self, name):
        engine = read_game(self.server.host.systems, self.server.store, self.id)
        return next(m.tag for m in engine.system.cast(engine.state) if m.name == name)

    def link(self, name):
        return f"{self.server.venue}/join/{self.seat(name).token}"

    def headers(self, name):
        return {"Authorization": f"Bearer {self.seat(name).token}"}

    def send(self, name, command, key=None):
        headers = self.headers(name) | ({"Idempotency-Key": key} if key else {})
        return self.server.http.post(
            f"/api/games/{self.id}/commands", json=command, headers=headers
        )

    def do(self, name, do, /, **fields):
        answer = self.send(name, {"do": do, **fields})
        assert answer.status_code == 200, answer.text

    def get(self, name, route, **params):
        path = f"/api/games/{self.id}/{route}"
        return self.server.http.get(path, headers=self.headers(name), params=params)

    def view(self, name):
        return self.get(name, "view").raise_for_status().json()

    def client(self, name):
        """A signed-in browser with no script, whose paths start at the seat's own page."""
        seat = self.seat(name)
        base = f"{self.server.url}/s/{seat.id}/"
        return httpx.Client(base_url=base, cookies={"seat": seat.token}, **_PLAIN_HTTP)
