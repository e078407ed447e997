"""The reveals of an Edge fight as a game of open hands, solved exactly.

What a card does to the sums is a `Swing`, and swings add up. Revealing more never hurts, so the
only choices are which weapon and armour to end on, and whom to aim a card at.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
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


def best_play(beaters: Stance, victim: Stance, score: Score) -> int:
    """The score when the beaters play for the highest, and the victim for the lowest."""
    table = [[score(plus(ours, theirs)) for theirs in victim.ends] for ours in beaters.ends]
    sure = max(map(min, table))
    if len(table) == 1 or sure == min(map(max, zip(*table, strict=True))):
        return sure
    return _search(beaters, victim, score)


# For each slot: the swing that counts now, and the cards still in hand.
_Position = tuple[tuple[Swing, Slot], ...]


def _search(beaters: Stance, victim: Stance, score: Score) -> int:
    """With the floor at 0, each weapon can have an answer: then it is about who runs out first.

    Whose turn it is does not matter. The reveals end only when everyone passes (E9), so whoever
    is behind can always go on, and whoever is ahead loses nothing by waiting.
    """
    base, ours = plus(beaters.base, victim.base), len(beaters.slots)

    def reveals(position: _Position, slots: range) -> Iterator[_Position]:
        for at in slots:
            hand = position[at][1]
            for index, card in enumerate(hand):
                rest = hand[:index] + hand[index + 1 :]
                yield from ((*position[:at], (s, rest), *position[at + 1 :]) for s in card)

    @cache
    def reaches(position: _Position, goal: int) -> bool:
        if reaches.cache_info().misses > MOST_POSITIONS:
            raise BadInput(
                "Some characters hold so many weapons and armours that answer one another that "
                "best play cannot be worked out: give them fewer."
            )
        if score(reduce(plus, (swing for swing, _ in position), base)) >= goal:
            return all(reaches(p, goal) for p in reveals(position, range(ours, len(position))))
        return any(reaches(p, goal) for p in reveals(position, range(ours)))

    nothing = (0,) * len(base)
    start = tuple((nothing, tuple(sorted(slot))) for slot in beaters.slots + victim.slots)
    scores = sorted({score(plus(b, v)) for b in beaters.ends for v in victim.ends})
    return next((goal for goal in scores[:0:-1] if reaches(start, goal)), scores[0])
