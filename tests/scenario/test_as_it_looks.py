"""An ordinary file reads as it looks, or the message names the true cause."""

import datetime
import sqlite3
import sys
from contextlib import closing

import pytest

from dustup.errors import BadInput
from dustup.scenario.spreadsheets.number_formats import as_shown
from tests.scenario.files import SAMPLES, ada, data, errors, ods, showing, upload, xlsx, zipped
from tests.support.importing import read

FILES = SAMPLES / "misleading"
CAST = [["Name", "OV", "DV"], ["Ada", 1, 2]]


def only_error(path):
    with pytest.raises(BadInput) as caught:
        read(FILES / path)
    [message] = caught.value.messages
    return message


def test_a_secret_for_the_gm_only_is_not_the_players():
    scenario, notices, _ = read(FILES / "bracket-header-leak/cast.csv")
    assert scenario.characters[0].secret == "Owes money."
    assert scenario.characters[0].extra == {"Secret (GM only)": "Is a robot."}
    assert "cell E1: 'Secret (GM only)' may not mean the same as 'Secret'" in notices[0]


def test_a_qualified_value_is_not_taken_for_the_plain_one():
    assert "C1: '[Weapon] Defense' may not mean" in only_error("bracket-header-value/cast.csv")
    both = errors(cast="Name,OV (melee),DV (melee)\nAda,1,2")
    assert "'OV (melee)' may not mean" in both[0] and "'DV (melee)' may not mean" in both[1]


@pytest.mark.parametrize(
    "header", ["Public (after act 2)", "Secret 2 [GM]", "Traits (hidden)", "Player (email)"]
)
def test_any_qualified_column_is_kept_for_the_gm(header):
    assert ada(header, "Robot")["extra"] == {header: "Robot"}


@pytest.mark.parametrize(
    ("header", "field"),
    [
        ("Secret (optional)", "secret"),
        ("Secret(s)", "secret"),
        ("Secret (private)", "secret"),
        ("Notes (GM only)", "gm_notes"),
        ("Notes (public)", "public"),
    ],
)
def test_a_harmless_qualifier_changes_nothing(header, field):
    assert ada(header, "Robot")[field] == "Robot"


def test_a_heading_above_the_header_qualifies_it_too():
    cast = ",,,For players,GM only,\nName,OV,DV,Secret,Secret,Traits\nAda,1,2,Owes.,Robot.,Metal"
    [row] = upload(cast=cast).scenario.characters
    assert (row.secret, row.traits) == ("Owes.", ())
    assert row.extra == {"Secret (GM only)": "Robot.", "Traits (GM only)": "Metal"}


def test_the_gms_own_numbers_are_not_guessed_to_be_skills():
    cast = "Name,Violence,Luck,Suspicion (secret),GM rating,Skill: Power (raw)\nAda,8,3,5,2,9"
    [row] = upload(
        showing("Luck", "Suspicion (secret)", "GM rating"), cast=cast
    ).scenario.characters
    assert row.skills == {"Violence": 8, "Luck": 3, "Power (raw)": 9}
    assert row.extra == {"Suspicion (secret)": "5", "GM rating": "2"}


@pytest.mark.parametrize("file", ["cast.xlsx", "cast.xls"])
def test_a_cell_read_as_text_is_what_it_showed(file):
    [row] = read(FILES / "cell-formats" / file).scenario.characters
    assert (row.secret, row.public, row.extra) == ("12:30:00 PM", "50.00%", {"Purse": "$5.00"})


def test_a_cell_read_as_a_number_is_its_value():
    def touch(book):
        book["Cast"]["B2"].number_format = '0" points"'
        book["Cast"]["D2"].number_format = '0" points"'
        book["Cast"]["E2"].number_format = "d mmmm"

    rows = [[*CAST[0], "Public", "Secret"], [*CAST[1], 1, datetime.date(2024, 3, 9)]]
    [row] = upload(game_xlsx=xlsx({"Cast": rows}, touch)).scenario.characters
    assert (row.ov, row.public, row.secret) == (1, "1 points", "9 March")
    half = {"attributes": {"valuetype": "percentage", "value": 0.5}, "text": "50 %"}
    one = {"attributes": {"valuetype": "float", "value": 1}, "text": "1,000"}
    [row] = upload(game_ods=ods({"Cast": [rows[0], ["Ada", one, 2, half]]})).scenario.characters
    assert (row.ov, row.public) == (1, "50 %")


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.125, "0%", "13%"),
        (7, "000", "007"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (-5, "$#,##0_);[Red]($#,##0)", "($5)"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)', "$-"),
        (2, "+0;-0;0", "+2"),
        (0.5, "#.##", ".5"),
        (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (3, 'General" cr"', "3 cr"),
        (12.5 / 24, "h:mm", "12:30"),
        (1.5, "[h]:mm", "36:00"),
        (90 / 86400, "mm:ss", "01:30"),
        (45360, "ddd dd/mm/yy", "Sat 09/03/24"),
        (1e300, "yyyy", ""),
    ],
)
def test_number_formats(value, code, text):
    assert as_shown(value, code) == text


def test_a_table_of_things_is_not_another_games_cast():
    scenario = read(FILES / "item-sheet-as-paranoia").scenario
    assert [(card.name, card.kind, card.dv) for card in scenario.cards] == [
        ("Quilted Coat", "armour", 2)
    ]


def test_sentences_under_a_choice_get_one_error_that_names_their_column():
    assert only_error("effect-prose").endswith(
        "cell B1: 'Effect' can only be escape or kill, but holds sentences: "
        "if they are for players to read, head it 'Text'."
    )


def test_a_table_on_its_side_is_called_that():
    assert "run down the first column" in only_error("characters-as-columns/cast.csv")
    [message] = errors(characters="Name,Ivo,Una\nViolence,8,6\nStealth,3,4")
    assert "run down the first column" in message


def test_the_column_called_missing_is_the_one_that_is():
    assert "cards.csv, row 1: there is no 'Name' column" in only_error("cards-without-name")


def test_a_hint_is_given_only_when_it_is_likely():
    assert read(FILES / "wrong-hints/last-first.csv").scenario.characters[0].name == "Ivo Quill"
    assert "there is no 'Name' column" in only_error("wrong-hints/no-name.csv")
    [notice] = read(FILES / "wrong-hints/team.csv").notices
    assert notice.endswith("kept for the GM's eyes only: 'Team' and 'Card ID'.")
    for slip in "Nmae", "Nane", "Nam":
        assert "did you mean 'name'?" in errors(cast=f"{slip},OV,DV\nAda,1,2")[0]


def test_other_kinds_of_file_are_called_what_they_are(tmp_path):
    with closing(sqlite3.connect(tmp_path / "copy")) as database:
        database.execute("create table games (id)")
    assert "this is a backup" in errors(game_dustup=(tmp_path / "copy").read_bytes())[0]
    assert "this is a PDF" in errors(cast_pdf=b"%PDF-1.7\n")[0]
    letter = zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"})
    assert "word processor" in errors(cast_docx=letter)[0]


def test_a_reader_that_fails_is_not_called_a_damaged_file(tmp_path, monkeypatch):
    book = xlsx({"Cast": CAST})
    (tmp_path / "python_calamine.py").write_text("raise ImportError('no such library')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "workbooks failed (ImportError: no such library)" in errors(game_xlsx=book)[0]
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert "The file may be sound" in errors(game_xlsx=book)[0]


def test_an_immunity_is_spelt_as_the_trait_that_it_names():
    cast = "Name,OV,DV,Immune,Traits\nAda,1,2,Ａｓｔｒａｌ,\nBo,1,1,,Astral"
    assert data(cast=cast)["characters"][0]["immune"] == ["Astral"]
