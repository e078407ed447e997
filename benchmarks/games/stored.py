"""Games that have been played for a long time: a LARP and a campaign, at any scale.

| At scale 1 | Seats | Rows in the log | Handouts | Pictures |
| LARP       | 40    | 3,000           | 250      | 20       |
| Campaign   | 7     | 5,000           | 30       | 50       |

Each version plays its own through its API, so it holds what that version would have stored. That
takes minutes, so the game is kept until these modules or the version's migrations change.
"""

import asyncio
import json
import os
import shutil
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from random import Random

import click
from PIL import Image

from benchmarks.driver.crowd import Crowd
from benchmarks.driver.versions import CACHE, scratch
from benchmarks.games import campaign, larp

KINDS = {"LARP": larp, "campaign": campaign}


def folder_of(version, kind, scale):
    """It holds games.db, backup.db, game.json, and scenario.json with its pictures."""
    sources = (
        *Path(__file__).parent.glob("*.py"),
        *version.root.glob("src/dustup/store/migrations/versions/*.py"),
    )
    digest = sha256(b"".join(sorted(path.read_bytes() for path in sources))).hexdigest()[:8]
    return CACHE / "games" / f"{version}-{kind}-{scale}-{digest}"


async def prepare(run, kinds=KINDS, scales=None):
    async def make_all(version):
        for kind in kinds:
            for scale in scales or run.scales:
                if not folder_of(version, kind, scale).exists():
                    click.echo(f"Playing a {kind} at scale {scale} on {version}, once.", err=True)
                    await _make(version, kind, scale)

    for outcome in await asyncio.gather(*map(make_all, run.versions), return_exceptions=True):
        if outcome:
            raise outcome


def _draw(folder, count):
    rng, names = Random(1), [f"photo-{number}.jpg" for number in range(count)]
    for name in names:
        blots = Image.frombytes("RGB", (40, 30), rng.randbytes(3600))
        blots.resize((800, 600), Image.Resampling.BICUBIC).save(folder / name)
    return names


async def _make(version, kind, scale):
    recipe, kept = KINDS[kind], folder_of(version, kind, scale)
    with scratch() as outer:
        (folder := outer / "game").mkdir()
        db, pictures = folder / "games.db", _draw(folder, round(recipe.PICTURES * scale))
        game = await version.new_game(db, recipe.long_game(scale, pictures))
        async with version.serve(db) as server:
            await recipe.play(Crowd(server, game), round(recipe.ROWS * scale))
        await version.command("backup", "--db", db, "-o", folder / "backup.db")
        (folder / "game.json").write_text(json.dumps(game))
        kept.parent.mkdir(exist_ok=True)
        folder.rename(kept)


@contextmanager
def copy_of(version, kind, scale):
    """A database to play on, and its game's id and tokens."""
    kept = folder_of(version, kind, scale)
    with scratch() as folder:
        for path in kept.glob("games.db*"):
            if path.is_file():
                shutil.copy(path, folder)
        os.sync()  # or the first commit would wait for this copy
        yield folder / "games.db", json.loads((kept / "game.json").read_text())
