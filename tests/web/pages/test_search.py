"""Search, in both games: handouts, sheets and phrases, as far as the reader may read them."""

import re

import pytest

from tests.support.web import read

PAGES = {"edge": "history", "paranoia": "search"}


@pytest.fixture(params=PAGES)
def game(request, site):
    values = {"ov": 1, "dv": 1} if request.param == "edge" else {}
    cast = [
        {"name": "Ada", "secret": "You hid the amulet.", "gm_notes": "Doomed."},
        {"name": "Bo", "secret": "You sold the amulet."},
    ]
    handouts = [
        {"title": "Map", "to": ["Ada"], "text": "Go north. The *red* door hides an amulet."},
        {"title": "Ledger", "to": ["Bo"], "text": "One amulet, one door, red."},
        {"title": "Finale", "to": ["Ada"], "after": "9h", "text": "The amulet melts."},
    ]
    characters = [each | values for each in cast]
    return site.new({"system": request.param, "characters": characters, "handouts": handouts})


def results(game, name, words):
    """Without the news, which lies over every page."""
    path = "log" if name == "GM" else PAGES[game.view(name)["system"]]
    return re.sub(
        r'<details id="news".*?</details>', "", read(game, name, path, q=words), flags=re.S
    )


def found(game, name, words):
    panel = re.search(r'id="documents".*?</section>', results(game, name, words), re.S)
    return re.findall(r"<a [^>]*>(.*?)</a>", panel[0]) if panel else []


def test_each_reader_finds_only_the_handouts_and_sheets_that_they_may_read(game):
    assert found(game, "Ada", "AMULET") == ["Map", "My sheet"]
    assert found(game, "GM", "amulet") == ["Map", "Ledger", "Finale", "Ada", "Bo"]
    assert [found(game, "Ada", word) for word in ("sold", "melts", "doomed")] == [[], [], []]
    page = results(game, "Ada", "hid amulet")
    assert "You hid the amulet." in page and "Nothing" not in page


@pytest.mark.parametrize("phrase", ['"red door"', "“Red  door”", "«red door»"])
def test_a_phrase_is_found_whole(game, phrase):
    game.do("GM", "announce", text="A red door opens.")
    game.do("GM", "announce", text="The door is red.")
    assert found(game, "GM", phrase) == ["Map"]
    page = results(game, "Ada", phrase)
    assert "A red door opens." in page and "The door is red." not in page
    assert "The door is red." in results(game, "Ada", '"red door')


def test_it_follows_a_correction_and_its_undo(game):
    game.do("GM", "edit", character="Ada", field="secret", value="You ate the key.")
    assert (found(game, "Ada", "key"), found(game, "Ada", '"you hid"')) == (["My sheet"], [])
    game.do("GM", "undo", reason="No.")
    assert (found(game, "Ada", "key"), found(game, "Ada", '"you hid"')) == ([], ["My sheet"])
