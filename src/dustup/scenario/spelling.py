"""One spelling for each name: as written in its own row, or else as best written anywhere."""

from collections.abc import Iterable

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.games.edge.rules.model.scenario import GANG_UP, SURPRISE, CardRecord, EdgeScenario
from dustup.games.edge.rules.model.scenario import EdgeCharacterRecord as Character
from dustup.games.paranoia.rules.model.scenario import VIOLENCE, ParanoiaScenario
from dustup.scenario.schema import Scenario


class _Spelling:
    def __init__(self, own: Iterable[str], used: Iterable[str] = ()) -> None:
        self._best: dict[str, str] = {}
        # "Astral" was typed with more care than "astral" or "ASTRAL".
        for name in (*own, *sorted(used, key=lambda name: name.islower() or name.isupper())):
            self._best.setdefault(fold(name), name)

    def one(self, name: str) -> str:
        return self._best.get(fold(name), name)

    def all(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.one, names))


def respell(scenario: Scenario) -> Scenario:
    return _edge(scenario) if isinstance(scenario, EdgeScenario) else _paranoia(scenario)


def _edge(scenario: EdgeScenario) -> EdgeScenario:
    rows: list[Character | CardRecord] = [*scenario.characters, *scenario.cards]
    names = [*(card.name for card in scenario.cards), GANG_UP, SURPRISE]
    used = [trait for row in rows for trait in row.traits]
    used += [name for row in rows for name in row.immune]
    used += [card.against for card in scenario.cards]
    cards, traits, either = _Spelling(names), _Spelling((), used), _Spelling(names, used)
    return replace(
        scenario,
        characters=tuple(
            replace(
                row,
                traits=traits.all(row.traits),
                immune=either.all(row.immune),
                cards=cards.all(row.cards),
            )
            for row in scenario.characters
        ),
        cards=tuple(
            replace(
                row,
                traits=traits.all(row.traits),
                immune=either.all(row.immune),
                against=traits.one(row.against),
                attached=cards.all(row.attached),
                inflicts=cards.one(row.inflicts),
                cures=cards.one(row.cures),
            )
            for row in scenario.cards
        ),
    )


def _paranoia(scenario: ParanoiaScenario) -> ParanoiaScenario:
    used = [skill for row in scenario.characters for skill in row.skills]
    skills = _Spelling([VIOLENCE], [*used, *(row.skill for row in scenario.weapons)])
    weapons = _Spelling(row.name for row in scenario.weapons)
    armour = _Spelling(row.name for row in scenario.armour)
    return replace(
        scenario,
        characters=tuple(
            replace(
                row,
                skills={skills.one(skill): rating for skill, rating in row.skills.items()},
                weapons=weapons.all(row.weapons),
                armour=armour.one(row.armour),
            )
            for row in scenario.characters
        ),
        weapons=tuple(
            replace(row, skill=skills.one(row.skill), type=row.type.lower())
            for row in scenario.weapons
        ),
        armour=tuple(replace(row, type=row.type.lower()) for row in scenario.armour),
    )
