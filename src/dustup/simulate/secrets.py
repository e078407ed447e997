"""Markers planted in secrets, with who may see each. This is kept apart from the rules' views."""

import re
from collections import defaultdict

from msgspec.structs import replace

from dustup.core.scenario import CharacterRecord
from dustup.core.system import Member
from dustup.simulate.violation import require
from dustup.store.records import Seat

_MARKER = re.compile(rb"zq\d+zq")


class Secrets:
    def __init__(self) -> None:
        self._readers: dict[bytes, set[str] | None] = {}
        self._of_character: dict[str, list[bytes]] = defaultdict(list)
        self._shared: dict[str, set[str]] = defaultdict(set)

    def plant(self, *readers: str) -> str:
        """A new marker, for the GM and the players of the characters with these ids."""
        marker = f"zq{len(self._readers)}zq"
        self._readers[marker.encode()] = set(readers)
        return marker

    def plant_for(self, name: str) -> str:
        """A new marker for a character in the scenario, who has no id until `seat` is called."""
        marker = self.plant()
        self._of_character[name].append(marker.encode())
        return marker

    def mark(self, character: CharacterRecord) -> CharacterRecord:
        """The character, with markers in the secrets that every game has."""
        secret, extra = self.plant_for(character.name), {"x": self.plant()}
        return replace(character, secret=secret, gm_notes=self.plant(), extra=extra)

    def seat(self, cast: list[Member]) -> None:
        for member in cast:
            for marker in self._of_character[member.name]:
                self._readers[marker] = {member.id}

    def share(self, character: str, reader: str) -> None:
        """The player of `reader` may now see the secrets of `character` too."""
        self._shared[reader].add(character)

    def release(self, data: bytes) -> None:
        """A GM has handed these on, so anyone might now see them."""
        self._readers |= dict.fromkeys(_MARKER.findall(data))

    def check(self, seat: Seat, data: bytes) -> None:
        characters = {seat.character, *self._shared[seat.character]}
        for marker in _MARKER.findall(data):
            readers = self._readers[marker]
            require(readers is None or readers & characters, "leak", f"{seat.name} saw {marker!r}")
