"""dustup print"""

from pathlib import Path

import click

from dustup.cli.options import db_option, open_store
from dustup.cli.output.files import replace_option, save
from dustup.core.pictures import Picture
from dustup.errors import BadInput

_MARK = b": print kit</"  # the end of its title, in the PDF's metadata


@click.command("print")
@click.argument("game", metavar="ID")
@db_option
@click.option("--url", metavar="BASE", required=True, help="The address that phones will open.")
@click.option(
    "-o",
    "--output",
    metavar="FILE.pdf",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
)
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option(
    "--only",
    metavar="NAME",
    help="One character's envelope, or 'the street', 'the signs', 'the handouts', "
    "'the cast list' or 'the set-up list'.",
)
@click.option("--one-sided", is_flag=True, help="Leave out the blank backs of sheets.")
@click.option("--anyway", is_flag=True, help="Print the rest, if something cannot be printed.")
@replace_option
def command(
    game: str,
    db: str,
    url: str,
    output: Path,
    paper: str,
    only: str | None,
    one_sided: bool,
    anyway: bool,
    replace: bool,
) -> None:
    """Make the print kit of the Edge game ID, as it stands now."""
    from dustup.games.edge.printing.kit import render
    from dustup.games.edge.rules.model.state import EdgeState
    from dustup.games.edge.rules.views.print_kit import kit
    from dustup.games.registry import GAMES
    from dustup.host.loading import read_game
    from dustup.printing.address import read_address
    from dustup.printing.text import Unprintable
    from dustup.store import pictures
    from dustup.web.http.addresses import is_loopback

    address = read_address(url)
    if output.resolve() == Path(db).resolve():
        raise BadInput(f"{output} is the database itself: choose another name for the kit.")
    with open_store(db) as store:
        state = read_game(GAMES.systems, store, game).state
        if not isinstance(state, EdgeState):
            raise BadInput(f"Game {game} is not a game of Edge, so it has no print kit.")
        with store.read(game) as tx:
            seats = {seat.character: seat for seat in tx.seats() if not seat.revoked}

        def find(name: str) -> Picture | None:
            with store.read(game) as tx:
                return pictures.by_name(tx)(name)

        try:
            pdf = render(
                kit(state),
                seats,
                address,
                paper=paper,
                only=only,
                one_sided=one_sided,
                anyway=anyway,
                pictures=find,
            )
        except Unprintable as error:
            advice = (
                "Change it, install any font that is missing, or add --anyway to print the rest."
            )
            raise BadInput(*error.messages, advice) from None
        save({output: pdf}, replace=replace, mark=_MARK)
        store.note("printed", "yes", game)
        if only is None:
            store.note("printed_for", address, game)
    if is_loopback(address):
        click.echo(f"Warning: no phone can open {address}. See 'dustup serve --lan'.", err=True)
    sides = "on one side only." if one_sided else "on both sides, or add --one-sided for no blanks."
    click.echo(f"Wrote {output}. Print it at 100%, {sides}")
