"""`dustup check`: every error in a scenario."""

import click

from dustup.cli.scenarios import encoding_option, read_scenario


@click.command("check")
@click.argument("source", metavar="SCENARIO")
@click.option("--json", "as_json", is_flag=True, help="Print the scenario as it was read.")
@encoding_option
def command(source: str, as_json: bool, encoding: str) -> None:
    """List every error in a scenario.

    SCENARIO is a YAML or JSON file, a workbook (xlsx, xls, ods), or a CSV file, folder or zip.
    """
    from dustup.games.registry import GAMES
    from dustup.scenario.writing import to_json

    scenario, _, pictures = read_scenario(source, encoding)
    importer = GAMES.importers[scenario.system]
    if as_json:
        # As bytes, so that a Windows console's code page cannot get in the way.
        click.echo(to_json(importer, scenario), nl=False)
        return
    counts = [f"{table}: {len(getattr(scenario, table))}" for table in importer.tables]
    counts += [f"pictures: {len(pictures)}"] if pictures else []
    click.echo(f"No errors in this {importer.title} scenario ({', '.join(counts)}).")
