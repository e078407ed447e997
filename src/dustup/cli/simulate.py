"""dustup simulate"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from dustup.simulate.run import Outcome


def _play(seed: int, commands: int) -> "Outcome":
    from dustup.games.registry import GAMES
    from dustup.simulate.run import play_seed

    names = list(GAMES.simulations)  # the games take turns
    return play_seed(GAMES.simulations[names[seed % len(names)]], seed, commands)


@click.command("simulate")
@click.option("--commands", type=click.IntRange(1, 10**8), default=10_000, show_default=True)
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="The first game's. Each takes the next."
)
@click.option("--jobs", type=click.IntRange(1, 61), default=1, help="How many processes to use.")
def command(commands: int, seed: int, jobs: int) -> None:
    """Let bots play through restarts and failed commits, checking every step.

    A failure prints its seed, and on standard output a script of the game up to there.
    """
    from rich.console import Console
    from rich.progress import track

    from dustup.simulate.run import GAME_LENGTH

    lengths = [min(GAME_LENGTH, commands - done) for done in range(0, commands, GAME_LENGTH)]
    tally: Counter[str] = Counter()
    with ProcessPoolExecutor(jobs) as pool:
        outcomes = pool.map(_play, range(seed, seed + len(lengths)), lengths)
        for outcome in track(outcomes, "Games", len(lengths), console=Console(stderr=True)):
            tally += outcome.tally
            if outcome.failure:
                pool.shutdown(cancel_futures=True)
                break
    if outcome.failure:
        again = f"dustup simulate --seed {outcome.seed} --commands {lengths[outcome.seed - seed]}"
        click.echo(outcome.script)
        click.echo(f"Seed {outcome.seed} failed. {outcome.failure}\nAgain: {again}", err=True)
        sys.exit(1)
    for name, count in sorted(tally.items()):
        click.echo(f"{count:>12,}  {name}")
    click.echo(f"No violation in {len(lengths):,} games.")
