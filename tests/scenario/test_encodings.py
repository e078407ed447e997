"""Text is read in the encoding that it was saved in, and a guess is never silent."""

import pytest

from tests.scenario.files import SAMPLES, errors, upload
from tests.support.command_line import dustup
from tests.support.importing import read

FORMS = {
    "cast_csv": "name,ov,dv\n%s,1,2",
    "cast_yaml": "system: edge\ncharacters: [{name: %s, ov: 1, dv: 2}]",
    "cast_json": '{"system": "edge", "characters": [{"name": "%s", "ov": 1, "dv": 2}]}',
}


def test_a_polish_cast_from_excel():
    scenario, [notice], _ = read(SAMPLES / "encodings" / "windows-1250.csv")
    assert scenario.characters[0].name == "Łukasz"
    assert "windows-1250.csv: read as Windows-1250 (Central European), with 'Ł' in it" in notice


@pytest.mark.parametrize(
    ("name", "encoding", "called"),
    [
        ("Жанна", "cp1251", "Windows-1251"),
        ("Søren", "cp1252", "Windows-1252"),
    ],
)
def test_an_older_encoding_is_read_and_named(name, encoding, called):
    scenario, [notice], _ = upload(cast=(FORMS["cast_csv"] % name).encode(encoding))
    assert scenario.characters[0].name == name
    assert f"cast.csv: read as {called}" in notice


@pytest.mark.parametrize("file", FORMS)
def test_only_a_guess_gets_a_notice(file):
    text = FORMS[file] % "Søren"
    for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252":
        scenario, notices, _ = upload(**{file: text.encode(encoding)})
        assert scenario.characters[0].name == "Søren"
        assert len(notices) == (encoding == "cp1252")


@pytest.mark.parametrize("row", ["Renée,1,2".encode("mac-roman"), b"Zo\xc3\xab,1,2\nRen\xe9e,1,1"])
def test_a_wrong_guess_shows_in_the_notice(row):
    scenario, [notice], _ = upload(cast=b"name,ov,dv\n" + row)
    garbled = [letter for letter in scenario.characters[0].name if not letter.isascii()]
    assert garbled and all(f"'{letter}'" in notice for letter in garbled)
    assert "save the file as UTF-8" in notice


def test_the_only_accent_can_be_far_into_a_file():
    text = "# " + "padding " * 40_000 + "\n" + FORMS["cast_yaml"] % "Zoë"
    assert upload(cast_yaml=text).scenario.characters[0].name == "Zoë"


def test_a_picture_is_not_text():
    assert "not a text file" in errors(cast=b"\x89PNG\r\n\x1a\n" + bytes(range(256)))[0]


def test_playing_a_script_names_its_encoding(tmp_path):
    script = tmp_path / "duel.yaml"
    script.write_bytes((FORMS["cast_yaml"] % "Søren" + "\nsteps: [{do: pause}]").encode("cp1252"))
    assert "read as Windows-1252" in dustup("play", script).stderr


@pytest.mark.parametrize("end", ["\x1a", "\0\0\0"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("rows", [1, 30])
def test_padding_at_the_end_is_not_a_row(end, encoding, rows):
    text = "name,ov,dv\n" + "".join(f"Søren {number},1,2\n" for number in range(rows))
    assert len(upload(cast=(text + end).encode(encoding)).scenario.characters) == rows
