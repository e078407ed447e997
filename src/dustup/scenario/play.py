"""Where play stands, as one more sheet of an export. It is for reading: importing skips it."""

from collections.abc import Iterator

from dustup.core.views import View
from dustup.games.edge.rules.views import types as edge
from dustup.games.paranoia.rules.views import types as paranoia
from dustup.scenario.spreadsheets.tabulate import Cells


def play_sheet(gm: View) -> Cells:
    assert isinstance(gm, edge.GmView | paranoia.GmView)
    rows = _edge(gm) if isinstance(gm, edge.GmView) else _paranoia(gm)
    return [list(row) for row in rows]


def _copies(copies: list[edge.CopyView]) -> str:
    return "\n".join(
        f"{each.name}, no. {each.number}"
        + (f", uses left: {each.uses_left}" if each.uses_left else "")
        for each in copies
    )


def _edge(gm: edge.GmView) -> Iterator[tuple[str | int, ...]]:
    yield "As play stands", "Status now", "Tag code", "Playing meanwhile", "Copies held"
    for each in gm.characters.values():
        yield each.name, each.status, each.tag, each.playing, _copies(each.copies)
    yield "(the street)", "", "", "", _copies(gm.street_copies)


def _paranoia(gm: paranoia.GmView) -> Iterator[tuple[str | int, ...]]:
    yield "As play stands", "Status now", "Clone number", "In scene", "State now", "Treason"
    for name, each in gm.characters.items():
        file = gm.dossiers[name]
        yield name, each.status, each.clone, file.scene, "\n".join(each.state), file.treason
