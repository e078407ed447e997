"""The smallest gang that pops a character whom nobody can pop alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct

from dustup.games.edge.odds.best_play import Stance, Swing, best_play, plus
from dustup.games.edge.odds.fighter import BOTH, Fighter, Outline, scorer
from dustup.games.edge.rules.model.combatant import can_gang_up, is_surprising

LARGEST = 3


class _Recruit(Struct, frozen=True):
    fighter: Fighter
    outline: Outline
    gangs_up: bool
    strength: int  # no less than they can add to the OV and take off the DV together


def gang_pops(gang: Sequence[Fighter], victim: Fighter, tie: str) -> bool:
    """Whether these beaters, two or more, pop the victim with best play."""
    if not can_gang_up([each.who for each in gang], victim.who):
        return False
    surprising = [is_surprising(each.who, victim.who) for each in gang]
    if victim.escapes and not all(surprising):
        return False
    stances, score = [each.beating(victim) for each in gang], scorer(tie, False)
    defences = victim.defending(tuple(map(victim.outline, gang, surprising)))
    # Most gangs fail against one set of the victim's reveals, which is far quicker to see.
    attacks = [
        (*(ov for ov, _ in ends), sum(cut for _, cut in ends))
        for ends in product(*(stance.ends for stance in stances))
    ]
    return any(
        all(any(score(plus(attack, end)) >= BOTH for attack in attacks) for end in defence.ends)
        and best_play(_together(stances), defence, score) >= BOTH
        for defence in defences
    )


def _together(stances: Sequence[Stance]) -> Stance:
    def widened(swing: Swing, place: int) -> Swing:
        return (*(swing[0] * (place == at) for at in range(len(stances))), swing[1])

    base: Swing = (0,) * (len(stances) + 1)
    slots = []
    for place, stance in enumerate(stances):
        base = plus(base, widened(stance.base, place))
        slots += [tuple((widened(card[0], place),) for card in slot) for slot in stance.slots]
    return Stance(base, slots, beating=True)


def smallest_gang(victim: Fighter, cast: Sequence[Fighter], tie: str) -> tuple[str, ...]:
    """The names of one such gang of up to `LARGEST`, or none."""
    recruits = _recruits(victim, cast)
    if not any(recruit.gangs_up for recruit in recruits):
        return ()
    # A gang meets at least the best DV that the victim can show to any one of its members.
    needs = {recruit.outline: _least_defence(victim, recruit.outline) for recruit in recruits}
    for size in range(2, LARGEST + 1):
        for gang in _strong_enough(recruits, size, min(needs.values())):
            if (
                any(each.gangs_up for each in gang)
                and sum(each.strength for each in gang) >= min(needs[e.outline] for e in gang)
                and gang_pops([each.fighter for each in gang], victim, tie)
            ):
                return tuple(each.fighter.name for each in gang)
    return ()


def _least_defence(victim: Fighter, outline: Outline) -> int:
    return min(max(-end[-1] for end in stance.ends) for stance in victim.defending((outline,)))


def _recruits(victim: Fighter, cast: Sequence[Fighter]) -> list[_Recruit]:
    """Those who could help, strongest first, and no more of one kind than a gang can use."""
    recruits = []
    kinds: Counter[object] = Counter()
    for fighter in cast:
        surprising = is_surprising(fighter.who, victim.who)
        if fighter is victim or (victim.escapes and not surprising):
            continue
        stance, outline = fighter.beating(victim), victim.outline(fighter, surprising)
        gangs_up = can_gang_up([fighter.who], victim.who)
        kinds[kind := (stance.base, stance.slots, outline, gangs_up)] += 1
        if kinds[kind] <= LARGEST:
            strength = max(max(0, ov) + cut for ov, cut in stance.ends)
            recruits.append(_Recruit(fighter, outline, gangs_up, strength))
    return sorted(recruits, key=lambda recruit: -recruit.strength)


def _strong_enough(
    recruits: Sequence[_Recruit], size: int, need: int
) -> Iterator[tuple[_Recruit, ...]]:
    if not size:
        yield ()
        return
    for at, first in enumerate(recruits):
        if sum(each.strength for each in recruits[at : at + size]) < need:
            return
        for rest in _strong_enough(recruits[at + 1 :], size - 1, need - first.strength):
            yield (first, *rest)
