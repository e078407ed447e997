"""The house rules, which every player may know."""

from dustup.games.edge.rules.model.scenario import HouseRules
from dustup.games.edge.rules.model.state import EdgeState


def house_rules(state: EdgeState) -> HouseRules:
    return state.house_rules.get()
