"""A menu that takes one row, however many pages it has."""

from collections.abc import Iterable
from typing import NamedTuple

from dustup.web.http.routes import PageRoute

GM_GROUPS = {"Playing": 0, "Preparing": 50, "Save and archive": 90}  # the first place in each
_ROW = 26  # characters of labels that fit on a phone beside "More"

Link = tuple[str, str]  # a path and a label


class Group(NamedTuple):
    label: str
    links: list[Link]
    spreads: bool  # on a wide screen its links stand in the row itself


class Menu(NamedTuple):
    links: list[Link]  # always in the row
    groups: list[Group]


def menu_of(routes: Iterable[PageRoute], *, for_gm: bool) -> Menu:
    pages = sorted((*route.nav, route.path) for route in routes if route.nav)
    links = [(path, label) for _, label, path in pages]
    if len(links) < 2:
        return Menu([], [])
    if not for_gm:
        shown = max(n for n in range(1, len(links) + 1) if n == 1 or _fits(links, n))
        return Menu(links[:shown], [Group("More", links[shown:], True)] if links[shown:] else [])
    grouped: dict[str, list[Link]] = {}
    for place, label, path in pages[1:]:
        group = [name for name, first in GM_GROUPS.items() if first <= max(place, 0)][-1]
        grouped.setdefault(group, []).append((path, label))
    return Menu(links[:1], [Group(*each, not at) for at, each in enumerate(grouped.items())])


def _fits(links: list[Link], count: int) -> bool:
    room = _ROW + (len("More") + 2 if count == len(links) else 0)
    return sum(len(label) + 2 for _, label in links[:count]) <= room
