"""Runs the chosen measurements, one server at a time."""

import asyncio
import json
import resource

import click
import uvloop
from rich.console import Console

from load import ours, rows
from load.evening.row import evenings
from load.targets import tables
from load.wire import Failed

SEATS = ("10", "50", "200")
ROWS = {
    "evening": evenings,
    "crowded": rows.crowded,
    "long": rows.long_game,
    "browser": rows.browser,
    "reconnect": rows.reconnect,
    "idle": rows.idle,
    "startup": rows.startup,
}
BESIDE_200 = {"crowded", "long", "browser"}
LONGEST_ROW = 600  # seconds, besides those that are measured
OPEN_FILES = 8192


async def measure_row(name, seconds, results):
    detail = results["detail"]
    async with asyncio.timeout(LONGEST_ROW + 8 * seconds):
        if name in BESIDE_200 and "200" not in detail:
            detail["200"] = {"ours": await rows.rate(ours.crowd(200), seconds)}
        if name in SEATS:
            detail[name] = await rows.side_by_side(int(name), seconds)
        else:
            results[name] = await ROWS[name](seconds)


def measure_all(chosen, seconds):
    """A row that fails is named under "failed", and the others go on."""
    results = {"seats": {}, "detail": {}, "failed": {}}
    for name in chosen:
        click.echo(f"Measuring {name}...", err=True)
        try:
            uvloop.run(measure_row(name, seconds, results))
        except (Failed, TimeoutError) as error:
            results["failed"][name] = str(error) or "A server did not answer in time."
    for seats, sides in results["detail"].items():
        results["seats"][seats] = {side: figures["rate"] for side, figures in sides.items()}
    return results


@click.command()
@click.argument("only", nargs=-1, type=click.Choice([*SEATS, *ROWS]))
@click.option("--quick", is_flag=True, help="Short runs; by default, of 10, 50 and 200 seats only.")
@click.option("--seconds", type=click.FloatRange(1, 120), help="For each rate. [10; quick: 3]")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def main(only, quick, seconds, as_json):
    """Measure dustup beside boardgame.io, on loopback. Name rows to run only those.

    \b
    10, 50, 200  dustup's API and the peer, with and without `deltaState`, with that many seats
    evening      an Edge evening through the pages, with 40 seats and with 400
    crowded      the API with 2,000 seats
    long         the API after 100,000 commands, and opening that game while another is played
    browser      the pages' forms and streams in place of the API
    reconnect    40 phones' pages coming back at once
    idle         the server's memory with 2,000 idle streams, of the API and of the pages
    startup      `dustup --help` and `dustup play`
    """
    wanted = only or (SEATS if quick else (*SEATS, *ROWS))
    chosen = [name for name in (*SEATS, *ROWS) if name in wanted]
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:  # the servers inherit this
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    results = measure_all(chosen, seconds or (3 if quick else 10))
    if as_json:
        click.echo(json.dumps(results))
    else:
        Console(width=150).print(*tables(results))
    if failed := results["failed"]:
        raise click.ClickException("\n".join(f"{name}: {why}" for name, why in failed.items()))


main(prog_name="benchmarks/run")
