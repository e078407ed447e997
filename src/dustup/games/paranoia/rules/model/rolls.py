"""P31 to P35: one d20, and the damage that it does. The odds are these functions over `FACES`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec import Struct

from dustup.core.names import fold
from dustup.games.paranoia.rules.model.ladder import LETTERS, Step
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, WeaponRecord

SIDES = 20
FACES = range(1, SIDES + 1)
MAX_TENSION = 20

_CODE = re.compile(r"([OSWMDKV])\s*([0-9]{1,6})\s*([OSWMDKV])")


class Damage(Struct, frozen=True):
    """P33: a weapon's code, such as W3K."""

    least: Step
    boost: int
    greatest: Step


def read_damage(code: str) -> Damage:
    """Raises `ValueError`, saying what is wrong with the code."""
    parts = _CODE.fullmatch(code.strip().upper())
    if not parts:
        raise ValueError(
            f"'{code}' is not a damage code: write a step, a number and a step, like W3K. "
            "The steps are O, S, W, M, D, K and V."
        )
    damage = Damage(LETTERS[parts[1]], int(parts[2]), LETTERS[parts[3]])
    if damage.boost < 1:
        raise ValueError(f"The boost in '{code}' must be 1 or more.")
    if damage.least > damage.greatest:
        raise ValueError(f"In '{code}' the first step is worse than the last: swap them.")
    return damage


def margin(rating: int, die: int) -> int:
    """P31: the margin is the rating less the die."""
    return rating - die


def succeeds(rating: int, die: int) -> bool:
    """P31: a roll succeeds at or under its rating, and no number does so by itself."""
    return margin(rating, die) >= 0


def success_chance(rating: int) -> Fraction:
    return Fraction(sum(succeeds(rating, die) for die in FACES), SIDES)


def skill_named(skills: Mapping[str, int], name: str) -> tuple[str, int] | None:
    """A skill as the sheet writes it, with its rating."""
    return next((skill for skill in skills.items() if fold(skill[0]) == fold(name)), None)


def contest(own: int, other: int) -> str:
    """P38: of two margins the greater wins, even if both rolls fail."""
    return "win" if own > other else "loss" if own < other else "tie"


def contest_chances(rating: int, other: int) -> dict[str, Fraction]:
    """The exact chances of an opposed check, for the side with the first rating."""
    found = Counter(contest(margin(rating, a), margin(other, b)) for a in FACES for b in FACES)
    return {verdict: Fraction(found[verdict], SIDES**2) for verdict in ("win", "tie", "loss")}


def protection(armour: ArmourRecord | None, weapon: WeaponRecord) -> int:
    """P34: typed armour stops only its own type, and `ap` cuts it to 1 unless it is hardened."""
    if armour is None or (armour.type and fold(armour.type) != fold(weapon.type)):
        return 0
    return min(armour.rating, 1) if weapon.ap and not armour.hardened else armour.rating


def damage_step(damage: Damage, margin: int, armour: int = 0, after_cap: bool = False) -> Step:
    """P33: a step for each full boost of margin. Armour comes off first, unless `after_cap`."""
    raised = damage.least + margin // damage.boost
    if after_cap:
        return Step(max(0, min(raised, damage.greatest) - armour))
    return Step(max(0, min(raised - armour, damage.greatest)))


def shot(
    rating: int, die: int, damage: Damage, armour: int = 0, after_cap: bool = False
) -> Step | None:
    """The step that an attack lands on, or None for a miss."""
    if not succeeds(rating, die):
        return None
    return damage_step(damage, margin(rating, die), armour, after_cap)


def is_witnessed(die: int, tension: int) -> bool:
    """P35: a die at or under the scene's Tension may have been seen."""
    return die <= tension


def chances(outcomes: Iterable[str]) -> dict[str, Fraction]:
    """The exact chance of each outcome, given the outcome of each of `FACES`."""
    return {outcome: Fraction(count, SIDES) for outcome, count in Counter(outcomes).items()}
