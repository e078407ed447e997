"""The evening's p99 at 40 seats with automatic copies on, over that with them off.

A copy is made at the start and then once a minute, so each of the two evenings is timed for just
over a minute. A quick run is too short to meet a copy after the first. The copies are counted
afterwards, so that neither side is other than it claims. Only the checkout is measured.
"""

from benchmarks.driver.versions import CHECKOUT, scratch
from benchmarks.driver.wire import Failed
from benchmarks.games.larp import SEATS
from benchmarks.measures.evening import SHORTEST, evening, report

SECONDS = 64
OFF = ("--no-backups",)


async def measure(run):
    seconds, due = (SHORTEST, 1) if run.quick else (SECONDS, 2)
    sides = {}
    for side in "copies on", "copies off":
        with scratch() as folder:
            flags = () if side == "copies on" else OFF
            sides[side] = await evening(CHECKOUT, folder, SEATS, seconds, *flags)
            made = len(list(folder.rglob("dustup-*.db")))
        if (made < due) if side == "copies on" else made:
            raise Failed(f"The evening with {side} left {made} copies.")
    report(f"An evening of {SEATS} seats", sides)
