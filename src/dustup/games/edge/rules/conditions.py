"""Conditions that are inflicted, played on someone, cured, or wear off (E36-E38)."""

from dustup.core.durations import read_duration
from dustup.core.names import fold
from dustup.games.edge.rules.model.cards import Copy, is_unplayed
from dustup.games.edge.rules.model.combatant import Combatant, Held, folded
from dustup.games.edge.rules.model.events import Afflicted
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import EdgeState


def unplayed(state: EdgeState, who: str) -> list[Copy]:
    return [copy for copy in state.characters[who].hand if is_unplayed(state.card(copy.card), copy)]


def resists(target: Combatant, condition: CardRecord) -> bool:
    return target.is_immune_to(Held(condition, fold(condition.name), folded(condition.traits)))


def take_hold(condition: CardRecord, number: str, now: int) -> Afflicted:
    return Afflicted(number, now + read_duration(condition.lasts) if condition.lasts else None)
