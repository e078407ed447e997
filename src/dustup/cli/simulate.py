"""dustup simulate"""

import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from dustup.simulate.run import Outcome

_MOST_SEEDS = 10  # listed for each kind of failure
_PROGRESS_EVERY = 30  # seconds between lines, where there is no terminal for a bar


def _play(folder: str, batch: int, seed: int, commands: int) -> "Outcome":
    from dustup.games.registry import GAMES
    from dustup.simulate.run import play_seed

    names = list(GAMES.simulations)  # the games take turns
    return play_seed(GAMES.simulations[names[seed % len(names)]], seed, commands, batch, folder)


def _with_progress(outcomes: Iterable["Outcome"], games: int) -> Iterator["Outcome"]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    if console.is_terminal:
        yield from track(outcomes, "Games", games, console=console)
        return
    began = said = time.monotonic()
    for done, outcome in enumerate(outcomes, 1):
        if (now := time.monotonic()) - said >= _PROGRESS_EVERY:
            click.echo(f"{done:,} of {games:,} games in {now - began:,.0f} s", err=True)
            said = now
        yield outcome


def _kind(failure: str) -> str:
    """What two failures with one cause are likely to share."""
    lines = failure.strip().splitlines()
    if failure.startswith("Traceback"):
        places = [line for line in lines if line.startswith("  File ")]
        return f"{lines[-1].partition(':')[0]} in {places[-1].split()[-1]}"
    check, _, detail = lines[0].partition(": ")
    if check == "leak":  # by the place, whoever saw it
        return f"leak: {re.sub(r'.* saw [^ ]+ |[=?/].*', '', detail)[:60]}"
    # The rest have a character's name or a command's values, which differ from game to game.
    return f"failure: {re.split(r'[=?0-9]', detail)[0][:60]}" if check == "failure" else check


@click.command("simulate")
@click.option("--commands", type=click.IntRange(1, 10**8), default=10_000, show_default=True)
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="The first game's. Each takes the next."
)
@click.option("--jobs", type=click.IntRange(1, 61), default=1, help="How many processes to use.")
@click.option(
    "--batch",
    type=click.IntRange(1, 500),
    default=8,
    show_default=True,
    help="The most commands in one commit. More is quicker, with fewer checks for each command.",
)
def command(commands: int, seed: int, jobs: int, batch: int) -> None:
    """Let bots play through restarts and failed commits, checking every step.

    A failure prints its seed, and the other games go on. The first one also prints, on standard
    output, a script of its game up to there.
    """
    from concurrent.futures import ProcessPoolExecutor

    from dustup.simulate.game import BATCH
    from dustup.simulate.run import game_length

    length = game_length(batch)
    lengths = [min(length, commands - done) for done in range(0, commands, length)]
    tally: Counter[str] = Counter()
    failed: dict[str, list[int]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory(prefix="dustup-") as folder,
        ProcessPoolExecutor(jobs) as pool,
    ):
        play = partial(_play, folder, batch)
        outcomes = pool.map(play, range(seed, seed + len(lengths)), lengths)
        for each in _with_progress(outcomes, len(lengths)):
            tally += each.tally
            if not each.failure:
                continue
            if not failed:
                click.echo(each.script)
            if (kind := _kind(each.failure)) not in failed:
                again = f"dustup simulate --seed {each.seed} --commands {lengths[each.seed - seed]}"
                again += f" --batch {batch}" * (batch != BATCH)
                click.echo(f"Seed {each.seed} failed. {each.failure}\nAgain: {again}", err=True)
            failed[kind].append(each.seed)
    for name, count in sorted(tally.items()):
        click.echo(f"{count:>12,}  {name}", err=bool(failed))
    if not failed:
        click.echo(f"No violation in {len(lengths):,} games.")
        return
    click.echo(f"{sum(map(len, failed.values())):,} of {len(lengths):,} games failed:", err=True)
    for kind, seeds in failed.items():
        some = ", ".join(map(str, seeds[:_MOST_SEEDS])) + ", ..." * (len(seeds) > _MOST_SEEDS)
        click.echo(f"{len(seeds):>12,}  {kind} (seeds: {some})", err=True)
    sys.exit(1)
