"""A LARP's print kit at ten times the usual size, over the usual size, in time and bytes.

It is the whole of `dustup print` on a stored game, start-up included, run once.
"""

from itertools import product

import pypdfium2

from benchmarks.figures import growth
from benchmarks.games import stored

VENUE = "http://192.168.1.20:8040"  # only printed


async def measure(run):
    await stored.prepare(run, ["LARP"])
    found = {}
    for scale, version in product(run.scales, run.versions):
        with stored.copy_of(version, "LARP", scale) as (db, game):
            pdf = db.with_name("kit.pdf")
            words = "print", game["game"], "--db", db, "--url", VENUE, "-o", pdf
            found[version, scale] = {
                "time, s": await version.seconds(*words),
                "size, MB": pdf.stat().st_size / 1e6,
                "pages": len(pypdfium2.PdfDocument(pdf.read_bytes())),
            }
    growth(run, "The kit", found)
