"""Text is read in the encoding that it was saved in, and a guess is never silent."""

import json
import re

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
    assert (
        "windows-1250.csv: read as Central European (Windows-1250), which gives 'Łukasz'" in notice
    )


@pytest.mark.parametrize(
    ("name", "encoding", "called"),
    [
        ("Жанна", "cp1251", "Cyrillic"),
        ("Νίκος Παπαδόπουλος", "cp1253", "Greek"),
        ("Şükrü Çağlayan", "cp1254", "Turkish"),
        ("Søren", "cp1252", "Western European"),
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
    assert all(f"'{row.name}'" in notice for row in scenario.characters)
    assert "save the file as UTF-8" in notice


def test_the_only_accent_can_be_far_into_a_file():
    text = "# " + "padding " * 40_000 + "\n" + FORMS["cast_yaml"] % "Zoë"
    assert upload(cast_yaml=text).scenario.characters[0].name == "Zoë"


def test_a_picture_is_not_text():
    assert "not a text file" in errors(cast=b"\x89PNG\r\n\x1a\n" + bytes(range(256)))[0]


def test_playing_a_script_names_its_encoding(tmp_path):
    script = tmp_path / "duel.yaml"
    script.write_bytes((FORMS["cast_yaml"] % "Søren" + "\nsteps: [{do: pause}]").encode("cp1252"))
    assert "(Windows-1252), which gives 'Søren'" in dustup("play", script).stderr


@pytest.mark.parametrize("end", ["\x1a", "\0\0\0"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("rows", [1, 30])
def test_padding_at_the_end_is_not_a_row(end, encoding, rows):
    text = "name,ov,dv\n" + "".join(f"Søren {number},1,2\n" for number in range(rows))
    assert len(upload(cast=(text + end).encode(encoding)).scenario.characters) == rows


@pytest.mark.parametrize("start", ["BMW night", "OTTO,", "MZ", "ID3"])
def test_text_may_start_as_a_picture_or_a_program_does(start):
    scenario = upload(cast=f"{start}\n\nname,ov,dv\nZoë,1,2").scenario
    assert scenario.characters[0].name == "Zoë"


@pytest.mark.parametrize(
    ("name", "encoding"), [("Iñigo", "cp1252"), ("Renée", "mac-roman"), ("Jānis", "cp1257")]
)
def test_the_option_offered_beside_the_right_spelling_gives_it(name, encoding, tmp_path):
    (tmp_path / "cast.csv").write_bytes(f"name,ov,dv,secret\n{name},1,2,a.md".encode(encoding))
    (tmp_path / "a.md").write_bytes("Ça va, Νίκος?".encode())
    option = re.search(rf"(--encoding \S+) +'{name}'", dustup("check", tmp_path).stderr)[1].split()
    checked = dustup("check", tmp_path, "--json", *option)
    [row] = json.loads(checked.stdout)["characters"]
    assert (row["name"], row["secret"], checked.stderr) == (name, "Ça va, Νίκος?", "")
    started = dustup("new", tmp_path, "--db", tmp_path / ".db", "--json", *option)
    assert json.loads(started.stdout)["seats"][0]["name"] == name


def test_an_encoding_has_its_usual_names_and_a_wrong_one_is_refused(tmp_path):
    (cast := tmp_path / "cast.csv").write_bytes("name,ov,dv\nIñigo,1,2".encode("cp1252"))
    for name in "Windows-1252", "latin1":
        assert "Iñigo" in dustup("check", cast, "--json", "--encoding", name).stdout
    assert "there is no encoding 'rot13'" in dustup("check", cast, "--encoding", "rot13").stderr
    assert "this is not utf-8 text" in dustup("check", cast, "--encoding", "utf-8").stderr
