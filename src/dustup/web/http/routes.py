"""Every page and form says here who may open it. `entrance` lets nobody else through."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from starlette.responses import Response

from dustup.core.roles import Role
from dustup.web.http.limits import MAX_BODY

if TYPE_CHECKING:
    from dustup.web.http.visit import Visit


@dataclass
class Page:
    """A template to fill. Its `live` block is what a stream sends again."""

    template: str
    context: dict[str, Any] = field(default_factory=dict)
    status: int = 200


Handler = Callable[[Any], Awaitable[Page | Response]]
H = TypeVar("H", bound=Handler)
Area = Literal["public", "operator", "seat"]
PREFIX: dict[Area, str] = {"public": "/", "operator": "/operator/", "seat": "/s/{seat}/"}
ANY_SEAT = (Role.PLAYER, Role.GM, Role.KLINIK, Role.WALL)


@dataclass(frozen=True)
class Door:
    area: Area
    path: str
    method: str
    handler: Handler
    roles: Collection[Role] = ()
    system: str = ""
    live: bool = False
    nav: tuple[int, str] | None = None  # its place and label in the menu
    max_body: int = MAX_BODY

    def opens_for(self, role: Role, system: str) -> bool:
        return role in self.roles and self.system in ("", system)


DOORS: list[Door] = []


def _door(area: Area, path: str, method: str, **options: Any) -> Callable[[H], H]:
    def register(handler: H) -> H:
        DOORS.append(Door(area, path, method, handler, **options))
        return handler

    return register


def seat_door(
    path: str,
    *roles: Role,
    method: str = "GET",
    system: str = "",
    live: bool = False,
    nav: tuple[int, str] | None = None,
    max_body: int = MAX_BODY,
) -> Callable[[H], H]:
    """A page under /s/SEAT/. Doors can share a path if their roles or systems differ."""
    options = {"system": system, "live": live, "nav": nav, "max_body": max_body}
    return _door("seat", path, method, roles=roles, **options)


def operator_door(
    path: str, method: str = "GET", nav: tuple[int, str] | None = None, max_body: int = MAX_BODY
) -> Callable[[H], H]:
    return _door("operator", path, method, nav=nav, max_body=max_body)


def public_door(path: str, method: str = "GET") -> Callable[[H], H]:
    return _door("public", path, method)


def menu(visit: "Visit") -> list[tuple[str, str]]:
    """The (path, label) of each page that this visitor can open."""
    found = [
        (door.nav, door.path)
        for door in DOORS
        if door.nav and door.area == visit.area and visit.may_open(door)
    ]
    return [(path, label) for (_, label), path in sorted(found)]
