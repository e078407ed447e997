"""dustup new"""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from dustup.cli.links import print_game_links, served_url
from dustup.cli.options import db_option, open_store
from dustup.cli.scenarios import encoding_option, read_scenario


@click.command("new")
@click.argument("scenario", type=click.Path(path_type=Path), required=False)
@click.option("--blank", metavar="SYSTEM", help="Start a game with no cast, to write on the pages.")
@click.option("--starter", metavar="SYSTEM", help="Start a ready game, with its cast written.")
@click.option("--players", type=int, metavar="N", help="How many players the ready game is for.")
@db_option
@click.option("--practice", is_flag=True, help="Begin in practice, which starting the game resets.")
@click.option("--wait", is_flag=True, help="Let players read, but not play, until a GM starts it.")
@click.option("--start", is_flag=True, help="Start now, even if it is blank or has timed handouts.")
@click.option("--json", "as_json", is_flag=True, help="Print the game's id and tokens as JSON.")
@encoding_option
def command(
    scenario: Path | None,
    blank: str | None,
    starter: str | None,
    players: int | None,
    db: str,
    practice: bool,
    wait: bool,
    start: bool,
    as_json: bool,
    encoding: str,
) -> None:
    """Start a game from SCENARIO, or a ready or blank one."""
    from dustup.games.registry import GAMES
    from dustup.host.loading import read_game
    from dustup.host.new_games import blank_scenario, new_game
    from dustup.scenario.demo import ready_game
    from dustup.scenario.reading import Reading

    if wait and start:
        raise click.UsageError("Give --wait or --start, but not both.")
    if players is not None and not starter:
        raise click.UsageError("--players goes with --starter.")
    opening: Sequence[object] = ()
    if starter and not (scenario or blank) and starter.lower() in GAMES.systems:
        ready, opening = ready_game(GAMES.importers[starter.lower()], players)
        reading = Reading(ready)
    elif scenario and blank is None and starter is None:
        reading = read_scenario(scenario, encoding)
    elif blank and not (scenario or starter) and blank.lower() in GAMES.systems:
        reading = Reading(blank_scenario(GAMES.systems[blank.lower()]))
    else:
        systems = " or ".join(GAMES.systems)
        raise click.UsageError(f"Give a SCENARIO, or else --starter or --blank {systems}.")
    timed = any(handout.after for handout in getattr(reading.scenario, "handouts", ()))
    wait = wait or (not start and bool(timed or blank))
    with open_store(db, create=True) as store:
        game = new_game(
            GAMES.systems,
            store,
            reading.scenario,
            practice=practice,
            wait=wait,
            opening=opening,
            pictures=reading.pictures,
        )
        if not as_json:
            print_game_links(store, game, served_url(store), players=True)
            click.echo("\nThe links work while 'dustup serve' is running.")
            if wait:
                click.echo("The game waits until a GM starts it, and so do its timed handouts.")
            return
        engine = read_game(GAMES.systems, store, game)
        with store.read(game) as tx:
            seats = tx.seats()
    tags = {each.id: {"tag": each.tag} for each in engine.system.cast(engine.state) if each.tag}
    staff = {seat.role.value: seat.token for seat in seats if not seat.character}
    cast = [
        {"name": seat.name, "token": seat.token, "code": seat.code} | tags.get(seat.character, {})
        for seat in seats
        if seat.character
    ]
    click.echo(json.dumps({"game": game, **staff, "seats": cast}))
