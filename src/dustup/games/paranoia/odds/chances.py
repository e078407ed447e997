"""Paranoia's odds: the rules' own functions, mapped over the faces of the die."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from dustup.core.commands import MAX_NUMBER
from dustup.errors import BadInput
from dustup.games.paranoia.rules.model import rolls
from dustup.games.paranoia.rules.model.ladder import STEPS

MISS = "miss"
OUTCOMES = (MISS, *STEPS)
ARMOUR_ORDERS = ("before_cap", "after_cap")
MOST_POINTS = 25  # all that a player starts with (P27)


def percent(chance: Fraction) -> str:
    return f"{float(chance * 100):g}%"


def _out_of_range(what: str, value: object, least: int, most: int) -> list[str]:
    if type(value) is int and least <= value <= most:
        return []
    return [f"{what} is {value!r}: give a whole number from {least:,} to {most:,}."]


def _share(faces: Iterable[bool]) -> Fraction:
    return Fraction(sum(faces), rolls.SIDES)


def roll_faces(rating: int, tension: int = 0) -> dict[int, tuple[bool, bool]]:
    """For each die, whether it succeeds and whether it may be witnessed."""
    errors = _out_of_range("The rating", rating, -MAX_NUMBER, MAX_NUMBER)
    if errors := errors + _out_of_range("Tension", tension, 0, rolls.MAX_TENSION):
        raise BadInput(*errors)
    return {d: (rolls.succeeds(rating, d), rolls.is_witnessed(d, tension)) for d in rolls.FACES}


def roll_odds(rating: int, tension: int = 0) -> dict[str, Fraction]:
    successes, witnessed = zip(*roll_faces(rating, tension).values(), strict=True)
    return {"success": _share(successes), "witnessed": _share(witnessed)}


class Shot(Struct, frozen=True):
    """An attack. `armour` is what counts against this weapon (P34)."""

    rating: int
    damage: str
    armour: int = 0
    armour_order: str = "before_cap"

    def __post_init__(self) -> None:
        errors = _out_of_range("The rating", self.rating, -MAX_NUMBER, MAX_NUMBER)
        errors += _out_of_range("The armour", self.armour, 0, MAX_NUMBER)
        if self.armour_order not in ARMOUR_ORDERS:
            errors.append(
                f"The armour order is {self.armour_order!r}: use before_cap or after_cap."
            )
        try:
            rolls.read_damage(self.damage)
        except ValueError as error:
            errors.append(str(error))
        if errors:
            raise BadInput(*errors)

    def faces(self, points: int = 0) -> dict[int, str]:
        """The outcome of each die, with this much Perversity for the roll (P27)."""
        damage, after_cap = rolls.read_damage(self.damage), self.armour_order == "after_cap"
        rating = self.rating + points
        steps = {d: rolls.shot(rating, d, damage, self.armour, after_cap) for d in rolls.FACES}
        return {die: MISS if step is None else step.word for die, step in steps.items()}

    def odds(self, points: int = 0) -> dict[str, Fraction]:
        return dict.fromkeys(OUTCOMES, Fraction(0)) | rolls.chances(self.faces(points).values())

    def spends(self) -> dict[int, dict[str, Fraction]]:
        """The odds for each spend, from 10 points against the roll to the last that helps it."""
        table = {points: self.odds(points) for points in range(-10, MOST_POINTS + 1)}
        for points in range(MOST_POINTS, 5, -1):
            if table[points] != table[points - 1]:
                break
            del table[points]
        return table
