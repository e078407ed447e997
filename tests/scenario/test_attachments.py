"""Markdown files and pictures come in with the tables, and go out with them."""

import io
import unicodedata
import zipfile

import pytest

from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.scenario.writing import fits_a_workbook, to_xlsx_zip, write
from tests.scenario.files import zipped
from tests.support.command_line import dustup
from tests.support.importing import from_data, read, read_upload
from tests.support.picture_files import opened, picture

CAST = "name,ov,dv,portrait,secret\nAda,3,2,ada,Ada.md\nBo,1,1,,\n"
FILES = {
    "characters.csv": CAST.encode(),
    "handouts.csv": b"title,to,text,picture\nLetter,Ada,letter.MD,seal.png\nRules,everyone,,\n",
    "Ada.md": b"You did it.",
    "texts/Letter.md": "# Dear Zoë\r\n\r\n![A map](art/map.jpg)\r\n".encode("utf-16"),
    "texts/rules.md": b"No running.",
    "texts/03-sign.md": b"# The cellar\n\nIt is locked.\n",
    "README.md": b"For the GMs.",
    "art/Ada.PNG": picture("red"),
    "art/map.jpg": picture("green", kind="JPEG"),
    "art/seal.png": picture("blue"),
    "art/spare.gif": picture("white", kind="GIF"),
}


def folder(path, files):
    for name, raw in files.items():
        (path / name).parent.mkdir(exist_ok=True, parents=True)
        (path / name).write_bytes(raw)
    return path


def errors(files):
    with pytest.raises(BadInput) as caught:
        read_upload(list(files.items()))
    return list(caught.value.messages)


@pytest.mark.parametrize("way", ["folder", "zip", "upload"])
def test_texts_and_pictures_come_with_the_tables(tmp_path, way):
    if way == "folder":
        reading = read(folder(tmp_path / "game", FILES))
    elif way == "zip":
        reading = read_upload([("game.zip", zipped({f"Game/{k}": v for k, v in FILES.items()}))])
    else:
        reading = read_upload([(name.split("/")[-1], raw) for name, raw in FILES.items()])
    assert reading.scenario.characters[0].secret == "You did it."
    assert [(each.title, each.to, each.text) for each in reading.scenario.handouts] == [
        ("Letter", ("Ada",), "# Dear Zoë\n\n![A map](art/map.jpg)"),
        ("Rules", ("everyone",), "No running."),
        ("The cellar", (), "It is locked."),
    ]
    assert {each.name for each in reading.pictures} == {
        *("Ada.PNG", "map.jpg", "seal.png", "spare.gif")
    }
    assert len(reading.notices) == 2 and "README.md: skipped" in "".join(reading.notices)


def test_a_single_file_takes_only_what_it_names_from_beside_it(tmp_path):
    reading = read(folder(tmp_path, FILES) / "characters.csv")
    assert reading.scenario.characters[0].secret == "You did it."
    assert ([each.name for each in reading.pictures], reading.scenario.handouts) == (
        ["Ada.PNG"],
        (),
    )


def test_accents_match_in_any_form_even_in_a_zip_made_on_a_mac():
    name = unicodedata.normalize("NFD", "Zoë.png").encode()
    stand_in = b"Z" * (len(name) - 4) + b".png"
    raw = zipped({"cast.csv": "name,ov,dv,portrait\nZoë,1,1,Zoë.png", stand_in.decode(): picture()})
    reading = read_upload([("game.zip", raw.replace(stand_in, name))])
    assert ([each.name for each in reading.pictures], reading.notices) == (["Zoë.png"], ())
    cast = "name,ov,dv,portrait\nZoë,1,1,Zoë.png".encode()
    assert not read_upload([("cast.csv", cast), (name.decode(), picture())]).notices


def test_errors_name_the_cell_and_the_file():
    without = {k: v for k, v in FILES.items() if k != "texts/Letter.md"}
    assert errors(without | {"leter.md": b"x"}) == [
        "handouts.csv, cell C2: there is no file 'letter.MD': did you mean 'leter.md'?"
    ]
    [damaged] = errors(FILES | {"art/seal.png": picture(size=(400, 400))[:200]})
    assert damaged.startswith("handouts.csv, cell D2: art/seal.png: this picture is damaged")
    [long] = errors(FILES | {"long.md": b"x" * 200_001})
    assert long.startswith("long.md: ") and "200,000" in long
    [twice] = errors(FILES | {"gm/map.png": picture("black")})
    assert "art/map.jpg and gm/map.png have the same name" in twice


def test_a_missing_remote_or_stray_picture_is_only_a_notice():
    cast = b"name,ov,dv,portrait\nAda,1,1,ada.png\nBo,1,1,https://example.com/bo.png\n"
    reading = read_upload([("cast.csv", cast), ("logo.svg", b"<svg/>")])
    missing, remote, stray = reading.notices
    assert missing.startswith(
        "cast.csv, cell D2: Ada shows the picture 'ada.png', which is missing"
    )
    assert "nothing is loaded from the web" in remote and stray.startswith(
        "logo.svg: this is an SVG"
    )


def test_a_zip_and_a_folder_carry_everything_out_and_back(tmp_path):
    long = 'é😀, ;"\n' * 25_000 + "end"
    first = read(folder(tmp_path / "game", FILES | {"long.md": long.encode()}))
    for target in tmp_path / "out.zip", tmp_path / "out":
        assert dustup("export", tmp_path / "game", "-o", target).exit_code == 0
        again = read(target)
        assert again.scenario == first.scenario and not again.notices
        assert sorted(opened(each.body).tobytes() for each in again.pictures) == sorted(
            opened(each.body).tobytes() for each in first.pictures
        )
    assert "pictures: 4" in dustup("check", tmp_path / "out").output
    assert "only a zip or a folder" in dustup("export", target, "-o", tmp_path / "a.yaml").output


def test_any_title_makes_a_file_of_its_own_and_a_workbook_leaves_long_texts_beside_it():
    titles = "../a", ".._a", "CON", "README", "x" * 200, "x" * 199, "...", "~$1"
    handouts = [{"title": title, "text": f"BM {title} " + "y" * 40_000} for title in titles]
    cast = [{"name": "Ada", "ov": 1, "dv": 1}]
    scenario = from_data({"system": "edge", "characters": cast, "handouts": handouts})
    importer = GAMES.importers["edge"]
    assert not fits_a_workbook(scenario)
    for raw in write(importer, "zip", scenario), to_xlsx_zip(importer, scenario, None, ()):
        paths = zipfile.ZipFile(io.BytesIO(raw)).namelist()
        assert sum(path.startswith("handouts/") and path.count("/") == 1 for path in paths) == 8
        assert read_upload([("out.zip", raw)]).scenario == scenario
