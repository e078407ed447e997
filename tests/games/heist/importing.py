from pathlib import Path

from dustup.scenario.importer import Importer
from tests.games.heist.rules.system import SYSTEM

IMPORTER = Importer(system=SYSTEM, demo=Path(__file__).with_name("demo.yaml"))
