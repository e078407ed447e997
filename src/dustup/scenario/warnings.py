"""What is allowed in a scenario, but is more likely a slip: a name that matches nothing."""

from collections.abc import Iterable, Iterator

from dustup.core.checks import Guesser, shown
from dustup.core.names import fold
from dustup.games.edge.rules.model.scenario import GANG_UP, SURPRISE, CardRecord, EdgeScenario
from dustup.games.edge.rules.model.scenario import EdgeCharacterRecord as Character
from dustup.games.paranoia.rules.model.scenario import VIOLENCE
from dustup.scenario.schema import Scenario

_UNHELD = "Nobody holds any {}. If the cast has a column for that, head it '{}'."


def warnings(scenario: Scenario) -> Iterator[str]:
    if isinstance(scenario, EdgeScenario):
        rows: list[Character | CardRecord] = [*scenario.characters, *scenario.cards]
        traits = [trait for row in rows for trait in row.traits]
        names = [*traits, *(card.name for card in scenario.cards), GANG_UP, SURPRISE]
        immune = ((row.name, name) for row in rows for name in row.immune)
        yield from _unmatched(immune, names, "is immune to", "no card or trait has that name")
        against = ((card.name, card.against) for card in scenario.cards)
        yield from _unmatched(against, traits, "counts against", "nobody has that trait")
        if scenario.cards and not any(row.cards for row in scenario.characters):
            yield _UNHELD.format("card", "Cards")
    else:
        skills = [VIOLENCE, *(skill for row in scenario.characters for skill in row.skills)]
        used = ((weapon.name, weapon.skill) for weapon in scenario.weapons)
        yield from _unmatched(used, skills, "uses", "nobody has that skill")
        stopped = ((suit.name, suit.type) for suit in scenario.armour)
        types = [weapon.type for weapon in scenario.weapons]
        yield from _unmatched(stopped, types, "stops only", "no weapon has that type")
        if scenario.weapons and not any(row.weapons for row in scenario.characters):
            yield _UNHELD.format("weapon", "Weapons")


def _unmatched(
    uses: Iterable[tuple[str, str]], known: list[str], verb: str, cause: str
) -> Iterator[str]:
    seen, guess = {"", *map(fold, known)}, Guesser(dict.fromkeys(known))
    for owner, name in uses:
        if fold(name) not in seen:
            seen.add(fold(name))
            hint = f": {guess(name)}" if guess(name) else "."
            yield f"{shown(owner)} {verb} '{shown(name)}', but {cause}{hint}"
