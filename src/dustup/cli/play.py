"""`dustup play`: play scripts and tell their story."""

import sys
from pathlib import Path

import click

from dustup.errors import BadInput


@click.command("play")
@click.argument("scripts", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--as", "watcher", metavar="NAME", help="Show only what this player sees.")
@click.option(
    "--json", "as_json", is_flag=True, help="A line per script; with --as, a view per step."
)
def command(scripts: tuple[Path, ...], watcher: str | None, as_json: bool) -> None:
    """Play each of SCRIPTS and tell its story, with every sum and clause.

    Exits with 1 if an expectation fails, and with 2 if a script cannot be played.
    """
    sys.exit(max(_play(path, watcher, as_json) for path in scripts))


def _play(path: Path, watcher: str | None, as_json: bool) -> int:
    from msgspec.json import encode

    from dustup.games.registry import GAMES
    from dustup.script.player import Result, perform
    from dustup.script.reader import read_script
    from dustup.script.story import harmless, story

    try:
        script = read_script(GAMES.importers, path)
        for notice in script.notices:
            click.echo(harmless(notice), err=True)
        performance = perform(script, watcher)
    except BadInput as error:
        click.echo(harmless(str(error)), err=True)
        if as_json and watcher is None:  # still a line per script
            click.echo(encode(Result(False, {}, [], list(error.messages))))
        return 2
    result = performance.result
    if not as_json:
        click.echo(story(performance, steps=watcher is None) + "\n")
    elif watcher is None:
        click.echo(encode(result))
    else:
        for beat in performance.beats:
            click.echo(beat.view)
    if watcher is not None:
        for failure in result.failures:
            click.echo(harmless(failure), err=True)
    return 0 if result.ok else 1
