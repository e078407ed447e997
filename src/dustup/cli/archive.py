"""dustup archive"""

from pathlib import Path

import click

from dustup.cli.options import db_option, open_store
from dustup.cli.output.files import replace_option, save
from dustup.errors import BadInput

_MARK = b"content=\"default-src 'none'; img-src data:;"  # every archive's security policy


@click.command("archive")
@click.argument("game", metavar="ID")
@db_option
@click.option("--as", "name", metavar="NAME", help="All that this character's player can read.")
@click.option("--full", is_flag=True, help="Everything, with every secret.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, metavar="FILE"
)
@replace_option
def command(game: str, db: str, name: str | None, full: bool, output: Path, replace: bool) -> None:
    """Write a game's story as one HTML file: by default, the public edition."""
    from dustup.core.refusal import Refusal
    from dustup.games.registry import GAMES
    from dustup.host.loading import read_game
    from dustup.web.pages import archive

    if full and name is not None:
        raise BadInput("--as and --full are different editions: give one of them.")
    with open_store(db) as store:
        if output.exists() and Path(db).exists() and output.samefile(db):
            raise BadInput(f"{output}: that is the database. Choose another file.")
        engine = read_game(GAMES.systems, store, game)
        with store.read(game) as tx:
            if name is None:
                edition = (archive.full_edition if full else archive.public_edition)(engine)
            else:
                try:
                    character = engine.system.find(engine.state, name)
                except Refusal as refusal:
                    raise BadInput(f"--as: {refusal.message}") from None
                seats = [seat for seat in tx.seats() if seat.character == character]
                if not seats:
                    raise BadInput(f"--as: nobody plays {name}. Name a player's own character.")
                edition = archive.player_edition(engine, seats[-1])
            body = archive.write_archive(tx, edition, GAMES.pages[engine.system.name])
    save({output: body}, replace=replace, mark=_MARK, private=bool(full or name))
    click.echo(f"{edition.name} written to {output}")
