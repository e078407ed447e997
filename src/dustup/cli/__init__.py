"""The command line. Each command's module is imported only when it is run."""

import codecs
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from dustup.errors import BadInput

# Name to module and summary, so that `--help` imports none of them.
COMMANDS = {
    "open": ("open", "Start the server, and open its page in the browser."),
    "demo": ("demo", "Serve a ready game of each system."),
    "check": ("check", "List every error in a scenario."),
    "play": ("play", "Play scripts and tell their story."),
    "odds": ("odds", "Work out the chances of a roll, a shot or a whole cast."),
    "new": ("new", "Start a game from a scenario."),
    "serve": ("serve", "Serve every game in a database."),
    "links": ("links", "Print the operator's and the GMs' links again."),
    "print": ("kit", "Make an Edge game's print kit."),
    "export": ("export", "Save a scenario or a running game as a spreadsheet."),
    "archive": ("archive", "Save a game's story as one HTML file."),
    "backup": ("backup", "Copy every game, or one, to a file."),
    "restore": ("restore", "Bring games back from a backup."),
    "verify": ("verify", "Replay every stored game and check it."),
    "simulate": ("simulate", "Let bots play through faults, and check that nothing is lost."),
}


def _write_utf8() -> None:
    """Windows gives redirected output a code page, which lacks most letters of most names."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper) and codecs.lookup(stream.encoding).name != "utf-8":
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


class _Lazy(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"dustup.cli.{COMMANDS[cmd_name][0]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        _write_utf8()
        gc.set_threshold(2_000, 2, 2_000)  # a full collection would stop a large game for 0.1 s
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            for message in error.messages:
                click.echo(message, err=True)
            sys.exit(2)


@click.group(cls=_Lazy, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dustup")
def main() -> None:
    """The referee's assistant for games of secrets."""
