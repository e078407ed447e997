"""A player's four tabs, the box for codes, Help and receipts."""

import json
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, character, number, pop, sees, sheet, tap
from tests.support.browsing import assert_accessible
from tests.support.web import look, news, post, read

PHONE = {"phone": True, "viewport": {"width": 390, "height": 844}}
STORY = "You hid the key.\n\n" + "".join(f"## Part {n}\n\n{'Words. ' * 200}\n\n" for n in range(4))
NIGHT = ISLAND | {
    "characters": [*ISLAND["characters"], character("Hal", 1, 1, "Vest", "Oyster", secret=STORY)],
    "fields": [{"name": "shillings", "counter": True, "seen_by": "player"}],
    "handouts": [
        {"title": "Sign", "text": "Keep out.", "on_scan": True},
        {"title": "Rules", "text": STORY + "## The end ||is Ada||", "to": ["everyone"]},
        {"title": "Tides", "text": "High at nine.", "to": ["everyone"]},
    ],
}


def test_the_sheet_is_one_tap_away_and_a_card_is_given_from_its_face(server, person):
    game = server.new(NIGHT)
    hal = person(game.link("Hal"), **PHONE)
    hal.get_by_role("link", name="Me", exact=True).tap()
    expect(hal.get_by_text("You hid the key.")).to_be_in_viewport(ratio=1)
    assert hal.evaluate("scrollY") == 0
    assert "DV" not in hal.locator("body").inner_text()
    hal.get_by_role("link", name="Cards").tap()
    expect(hal.locator(".face")).to_have_count(2)
    assert_accessible(hal)
    hal.locator(".face", has_text="Vest").tap()
    assert_accessible(hal)
    hal.locator(".drawer[open]").get_by_label("Give it to").fill(game.tag("Cy").lower())
    tap(hal, "Give")
    expect(hal.locator("#receipt")).to_have_text("You gave Vest to Cy.")
    assert sheet(game, "Cy")["cards"] == ["Vest"]


def test_help_is_one_tap_and_a_confirmation_from_any_page(server, person):
    game = server.new(NIGHT)
    bo = person(game.link("Bo"), **PHONE)
    home = bo.url
    pop(game, "Ada", "Bo")
    for path in "", "me", "library", "history":
        bo.goto(home + path)
        if path == "me":  # the page was drawn for another character
            game.do("GM", "finalize", character="Bo")
            game.do("GM", "lend", character="Gull", to="Bo")
        for target in bo.locator("#help > summary"), bo.get_by_text("Call a GM to me"):
            expect(target).to_be_in_viewport(ratio=1)
            target.tap()
        sees(bo, "You called a GM", "#receipt")
        [call] = game.view("GM")["letters"]
        game.do("GM", "answer", message=call["id"])


def test_one_box_takes_a_tag_a_card_or_a_sign(site):
    game = site.new(NIGHT)
    [sign] = [h["code"] for h in game.get("GM", "handouts").json()["handouts"] if "code" in h]
    leads_to = {
        game.tag("Bo").lower(): "You walk up to",
        f" {number(game, 'Bo', 'Vest')} ": "Were you handed this card?",
        sign: "You have found the code",
        "ab": "That is no code",
    }
    with game.client("Ada") as ada:
        for code, words in leads_to.items():
            assert words in ada.get("", params={"code": code}, follow_redirects=True).text


def test_receipts_and_news_are_in_the_second_person(site):
    game = site.new(NIGHT)
    game.do("GM", "adjust", character="Ada", field="shillings", by=10)
    bo, vest = game.tag("Bo"), number(game, "Eve", "Vest")
    acts = {
        "You paid Bo 3 shillings. You have 7.": {"field": "shillings", "amount": 3, "to": bo},
        "You took Vest.": {"number": vest},
        "You played Oyster on Bo.": {"card": "Oyster", "target": bo},
        "You attacked Bo.": {"victim": bo},
    }
    for do, (words, fields) in zip(("pay", "take", "play", "attack"), acts.items(), strict=True):
        answer = post(game, "Ada", "do", _given=json.dumps({"do": do, **fields}))
        assert unquote(answer.cookies["receipt"]) == words
    told = news(game, "Bo")
    assert "Ada paid you 3 shillings. You now have 3." in told
    assert "Ada plays Oyster on you. It tasted of Tuesday." in told


def test_the_night_so_far_is_in_the_second_person(site):
    game = site.new(NIGHT)
    game.do("Ada", "give", card="Oyster", to=game.tag("Bo"))
    game.do("Ada", "attack", victim=game.tag("Bo"), allies=[game.tag("Cy")])
    game.do("Cy", "decline")
    game.do("Bo", "pass")
    game.do("Ada", "reveal", card="Crowbar")
    game.do("Bo", "pass")
    game.do("Ada", "pass")
    game.do("GM", "finalize", character="Bo")
    game.do("Bo", "message", text="Bo writes this.")
    game.do("GM", "lend", character="Gull", to="Bo")
    reads = {
        "Ada": ("You give Oyster", "You attack Bo, and ask Cy", "You reveal Crowbar", "Your fight"),
        "Bo": (
            "Ada attacks you",
            "You pass.",
            "You are popped",
            "You are out",
            "You now play Gull",
        ),
        "Cy": ("Ada attacks Bo, and asks you to join", "You will not join Ada"),
        "Klinik": ("Ada attacks Bo", "Bo passes."),
    }
    for name, phrases in reads.items():
        page = read(game, name, "history")
        assert [each for each in phrases if each not in page] == []
    assert "You write to the GMs: Bo writes this." in read(game, "Bo", "write")


def test_a_paused_game_does_not_say_free_to_roam(site):
    game = site.new(NIGHT)
    assert "free to roam" in read(game, "Ada")
    game.do("GM", "pause")
    assert "free to roam" not in read(game, "Ada")


def test_the_library_lists_unread_first_searches_texts_and_gives_contents(site):
    game = site.new(NIGHT)
    ids = {h["title"]: h["id"] for h in game.get("Ada", "handouts").json()["handouts"]}
    rules = look(game, "Ada", f"library/{ids['Rules']}")
    assert '<a href="#contents-2">Part 1</a>' in rules and 'id="contents-2"' in rules
    assert ">The end…</a>" in rules
    library = read(game, "Ada", "library")
    assert library.index("Tides") < library.index("Rules")
    assert "Contents" not in read(game, "Ada", f"library/{ids['Tides']}")
    found = read(game, "Ada", "library", q="nine")
    assert ("Tides" in found, "Rules" in found) == (True, False)
    assert "0 of 2 found" in read(game, "Ada", "library", q="keep out")
