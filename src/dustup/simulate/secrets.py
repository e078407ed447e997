"""Markers planted in secrets, with who may see each. This is kept apart from the rules' views."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from dustup.core.pictures import Picture
from dustup.core.scenario import CharacterRecord
from dustup.core.system import Member
from dustup.simulate.violation import Violation
from dustup.store.records import Seat

PREFIX = "zq"  # a search for this finds every marker
ANYONE = "anyone"
_MARKER = re.compile(rb"zq\d+zq")


def markers(data: bytes | str) -> set[bytes]:
    return set(_MARKER.findall(data.encode() if isinstance(data, str) else data))


@dataclass(eq=False)
class _Secret:
    readers: set[str] = field(default_factory=set)  # characters, whoever plays them, or public keys
    confidants: set[str] = field(default_factory=set)  # characters, until they are handed over


class Secrets:
    def __init__(self) -> None:
        self.public: set[str] = set()  # the readers that the public archive stands for now
        self._secrets: dict[bytes, _Secret] = {}
        self._withdrawn: set[_Secret] = set()
        self._gone: set[_Secret] = set()
        self._of_character: dict[str, list[str]] = defaultdict(list)
        self._shared: dict[str, set[str]] = defaultdict(set)

    def plant(self, *readers: str) -> str:
        """A new marker, for the GM and the players of the characters with these ids."""
        return self._new(_Secret(readers=set(readers)))

    def confide(self, *readers: str) -> str:
        """A new marker, for the GM and the people who play these characters now."""
        return self._new(_Secret(confidants=set(readers)))

    def _new(self, secret: _Secret) -> str:
        marker = f"{PREFIX}{len(self._secrets)}{PREFIX}"
        self._secrets[marker.encode()] = secret
        return marker

    def _in(self, data: bytes | str) -> set[_Secret]:
        return {self._secrets[marker] for marker in markers(data)}

    def plant_for(self, name: str) -> str:
        """A new marker for a character in the scenario, who has no id until `seat` is called."""
        self._of_character[name].append(marker := self.plant())
        return marker

    def mark(self, character: CharacterRecord) -> CharacterRecord:
        """The character, with markers in the secrets that every game has."""
        secret, extra = self.plant_for(character.name), {"x": self.plant()}
        secret, notes = (f"{each} ![]({each})" for each in (secret, self.plant()))
        return replace(character, secret=secret, gm_notes=notes, extra=extra)

    def pictures(self, cast: Iterable[CharacterRecord]) -> list[Picture]:
        """Those that the marked characters' texts name. The bytes of each are its marker."""
        found = sorted(marker for each in cast for marker in markers(each.secret + each.gm_notes))
        return [Picture(each.decode(), "image/png", 1, 1, each, each, "") for each in found]

    def seat(self, cast: list[Member]) -> None:
        for member in cast:
            self.tell(" ".join(self._of_character[member.name]), [member.id])

    def tell(self, data: bytes | str, readers: Iterable[str]) -> None:
        """These readers may now see the markers in `data` too."""
        readers = set(readers)
        for secret in self._in(data):
            secret.readers |= readers

    def release(self, data: bytes | str) -> None:
        """A GM has handed these on, so anyone might now see them."""
        self.tell(data, [ANYONE])

    def share(self, character: str, reader: str) -> None:
        """The player of `reader` may now see the secrets of `character` too."""
        self._shared[reader].add(character)

    def reword(self, first: str, later: str) -> None:
        """A later wording is the same secret as the first, or none if the first had no marker."""
        secret = next(iter(self._in(first)), _Secret({ANYONE}))
        self._secrets |= dict.fromkeys(markers(later), secret)

    def set_withdrawn(self, data: str) -> None:
        """These, and no others, are for no player's eyes any more."""
        self._withdrawn = self._in(data)

    def withdraw_for_good(self, data: str) -> None:
        self._gone |= self._in(data)

    def hand_over(self, character: str, shared: bytes) -> None:
        """The new player may see only those confidences that are in `shared`."""
        for secret in {*self._secrets.values()} - self._in(shared):
            secret.confidants.discard(character)

    def check(self, seat: Seat, data: bytes, where: str) -> None:
        characters = {seat.character, *self._shared[seat.character]}
        self._check(characters, data, f"{seat.name} saw", where)

    def check_public(self, data: bytes, where: str) -> None:
        self._check(self.public, data, "the public saw", where)

    def _check(self, readers: set[str], data: bytes, who: str, where: str) -> None:
        readers = {ANYONE, *readers}
        for marker in sorted(markers(data)):
            secret = self._secrets[marker]
            unknown = readers.isdisjoint(secret.readers) and readers.isdisjoint(secret.confidants)
            if unknown or secret in self._withdrawn or secret in self._gone:
                raise Violation(f"leak: {who} {marker.decode()} in {where}")
