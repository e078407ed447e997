import pytest
import yaml

from dustup.errors import BadInput
from tests.scenario.files import SAMPLES, upload, zipped
from tests.support.importing import load, read, to_data

GOOD = sorted([*SAMPLES.glob("edge/*"), *SAMPLES.glob("paranoia/*")])


@pytest.mark.parametrize("path", GOOD, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_sample_reads_as_expected(path):
    found = to_data(load(path))
    for character in found["characters"]:
        character.pop("extra", None)
    assert found == yaml.safe_load((path.parent / "expected.yaml").read_bytes())


@pytest.mark.parametrize(
    ("folder", "cells"),
    [("blank-value", ["C2"]), ("misspelt-card", ["D2", "B3"]), ("same-name-twice", ["A2", "A3"])],
)
def test_a_refusal_names_every_bad_cell(folder, cells):
    with pytest.raises(BadInput) as caught:
        load(SAMPLES / "refused" / folder)
    places = [message.split(": ")[0] for message in caught.value.messages]
    assert places == [f"{SAMPLES / 'refused' / folder / 'characters.csv'}, cell {c}" for c in cells]


def test_unknown_columns_are_kept_and_listed():
    scenario, notices, _ = read(SAMPLES / "edge/excel-windows")
    assert [each.extra for each in scenario.characters] == [
        {"Costume": "red coat"},
        {},
        {"Costume": "mask"},
    ]
    assert any("GM's eyes only: 'Costume'" in notice for notice in notices)


def test_a_zip_can_have_a_folder_and_clutter():
    clean = SAMPLES / "edge/clean"
    files = {f"My game/Spring - {path.name}": path.read_bytes() for path in clean.iterdir()}
    clutter = ["__MACOSX/My game/._cards.csv", "My game/.DS_Store", "My game/~$cards.csv"]
    files |= dict.fromkeys([*clutter, "Thumbs.db", "map.png", "README.txt"], b"\0\5\x16\7\xff")
    assert upload(game_zip=zipped(files)).scenario == load(clean)
