"""A game of a real size imports, prints and plays."""

import io
import re
from zipfile import ZipFile

import pytest

from dustup.games.registry import GAMES
from dustup.scenario.reading import read
from tests.games.edge import whole_game as made
from tests.games.edge.printing.evening import BASE
from tests.games.edge.printing.paper import pages_of, sheets_of
from tests.games.edge.whole_game import NAMES
from tests.support.printouts import printout


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    return read(GAMES.importers, made.write(tmp_path_factory.mktemp("game")))


@pytest.fixture
def game(server, reading):
    return server.new(reading.scenario, pictures=reading.pictures)


def marks(text):
    return set(re.findall(r"\b(?:sheet|group|packet|sign|fate|holder|target|house)\d*x\b", text))


def handouts(game, name):
    return game.get(name, "handouts").json()["handouts"]


def from_the_start(n):
    groups = {f"group{g}x" for g in range(made.GROUPS) if NAMES[n] in made.members(g)}
    return {f"sheet{n}x", "housex", *groups}


def test_it_imports_with_nothing_skipped(reading):
    scenario = reading.scenario
    assert reading.notices == ()
    assert (len(scenario.characters), len(scenario.groups), len(reading.pictures)) == (16, 9, 17)
    assert sum(bool(each.after or each.open_when) for each in scenario.handouts) == 58
    assert sum(each.on_scan for each in scenario.handouts) == 107
    assert sum(each.spare for each in scenario.cards) == 47
    assert sum(bool(each.target_text) for each in scenario.cards) == 38
    assert all(each.text.startswith("Remember") for each in scenario.handouts)


def test_the_kit_has_everything_and_each_envelope_only_its_own(game):
    pdf = printout(game, "print", url=BASE).content
    pages, sheets = pages_of(pdf), sheets_of(pdf)
    assert len(pages) <= 194  # with the blank backs
    tops = [page.text((0, -14, 110, 11)) for page in pages]
    for front, back in zip(tops[::2], tops[1::2], strict=True):
        assert back in ("", front) or not (front in NAMES or back in NAMES)
        assert not back or front not in ("Signs", "The street")
    texts = [(sheet.text((0, -14, 110, 11)), sheet.text()) for sheet in sheets]
    for n, name in enumerate(NAMES):
        envelope = " ".join(text for top, text in texts if top.startswith(name))
        cards = {f"{k}{a}x" for k in ("holder", "target") for a in range(n, made.ABILITIES, 16)}
        packets = {f"packet{p}x" for p in range(n, made.PACKETS, 16)}
        assert marks(envelope) == from_the_start(n) | cards | packets
        assert "Memory" not in envelope and "[[" not in envelope
        assert "##" not in envelope and f"Money {10 * n}" in envelope
        assert not re.search(r"Circle [02468]", envelope)  # its members are not told of these
    whole = " ".join(text for _, text in texts)
    assert {f"sign{n}x" for n in range(made.SIGNS)} <= marks(whole)
    street = " ".join(text for top, text in texts if top == "The street")
    assert street.count("Trinket") == 47 and "Curio" not in street
    signs = [sheet for sheet, (top, _) in zip(sheets, texts, strict=True) if top == "Signs"]
    assert not any(marks(sheet.text()) for sheet in signs)
    fronts = " ".join(sheet.text() for sheet in signs)
    assert len(set(re.findall(r"face\d+x", fronts))) == made.SIGNS and "Room" not in fronts
    first_room = [each["code"] for each in handouts(game, "GM") if each.get("location") == "Room 0"]
    scanned = signs[0].scan()
    assert len(scanned) == 10 and {f"{BASE}/r/{code}" for code in first_room} <= set(scanned)
    assert re.findall(r"Room (\d+)", whole) == [str(n) for n in range(made.ROOMS)]


def test_each_players_file_has_what_is_theirs_from_the_start_even_later_on(server, game):
    server.wait(3600)
    game.do("GM", "release", handout="Clue 1", to=["everyone"])
    answer = printout(game, "send-ahead")
    assert "GMs only" in answer.headers["content-disposition"].replace("%20", " ")
    files = ZipFile(io.BytesIO(answer.content))
    assert files.namelist() == [f"{name}.pdf" for name in NAMES]
    for n, name in enumerate(NAMES):
        text = " ".join(sheet.text() for sheet in sheets_of(files.read(f"{name}.pdf")))
        assert marks(text) == from_the_start(n)
        assert "Knack" not in text and game.seat(name).code[:5] not in text


def test_it_plays(server, game):
    ada, bjorn = NAMES[:2]

    def library(name):
        return marks(" ".join(each["text"] for each in handouts(game, name)))

    before = library(bjorn)
    server.wait(31 * 60)
    codes = {each["title"]: each.get("code") for each in handouts(game, "GM")}
    game.do(bjorn, "read", code=codes["Clue 7"])
    assert library(bjorn) - before == {"packet1x", "sign7x"}
    packet = game.view(bjorn)["sealed"][0]
    assert packet["open_when"] == "you see headband 17"
    game.do(bjorn, "open", handout=packet["id"])
    assert library(bjorn) - before == {"packet1x", "sign7x", "packet17x"}
    game.do(bjorn, "pay", field="Money", amount=4, to=game.tag(ada))
    assert game.view(ada)["you"]["fields"] == {"Money": 4, "House": "House 0"}
    game.do(ada, "play", card="Knack 0", target=game.tag(bjorn))
    with game.client(bjorn) as phone:
        page = phone.get("").text
    assert "target0x" in page and "holder0x" not in page and "## Part" not in page
