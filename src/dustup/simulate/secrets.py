"""Markers planted in secrets, with who may see each. This is kept apart from the rules' views."""

import re
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from dustup.core.system import Member
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.registry import GAMES
from dustup.scenario import demo
from dustup.simulate.violation import require

_MARKER = re.compile(rb"zq\d+zq")
_demo = cache(lambda name: demo.scenario(GAMES.importers[name]))


class Secrets:
    def __init__(self) -> None:
        self._readers: dict[bytes, set[str] | None] = {}
        self._of_character: dict[str, list[bytes]] = {}

    def plant(self, *readers: str) -> str:
        """A new marker, for the GM and the players of the characters with these ids."""
        marker = f"zq{len(self._readers)}zq"
        self._readers[marker.encode()] = set(readers)
        return marker

    def scenario(self, system: str, rng: Random) -> Any:
        """The demo's, with markers in every secret and house rules at random."""
        scenario, characters, cards = _demo(system), [], []
        for each in scenario.characters:
            own = [self.plant() for _ in range(3)]
            self._of_character[each.name] = [marker.encode() for marker in own]
            each = replace(each, secret=own[0], gm_notes=self.plant(), extra={"x": self.plant()})
            if system == "edge":  # an immunity to nothing, and a card that no rule ever shows
                cards.append(CardRecord(name=own[2], kind="condition"))
                each = replace(each, immune=(*each.immune, own[1]), cards=(*each.cards, own[2]))
            characters.append(each)
        rules: dict[str, Any]
        if system == "edge":
            scenario = replace(scenario, cards=(*scenario.cards, *cards))
            rules = {"tie": ("both", "beater", "nobody"), "self_service_klinik": (True, False)}
        else:
            rules = {"wounds_escalate": (True, False), "spend_cap": (None, 5)}
        chosen = {rule: rng.choice(values) for rule, values in rules.items()}
        house_rules = replace(scenario.house_rules, **chosen)
        return replace(scenario, characters=tuple(characters), house_rules=house_rules)

    def seat(self, cast: list[Member]) -> None:
        for member in cast:
            for marker in self._of_character[member.name]:
                self._readers[marker] = {member.id}

    def release(self, data: bytes) -> None:
        """A GM has handed these on, so anyone might now see them."""
        self._readers |= dict.fromkeys(_MARKER.findall(data))

    def check(self, seat: str, characters: set[str], data: bytes) -> None:
        for marker in _MARKER.findall(data):
            readers = self._readers[marker]
            require(readers is None or readers & characters, "leak", f"{seat} saw {marker!r}")
