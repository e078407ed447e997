"""Who pops whom in Edge, one against one, with open hands and best play."""

from collections.abc import Callable

from dustup.errors import BadInput
from dustup.games.edge.odds.best_play import best_play
from dustup.games.edge.odds.fighter import BOTH, RESULTS, Fighter, scorer
from dustup.games.edge.rules.model.combatant import catalogue_of, combatant, is_surprising
from dustup.games.edge.rules.model.scenario import EdgeScenario

MOST_CHARACTERS = 1_000  # a million matchups

Matchups = dict[str, dict[str, str]]
Progress = Callable[[int, int], None]  # told the steps done, and the steps in all


def duel(beater: Fighter, victim: Fighter, tie: str) -> str:
    """Who is popped: `victim`, `beater`, `both` or `nobody`."""
    surprising = is_surprising(beater.who, victim.who)
    attack, score = beater.beating(victim), scorer(tie, surprising)
    defences = victim.defending((victim.outline(beater, surprising),))
    result = max([best_play(attack, defence, score) for defence in defences])
    return "nobody" if result >= BOTH and victim.escapes and not surprising else RESULTS[result]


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

    def matchups(self, progress: Progress = lambda done, steps: None) -> Matchups:
        found: Matchups = {}
        for beater in self.fighters:
            victims = (each for each in self.fighters if each is not beater)
            found[beater.name] = {victim.name: duel(beater, victim, self.tie) for victim in victims}
            progress(len(found), len(self.fighters))
        return found
