"""The three tables in spreadsheets and other files."""

import pytest

import dustup
from dustup.games.registry import GAMES
from dustup.scenario.reading import read
from dustup.scenario.writing import write
from tests.support.handouts import Game, both_games, scenario

CAST = "Name,Violence,Favours,Notes\nAda,8,3,Tall\nBo,6,2,Short\n"


def folder(path, **files):
    for name, text in ({"cast": CAST} | files).items():
        (path / f"{name}.csv").write_text(text, "utf-8")
    return path


@both_games
@pytest.mark.parametrize("ending", ["xlsx", "zip", "yaml", "json"])
def test_a_round_trip_loses_nothing(system, ending, tmp_path):
    data = scenario(system)
    data["handouts"][0]["text"] = ("## Déjà vu\n\n| a | b |\n" + "=word, " * 11 + "\n") * 1999 + "."
    data["handouts"][5] |= {"title": "=1+1, or; 007", "picture": "map.png"}
    game = Game(data)
    game.do("Ada", "pay", field="Money", amount=4, to=game.met("Dee"))
    exported, path = game.export(), tmp_path / f"game.{ending}"
    assert 190_000 < len(exported.handouts[0].text) <= 200_000
    assert exported.characters[3].extra["Money"] == "4"
    path.write_bytes(write(GAMES.importers[system], ending, exported))
    assert dustup.load(path) == exported


def test_a_column_among_the_fields_is_never_taken_for_a_skill_or_for_notes(tmp_path):
    fields = "Name,Seen by,Counter\nfavours,player,yes\nNotes,Everyone,\nRnak,player,\n"
    reading = read(GAMES.importers, folder(tmp_path, fields=fields))
    ada = reading.scenario.characters[0]
    assert (ada.skills, ada.gm_notes) == ({"Violence": 8}, "")
    assert ada.extra == {"Favours": "3", "Notes": "Tall"}
    [notice] = reading.notices
    assert "'Rnak' is not one of the cast's own columns" in notice


@pytest.mark.parametrize(
    ("table", "text", "place", "cause"),
    [
        ("handouts", "Title,To\nMap,Ada\nKey,Bo; Adda\n", "B3", "did you mean 'Ada'?"),
        ("handouts", "Title,To,After\nMap,Ada,30\n", "C2", "such as 30m"),
        ("handouts", "Title,To,After\nMap,Ada,-5m\n", "C2", "such as 30m"),
        ("handouts", "Title,Text\nMap,x\nmap,y\n", "A2", "same name"),
        ("handouts", "Title,Text\nMap," + "x" * 200_001, "B2", "shorten it to 200,000"),
        ("groups", "Name,Members\nSpies,Ada; Boo\n", "B2", "did you mean 'Bo'?"),
        ("groups", "Name,Members\nAda,Bo\n", "A2", "both a group and a character"),
        ("fields", "Name,Seen by\nFavours,nobody\n", "B2", "everyone, player or gm"),
        ("fields", "Name,Counter,Loot\nFavours,no,yes\n", "C2", "must be a counter"),
        ("fields", "Name,Counter\nNotes,yes\n", "D2", "write a number"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_cell_and_its_cause(table, text, place, cause, tmp_path):
    with pytest.raises(dustup.BadInput) as error:
        dustup.load(folder(tmp_path, **{table: text}))
    assert f"cell {place}" in error.value.messages[0]
    assert cause in error.value.messages[0]
