from dustup.simulate.simulation import Accounts, Simulation
from dustup.simulate.violation import require
from tests.games.heist.importing import IMPORTER
from tests.games.heist.rules.model import Cracked


class Loot(Accounts):
    total = 0

    def enter(self, event):
        self.total += event.loot if isinstance(event, Cracked) else 0

    def check(self, engine):
        require(sum(engine.state.loot.values()) == self.total, "loot", "not conserved")


SIMULATION = Simulation(IMPORTER, Loot, weights={"crack": 10}, tallied=["crack"])
