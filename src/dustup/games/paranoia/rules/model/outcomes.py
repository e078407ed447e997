"""What rolls and spends come to, as events hold them."""

from msgspec import Struct

from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.ladder import Step
from dustup.games.paranoia.rules.model.state import Declaration, Throw


class Harm(Struct, frozen=True, omit_defaults=True):
    character: str
    step: Step
    body: Body  # afterwards
    cost: int = 0  # P13
    in_vain: bool = False  # P13: they were dead already


class Result(Struct, frozen=True, omit_defaults=True):
    """One roll, worked out."""

    character: str
    declaration: Declaration
    throw: Throw
    rating: int
    outcome: str  # success, failure, miss or a step
    sum: str  # for its maker
    damage: str = ""  # for the GM alone, since it shows the target's armour
    witnessed: bool = False
    harm: Harm | None = None
    further: bool = False  # P42: the roll before this one, as it falls on another of its targets
    hidden: bool = False  # P43: `sum` is for the GM alone


class CheckRoll(Struct, frozen=True, omit_defaults=True):
    """One character's part in a check."""

    character: str
    skill: str  # "" for a plain rating
    rating: int
    die: int
    outcome: str  # success or failure
    sum: str
    sighting: str = ""  # its id, if it may have been witnessed
    hidden: bool = False  # P43: `sum` is for the GM alone


class Payment(Struct, frozen=True, omit_defaults=True):
    spender: str
    target: str
    points: int
    void: str = ""  # why, if it is
