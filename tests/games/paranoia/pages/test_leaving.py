"""Drafts follow their writer, and a GM's choices follow a rename."""

from playwright.sync_api import expect

from tests.games.paranoia.pages.party import press, scenario
from tests.support.browsing import follow
from tests.support.web import post


def stored(page):
    return page.evaluate("JSON.stringify(localStorage)")


def test_drafts_follow_a_new_link_and_go_at_a_sign_out_or_a_hand_over(server, person):
    game = server.new(scenario())
    game.do("GM", "open_scene", name="Corridor")
    ada = person(game.link("Ada"), phone=True)
    box, joining = ada.get_by_label("Your post"), ada.get_by_role("heading", name="Join your game")
    box.fill("I am the mole.")
    post(game, "GM", f"seats/{game.seat('Ada').id}/replace", private="keep")
    expect(joining).to_be_visible()
    expect(ada.locator("main")).not_to_contain_text("mole")
    follow(ada, game.link("Ada"))
    expect(box).to_have_value("I am the mole.")

    ada.locator("#device > summary").click()
    ada.once("dialog", lambda dialog: dialog.dismiss())
    press(ada, "Sign out")
    assert stored(ada).count("draft ") == 1
    ada.once("dialog", lambda dialog: dialog.accept())
    press(ada, "Sign out")
    expect(joining).to_be_visible()
    assert "mole" not in stored(ada)

    follow(ada, game.link("Ada"))
    box.fill("Still the mole.")
    assert "mole" in stored(ada)
    ada.goto("about:blank")
    post(game, "GM", f"seats/{game.seat('Ada').id}/replace")
    follow(ada, game.link("Ada"))
    expect(box).to_have_value("")
    assert "mole" not in stored(ada)


def test_a_chosen_weapon_outlasts_its_rename(server, person):
    game = server.new(scenario(Bot={"weapons": ["Laser", "Cannon"]}))
    game.do("GM", "open_scene", name="Corridor", characters=["Ada", "Bot"])
    gm = person(game.link("GM"))
    weapon = gm.locator("form:has([value*=ambush][value*=Bot]) select[name=weapon]").last
    weapon.evaluate("box => { for (let at = box; at; at = at.parentElement) at.open = true; }")
    weapon.select_option("Cannon")
    for old, new in ("Cannon", "Mortar"), ("Mortar", "Howitzer"):
        game.do("GM", "edit", weapon=old, field="name", value=new)
        expect(weapon).to_have_value(new)
    expect(gm.get_by_role("alert")).to_have_count(0)
