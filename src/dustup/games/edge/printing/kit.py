"""From the kit's view to a PDF: which parts it has, and the addresses in their QR codes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

import msgspec

from dustup.core.codes import read_code
from dustup.core.handouts.printouts import Document, Kept
from dustup.core.names import did_you_mean, fold
from dustup.errors import BadInput
from dustup.games.edge.rules.views.print_kit import (
    CAST,
    HANDOUTS,
    SET_UP,
    SIGNS,
    STREET,
    Kit,
    KitCard,
    KitCharacter,
)
from dustup.printing import press
from dustup.printing.address import read_address
from dustup.printing.size import check_size, pages_of

_LAYOUT = Path(__file__).parent / "typst" / "kit.typ"
_PAGES_A_STEP = 30  # typst tells of no progress, so a long kit is set in steps and then joined
_CARDS_A_SHEET, _SIGNS_A_SHEET, _SHEETS_A_PART = 9, 10, 15
_LONGEST_READ_OUT = 1_500  # characters of a sign's text


class Access(Protocol):
    """How a player signs in: their seat. It goes on their slip, and nowhere else."""

    @property
    def token(self) -> str: ...
    @property
    def code(self) -> str: ...


class _Part(NamedTuple):
    """Some whole pages. `layout` is a key of `layouts` in kit.typ."""

    layout: str
    pages: float  # about
    data: "partial[Any]"  # worked out only if the kit is not too long


def render(
    kit: Kit,
    access: Mapping[str, Access],
    address: str,
    *,
    paper: str = "a4",
    only: str | None = None,
    one_sided: bool = False,
    anyway: bool = False,
    pictures: press.FindPicture = press.no_pictures,
    progress: press.Progress = press.no_progress,
) -> bytes:
    """The whole kit, or `only` one envelope. `access` is by character id.

    Blank backs keep each sheet to one reader on any printer. `one_sided` leaves them out.
    Raises `BadInput`, as `press.typeset` does.
    """
    common = {
        "title": kit.title,
        "look": press.styled(kit.look),
        "address": (address := read_address(address)),
        "paper": press.paper_named(paper),
        "one_sided": one_sided,
        "house_rules": msgspec.structs.asdict(kit.house_rules),
        "klinik": kit.house_rules.klinik,
        "klinik_heading": kit.house_rules.klinik_heading,
    }
    parts = partial(_Parts(kit, access, address).chosen, only)
    check_size((part.pages for part in parts()), "Print one envelope at a time.")
    steps = [
        common | {"parts": [(part.layout, part.data()) for part in step]}
        for step in _steps(parts())
    ]
    pdfs: list[bytes] = []
    progress(0, len(steps))
    for pdf in press.typeset(_LAYOUT, steps, pictures, anyway=anyway):
        pdfs.append(pdf)
        progress(len(pdfs), len(steps))
    return press.joined(pdfs, one_sided=one_sided)


def _steps(parts: Iterator[_Part]) -> list[list[_Part]]:
    steps: list[list[_Part]] = []
    for part in parts:
        if not steps or sum(each.pages for each in steps[-1]) > _PAGES_A_STEP:
            steps.append([])
        steps[-1].append(part)
    return steps


class _Parts:
    def __init__(self, kit: Kit, access: Mapping[str, Access], address: str) -> None:
        self.kit, self.access, self.address = kit, access, address

    def chosen(self, only: str | None) -> Iterator[_Part]:
        kit = self.kit
        others = {STREET: self._street, SIGNS: self._signs, HANDOUTS: self._handouts}
        lists = {CAST: self._cast, SET_UP: self._set_up}
        if only is None:
            yield from map(self._envelope, sorted(kit.characters, key=lambda c: c.temporary))
            for parts in others.values():
                yield from parts()
            pages = sum(part.pages for parts in lists.values() for part in parts())
            yield _Part("last", 4 + pages + len(kit.characters) / 20, partial(self._last))
            return
        others |= lists
        if found := _character_named(kit, only):
            yield self._envelope(found)
        elif fold(only) in others:
            if not (listed := list(others[fold(only)]())):
                raise BadInput(f"This game has nothing to print for {fold(only)}.")
            yield from listed
        else:
            hint = did_you_mean(only[:200], (*(each.name for each in kit.characters), *others))
            cause = f"There is no character called {only[:200]!r}"
            raise BadInput(f"{cause}: {hint or 'check the spelling.'}")

    def _envelope(self, character: KitCharacter) -> _Part:
        pages = 1 + pages_of(character.public + character.secret) + _pages_of_cards(character.cards)
        pages += sum(map(_pages_of_document, character.documents))
        pages += sum(1 / 4 + 2 * pages_of(each.document.body) for each in character.packets)
        return _Part("envelope", pages, partial(self._character, character))

    def _street(self) -> Iterator[_Part]:
        for cards in _chunks(self.kit.street, _CARDS_A_SHEET * _SHEETS_A_PART):
            yield _Part("street", _pages_of_cards(cards), partial(self._cards, cards))

    def _signs(self) -> Iterator[_Part]:
        signs, size = self.kit.signs, _SIGNS_A_SHEET * _SHEETS_A_PART
        for chunk in _chunks(signs, size):
            pages = sum(1 / _SIGNS_A_SHEET + pages_of(each.face) for each in chunk)
            yield _Part("signs", pages, partial(self._fronts, chunk))
        by_code = sorted((each for each in signs if each.code), key=lambda each: each.code)
        for chunk in _chunks(by_code, 2 * size):
            pages = sum(1 / 40 + pages_of(each.document.body) for each in chunk)
            yield _Part("sign-texts", pages, partial(_texts, chunk))

    def _handouts(self) -> Iterator[_Part]:
        kit = self.kit
        for each in kit.for_everyone:
            yield _Part("common", _pages_of_document(each), partial(msgspec.to_builtins, each))
        for number, held in enumerate(kit.held, 1):
            data = partial(msgspec.to_builtins, (number, held))
            yield _Part("held", _pages_of_document(held.document), data)
        if kit.held:
            yield _Part("held-list", 1 + len(kit.held) / 40, partial(_listed, kit.held))
        for each in kit.for_gms:
            yield _Part("for-gms", _pages_of_document(each), partial(msgspec.to_builtins, each))

    def _cast(self) -> Iterator[_Part]:
        if cast := self.kit.cast:
            yield _Part("cast", 1 + len(cast) / 16, partial(msgspec.to_builtins, cast))

    def _set_up(self) -> Iterator[_Part]:
        if lines := self.kit.set_up:
            yield _Part("set-up", 1 + len(lines) / 80, partial(msgspec.to_builtins, lines))

    def _link(self, route: str, code: str) -> str:
        return f"{self.address}/{route}/{quote(code, safe='')}"

    def _character(self, character: KitCharacter) -> dict[str, Any]:
        access = self.access.get(character.id)
        plain: dict[str, Any] = msgspec.to_builtins(character)
        return plain | {
            "qr": self._link("t", character.tag),
            "slip": access and {"code": access.code, "qr": self._link("join", access.token)},
            "cards": self._cards(character.cards),
        }

    def _cards(self, cards: Sequence[KitCard]) -> list[dict[str, Any]]:
        return [msgspec.to_builtins(card) | {"qr": self._link("c", card.number)} for card in cards]

    def _fronts(self, signs: Sequence[Kept]) -> list[dict[str, Any]]:
        """Anyone can see a sign, so it has no title if that is sealed, or is only for some."""
        return [
            {
                "name": "" if sign.to or sign.open_when else sign.document.name,
                "code": sign.code,
                "face": sign.face,
                "qr": sign.code and self._link("r", sign.code),
            }
            for sign in signs
        ]

    def _last(self) -> dict[str, Any]:
        def held(cards: Sequence[KitCard]) -> list[dict[str, Any]]:
            own = self.kit.own_names
            return [
                {"number": c.number, "name": own.get(c.number, c.name), "uses": c.uses}
                for c in cards
            ]

        shown = "name", "player", "temporary", "tag", "ov", "dv", "status"
        characters = [
            {key: getattr(each, key) for key in shown} | {"cards": held(each.cards)}
            for each in self.kit.characters
        ]
        lists: dict[str, Any] = msgspec.to_builtins(
            {"cast": self.kit.cast, "set_up": self.kit.set_up}
        )
        return lists | {"characters": characters, "street": held(self.kit.street)}


def _character_named(kit: Kit, name: str) -> KitCharacter | None:
    named = [each for each in kit.characters if fold(each.name) == fold(name)]
    tagged = [each for each in kit.characters if each.tag == read_code(name)]
    return next(iter(named or tagged), None)


def _chunks(things: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def _texts(signs: Sequence[Kept]) -> list[dict[str, Any]]:
    return [
        msgspec.to_builtins(each) | {"long": len(each.document.body) > _LONGEST_READ_OUT}
        for each in signs
    ]


def _listed(kept: Sequence[Kept]) -> list[dict[str, Any]]:
    return [{"name": each.title, "to": each.to} for each in kept]


def _pages_of_cards(cards: Sequence[KitCard]) -> float:
    return sum(
        (1 + bool(card.target_text)) / _CARDS_A_SHEET + pages_of(card.text + card.target_text)
        for card in cards
    )


def _pages_of_document(document: Document) -> float:
    return 1 + pages_of(document.body)
