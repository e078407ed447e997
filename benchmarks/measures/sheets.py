"""Importing a game at ten times the usual size, over the usual size, in each format.

It is the whole of `dustup new`, start-up included, on what `dustup export` wrote from a stored
game's scenario. The pictures are in the zip, and beside the other files. The bytes are those of the
new database. Each is run once.
"""

import shutil
from itertools import product

from benchmarks.driver.versions import scratch
from benchmarks.figures import growth
from benchmarks.games import stored

ENDINGS = {"LARP": ("xlsx", "zip", "yaml"), "campaign": ("xlsx",)}


async def measure(run):
    await stored.prepare(run)
    found = {side: {} for side in product(run.versions, run.scales)}
    for kind, endings in ENDINGS.items():
        for ending, (version, scale) in product(endings, found):
            source = stored.folder_of(version, kind, scale)
            with scratch() as folder:
                for picture in source.glob("*.jpg"):
                    shutil.copy(picture, folder)
                file, db = folder / f"game.{ending}", folder / "games.db"
                await version.command("export", source / "scenario.json", "-o", file)
                seconds = await version.seconds("new", file, "--db", db)
                size = sum(each.stat().st_size for each in folder.glob("games.db*")) / 1e6
            label = f"a {kind} from {ending}"
            found[version, scale] |= {f"{label}, s": seconds, f"{label}, MB": size}
    growth(run, "Importing", found)
