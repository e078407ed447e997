"""What a reader sees of the story at first, and what is a tap away."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from dustup.pictures import read_picture
from tests.games.paranoia.pages.party import last_entry, scenario, visit
from tests.support.browsing import assert_accessible
from tests.support.picture_files import picture
from tests.support.web import read


@pytest.fixture
def game(server):
    handouts = [
        {"title": "Clearances", "to": ["everyone"], "pinned": True},
        {"title": "Ada's orders", "to": ["Ada"], "pinned": True},
        {"title": "Memo", "to": ["everyone"]},
    ]
    game = server.new(scenario() | {"handouts": handouts})
    game.do("GM", "open_scene", name="Vats", characters=["Ada", "Bo"])
    return game


def test_a_round_reads_as_outcomes_and_narration(game, person):
    game.do("GM", "open_round")
    game.do("Ada", "declare", text="Traitor!", attack="Bo", weapon="Laser")
    game.do("Bo", "declare", text="I tidy up.", skill="Stealth", secret=True)
    game.do("Ada", "spend", target="Ada", points=1)
    game.do("GM", "roll", dice={"Ada": 10, "Bo": 2})
    game.do("GM", "publish", narration="Smoke fills the room.")
    ada, bo = (person(game.link(name), phone=True) for name in ("Ada", "Bo"))
    seen = ada.locator(".thread").inner_text()
    assert "Bo is Wounded." in seen and "Smoke fills the room." in seen and "Round 1 opens" in seen
    assert not re.search(r"\(P\d|Your roll|has closed", seen)
    assert "In secret: Bo rolls Stealth and succeeds." in bo.locator(".thread").inner_text()
    ada.locator(".thread summary", has_text="Bo is Wounded").click()
    expect(ada.locator(".thread")).to_contain_text(
        re.compile(r"Wounded \(P\d+\).*Your roll", re.S), use_inner_text=True
    )
    ada.locator(".bookkeeping > summary").first.click()
    expect(ada.locator(".thread")).to_contain_text("Round 1 has closed", use_inner_text=True)
    assert_accessible(ada)


def test_pinned_handouts_stand_above_the_story_of_those_who_may_read_them(game):
    def pinned(name):
        return re.findall(
            r'library/\w+">(.*?)</a>', read(game, name).partition('class="pinned"')[2]
        )

    assert pinned("Ada") == pinned("GM") == ["Clearances", "Ada&#39;s orders"]
    assert pinned("Bo") == ["Clearances"]
    game.do("GM", "edit_handout", handout="Clearances", pinned=False)
    assert pinned("Bo") == []


def test_a_portrait_stands_beside_its_characters_posts_after_a_rename_too(server):
    face = read_picture("face.png", picture())
    game = server.new(scenario(Bot={"portrait": "face"}), pictures=[face])
    game.do("GM", "open_scene", name="Vats")
    game.do("GM", "post", text="Beep.", voice="Bot")
    game.do("Bo", "post", text="Hello.")
    assert 'aria-hidden="true"><span class="portrait' in read(game, "Ada", "archive/file")
    game.do("GM", "edit", character="Bot", field="name", value="Robot")
    assert read(game, "Ada").count('<header><span class="avatar" aria-hidden="true"><img') == 1


def test_an_archive_has_its_readers_time_zone(game, person):
    zone = "Pacific/Kiritimati"
    ada = person(game.link("Ada"), timezone_id=zone)
    visit(ada, "Archive")
    with ada.expect_download() as download:
        ada.get_by_role("link", name="Ada's edition").click()
    when = datetime.fromtimestamp(last_entry(game, "Ada")["time"] / 1000, ZoneInfo(zone))
    assert f">{when:%d %b %H:%M} +14</time>" in download.value.path().read_text("utf-8")


@pytest.mark.parametrize("zone", ["Nowhere/Else", "../../zones", "Europe", "\0", "x" * 999])
def test_an_unknown_zone_gives_the_servers(game, zone):
    assert read(game, "GM", "archive/file", zone=zone) == read(game, "GM", "archive/file")
