"""dustup restore"""

from pathlib import Path

import click

from dustup.cli.backup import describe
from dustup.cli.options import db_option


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@db_option
@click.option("--game", metavar="ID", help="Bring back just this game.")
@click.option("--replace", is_flag=True, help="Write over the same games, losing later play.")
def command(file: Path, db: str, game: str | None, replace: bool) -> None:
    """Bring games back from the backup in FILE. Other games are left alone."""
    from dustup.backup.copies import restore
    from dustup.games.registry import GAMES

    records = restore(GAMES.systems, file, db, game=game, replace=replace)
    for record in records:
        click.echo(f"{describe(record)}: restored.")
    click.echo("Links and codes work as before." if records else f"{file} holds no games.")
