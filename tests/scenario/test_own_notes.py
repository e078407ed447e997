"""A GM's own sheets and columns can have the names of ours."""

import pytest

import dustup
from dustup.errors import BadInput
from tests.support import command_line

CAST = "Name,OV,DV\nAda,2,1\nBo,1,1\n"


def folder(path, **sheets):
    for name, text in ({"cast": CAST} | sheets).items():
        (path / f"{name}.csv").write_text(text)
    return path


@pytest.mark.parametrize("cell", ["word " * 99 + "end", "https://example.com/ada.png"])
def test_a_portrait_that_names_no_file_stays_the_gms(cell, tmp_path):
    ada = dustup.load(folder(tmp_path, cast=f"Name,OV,DV,Portrait\nAda,2,1,{cell}\n")).characters[0]
    assert (ada.portrait, ada.extra) == ("", {"Portrait": cell})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Groups", "Name,Members,Goal\nCult,Ada and the late Zed,Kill\nAda,Bo,Flee\n"),
        ("Factions", "Name,Members\nCult,Ada;Zed\n"),
        ("Fields", "Name,Acres\nNorth,3\nNorth,4\n"),
        ("Handouts", "Item,Copies\nThe will,3\n"),
        ("Handouts", "Prop,To,Copies\nThe will,Ada,3\n"),
        ("Handouts", "Title,To,Copies\nThe will,whoever finds it,3\n"),
    ],
)
def test_a_sheet_of_notes_is_skipped_with_a_notice(name, text, tmp_path):
    scenario = dustup.load(folder(tmp_path, **{name: text}))
    assert scenario.groups == scenario.fields == scenario.handouts == ()
    assert f"{name}.csv: skipped" in command_line.dustup("check", tmp_path).output


def test_one_slip_beside_a_column_of_notes_is_still_an_error(tmp_path):
    folder(tmp_path, Handouts="Title,To,Copies\nWill,Adda,1\nMap,Bo,1\n")
    with pytest.raises(BadInput, match=r"cell B2.*Adda"):
        dustup.load(tmp_path)
