"""dustup links"""

import sys
from typing import TYPE_CHECKING

import click

from dustup.cli.options import DEFAULT_PORT, db_option, open_store
from dustup.core.roles import Role
from dustup.printing.address import read_address

if TYPE_CHECKING:
    from dustup.store import Store


def served_url(store: "Store") -> str:
    """Where the server last ran."""
    return store.notes().get("url", f"http://127.0.0.1:{DEFAULT_PORT}")


def offer_operators_link(store: "Store", url: str) -> None:
    """Only a terminal gets it, since any other output is apt to be kept as a log."""
    if sys.stdout.isatty():
        click.echo(f"Operator: {url}/join/{store.operator_token()}")
    else:
        click.echo("Operator: run 'dustup links' for your link.")


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def print_game_links(store: "Store", game: str, url: str, *, players: bool = False) -> None:
    from dustup.games.registry import GAMES
    from dustup.notify.reach import others_can_open

    with store.read(game) as tx:
        record = tx.record
        seats = [s for s in tx.seats() if not s.revoked and (players or s.role is Role.GM)]
    click.echo(f"\n{_printable(record.title) or 'Untitled'} ({record.system.title()}, game {game})")
    width = max((len(seat.name) for seat in seats), default=0)
    by_post = record.system in GAMES.systems and GAMES.systems[record.system].by_post
    if by_post and url == served_url(store):
        url = store.notes().get("public_url") or url
    for seat in seats:
        click.echo(f"  {_printable(seat.name):{width}}  {url}/join/{seat.token}")
    if players and not others_can_open(url, anywhere=by_post):
        where = "network" if others_can_open(url) else "computer"
        cure = "give a public address" if by_post else "let phones in"
        click.echo(f"These open only on this {where}. Before you send them, {cure} in Settings.")


@click.command("links")
@db_option
@click.option("--url", metavar="BASE", help="The server's address. By default, its last one.")
@click.option("--players", is_flag=True, help="Print every seat's link.")
@click.option("--new-operator", is_flag=True, help="Replace the operator's link first.")
def command(db: str, url: str | None, players: bool, new_operator: bool) -> None:
    """Print the operator's and the GMs' links again."""
    with open_store(db) as store:
        url = read_address(url) if url else served_url(store)
        if new_operator:
            store.replace_operator_token()
        click.echo(f"Operator: {url}/join/{store.operator_token()}")
        for record in store.games():
            print_game_links(store, record.id, url, players=players)
