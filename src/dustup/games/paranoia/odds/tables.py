"""The odds as plain text, for a terminal."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from dustup.core.columns import aligned
from dustup.games.paranoia.odds.chances import OUTCOMES, Shot, percent, roll_faces, roll_odds


def _runs(faces: dict[int, str]) -> Iterator[tuple[str, str, Fraction]]:
    """Each outcome, its dice as "6-15", and its chance."""
    for outcome, run in groupby(faces, faces.__getitem__):
        dice = list(run)
        span = f"{dice[0]}-{dice[-1]}" if dice[1:] else str(dice[0])
        yield outcome, span, Fraction(len(dice), len(faces))


def _by_die(faces: dict[int, str]) -> Iterator[str]:
    rows = [(outcome, dice, percent(chance), chance) for outcome, dice, chance in _runs(faces)]
    return aligned([("Result", "Die", "Chance", "Exactly"), *rows])


def roll_text(rating: int, tension: int) -> Iterator[str]:
    success, witnessed = map(percent, roll_odds(rating, tension).values())
    yield f"Rating {rating}, Tension {tension}"
    yield f"Success {success} (P31), witnessed {witnessed} (P35)\n"
    yield from _by_die(
        {
            die: ("Succeeds" if succeeds else "Fails") + (", may be witnessed" if seen else "")
            for die, (succeeds, seen) in roll_faces(rating, tension).items()
        }
    )


def shot_text(shot: Shot) -> Iterator[str]:
    yield f"{shot.damage.upper()} at rating {shot.rating} against armour {shot.armour} (P33)\n"
    yield from _by_die({die: outcome.title() for die, outcome in shot.faces().items()})
    yield "\nWhat each point of Perversity buys (P27)\n"
    spends = shot.spends()
    possible = [each for each in OUTCOMES if any(odds[each] for odds in spends.values())]
    rows = [
        (
            f"{points:+}" if points else " 0",
            *(percent(odds[e]) if odds[e] else "-" for e in possible),
        )
        for points, odds in spends.items()
    ]
    yield from aligned([("Points", *map(str.title, possible)), *rows])
