"""The GM's other tools, and every page under axe."""

import pytest
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import fill, last_entry, press, scenario, unfold, visit
from tests.support.browsing import assert_accessible


@pytest.fixture
def game(server):
    game = server.new(scenario(Ada={"secret": "A mutant.", "armour": "Apron"}))
    game.do("GM", "open_scene", name="Lobby")
    game.do("GM", "end_scene")
    game.do("GM", "open_scene", name="Corridor", characters=["Ada", "Bo", "Bot"], tension=20)
    game.do("Ada", "post", text="I like [soup](https://example.org).")
    return game


def test_tools_on_a_characters_file(game, person):
    gm = person(game.link("GM"))
    visit(gm, "Armoury")
    unfold(gm, "Add a weapon", {"Name": "Spoon", "Damage": "S9W"})
    unfold(gm, "Add armour", {"Name": "Tray", "Rating": 2})
    unfold(gm, "Death cost:", {"New value": 5, "Why?": "Mercy."}, "Change it")
    visit(gm, "Cast")
    newcomer = {"Name": "Vat", "NPC": True, "Violence": 7, "Spoon": True}
    unfold(gm, "Add a character or an NPC", newcomer)
    gm.get_by_role("link", name="Ada").click()
    gm.locator("#values > summary").click()
    unfold(gm, "Add a skill", {"Its name": "Cookery", "Rating": 4}, "Add it")
    unfold(gm, "Secret:", {"New value": "Two\nmutants.", "Why?": "It spread."}, "Change it")
    gm.keyboard.press("Escape")
    gm.locator("#orders > summary").click()
    unfold(gm, "Give a weapon", {"Weapon": "Spoon"})
    press(gm, "Take away Laser")
    unfold(gm, "Give armour", {"Armour": "Tray"})
    unfold(gm, "Grant clones", {"How many": 2})
    unfold(gm, "Award or take Perversity", {"Points": -3})
    unfold(gm, "Hurt someone", {"Step": "down"})
    unfold(gm, "Tell a Down player something unreliable", {"Your words": "All is well."})
    get_up = gm.get_by_role("button", name="Get someone up")
    get_up.click()
    expect(get_up).to_have_count(0)
    press(gm, "Take out of Corridor")
    expect(gm.locator(".who")).to_contain_text("in no scene")

    ada, files = game.view("Ada"), game.view("GM")
    assert [weapon["name"] for weapon in ada["sheet"]["weapons"]] == ["Spoon"]
    assert (ada["sheet"]["armour"]["name"], ada["sheet"]["secret"]) == ("Tray", "Two\nmutants.")
    assert ada["sheet"]["skills"]["Cookery"] == 4
    assert (ada["you"]["perversity"], ada["you"]["clones_left"]) == (22, 7)
    assert (ada["you"]["injuries"], ada["you"]["locked"]) == ([], True)
    assert files["house_rules"]["death_cost"] == "5"
    assert files["dossiers"]["Vat"]["npc"]
    assert files["dossiers"]["Vat"]["sheet"]["skills"] == {"Violence": 7}


def test_an_ambush_and_a_charge_linked_to_its_post(game, person):
    gm = person(game.link("GM"))
    gm.get_by_text("Ambush", exact=True).click()
    unfold(gm, "Ambush by Bot", {"Target": "Bo", "Die": 10})
    expect(gm.locator("#side")).to_contain_text("Ambush: Bot attacks Bo with Laser, die 10")
    gm.get_by_role("link", name="Edit or charge").click()
    fill(gm, {"The treason": "Likes soup.", "Treason points": 3})
    press(gm, "Write it down")
    expect(gm.locator("#charges")).to_contain_text("Total 3")
    gm.get_by_role("link", name="Evidence").click()
    expect(gm.locator(".post .prose")).to_have_text("I like soup.")
    visit(gm, "Treason")
    press(gm, "Pardon")
    expect(gm.get_by_text("No treason is on record")).to_be_visible()
    visit(gm, "Scenes")
    press(gm, "Make Corridor public")
    expect(gm.get_by_role("button", name="Make Corridor private")).to_be_visible()


@pytest.mark.parametrize(
    ("device", "most"),
    [({"phone": True}, None), ({"color_scheme": "dark"}, 2)],
    ids=["every page on a phone", "the story in the dark"],
)
def test_pages_are_accessible(game, person, device, most):
    ref = last_entry(game)["ref"]
    game.do("Ada", "edit_post", post=ref, text="I like [all soup](https://example.org).")
    game.do("Ada", "post", text="Psst.", to=["Bo"])
    game.do("GM", "treason", character="Ada", text="Soup.", post=ref)
    game.do("GM", "ambush", attacker="Ada", target="Bot", weapon="Laser", die=10)
    game.do("GM", "open_round")
    game.do("Ada", "declare", text="Long. " * 200, skill="Stealth", secret=True, gm_text="Hush.")
    game.do("Bo", "post", text="Oops.")
    game.do("GM", "undo", reason="Oops.")
    shared = "", "?thread=notes", f"post?ref={ref}", "search?q=soup", "archive"
    ada = game.view("GM")["dossiers"]["Ada"]["id"]
    files = "scenes", "cast", f"character?id={ada}", "armoury", "ledger"
    for name, paths in ("Ada", (*shared, "sheet")), ("GM", (*shared[:3], *files)):
        page = person(game.link(name), **device)
        home = page.url
        for path in paths[:most]:
            assert page.goto(home + path).ok
            page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = 1")
            assert_accessible(page)
