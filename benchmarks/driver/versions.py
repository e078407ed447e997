"""The versions of dustup that are measured, each of which is run as a command."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import click

from benchmarks.driver.process import serving
from benchmarks.driver.wire import Failed

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "benchmarks" / ".cache"
RATE = 1_000_000  # the only setting that is changed: no person sends commands this fast
LONGEST_COMMAND = 300  # seconds


@contextmanager
def scratch():
    # In the checkout, because the system's temporary folder may be in memory, not on a disk.
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="run-", dir=CACHE) as folder:
        yield Path(folder)


@dataclass(frozen=True)
class Version:
    name: str
    root: Path
    python: str

    def __str__(self):
        return self.name

    @property
    def environment(self):
        """It has none of the user's own settings for dustup, such as a mail server."""
        kept = {name: value for name, value in os.environ.items() if not name.startswith("DUSTUP")}
        return kept | {"PYTHONPATH": str(self.root / "src")}

    async def command(self, *words):
        done = await asyncio.to_thread(
            subprocess.run,
            [self.python, "-m", "dustup", *map(str, words)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=LONGEST_COMMAND,
        )
        if done.returncode:
            raise Failed(f"'dustup {words[0]}' of {self} said: {done.stderr[-1000:]}")
        return done.stdout

    async def seconds(self, *words):
        start = perf_counter()
        await self.command(*words)
        return perf_counter() - start

    async def new_game(self, db, scenario):
        """Gives the game's id and tokens. Its scenario is left beside the database."""
        source = db.with_name("scenario.json")
        source.write_text(json.dumps(scenario))
        start = ["--start"] * ("--start " in await self.command("new", "--help"))  # not in 1.0
        return json.loads(await self.command("new", source, "--db", db, "--json", *start))

    def serve(self, db, *flags):
        words = "serve", "--db", db, "--rate", RATE, *flags, "--port"
        return serving(self.python, "-m", "dustup", *words, environment=self.environment)


CHECKOUT = Version("checkout", ROOT, sys.executable)


def version_at(commit):
    """The commit's files, with the packages that its own lock file names."""
    asked = ["git", "rev-parse", "--verify", "--quiet", "--short", f"{commit}^{{commit}}"]
    name = subprocess.run(asked, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    if not name:
        raise click.BadParameter(f"this repository has no commit {commit}.", param_hint="--beside")
    root = CACHE / name
    if not root.exists():
        with scratch() as folder:
            (unpacked := folder / name).mkdir()
            archive = subprocess.check_output(["git", "archive", name], cwd=ROOT)
            subprocess.run(["tar", "-x"], input=archive, cwd=unpacked, check=True)
            unpacked.rename(root)
    subprocess.run([sys.executable, root / "tools/ready.py"], check=True)
    return Version(name, root, str(root / ".venv/bin/python"))


@dataclass
class Run:
    versions: list[Version]
    quick: bool

    @property
    def scales(self):
        """The usual size and ten times it. A quick run has a tenth of each."""
        return (0.1, 1) if self.quick else (1, 10)

    def turns(self, sides, rounds):
        """Each side once a round, as ABBA, so that a machine's drift favours none."""
        for number in range(1 if self.quick else rounds):
            yield from list(sides)[:: -1 if number % 2 else 1]
