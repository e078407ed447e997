"""`dustup export`: a scenario, or a running game, as a file."""

import re
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from dustup.cli.options import db_option, open_store
from dustup.cli.output.files import replace_option, save
from dustup.errors import BadInput


@click.command("export")
@click.argument("source")
@click.option("-o", "--output", metavar="FILE", required=True, type=click.Path(path_type=Path))
@db_option
@replace_option
@click.pass_context
def command(context: click.Context, source: str, output: Path, db: str, replace: bool) -> None:
    """Save SOURCE, a scenario or the id of a game as it stands now.

    FILE ends in .xlsx, .zip (of CSV files), .yaml or .json. With no ending it is a folder of
    CSV files. A zip or folder has the pictures too. It holds every secret.
    """
    from dustup.games.registry import GAMES
    from dustup.scenario.writing import WRITERS, to_csv_files, write

    ending = output.suffix.lower().lstrip(".")
    if ending and ending not in WRITERS and not output.is_dir():
        raise BadInput(
            f"{output}: end it in .xlsx, .zip, .yaml or .json, or name a folder for CSV."
        )
    if output.resolve() in (Path(source).resolve(), Path(db).resolve()):
        raise BadInput(f"{output}: this would replace the source itself: choose another name.")
    named_db = context.get_parameter_source("db") is ParameterSource.COMMANDLINE
    is_id = re.fullmatch("[0-9a-f]{8}", source) and not Path(source).exists()
    scenario, view, pictures = _game(db, source) if named_db or is_id else _scenario(source)
    importer = GAMES.importers[scenario.system]
    play = importer.play_sheet(view) if view else None
    if ending in WRITERS:
        files = {output: write(importer, ending, scenario, play, pictures)}
    else:
        named = to_csv_files(importer, scenario, play, pictures)
        files = {output / name: raw for name, raw in named.items()}
        try:
            for folder in sorted({output, *(path.parent for path in files)}):
                folder.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"{output}: this cannot be written: {error.strerror}.") from None
    save(files, replace=replace)
    click.echo(f"Wrote {output}.")
    if pictures and ending in WRITERS.keys() - {"zip"}:
        click.echo("Notice: only a zip or a folder can hold the pictures too.", err=True)


def _scenario(source: str) -> Any:
    from dustup.games.registry import GAMES
    from dustup.scenario.reading import read

    reading = read(GAMES.importers, source)
    for notice in reading.notices:
        click.echo(f"Notice: {notice}", err=True)
    return reading.scenario, None, reading.pictures


def _game(db: str, game: str) -> Any:
    from dustup.core.roles import GM
    from dustup.engine.baselines import export
    from dustup.games.registry import GAMES
    from dustup.host.loading import read_game
    from dustup.store.pictures import of_gms

    with open_store(db) as store:
        engine = read_game(GAMES.systems, store, game)
        with store.read(game) as tx:
            return export(engine), engine.view(GM), of_gms(tx)
