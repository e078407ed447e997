"""Who is looking, or acting."""

from enum import StrEnum

from msgspec import Struct


class Role(StrEnum):
    PLAYER = "player"
    GM = "gm"
    KLINIK = "klinik"
    WALL = "wall"
    PUBLIC = "public"  # the reader of a public archive; no seat has this role


class Viewer(Struct, frozen=True):
    role: Role
    character: str = ""  # the id of a player's own character


GM = Viewer(Role.GM)
