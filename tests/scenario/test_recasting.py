"""A recast reaches the game, the tables and the documents' names in any order."""

import pytest

from dustup.engine import baselines
from dustup.engine.local import LocalGame
from dustup.games.registry import GAMES
from dustup.scenario.questions import Questions
from dustup.scenario.reading import Running
from tests.support.importing import read_upload, to_data

VALUES = {"edge": ("OV,DV", "1,1"), "paranoia": ("Violence,Clones", "8,6")}


class Writer:
    def __init__(self, system):
        self.system = system
        scenario = self.read("Ada", {"Ada.md": "First"}, None).scenario
        self.game = LocalGame(GAMES.systems[system], scenario)

    def read(self, name, documents, running):
        headers, values = VALUES[self.system]
        public = "[[Ada#Goals]] or [[Ada:them]]"
        cast = f"Name,Pronouns,Public,{headers}\n{name},she/her,,{values}\nBo,,{public},{values}"
        files = [(path, text.encode()) for path, text in {"cast.csv": cast, **documents}.items()]
        asked = Questions(for_players=())
        read_upload(files, running, asked)
        return read_upload(files, running, Questions(for_players=list(asked.doubts)))

    def upload(self, name, documents, **renames):
        engine = self.game.engine
        running = Running(baselines.export(engine), (), baselines.former_names(engine))
        reading = self.read(name, documents, running)
        self.game.apply({"do": "revise", "scenario": to_data(reading.scenario), "renames": renames})
        return " ".join(reading.notices)

    def rename(self, old, new):
        self.game.apply({"do": "edit", "character": old, "field": "name", "value": new})

    def check(self, sheet, handouts=0):
        now = baselines.export(self.game.engine)
        eve, bo = now.characters
        assert (eve.name, eve.secret, len(now.handouts)) == ("Eve", sheet, handouts)
        assert bo.public == "[[Eve#Goals]] or [[Eve:them]]"


@pytest.fixture(params=VALUES)
def writer(request):
    return Writer(request.param)


@pytest.mark.parametrize("documents", [{}, {"Ada.md": "Second"}])
def test_a_rename_in_the_tables_keeps_the_sheet_and_the_references(writer, documents):
    notices = writer.upload("Eve", documents, Ada="Eve")
    writer.check("First")
    assert ("Ada.md: skipped" in notices) == bool(documents) and "nothing has" not in notices
    writer.upload("Eve", {"Ada.md": "Third"})
    writer.check("Third")


@pytest.mark.parametrize("name", ["Ada", "Eve"])
@pytest.mark.parametrize("file", ["Ada.md", "Eve.md", None])
def test_after_a_rename_on_the_pages_either_name_will_do(writer, name, file):
    writer.rename("Ada", "Ida")
    writer.rename("Ida", "Eve")
    writer.upload(name, {file: "Second"} if file else {})
    writer.check("Second" if file else "First")


def test_references_follow_a_character_and_not_a_handout_with_their_old_name(writer):
    writer.upload("Eve", {"handouts.csv": "Title,To,Text\nAda,Bo,A dossier"}, Ada="Eve")
    writer.check("First", handouts=1)
