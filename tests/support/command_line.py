"""Runs the command line inside the test's own process."""

from click.testing import CliRunner

from dustup.cli import main


def dustup(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
