"""The reveals of an Edge fight as a game of open hands, solved exactly.

What a card does to the sums is a `Swing`, and swings add up. Revealing more never hurts, so the
only choices are which weapon and armour to end on, and whom to aim a card at.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import count, product
from operator import add, ge

from dustup.errors import BadInput

# Each beater's OV, then minus the victim's DV, before any floor: higher is better for beaters.
Swing = tuple[int, ...]
Card = tuple[Swing, ...]  # a swing for each beater that it can be aimed at
Slot = tuple[Card, ...]  # of these cards, only the last one revealed counts
Score = Callable[[Swing], int]  # never lower for a higher swing

MOST_POSITIONS = 200_000


def plus(one: Swing, other: Swing) -> Swing:
    return tuple(map(add, one, other))


def _unbettered(swings: Iterable[Swing], *, highest: bool) -> list[Swing]:
    kept: list[Swing] = []
    for swing in sorted(set(swings), reverse=highest):
        if not any(all(map(ge, k, swing) if highest else map(ge, swing, k)) for k in kept):
            kept.append(swing)
    return kept


class Stance:
    """What one side can do: a swing that it always has, and its choices."""

    __slots__ = ("base", "ends", "slots")

    def __init__(self, base: Swing, slots: Iterable[Slot], *, beating: bool) -> None:
        self.base = base
        self.slots = tuple(slot for slot in slots if slot)
        self.ends = [base]  # every total that is worth ending on
        for slot in self.slots:
            totals = (plus(end, swing) for end in self.ends for card in slot for swing in card)
            self.ends = _unbettered(totals, highest=beating)


_shared_stance = lru_cache(maxsize=8192)(Stance)


def stance_of(base: Swing, slots: Iterable[Slot], *, beating: bool) -> Stance:
    """Hands that come to the same thing share one, so that their fights are solved once."""
    return _shared_stance(base, tuple(tuple(sorted(slot)) for slot in slots), beating=beating)


def best_play(beaters: Stance, victim: Stance, score: Score) -> int:
    """The score when the beaters play for the highest, and the victim for the lowest."""
    table = [[score(plus(ours, theirs)) for theirs in victim.ends] for ours in beaters.ends]
    sure = max(map(min, table))
    most = min(map(max, zip(*table, strict=True)))
    return sure if sure == most else _search(beaters, victim, score, range(most, sure, -1))


# For each slot: the swing that counts now, and the cards still in hand.
_Position = tuple[tuple[Swing, Slot], ...]


def _search(beaters: Stance, victim: Stance, score: Score, goals: range) -> int:
    """With the floor at 0, each weapon can have an answer: then it is about who runs out first.

    Whose turn it is does not matter. The reveals end only when everyone passes (E9), so whoever
    is behind can always go on, and whoever is ahead loses nothing by waiting.
    """
    base, positions = plus(beaters.base, victim.base), count()

    @cache
    def reaches(goal: int, ours: _Position, theirs: _Position) -> bool:
        if next(positions) > MOST_POSITIONS:
            raise BadInput(
                "Some characters hold so many weapons and armours that answer one another that "
                "best play cannot be worked out: give them fewer."
            )
        we, they = _total(ours, base), _total(theirs, base)
        # Whoever is behind must get ahead again, and it is no use spending more cards on that.
        if score(_total(theirs, we)) >= goal:
            answers = (p for p in _onward(theirs) if score(_total(p, we)) < goal)
            return all(reaches(goal, ours, answer) for answer in answers)
        answers = (p for p in _onward(ours) if score(_total(p, they)) >= goal)
        return any(reaches(goal, answer, theirs) for answer in answers)

    def start(stance: Stance) -> _Position:
        return tuple(((0,) * len(base), tuple(sorted(slot))) for slot in stance.slots)

    return next(
        (goal for goal in goals if reaches(goal, start(beaters), start(victim))), goals.stop
    )


def _total(position: _Position, base: Swing) -> Swing:
    return reduce(plus, (swing for swing, _ in position), base)


def _onward(position: _Position) -> Iterator[_Position]:
    """Every position that takes at most one more reveal in each slot."""

    def choices(now: Swing, hand: Slot) -> Iterator[tuple[Swing, Slot]]:
        yield now, hand
        for at, card in enumerate(hand):
            yield from ((swing, hand[:at] + hand[at + 1 :]) for swing in card)

    return product(*(choices(*slot) for slot in position))
