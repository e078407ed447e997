"""What the staff can see at a glance, and find, in a game of the usual size."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, character, pop, sees, tap, visit
from tests.support.browsing import assert_accessible, close
from tests.support.serving import Running
from tests.support.web import read

SCREEN = {"viewport": {"width": 1366, "height": 768}}
BALL = ISLAND | {
    "characters": ISLAND["characters"]
    + [character(f"Guest {n}", 1, 1, player=f"Player {n}") for n in range(33)],
    "cards": ISLAND["cards"] + [{"name": "Pearl", "kind": "gear", "spare": 240}],
    "groups": [{"name": "Smugglers", "members": ["Ada", "Bo"]}],
    "handouts": [
        {"title": "The run", "to": ["Smugglers"], "text": "At dawn."},
        {"title": "The raid", "to": ["Ada"], "after": "30m", "text": "Police!"},
        {"title": "The tide", "to": ["Bo"], "after": "20m", "text": "It turns."},
        *({"title": f"Letter {n}", "text": "Dear you."} for n in range(247)),
    ],
}


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_tonight_and_the_desk_each_fit_one_laptop_screen(server, person):
    game = server.new(BALL)
    pop(game, "Ada", "Bo")
    for n in range(11):
        game.do("GM", "set_status", character=f"Guest {n}", status="out")
    for n in range(12, 30, 2):
        game.do("GM", "attack", **{"as": f"Guest {n}"}, victim=f"Guest {n + 1}")
    game.do("Guest 12", "call_gm", reason="dispute")
    gm = person(game.link("GM"), **SCREEN)
    glance = "#letters article", "#fights article", "#queue .primary", "#absent .clock"
    for part in *glance, "#game-clock .clock", "#due .clock":
        expect(gm.locator(part).first).to_be_in_viewport(ratio=0.99)
    expect(gm.locator("#due a")).to_have_text(["The tide", "The raid"])
    expect(gm.locator("#street")).to_have_text("240 cards on the street")
    assert fits(gm)
    assert_accessible(gm)
    tap(gm, "Finalize")
    expect(gm.locator("#receipt")).to_have_text("You finalized the fight.")
    visit(gm, game, "Klinik")
    expect(gm.locator("#calls article")).to_be_in_viewport(ratio=0.99)
    assert fits(gm)


@pytest.mark.parametrize("out", [11, 120])
def test_the_wall_shows_every_countdown_under_a_long_announcement(server, person, out):
    names = [f"The Honourable Guest {n}" for n in range(out)]
    game = server.new({"system": "edge", "characters": [character(n, 1, 1) for n in names]})
    for name in names:
        game.do("GM", "set_status", character=name, status="out")
    game.do("GM", "announce", text="The ferry is late. " * 50)
    wall = person(game.link("Wall display"), **SCREEN)
    wall.wait_for_load_state()
    boxes = wall.locator(".beds .clock").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert len({(box["x"], box["y"]) for box in boxes}) == out
    assert all(box["bottom"] <= 768 and box["right"] <= 1366 for box in boxes)
    assert min(box["height"] for box in boxes) >= 12


def test_a_dossier_is_for_reading_and_has_groups_and_handouts(server):
    page = read(server.new(BALL), "GM", "character?name=Ada").partition('id="live"')[2]
    words = " ".join(re.sub(r"<[^>]*>", " ", page).split())
    for each in "SECRET-Ada", "NOTES-Ada", "Crowbar", "Smugglers: Ada and Bo", "The run has it":
        assert each in words
    assert "The raid after 30 minutes" in words
    assert "The tide" not in words
    assert (page.count("edit=1"), page.count("<details")) == (1, 0)


def test_check_in_follows_a_player_who_comes_and_goes(server, person):
    game = server.new(BALL)
    gm, row = person("about:blank", **SCREEN), f"#player-{game.tag('Guest 3')}"
    visit(gm, game, "GM", "check-in")
    expect(gm.locator(row)).to_contain_text(re.compile(r"Player 3\s+Never seen"))
    phone = person(game.link("Guest 3"), phone=True)
    sees(gm, "Here", row)
    close(phone)
    sees(gm, "Last seen", row)


def test_looking_through_a_seat_checks_nobody_in(server):
    game = server.new(ISLAND)
    path = f"as/{game.seat('Ada').id}/"
    read(game, "GM", path)
    assert read(game, "GM", "check-in").count("Never seen") == 6


def test_a_restart_remembers_who_has_signed_in(tmp_path):
    first = Running(tmp_path / "games.db")
    game = first.new(ISLAND)
    first.http.post(f"/join/{game.seat('Ada').token}")
    first.stop()
    game.server = Running(tmp_path / "games.db")
    page = read(game, "GM", "check-in")
    game.server.stop()
    assert (page.count("Last seen"), page.count("Never seen")) == (1, 5)


def test_long_lists_are_searched_without_scripts(server):
    game = server.new(BALL)
    assert read(game, "GM", "handouts", q="LETTER 246").count('<li id="handout-') == 1
    assert read(game, "GM", "timeline", due="tide").count('<li id="coming-') == 1
    assert read(game, "GM", "timeline", q="no such").count('<li id="out-') == 0
    assert read(game, "GM", "cast", q="marbles").count('<tr id="cast-') == 1
    assert re.findall(r'card\?name=([^"]+)', read(game, "GM", "cards", street=1)) == ["Pearl"]
    assert read(game, "GM", "card?name=Pearl").count("Move it") == 8
    assert "Deal copies" in read(game, "GM", "card?name=Gang+Up")


def test_one_of_250_handouts_is_found_and_given(server, person):
    game = server.new(BALL)
    gm = person("about:blank", **SCREEN)
    visit(gm, game, "GM", "handouts")
    gm.get_by_role("searchbox").fill("letter 246")
    expect(gm.locator("#every-handout > li:visible")).to_have_count(1)
    gm.get_by_role("link", name="Release Letter 246").click()
    gm.get_by_label("Cy", exact=True).check()
    tap(gm, "Release it")
    expect(gm.locator("#receipt")).to_have_text("You released Letter 246 to Cy.")
    assert game.view("Cy")["handouts"] == ["Letter 246"]


def test_the_kliniks_name_is_on_phones_the_desk_and_the_wall(server):
    game = server.new(ISLAND | {"house_rules": {"klinik_name": "the <Grotto>"}})
    pop(game, "Ada", "Bo")
    assert game.view("Bo")["prompt"] == "Go to the <Grotto>, all of you."
    game.do("Klinik", "finalize", character="Bo")
    assert "The <Grotto> may lend you" in game.view("Bo")["prompt"]
    for seat in "GM", "Klinik", "Wall display":
        assert "The &lt;Grotto&gt;</" in read(game, seat)
    game.do("GM", "edit_rule", field="klinik_name", value="")
    assert "Kwik Klinik" in read(game, "Wall display")


def test_the_log_says_what_a_gm_would(server):
    game = server.new(ISLAND)
    game.do("GM", "edit", character="Cy", field="ov", value=4)
    game.do("GM", "edit_rule", field="minutes_out", value=5)
    told = " ".join(each["text"] for seat in ("GM", "Cy") for each in game.view(seat)["history"])
    for words in "Cy's OV goes from", "Cy's sheet: OV.", "House rule “Minutes out” goes from":
        assert words in told
