"""The real `dustup serve` as a process, and bots that remember all that it told them."""

import itertools
import json
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time

import httpx
import psutil

from dustup.games.registry import GAMES
from dustup.host.loading import read_game
from dustup.host.new_games import new_game
from tests.support.importing import from_data
from tests.support.stored import eventually


class Serving:
    def __init__(self, db, *flags, copies=False):
        self.command = [sys.executable, "-m", "dustup", "serve", "--port", "0", "--db", str(db)]
        self.command += ["--rate", "100000", *map(str, flags)]
        self.command += [] if copies or "--backups" in flags else ["--no-backups"]
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, stderr=self._errors, text=True
        )
        found = re.search(r"https?://\S+", self.process.stdout.readline())
        assert found, self.errors
        self.url = found[0]

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=30)
        return self.process.returncode

    def close(self):
        if self.process.returncode is None:
            self.kill()
        self._errors.close()


def client(seat):
    headers = {"Authorization": f"Bearer {seat.token}"}
    return httpx.Client(headers=headers, timeout=60, trust_env=False, verify=False)


def views(url, seat):
    """What a seat's stream shows, until the server ends it."""
    with client(seat) as http, http.stream("GET", f"{url}/api/games/{seat.game}/stream") as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                yield json.loads(line[6:])


class Crowd:
    """Plays both systems against whichever servers are up, sending again what got no answer."""

    def __init__(self, store, servers):
        self.store, self.servers = store, servers
        self.acknowledged = {}  # seat: its commands, in order
        self.shown = set()  # (game, id, text) of each entry on any stream
        self.retries, self.faults, self._threads = 0, [], []
        self._stop = threading.Event()
        names = ["Ada", "Bo", "Cy", "Dee"]
        cast = [{"name": name, "ov": 2, "dv": 2} for name in names]
        edge = self._new(system="edge", house_rules={"tie": "nobody"}, characters=cast)
        paranoia = self._new(system="paranoia", characters=[{"name": name} for name in names])
        engine = read_game(GAMES.systems, store, edge["GM"].game)
        tags = {member.name: member.tag for member in engine.system.cast(engine.state)}
        for beater, victim in (("Ada", "Bo"), ("Cy", "Dee")):
            attack, give_up = {"do": "attack", "victim": tags[victim]}, {"do": "pass"}
            fight = (edge[beater], attack), (edge[victim], give_up), (edge[beater], give_up)
            self._start(self._play, itertools.cycle(fight))
        for name in ("Ada", "Bo"):
            self._start(self._play, _posts(paranoia[name]))
        for seat in (edge["Bo"], edge["GM"], paranoia["Cy"], paranoia["GM"]):
            self._start(self._watch, seat)

    def _new(self, **data):
        with self.store.read(new_game(GAMES.systems, self.store, from_data(data))) as tx:
            self.acknowledged |= {seat: [] for seat in tx.seats()}
            return {seat.name: seat for seat in tx.seats()}

    def _start(self, job, argument):
        def run():
            try:
                job(argument)
            except Exception as error:
                self.faults.append(repr(error))

        self._threads.append(threading.Thread(target=run, daemon=True))
        self._threads[-1].start()

    def _play(self, moves):
        urls = (server.url for server in itertools.cycle(self.servers))
        with httpx.Client(timeout=60, trust_env=False, verify=False) as http:
            for n, (seat, command) in enumerate(moves):
                if self._stop.is_set():
                    return
                self._send(http, urls, seat, command, f"key {n}")
                self.acknowledged[seat].append(command)
                if n % 7 == 0:  # as if the answer had been lost on its way
                    self._send(http, urls, seat, command, f"key {n}")

    def _send(self, http, urls, seat, command, key):
        headers = {"Authorization": f"Bearer {seat.token}", "Idempotency-Key": key}
        give_up = time.monotonic() + 120
        for url in urls:
            try:
                path = f"{url}/api/games/{seat.game}/commands"
                answer = http.post(path, json=command, headers=headers)
            except httpx.TransportError:
                answer = None
            if answer is not None and answer.status_code != 503:
                assert answer.status_code == 200, answer.text
                return
            assert time.monotonic() < give_up, "no server came back"
            self.retries += 1
            time.sleep(0.05)

    def _watch(self, seat):
        first = seat.number % len(self.servers)
        for server in itertools.cycle(self.servers[first:] + self.servers[:first]):
            try:
                for view in views(server.url, seat):
                    self.shown |= {(seat.game, e["id"], e["text"]) for e in view["history"]}
            except httpx.TransportError:
                pass
            if self._stop.wait(0.05):
                return

    @property
    def count(self):
        return sum(map(len, self.acknowledged.values()))

    def play_on(self, commands):
        goal = self.count + commands
        eventually(lambda: self.faults or self.count >= goal, 120)
        assert self.faults == []

    def stop(self):
        """Every command that was begun gets its answer first."""
        self._stop.set()
        for thread in self._threads[:4]:
            thread.join()
        assert self.faults == []

    def audit(self):
        """What the disk lacks, or has too often."""
        faults, kept = [], set()
        for game in {seat.game for seat in self.acknowledged}:
            engine = read_game(GAMES.systems, self.store, game)
            rows = engine.log.rows
            kept |= {(game, item.id, item.entry.text) for item in engine.history.items}
            for seat, sent in self.acknowledged.items():
                stored = [row.command for row in rows if row.seat == seat.id]
                if seat.game == game and stored != sent:
                    faults.append(f"{seat.name}: {len(sent)} acknowledged, {len(stored)} stored")
        return faults + [f"shown, then gone: {text}" for *_, text in set(self.shown) - kept]


def _posts(seat):
    return ((seat, {"do": "post", "ooc": True, "text": f"No. {n}"}) for n in itertools.count())


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
