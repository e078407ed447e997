"""dustup backup"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dustup.cli.options import db_option, open_store

if TYPE_CHECKING:
    from dustup.store.records import GameRecord


def describe(record: "GameRecord") -> str:
    title = repr(record.title) if record.title else "untitled"
    return f"Game {record.id} ({record.system.title()}, {title}, up to step {record.head:,})"


@click.command("backup")
@db_option
@click.option("-o", "--output", metavar="FILE", required=True, type=click.Path(path_type=Path))
@click.option("--game", metavar="ID", help="Copy just this game, to take it to another server.")
def command(db: str, output: Path, game: str | None) -> None:
    """Copy every game, or one, to a file. This is safe while serving."""
    from dustup.backup.copies import back_up
    from dustup.games.registry import GAMES

    with open_store(db) as store:
        for record in back_up(GAMES.systems, store, output, game):
            click.echo(f"{describe(record)}: copied and checked.")
    click.echo(f"Wrote {output}. It holds every secret and link, so keep it from the players.")
