"""dustup restore"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dustup.cli.backup import describe
from dustup.cli.options import db_option

if TYPE_CHECKING:
    from dustup.store import Store
    from dustup.store.records import GameRecord

_NEW_LINKS = "Every seat has a new link and code: 'dustup links --players' prints the links."
_SAME_LINKS = (
    "Links and codes work as before, apart from those that were revoked here. If someone was shut "
    "out on another server since the backup, restore it again with --replace --new-links."
)


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@db_option
@click.option("--game", metavar="ID", help="Bring back just this game.")
@click.option("--replace", is_flag=True, help="Write over the same games, after keeping copies.")
@click.option("--new-links", is_flag=True, help="Give every seat a new link and code.")
def command(file: Path, db: str, game: str | None, replace: bool, new_links: bool) -> None:
    """Bring games back from the backup in FILE. Other games are left alone."""
    from dustup.backup.copies import comes_back_paused, restore
    from dustup.backup.kept import keep_copy_here
    from dustup.games.registry import GAMES

    def keep(store: "Store", present: "GameRecord") -> None:
        path = keep_copy_here(GAMES.systems, store, present, "restoring")
        click.echo(f"{describe(present)}: kept as {path}")

    records = restore(
        GAMES.systems, file, db, game=game, replace=replace, keep=keep, new_links=new_links
    )
    for record in records:
        click.echo(f"{describe(record)}: restored.")
        if comes_back_paused(GAMES.systems, record):
            click.echo("It is paused at the backup's moment, until a GM resumes the clocks.")
    links = _NEW_LINKS if new_links else _SAME_LINKS
    click.echo(links if records else f"{file} holds no games.")
