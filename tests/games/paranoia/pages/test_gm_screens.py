"""The GM's round, team, dossiers and evidence."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import PLAYERS, press, scenario
from tests.support.browsing import assert_accessible
from tests.support.picture_files import picture
from tests.support.web import csrf_token, read

ADA = {"public": "*Team Leader*. Shouts.", "secret": "Ate the map.", "extra": {"Society": "Moles"}}


@pytest.fixture
def game(server):
    data = scenario(Ada=ADA)
    data["characters"] += [data["characters"][-1] | {"name": "Vat"}]
    data["characters"] += [data["characters"][1] | {"name": name} for name in ("Ed", "Flo")]
    data["groups"] = [{"name": "Diggers", "members": ["Ada"]}]
    data["handouts"] = [{"title": "Dig here", "to": ["Diggers"], "text": "X"}]
    game = server.new(data)
    cast = [each["name"] for each in data["characters"]]
    game.do("GM", "open_scene", name="Corridor", characters=cast, tension=20)
    return game


def roll_a_round(game):
    game.do("GM", "open_round")
    game.do("Ada", "declare", text="I tiptoe off.", skill="Stealth", secret=True)
    game.do("GM", "close_round")
    game.do("GM", "roll", dice={"Ada": 15})


class Hand:
    """Counts taps, and a turn of the wheel whenever the next thing to tap cannot be reached."""

    REACHABLE = """(it) => { const box = it.getBoundingClientRect();
        const middle = [box.x + box.width / 2, box.y + box.height / 2];
        return it.contains(document.elementFromPoint(...middle));
    }"""

    def __init__(self, page):
        self.page, self.taps, self.scrolls = page, 0, 0

    def tap(self, target, typing=""):
        expect(target).to_be_visible()
        expect(self.page.locator("[data-settling], [data-pending]")).to_have_count(0)
        if not target.evaluate(self.REACHABLE):
            self.scrolls += 1
            self.page.locator("#side").evaluate("pane => pane.scrollBy(0, 400)")
            assert target.evaluate(self.REACHABLE)
        target.click()
        self.taps += 1
        self.page.keyboard.type(typing)


def test_a_round_with_two_npcs_takes_ten_taps_and_one_scroll(game, person):
    gm = person(game.link("GM"), viewport={"width": 1366, "height": 768})
    hand = Hand(gm)
    hand.tap(gm.get_by_role("button", name="Open a round"))
    expect(gm.get_by_label("What Bot does")).to_be_visible()
    for name in *PLAYERS, "Ed", "Flo":
        game.do(name, "declare", text="I fire.", attack="Bot", weapon="Laser")
    expect(gm.locator("#roll button")).to_be_visible()
    for npc, target in ("Bot", "Ada"), ("Vat", "Bo"):
        hand.tap(gm.get_by_role("textbox", name=f"What {npc} does"), "Grr.")
        hand.tap(gm.get_by_role("button", name=f"{npc}: Attack {target} with Laser"))
        expect(gm.locator("#company")).to_contain_text(f"attacks {target} with Laser")
    hand.tap(gm.locator("#roll button"))
    hand.tap(gm.get_by_label("Narration"), "Sparks fly.")
    hand.tap(gm.get_by_role("button", name="Publish"))
    expect(gm.locator(".thread")).to_contain_text(re.compile("Sparks fly.*Vat attacks Bo", re.S))
    assert hand.taps <= 10
    assert hand.scrolls <= 1


def test_a_picture_goes_into_the_box_whose_picker_was_used(game, person):
    roll_a_round(game)
    gm = person(game.link("GM"), color_scheme="dark")
    form, file = gm.locator("#publish"), {"mimeType": "image/png", "buffer": picture()}
    form.get_by_text("Add an aside").click()
    form.get_by_role("checkbox", name="Ada").check()
    form.get_by_label("Narration").fill("A door.")
    form.get_by_label("Put a picture in it").first.set_input_files(file | {"name": "Key.png"})
    expect(gm.locator("#preview .aside").get_by_alt_text("Key")).to_be_visible()
    form.get_by_role("textbox", name="Aside").focus()
    form.get_by_label("Illustrate it").set_input_files(file | {"name": "Door.png"})
    expect(gm.locator("#preview article:not(.aside)").get_by_alt_text("Door")).to_be_visible()
    assert_accessible(gm)
    press(form, "Publish")
    expect(gm.locator(".thread .narration").get_by_alt_text("Door")).to_be_visible()
    assert ['alt="Key"' in read(game, name) for name in ("Ada", "Bo")] == [True, False]


def test_with_no_script_an_asides_picture_stays_in_the_aside(game):
    roll_a_round(game)
    fields = {"do": "publish", "narration": "A door.", "asides.0.to": "Ada", "asides.0.text": ""}
    with game.client("GM") as gm:
        fields["_csrf"] = csrf_token(game.seat("GM").token)
        gm.post("compose", data=fields, files={"_picture.asides.0.text": ("Key.png", picture())})
    assert ['alt="Key"' in read(game, name) for name in ("Ada", "Bo")] == [True, False]


def test_undoing_publish_gives_back_the_voice_and_the_asides_that_stand(game):
    roll_a_round(game)
    asides = [{"to": "Ada", "text": "Kept"}, {"to": "Bo", "text": "Slip"}]
    game.do("GM", "publish", narration="Boom", voice="A clerk", asides=asides)
    slip = next(told for told in game.view("GM")["history"] if told["text"] == "Slip")
    game.do("GM", "withdraw_post", post=slip["ref"])
    game.do("GM", "undo", row=slip["row"])
    page = read(game, "GM")
    assert re.findall(r">(\w+)</textarea>", page) == ["Boom", "Kept"]
    assert 'value="A clerk"' in page
    assert 'name="asides.0.to" value="Ada" checked' in page


def test_the_team_and_a_dossier_show_secrets_duties_and_injuries(game):
    game.do("GM", "hurt", character="Ada", step="wounded")
    dossier = read(game, "GM", "character", id=game.view("GM")["dossiers"]["Ada"]["id"])
    for page in read(game, "GM"), read(game, "GM", "cast"), dossier:
        assert "*Team" not in page.partition("<textarea")[0]
        for fact in "Team Leader", "Ate the map.", "Moles", ">wounded<":
            assert fact in page
    assert "Diggers" in dossier
    assert "Dig here" in dossier


def test_treason_gives_the_outcome_the_words_and_a_link_to_each_roll(game):
    roll_a_round(game)
    game.do("GM", "publish")
    game.do("GM", "check", character="Bo", skill="Stealth", die=3, seen_by="gm")
    page = read(game, "GM", "ledger")
    for fact in "Failed.", "I tiptoe off.", "Succeeded.":
        assert fact in page
    seen = game.view("GM")["witnessed"][0]["id"]
    game.do("GM", "treason", character="Ada", text="Sneaking", roll=seen)
    texts = {told["id"]: told["text"] for told in game.view("GM")["history"]}
    for drawn in page, read(game, "GM", "ledger"):
        ada, bo = re.findall(r'#e-([^"]+)">See the roll', html.unescape(drawn))
        assert "Ada's roll" in texts[ada]
        assert "Bo's roll" in texts[bo]
