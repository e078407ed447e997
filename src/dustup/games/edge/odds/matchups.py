"""Who pops whom in Edge, one against one, with open hands and best play."""

from collections.abc import Callable
from functools import lru_cache

from dustup.errors import BadInput
from dustup.games.edge.odds.best_play import best_play
from dustup.games.edge.odds.fighter import BOTH, RESULTS, Attack, Defence, Fighter, scorer
from dustup.games.edge.rules.model.combatant import catalogue_of, combatant
from dustup.games.edge.rules.model.scenario import EdgeScenario

MOST_CHARACTERS = 1_000  # a million matchups

Matchups = dict[str, dict[str, str]]
Progress = Callable[[int, int], None]  # told the steps done, and the steps in all


def duel(beater: Fighter, victim: Fighter, tie: str) -> str:
    """Who is popped: `victim`, `beater`, `both` or `nobody`."""
    return _result(beater.attack_on(victim), victim.defence_against(beater), tie)


@lru_cache(maxsize=65536)
def _result(attack: Attack, defence: Defence, tie: str) -> str:
    (stance, surprising), (stances, escapes) = attack, defence
    result = max(best_play(stance, each, scorer(tie, surprising)) for each in stances)
    return "nobody" if result >= BOTH and escapes else RESULTS[result]


class Cast:
    def __init__(self, scenario: object) -> None:
        if not isinstance(scenario, EdgeScenario):
            raise BadInput("Matchups need an Edge scenario. For Paranoia, ask for a shot's odds.")
        if len(scenario.characters) > MOST_CHARACTERS:
            raise BadInput(
                f"Matchups are worked out for up to {MOST_CHARACTERS:,} characters, and this cast "
                f"has {len(scenario.characters):,}: try a part of it."
            )
        self.scenario = scenario
        self.tie = scenario.house_rules.tie
        self.catalogue = catalogue_of(scenario.cards)
        self.fighters = [Fighter(combatant(sheet, self.catalogue)) for sheet in scenario.characters]
        self.by_look: dict[object, list[Fighter]] = {}
        for each in self.fighters:
            self.by_look.setdefault(each.look, []).append(each)

    def matchups(self, progress: Progress = lambda done, steps: None) -> Matchups:
        found: Matchups = {}
        for beater in self.fighters:
            victims = (each for each in self.fighters if each is not beater)
            found[beater.name] = {victim.name: duel(beater, victim, self.tie) for victim in victims}
            progress(len(found), len(self.fighters))
        return found
