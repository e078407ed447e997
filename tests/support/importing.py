"""The functions that read and write scenarios, for the games in the registry."""

from functools import partial

from dustup.games.registry import GAMES
from dustup.scenario import reading, writing
from dustup.script import reader

from_data = partial(reading.from_data, GAMES.importers)
load = partial(reading.load, GAMES.importers)
read = partial(reading.read, GAMES.importers)
read_upload = partial(reading.read_upload, GAMES.importers)
read_script = partial(reader.read_script, GAMES.importers)


def _for_its_game(write):
    return lambda scenario: write(GAMES.importers[scenario.system], scenario)


to_data = _for_its_game(writing.to_data)
to_xlsx = _for_its_game(writing.to_xlsx)
to_csv_files = _for_its_game(writing.to_csv_files)
WRITERS = {ending: _for_its_game(write) for ending, write in writing.WRITERS.items()}


def template(system):
    return writing.template(GAMES.importers[system])
