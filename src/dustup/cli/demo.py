"""dustup demo"""

import click

from dustup.cli.options import data_file, lan_option, open_store, port_option


@click.command("demo")
@port_option
@lan_option
@click.option(
    "--db",
    metavar="DB",
    default=lambda: data_file("demo.db"),
    help="Where the demo's games are kept. By default, a file of their own in your data folder.",
)
@click.option("--fresh", is_flag=True, help="Start two new games in place of the last two.")
def command(port: int, lan: bool, db: str, fresh: bool) -> None:
    """Serve a ready game of each system. Anyone who can reach it can take any of their seats."""
    from dustup.cli.links import print_game_links
    from dustup.cli.serving import serve
    from dustup.games.registry import GAMES
    from dustup.host.new_games import new_game
    from dustup.scenario import demo
    from dustup.web.http.site import Options

    with open_store(db, create=True) as store:
        games = store.notes().get("demo", "").split()
        there = {record.id for record in store.games()}
        games = [game for game in games if game in there]  # the operator can delete them
        if fresh or not games:
            games = [
                new_game(
                    GAMES.systems,
                    store,
                    demo.scenario(importer),
                    opening=demo.opening(importer),
                    pictures=demo.pictures(importer),
                )
                for importer in GAMES.importers.values()
            ]
            store.note("demo", " ".join(games))

        def greet(url: str) -> None:
            for game in games:
                print_game_links(store, game, url, players=True)
            click.echo(f"\nOpen {url} to try both games.")

        options = Options(demo=tuple(games))
        serve(store, "0.0.0.0" if lan else "127.0.0.1", port, options, greet)
