"""P2 to P13: the marks on one clone, and what a hit does to them."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.records.fields import Column
from dustup.games.paranoia.rules.model.ladder import Step

Status = Literal["alive", "killed", "vaporized"]


class Body(Struct, frozen=True, omit_defaults=True):
    """A mark `_now` ends with the round under way. One `_next` waits for a round to open."""

    clone: int = 1
    status: Status = "alive"
    wounded: bool = False
    limbs: tuple[str, ...] = ()  # those lost; "" until the GM names one
    down: bool = False
    snafu_now: bool = False
    snafu_next: bool = False
    lock_now: bool = False
    lock_next: bool = False
    lock_scene: bool = False

    @property
    def alive(self) -> bool:
        return self.status == "alive"

    @property
    def standing(self) -> bool:
        return self.alive and not self.down

    @property
    def snafued(self) -> bool:
        """P9: the mark shows from the moment of the hit."""
        return self.snafu_now or self.snafu_next

    @property
    def locked(self) -> bool:
        return self.lock_now or self.lock_next or self.lock_scene or not self.alive

    @property
    def injuries(self) -> list[str]:
        marks = {
            "snafued": self.snafued,
            "wounded": self.wounded,
            "maimed": bool(self.limbs),
            "down": self.down,
        }
        return [name for name, marked in marks.items() if marked]


class Marks(Struct, frozen=True):
    """A body, as a GM thinks of it."""

    status: Status
    clone: Annotated[int, Column(least=1)]
    snafued: bool
    wounded: bool
    limbs: tuple[str, ...]
    down: bool
    locked: bool


def escalated(body: Body, step: Step) -> Step:
    """P10, under `wounds_escalate`: a second wound maims."""
    return Step.MAIMED if step is Step.WOUNDED and body.wounded else step


def hit(body: Body, step: Step, limb: str = "") -> Body:
    """P10: a hit adds its own marks and removes none. P13: death wipes them all."""
    if step is Step.VAPORIZED:
        return Body(body.clone, "vaporized")
    if not body.alive:
        return body
    match step:
        case Step.SNAFUED:
            return replace(body, snafu_next=True)
        case Step.WOUNDED:
            return replace(body, snafu_next=True, lock_next=True, wounded=True)
        case Step.MAIMED:
            return replace(body, snafu_next=True, lock_scene=True, limbs=(*body.limbs, limb))
        case Step.DOWN:
            return replace(body, lock_scene=True, down=True)
        case Step.KILLED:
            return Body(body.clone, "killed")
    return body


def hit_outside(body: Body, step: Step, limb: str = "") -> Body:
    """P17: outside a scene a hit leaves only what lasts. P10: marks carried out of one stay."""
    after = hit(body, step, limb)
    if not after.alive:
        return after
    return replace(body, wounded=after.wounded, limbs=after.limbs, down=after.down)
