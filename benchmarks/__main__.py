"""Runs the chosen measures, one after another."""

import resource
import signal
from importlib import import_module
from time import perf_counter

import click
import uvloop

from benchmarks.driver.versions import CHECKOUT, Run, version_at
from benchmarks.driver.wire import Failed

USUAL = ("evening", "opening", "tap", "browser", "peer", "pages", "sheets", "kit", "odds", "copies")
USUAL += ("markup", "discord")
MEASURES = {name: import_module(f"benchmarks.measures.{name}") for name in (*USUAL, "bundle")}
LISTING = "\n".join(f"{name:9}{each.__doc__.splitlines()[0]}" for name, each in MEASURES.items())
OPEN_FILES = 8192


@click.command(epilog=f"\b\n{LISTING}")
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)), metavar="[NAMES]...")
@click.option("--beside", metavar="COMMIT", help="Measure this commit too, in turns.")
@click.option("--quick", is_flag=True, help="Small and short, only to see that a measure works.")
def main(names, beside, quick):
    """Measure this checkout on loopback. With no NAMES, run every measure but `bundle`.

    Other commits and long games are made once, and kept in benchmarks/.cache.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    run, failed = Run([CHECKOUT, *([version_at(beside)] if beside else [])], quick), []
    for name in names or USUAL:
        start = perf_counter()
        try:
            uvloop.run(MEASURES[name].measure(run))
        except (Failed, TimeoutError) as error:
            click.echo(f"{name} failed: {str(error) or 'a server did not answer in time.'}")
            failed.append(name)
        click.echo(f"({name} took {perf_counter() - start:.0f} s)")
    if failed:
        raise click.ClickException(f"These failed: {', '.join(failed)}.")


main(prog_name="benchmarks/run")
