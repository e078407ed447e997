"""How Paranoia's scenarios are read and written."""

from pathlib import Path

from dustup.games.paranoia.rules.system import SYSTEM
from dustup.games.paranoia.rules.views.types import GmView
from dustup.scenario.importer import Cells, Importer


def _play_sheet(gm: GmView) -> Cells:
    rows: Cells = [
        ["As play stands", "Status now", "Clone number", "In scene", "State now", "Treason"]
    ]
    for name, each in gm.characters.items():
        file = gm.dossiers[name]
        rows.append(
            [name, each.status, each.clone, file.scene, "\n".join(each.state), file.treason]
        )
    return rows


IMPORTER = Importer(
    system=SYSTEM,
    demo=Path(__file__).with_name("demo.yaml"),
    play_sheet=_play_sheet,
)
