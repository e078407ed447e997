"""All that a writer puts in goes out of a running game, and comes back the same."""

import shutil
from base64 import b64encode

import pytest
import yaml

from tests.support.command_line import dustup
from tests.support.importing import read, to_data
from tests.support.picture_files import picture

TEXT = (
    "---\ngm: hush\n---\n[[Ada:They]] met [[Bo|the cook]]. %%so%% <!-- it seems -->\n\n"
    "| a | b |\n| - | - |\n| [[Bo\\|him]] | ![[map.png]] |\n\n    indented\n\n"
    + "More. " * 40
    + "End"
)
LINE = "[[Ada:Their]] own. %%hush%%"
SHARED = {
    "fields": [
        {"name": name, "seen_by": "player", "counter": True, "changed_by": who}
        for name, who in (("Sanity", "player"), ("Doom", "gm"))
    ],
    "handouts": [
        {"title": "King", "to": ["Ada"], "open_when": "you see [[Bo]]", "shown_as": "A memory"},
        {"title": "Trap", "on_scan": True, "face": LINE, "location": "Room 1", "text": TEXT},
        {"title": "Lore", "text": f"%%hush%%\n# Lore\n\n{'Old. ' * 50}End"},
        {"title": "Plot", "to": ["GMs"], "text": "drawn.md"},
    ],
}
FLASK = {"name": "Poison", "kind": "gear", "shown_as": "Flask", "location": "Cellar", "spare": 1}
OWN = {
    "edge": {"cards": [FLASK | {"text": LINE, "target_text": LINE}]},
    "paranoia": {
        "weapons": [{"name": "Laser", "damage": "W3K", "gm_notes": "It jams."}],
        "gear": [{"name": "Boots", "text": LINE, "gm_notes": "They explode."}],
    },
}


@pytest.mark.parametrize("system", OWN)
def test_every_column_reference_comment_and_picture_comes_back(server, tmp_path, system):
    values = {"ov": 1, "dv": 1} if system == "edge" else {}
    cast = [
        {"name": "Ada", "pronouns": "xe/xem/xyr/xyrs/xemself", "secret": TEXT, **values},
        {"name": "Bo", "pronouns": "he/him", "public": LINE, **values},
    ]
    written = {"characters": cast, **SHARED, **OWN[system]}
    (folder := tmp_path / "written").mkdir()
    (folder / "game.yaml").write_text(yaml.safe_dump({"system": system, **written}))
    (folder / "map.png").write_bytes(picture())
    (folder / "drawn.md").write_text(f"![](data:image/png;base64,{b64encode(picture()).decode()})")
    first = read(folder)
    game = server.new(first.scenario, pictures=first.pictures)
    names = sorted(each.name for each in first.pictures)
    assert len(names) == 2
    for name in "csv", "out.zip", "out.xlsx", "out.yaml", "out.json":
        (place := tmp_path / f"as {name}").mkdir()
        result = dustup("export", game.id, "--db", server.store.database.name, "-o", place / name)
        assert result.exit_code == 0, result.stderr
        if name not in ("csv", "out.zip"):  # these name their pictures, which go beside them
            assert "only a zip or a folder can hold the pictures" in result.stderr
            shutil.copytree(tmp_path / "as csv/csv/pictures", place / "pictures")
        again = read(place / name)
        back = to_data(again.scenario)
        for table, rows in written.items():
            for row, found in zip(rows, back[table], strict=True):
                drawn = {"text": f"![]({names[1]})"} if row.get("title") == "Plot" else {}
                assert (row | drawn).items() <= found.items(), name
        assert sorted(each.name for each in again.pictures) == names
        assert not [each for each in again.notices if "skipped" in each or "missing" in each]
