"""P1: the seven steps that a hit can land on."""

from enum import IntEnum
from typing import Literal

StepName = Literal["okay", "snafued", "wounded", "maimed", "down", "killed", "vaporized"]


class Step(IntEnum):
    OKAY = 0
    SNAFUED = 1
    WOUNDED = 2
    MAIMED = 3
    DOWN = 4
    KILLED = 5
    VAPORIZED = 6

    @property
    def word(self) -> str:
        """As commands and views write it."""
        return self.name.lower()

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def clause(self) -> str:
        return f"P{self + 2}"


STEPS = {step.word: step for step in Step}
LETTERS = {step.name[0]: step for step in Step}
