"""How Edge's scenarios are read and written."""

from pathlib import Path

from dustup.games.edge.rules.system import SYSTEM
from dustup.games.edge.rules.views.types import CopyView, GmView
from dustup.scenario.importer import Cells, Importer


def _copies(copies: list[CopyView]) -> str:
    return "\n".join(
        f"{each.name}, no. {each.number}"
        + (f", uses left: {each.uses_left}" if each.uses_left else "")
        for each in copies
    )


def _play_sheet(gm: GmView) -> Cells:
    rows: Cells = [["As play stands", "Status now", "Tag code", "Playing meanwhile", "Copies held"]]
    for each in gm.characters.values():
        rows.append([each.name, each.status, each.tag, each.playing, _copies(each.copies)])
    return [*rows, ["(the street)", "", "", "", _copies(gm.street_copies)]]


IMPORTER = Importer(
    system=SYSTEM,
    demo=Path(__file__).with_name("demo.yaml"),
    play_sheet=_play_sheet,
)
