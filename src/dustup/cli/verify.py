"""dustup verify"""

import sys

import click

from dustup.cli.backup import describe
from dustup.cli.options import db_option, open_store


@click.command("verify")
@db_option
def command(db: str) -> None:
    """Replay every game in a database or a backup, and check it. Exits with 1 on a fault."""
    from dustup.backup.verification import verify
    from dustup.games.registry import GAMES
    from dustup.store.copies.backups import scratch_copy
    from dustup.store.failures import Damaged
    from dustup.store.postgresql import is_postgresql
    from dustup.store.sqlite import find_file

    opened = open_store(db) if is_postgresql(db) else scratch_copy(find_file(db, create=False))
    games = faulty = 0
    try:
        with opened as store:
            for verdict in verify(GAMES.systems, store):
                games, faulty = games + bool(verdict.game), faulty + bool(verdict.faults)
                if verdict.record and not verdict.faults:
                    click.echo(f"{describe(verdict.record)}: sound.")
                for fault in verdict.faults:
                    click.echo(fault, err=True)
    except Damaged as error:
        click.echo(error, err=True)
        sys.exit(1)
    click.echo(f"Games checked: {games}. With faults: {faulty}.")
    sys.exit(1 if faulty else 0)
