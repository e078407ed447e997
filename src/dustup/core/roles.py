"""Who is looking, or acting."""

from enum import StrEnum
from typing import cast

from msgspec import Struct


class Role(StrEnum):
    """The roles that any game can have. A game makes one of its own with `Role("its name")`."""

    PLAYER = "player"
    GM = "gm"
    WALL = "wall"
    PUBLIC = "public"  # the reader of a public archive; no seat has this role

    @classmethod
    def _missing_(cls, value: object) -> "Role | None":
        if not isinstance(value, str):
            return None
        role = str.__new__(cls, value)
        role._name_, role._value_ = value.upper(), value
        # Kept, so that `is` works for it as it does for the roles above.
        return cast(Role, cls._value2member_map_.setdefault(value, role))

    def __reduce_ex__(self, protocol: object) -> tuple[type["Role"], tuple[str]]:
        """Pickled by value, since a game's own role is not an attribute of this class."""
        return Role, (self.value,)


class Staff(Struct, frozen=True):
    """A kind of seat that has no character. A new game gets one of each."""

    role: Role
    name: str  # of that first seat
    label: str  # of the role, where a GM chooses it


class Viewer(Struct, frozen=True):
    role: Role
    character: str = ""  # the id of a player's own character


GM = Viewer(Role.GM)
GM_STAFF = Staff(Role.GM, "GM", "GM")
