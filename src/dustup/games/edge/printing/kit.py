"""From the kit's view to a PDF. Users' text reaches typst as data, never as markup."""

import io
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

import msgspec
import segno
import typst

from dustup.core.codes import read_code
from dustup.core.names import did_you_mean, fold
from dustup.errors import BadInput
from dustup.games.edge.rules.views.print_kit import Kit, KitCard, KitCharacter
from dustup.printing.address import read_address
from dustup.printing.fonts import STANDARD, choose_fonts
from dustup.printing.text import MOST_NAMED, MissingGlyphs, printable, rewritten, unusual_letters

PAPERS = {"a4": "a4", "letter": "us-letter"}
_LAYOUT = Path(__file__).parent / "typst" / "kit.typ"


class Access(Protocol):
    """How a player signs in: their seat. It goes on their slip, and nowhere else."""

    @property
    def token(self) -> str: ...
    @property
    def code(self) -> str: ...


def render(
    kit: Kit,
    access: Mapping[str, Access],
    address: str,
    *,
    paper: str = "a4",
    only: str | None = None,
    anyway: bool = False,
) -> bytes:
    """The whole kit, or `only` one character's envelope. `access` is by character id.

    Raises `BadInput`: `MissingGlyphs` among others, unless `anyway` has them printed as "?".
    """
    address = read_address(address)
    if paper not in PAPERS:
        raise BadInput(f"There is no paper called {paper[:50]!r}: use a4 or letter.")
    whole = only is None
    characters = kit.characters if only is None else (_find(kit, only),)
    data = {
        "title": kit.title,
        "address": address,
        "paper": PAPERS[paper],
        "whole": whole,
        "house_rules": msgspec.structs.asdict(kit.house_rules),
        "characters": [_character(each, access.get(each.id), address) for each in characters],
        "street": [_card(card, address) for card in kit.street if whole],
    }
    data = rewritten(data, printable)
    places = unusual_letters(data)
    fonts, lacking = choose_fonts(list(places))
    if anyway:
        stand_ins = dict.fromkeys(map(ord, lacking), "?")
        data = rewritten(data, lambda text: text.translate(stand_ins))
    elif missing := {letter: places[letter] for letter in islice(lacking, MOST_NAMED + 1)}:
        raise MissingGlyphs(missing)
    return _compile(data, fonts)


def _find(kit: Kit, name: str) -> KitCharacter:
    named = [each for each in kit.characters if fold(each.name) == fold(name)]
    tagged = [each for each in kit.characters if each.tag == read_code(name)]
    if found := named or tagged:
        return found[0]
    hint = did_you_mean(name[:200], (each.name for each in kit.characters))
    raise BadInput(f"There is no character called {name[:200]!r}: {hint or 'check the spelling.'}")


def _character(character: KitCharacter, access: Access | None, address: str) -> dict[str, Any]:
    slip = access and {"code": access.code, "qr": _qr(address, "join", access.token)}
    return msgspec.structs.asdict(character) | {
        "qr": _qr(address, "t", character.tag),
        "slip": slip,
        "cards": [_card(card, address) for card in character.cards],
    }


def _card(card: KitCard, address: str) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(card)
    return plain | {"qr": _qr(address, "c", card.number)}


def _qr(address: str, route: str, code: str) -> str:
    symbol = segno.make_qr(f"{address}/{route}/{quote(code, safe='')}", error="m")
    svg = io.BytesIO()
    symbol.save(svg, kind="svg", border=0, xmldecl=False)  # the layout leaves the quiet zone
    return svg.getvalue().decode()


def _compile(data: dict[str, Any], fonts: typst.Fonts) -> bytes:
    compiler = typst.Compiler(_LAYOUT, font_paths=fonts)
    inputs = {"kit": msgspec.json.encode(data).decode()}
    try:
        pdf = compiler.compile(sys_inputs=inputs, pdf_standards=[STANDARD], pdf_tags=False)
    except typst.TypstError as error:
        # Such as a letter and an accent that no one font has together.
        raise BadInput(f"The kit cannot be printed: {error.message}.") from error
    assert isinstance(pdf, bytes)
    return pdf
