"""A whole mission, from the briefing to the debriefing, in real browsers."""

import re

from playwright.sync_api import expect

from tests.games.paranoia.pages.party import (
    declare,
    fill,
    open_scene,
    press,
    roll,
    scenario,
    tab,
    unfold,
    visit,
)
from tests.support.browsing import assert_accessible
from tests.support.picture_files import picture

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => { window.taps++; }, true)"


def mission():
    data = scenario(Bo={"armour": "Apron"})
    data["weapons"].append({"name": "Grenade", "damage": "M2K", "area": True, "uses": 1})
    data["gear"] = [{"name": "Torch", "text": "It points at treason.", "uses": 2}]
    return data | {"specialties": [{"name": "Sneaking", "skill": "Stealth"}]}


def check(gm, who, skill, button):
    form = gm.locator("#check")
    form.get_by_text("Roll a check").click()
    form.get_by_role("checkbox", name=who, exact=True).click()
    form.get_by_role("radio", name=skill).click()
    if button:
        press(form, button)
    return form


def test_a_mission_from_briefing_to_debriefing(server, person):
    game = server.new(mission())
    gm, bo = person(game.link("GM")), person(game.link("Bo"))
    ada = person(game.link("Ada"), phone=True)
    open_scene(gm, "Briefing", "Ada", "Bo", "Bot")
    visit(gm, "Story")
    unfold(gm, "Set the Tension", {"Tension": 20})

    # The GM makes a secret check in mid-sentence.
    post = gm.locator("#compose textarea[name=text]")
    post.fill("Your mission is")
    seen = game.view("Ada")
    gm.evaluate(COUNT_TAPS)
    check(gm, "Ada", "Sneaking", "Roll in secret")
    expect(gm.locator("#last-roll")).to_contain_text("Secret check: Ada rolls Sneaking")
    assert gm.evaluate("window.taps") == 4  # a new page would have lost the count
    expect(post).to_have_value("Your mission is")
    assert game.view("Ada") == seen
    post.fill("Your mission is in the vat.")

    # The briefing has a map, and an aside for Ada.
    compose = gm.locator("#compose")
    map_ = {"name": "Vat map.png", "mimeType": "image/png", "buffer": picture(size=(400, 200))}
    compose.get_by_label("Add a picture").set_input_files(map_)
    expect(post).to_have_value(re.compile(r"in the vat\.\s+!\[Vat map\]"))
    compose.get_by_text("Add an aside").click()
    compose.get_by_role("checkbox", name="Ada").check()
    compose.get_by_role("textbox", name="Aside").fill("Bo is a mutant.")
    fill(compose, {"In the voice of": "The Computer"})
    press(compose, "Preview")
    expect(gm.locator("#preview .computer").get_by_alt_text("Vat map")).to_be_visible()
    expect(gm.locator("#preview .aside")).to_contain_text("Bo is a mutant.")
    assert game.view("Ada") == seen
    press(compose, "Post")
    expect(gm.locator("#preview")).to_have_count(0)
    for player in ada, bo:
        expect(player.locator(".computer.post")).to_contain_text("Your mission is in the vat.")
        expect(player.get_by_alt_text("Vat map")).to_have_js_property("naturalWidth", 400)
    expect(ada.locator(".thread .aside")).to_contain_text("Bo is a mutant.")
    assert "mutant" not in bo.content()

    # Kit is issued, used and handed over.
    unfold(gm, "Give a weapon", {"Who": "Ada", "Weapon": "Grenade"})
    unfold(gm, "Give gear", {"Who": "Ada"})
    visit(ada, "Me")
    expect(ada.locator("#file")).to_contain_text("It points at treason.")
    unfold(ada, "Use gear", {})
    expect(ada.locator("#file")).to_contain_text("Torch 1 use left")
    unfold(ada, "Hand over gear", {"To": "Bo"})
    expect(bo.locator("main")).to_contain_text("Ada hands Torch to Bo")
    assert_accessible(ada)
    tab(ada, "round")

    # A plain round takes the GM three taps.
    gm.evaluate("window.taps = 0")
    press(gm, "Open a round")
    for player, name in (ada, "Ada"), (bo, "Bo"):
        expect(player.locator("#action")).to_be_visible()
        game.do(name, "declare", text="I nod.")
    gm.locator("#roll button").click()
    press(gm, "Publish")
    expect(gm.get_by_role("button", name="Open a round")).to_be_visible()
    assert gm.evaluate("window.taps") == 3

    # Bo's plain words get a roll, and Ada throws her grenade.
    press(gm, "Open a round")
    declare(bo, "Dodge!")
    also_bo = ada.locator("#action").get_by_role("checkbox", name="Bo", exact=True)
    expect(also_bo).to_be_hidden()  # until there is a roll
    fill(ada.locator("#action"), {"Roll": "Attack Bot with Grenade"})
    also_bo.check()
    declare(ada, "Catch!", "Attack Bot with Grenade")
    expect(bo.locator("#company")).to_contain_text("attacks Bot and Bo with Grenade")
    expect(bo.locator(".thread")).to_contain_text("attack on Bot and Bo with Grenade")
    unfold(gm, "Give a roll to Bo", {"The roll": "Roll Stealth (40%)"}, "Set the roll")
    expect(bo.locator("#action")).to_contain_text("rolls Stealth")
    gm.get_by_text("Spend for a player").click()
    unfold(gm, "Spend for Bo", {"On whose roll": "Bo", "Points": 2})
    expect(gm.locator(".odds").last).to_contain_text("success 50%")
    assert_accessible(gm)
    roll(gm, Ada=6, Bo=10)
    expect(gm.locator("#draft")).to_contain_text("Bot is Killed")
    expect(gm.locator("#draft")).to_contain_text("Ada's Grenade hits Bo too. Bo is Down")
    press(gm, "Publish")
    tab(ada, "")
    expect(ada.locator(".thread")).to_contain_text("Bo rolls Stealth and succeeds")
    assert [each["name"] for each in game.view("Ada")["sheet"]["weapons"]] == ["Laser"]

    form = check(gm, "Ada", "Violence", None)
    form.get_by_text("An opponent").click()
    fill(form, {"Against": "Bo", "Their skill": "Stealth", "Real die": 9, "Their real die": 8})
    assert_accessible(gm)
    press(form, "Roll and tell the scene")
    expect(bo.locator(".thread")).to_contain_text(
        "Ada rolls Violence against Bo's Stealth and wins"
    )
    unfold(gm, "Hurt someone", {"Who": "Bo", "Step": "killed"})
    expect(bo.locator("#state")).to_contain_text("Killed")

    # The evidence outlasts the scene.
    gm.once("dialog", lambda dialog: dialog.accept())
    press(gm, "End the scene")
    tab(ada, "round")
    expect(ada.locator("#round")).to_contain_text("Awaiting assignment")
    visit(gm, "Treason")
    files = {
        name: gm.locator(f"#charges-{each['id']}")
        for name, each in game.view("GM")["dossiers"].items()
    }
    expect(files["Bot"]).to_contain_text("Clone 1 was killed by Ada with Grenade in Briefing.")
    throw = files["Ada"].get_by_role("listitem").filter(has_text="Grenade")
    unfold(throw, "Charge it", {"The treason": "Denting a bot", "Treason points": 3}, "Charge")
    expect(files["Ada"]).to_contain_text("Witnessed. Round 2: Ada attacks Bot and Bo with Grenade")
    press(files["Bo"], "Dismiss all of these")
    expect(files["Bo"]).not_to_contain_text("witnessed")
    fill(gm, {"Perversity for Ada": -5, "Perversity for Bo": 10, "Treason for Ada": 2})
    press(gm, "Award and fine")
    expect(files["Ada"]).to_contain_text("Total 5")
    expect(ada.locator("#state")).to_contain_text("20 Perversity")
    expect(bo.locator("#state")).to_contain_text("13 Perversity")
    assert_accessible(gm)
