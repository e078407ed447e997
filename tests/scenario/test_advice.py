"""A file that is not used is named, and following a message's advice works."""

import re
import sqlite3
from contextlib import closing

import pytest

import dustup
from dustup.store import pictures
from tests.scenario.files import ada, errors, upload, zipped
from tests.scenario.test_attachments import folder
from tests.support import command_line
from tests.support.importing import read, read_upload
from tests.support.picture_files import picture

CAST = "Name,OV,DV\nAda,2,2\nBo,1,1\n"
PDF = b"%PDF-1.4\n\xff\xd8\x00"


def zip_with_unmarked_name(name, encoding, **files):
    raw = name.encode(encoding)
    stand_in = "Z" * len(raw)
    files = {f"{each}.csv": text for each, text in files.items()}
    return zipped({"cast.csv": CAST, stand_in: "At noon."} | files).replace(stand_in.encode(), raw)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Café", "utf-8"), ("Cafe\u0301", "utf-8"), ("Café", "cp437")]
)
def test_a_zipped_files_name_keeps_its_accents(name, encoding):
    raw = zip_with_unmarked_name(f"{name}.md", encoding, handouts="Title,To\nCafé,Ada")
    [handout] = upload(game_zip=raw).scenario.handouts
    assert (handout.title, handout.to, handout.text) == ("Café", ("Ada",), "At noon.")


def test_a_zip_is_blamed_only_for_a_name_that_it_garbled():
    handouts = "Title,To,Text\nNote,Ada,Søren.md"
    garbled = zip_with_unmarked_name("Søren.md", "cp850", handouts=handouts)
    assert "use the files unzipped" in errors(game_zip=garbled)[0]
    unzipped = upload(cast=CAST, handouts=handouts, **{"Søren_md": "At noon."})
    assert unzipped.scenario.handouts[0].text == "At noon."
    absent = zipped({"cast.csv": CAST, "handouts.csv": handouts})
    assert "unzipped" not in errors(game_zip=absent)[0]


@pytest.mark.parametrize("way", ["folder", "zip", "upload"])
@pytest.mark.parametrize("tables", ["cast.csv", "game.yaml"])
def test_every_file_that_is_not_used_is_named(way, tables, tmp_path):
    yaml = "system: edge\ncharacters: [{name: Ada, ov: 1, dv: 1}]"
    others = {"Puzzle.pdf": PDF, "handouts.pdf": PDF, "theme.mp3": b"\0\1\2" * 9, "blank.txt": b""}
    others |= {"todo.txt": b"Buy string", "props/Letter.pdf": PDF, "old/list.txt": b"String"}
    files = {tables: (CAST if tables == "cast.csv" else yaml).encode()} | others
    if way == "folder":
        reading = read(folder(tmp_path, files))
    else:
        reading = read_upload([("a.zip", zipped(files))] if way == "zip" else list(files.items()))
    for name in others:
        assert sum(f"{name}: skipped" in each.replace("\\", "/") for each in reading.notices) == 1


def test_a_text_that_names_a_pdf_or_a_picture_says_how_to_show_it():
    def with_text(text, **files):
        return upload(cast=CAST, handouts=f"Title,To,Text\nPuzzle,Ada,{text}", **files)

    [error] = errors(cast=CAST, handouts="Title,To,Text\nPuzzle,Ada,Puzzle.pdf", Puzzle_pdf=PDF)
    assert "cell C2: 'Puzzle.pdf' cannot be read" in error and ".md file" in error
    assert with_text("Puzzle.md", Puzzle_md="Solve me").scenario.handouts[0].text == "Solve me"
    [notice] = with_text("Puzzle.png", Puzzle_png=picture()).notices
    mark = re.search(r"write (!.*)\.$", notice)[1]
    assert not with_text(mark, Puzzle_png=picture()).notices
    assert "Puzzle shows the picture 'Puzzle.png'" in with_text(mark).notices[0]


@pytest.mark.parametrize("member", ["Cooks", "everyone"])
def test_a_group_in_a_group_is_mended_by_naming_its_members(member):
    advice = f"A group cannot hold a group: in place of '{member}', name each of its members."
    [message] = errors(cast=CAST, groups=f"Name,Members\nCooks,Ada\nStaff,{member};Bo")
    assert message == f"groups.csv, cell B3: {advice}"
    scenario = upload(cast=CAST, groups="Name,Members\nCooks,Ada\nStaff,Ada;Bo").scenario
    assert scenario.groups[1].members == ("Ada", "Bo")
    game = dustup.Game(scenario)
    with pytest.raises(dustup.Refusal, match=advice):
        game.apply({"do": "add_group", "name": "Crew", "members": [member]})


@pytest.mark.parametrize("header", ["attack", "attack (melee)", "DV (melee)", "First name"])
def test_no_other_header_is_advised_for_a_value_that_has_its_column(header):
    [notice] = upload(cast=f"Name,{header},OV,DV\nAda,7,2,2").notices
    assert notice == f"cast.csv: kept for the GM's eyes only: '{header}'."


def test_a_qualified_header_is_read_once_it_is_alone():
    assert "head it 'Traits' alone" in upload(cast="Name,OV,DV,Traits (all)\nA,1,1,Odd").notices[0]
    assert ada("Traits", "Odd")["traits"] == ["Odd"]


def test_a_column_under_a_heading_for_gms_is_read_once_it_is_moved():
    notices = upload(cast=",,,GM only\nName,OV,DV,Traits\nAda,1,1,Odd").notices
    assert "move it out from under that heading" in notices[0]
    moved = upload(cast=",,,,GM only\nName,OV,DV,Traits,Plans\nAda,1,1,Odd,").scenario
    assert moved.characters[0].traits == ("Odd",)


def test_a_casting_grid_is_mended_by_a_row_for_each_character():
    [message] = errors(casting="Player,Ada,Bo,OV,DV\nPat,x,,2,2\nSam,,x,2,2")
    assert "'Ada' and 'Bo' look like characters" in message and "under 'Name'" in message
    cast = upload(casting="Player,Name,OV,DV\nPat,Ada,2,2\nSam,Bo,2,2").scenario.characters
    assert [(row.name, row.player) for row in cast] == [("Ada", "Pat"), ("Bo", "Sam")]


def test_the_name_used_is_the_name_and_the_real_one_stays_with_the_gms():
    [row] = upload(cast="Name Used,Last,First,OV,DV\nRed,Stone,Ada,2,2").scenario.characters
    assert (row.name, row.extra) == ("Red", {"Last": "Stone", "First": "Ada"})
    assert ada("Name used", "Red")["extra"] == {"Name used": "Red"}


def test_handouts_without_titles_are_mended_by_the_column_that_is_named():
    [message] = errors(cast=CAST, handouts="Text,To,After\nRun,Ada,30m")
    assert message == "handouts.csv, row 1: there is no 'Title' column: add one."
    mended = upload(cast=CAST, handouts="Text,To,After,Title\nRun,Ada,30m,Orders").scenario
    assert mended.handouts[0].title == "Orders"


@pytest.mark.parametrize(("typed", "advised"), [("1,200", ["1200"]), ("1.000", ["1000", "1"])])
def test_each_number_advised_for_a_counter_is_accepted(typed, advised):
    fields = "Name,Counter\nCash,yes"
    [message] = errors(cast=f'Name,OV,DV,Cash\nAda,1,1,"{typed}"', fields=fields)
    assert message.partition("write ")[2].removesuffix(".").split(" or ") == advised
    for number in advised:
        assert ada("Cash", number, fields=fields)["extra"] == {"Cash": number}


def test_a_backup_is_sent_to_restore_where_it_was_given(tmp_path):
    (cast := tmp_path / "cast.csv").write_text(CAST)
    run, backup = command_line.dustup, tmp_path / "copy.db"
    run("new", cast, "--db", tmp_path / "a.db")
    run("backup", "--db", tmp_path / "a.db", "-o", backup)
    assert "use 'dustup restore'" in run("check", backup).output
    assert run("restore", backup, "--db", tmp_path / "b.db").exit_code == 0
    assert "the operator's Restore page" in errors(copy_db=backup.read_bytes() + bytes(2**25))[0]
    with closing(sqlite3.connect(tmp_path / "b.db")) as restored:
        assert restored.execute("select count(*) from games").fetchone() == (1,)


def test_check_and_new_agree_on_how_many_pictures_fit(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "GMS_ALLOWANCE", (1, 2**20))
    game = folder(
        tmp_path / "game", {"cast.csv": CAST.encode(), "a.png": picture(), "b.png": picture()}
    )
    commands = ("check", game), ("new", game, "--db", tmp_path / "games.db")
    for words in commands:
        assert "at most 1 pictures" in command_line.dustup(*words).output
    (game / "b.png").unlink()
    assert [command_line.dustup(*words).exit_code for words in commands] == [0, 0]


@pytest.mark.parametrize("typed", ["Knife x2", "2x knife", "Knife (2)", "Knife; Knife"])
def test_a_new_character_takes_counts_as_a_spreadsheet_does(typed):
    game = dustup.Game(upload(cast=CAST, cards="Name,Kind\nKnife,weapon").scenario)
    game.apply({"do": "add_character", "name": "Cy", "ov": 1, "dv": 1, "cards": [typed]})
    assert [copy["name"] for copy in game.view()["characters"]["Cy"]["copies"]] == [
        "Knife",
        "Knife",
    ]
