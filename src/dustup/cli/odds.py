"""`dustup odds`: exact chances, and the Edge balance report."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click

from dustup.errors import BadInput

PATIENCE = 0.5  # seconds before a progress bar appears

_FILE = click.Path(dir_okay=False, path_type=Path)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
_rating = click.option("--rating", type=int, required=True, help="The skill, with any modifier.")


@click.group("odds")
def command() -> None:
    """Work out the chances of a roll, a shot or a whole cast. They are exact."""


@command.command()
@_rating
@click.option("--tension", type=int, default=0, help="The scene's Tension, from 0 to 20.")
@_json
def roll(rating: int, tension: int, as_json: bool) -> None:
    """Paranoia: will a roll succeed, and be witnessed?"""
    from dustup.games.paranoia.odds.chances import roll_odds
    from dustup.games.paranoia.odds.tables import roll_text

    if as_json:
        _print_json(roll_odds(rating, tension))
    else:
        _print(roll_text(rating, tension))


@command.command()
@_rating
@click.option("--damage", required=True, metavar="CODE", help="The weapon's code, such as W3K.")
@click.option("--armour", "--armor", type=int, default=0, help="The armour that counts against it.")
@click.option(
    "--armour-order",
    type=click.Choice(["before_cap", "after_cap"]),
    default="before_cap",
    help="The house rule of that name.",
)
@click.option("-o", "--output", type=_FILE, help="Save an SVG chart of what Perversity buys.")
@_json
def shot(
    rating: int, damage: str, armour: int, armour_order: str, output: Path | None, as_json: bool
) -> None:
    """Paranoia: the chance of a miss, and of each step."""
    from dustup.games.paranoia.odds.chances import Shot
    from dustup.games.paranoia.odds.tables import shot_text

    attack = Shot(rating, damage, armour, armour_order)
    if output:
        from dustup.games.paranoia.odds.report import shot_chart

        _save(output, ".svg", shot_chart(attack, alone=True))
    if as_json:
        _print_json(attack.odds())
    else:
        _print(shot_text(attack))


@command.command()
@click.argument("scenario", type=click.Path(path_type=Path))
@click.option("-o", "--output", type=_FILE, help="Save the balance report as one HTML file.")
@_json
def cast(scenario: Path, output: Path | None, as_json: bool) -> None:
    """Edge: who pops whom, and what is out of balance."""
    from dustup.games.edge.odds.balance import balance
    from dustup.games.edge.odds.matchups import Cast
    from dustup.games.edge.odds.tables import balance_text
    from dustup.games.registry import GAMES
    from dustup.scenario.reading import load

    loaded = load(GAMES.importers, scenario)
    if as_json and not output:
        with _progress_bar() as progress:
            matchups = Cast(loaded).matchups(progress)
    else:
        with _progress_bar() as progress:
            report = balance(loaded, progress)
        matchups = report.matchups
        if output:
            from dustup.games.edge.odds.report import balance_file

            _save(output, ".html", balance_file(report))
        else:
            _print(balance_text(report))
    if as_json:
        _print_json({"matchups": matchups})


def _print(lines: Iterable[str]) -> None:
    from dustup.script.story import harmless

    click.echo(harmless("\n".join(lines)))


def _print_json(data: Mapping[str, object]) -> None:
    click.echo(json.dumps(data, default=str))


def _save(path: Path, suffix: str, text: str) -> None:
    # This also keeps a slip of the hand from replacing the scenario itself.
    if path.suffix.lower() not in (suffix, suffix.removesuffix("l")):
        raise BadInput(
            f"{path}: this is saved as {suffix[1:].upper()}: end the name with {suffix}."
        )
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{path}: this cannot be written: {error.strerror}.") from None
    click.echo(f"Saved {path}", err=True)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """On standard error, if that is a terminal, once the work has proved to be long."""
    if not sys.stderr.isatty():
        yield lambda done, steps: None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar, began = Progress(console=Console(stderr=True), transient=True), monotonic()
    task = bar.add_task("Fighting every fight")

    def advance(done: int, steps: int) -> None:
        bar.update(task, completed=done, total=steps)
        if monotonic() - began >= PATIENCE:
            bar.start()

    try:
        yield advance
    finally:
        bar.stop()
