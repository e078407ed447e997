"""Reading the scenario that a command is given, as a game would be started from it."""

from os import PathLike
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from dustup.scenario.reading import Reading


def _encoding(context: click.Context, option: click.Parameter, name: str | None) -> str:
    if not name:
        return ""
    from chardet.registry import lookup_encoding

    if not (known := lookup_encoding(name)):
        raise click.BadParameter(f"there is no encoding '{name}': give one such as windows-1252.")
    return known


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="The encoding of text files that are not Unicode, such as windows-1252.",
)


def read_scenario(source: str | PathLike[str], encoding: str) -> "Reading":
    """Prints its notices."""
    from dustup.games.registry import GAMES
    from dustup.scenario.questions import Questions
    from dustup.scenario.reading import read

    questions = Questions(encoding)
    try:
        reading = read(GAMES.importers, source, questions)
        for notice in reading.notices:
            click.echo(f"Notice: {notice}", err=True)
    finally:  # a wrong guess can be the cause of the errors
        if not encoding and (choices := questions.choices()):
            files = ", ".join(each.name for each in questions.guesses)
            click.echo(f"The encoding of {files} is a guess. To choose it, add one of:", err=True)
            for each in choices:
                click.echo(f"  --encoding {each.encoding:<10} {each.sample}", err=True)
    if reading.pictures:
        from dustup.store.pictures import check_room

        check_room("", {}, reading.pictures)
    return reading
