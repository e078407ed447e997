"""Whole games, through the pages alone. The `person` fixture fails on a request to another host."""

import re

from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, number, scan, sees, sheet, tap, unfold
from tests.support.browsing import close, open_page


def test_a_duel_goes_through_to_the_klinik(server, person):
    game = server.new(ISLAND)
    ada, bo = person(game.link("Ada"), phone=True), person(game.link("Bo"), phone=True)
    desk, wall = person(game.link("Klinik")), person(game.link("Wall display"))

    ada.get_by_label("type any code").fill(game.tag("Bo").lower())
    tap(ada, "Look")
    sees(ada, "Bo", "#scanned")
    tap(ada, "Attack")
    sees(ada, "Waiting for Bo")
    unfold(bo, "Reveal a card").get_by_role("button", name="Reveal Vest").click()
    sees(ada, "Vest DV +2")
    unfold(ada, "Reveal a card").get_by_role("button", name="Reveal Crowbar").click()
    tap(bo, "Pass")
    tap(ada, "Pass")
    for phone in ada, bo:
        sees(phone, "OV 5 against DV 4 Bo is popped.")
        assert "Crowbar 2" not in phone.locator("main").inner_text()
        unfold(phone, "Show the sum")
        sees(phone, "OV 3 + Crowbar 2 = 5 against DV 2 + Vest 2 = 4: Bo is popped (E13)")
        sees(phone, "Go to the Klinik")

    sees(desk, "does anyone play a kill card on Bo?")  # though nobody here holds one
    sees(desk, f"{number(game, 'Bo', 'Vest')} Vest from Bo to Ada")
    tap(desk, "Finalize")
    for page in bo, desk, wall:
        expect(page.locator(".clock")).to_have_text(re.compile(r"14:\d\d"))
    sees(ada, "goes to you")
    tap(desk, "Lend")
    sees(bo, "Gull", "h1")
    sees(bo, "Bo is back in")

    server.wait(15 * 60)
    sees(bo, "Bo", "h1")
    sees(wall, "Every bed is free")


def test_an_evening(server, person):
    game = server.new(ISLAND)
    gm, desk = person(game.link("GM")), person(game.link("Klinik"))
    ada, bo, cy = (person(game.link(name), phone=True) for name in ("Ada", "Bo", "Cy"))

    # A gang. Flo has no phone and never answers, so the leader goes on.
    scan(ada, game, "Cy")
    allies = unfold(ada, "Attack with allies")
    allies.get_by_label("Ally 1").fill(game.tag("Bo"))
    allies.get_by_label("Ally 2").fill(game.tag("Flo"))
    tap(ada, "Attack together")
    expect(bo.locator("#call")).to_be_visible()  # an ally can call a GM before answering
    tap(bo, "Join Ada against Cy")
    sees(cy, "Waiting for Flo")
    tap(ada, "Go on without Flo")

    # Cy's battery dies, and the slip's code signs in on another phone.
    sees(cy, "Your turn")
    close(cy)
    cy = person(server.venue, phone=True)
    cy.get_by_label("The code on your slip").fill(game.seat("Cy").code)
    tap(cy, "Join")
    tap(cy, "Pass")

    # Bo walks out of the wifi, misses a move, and catches up.
    bo.context.set_offline(True)
    expect(bo.locator("#offline")).to_be_visible()
    unfold(ada, "Reveal a card").get_by_role("button", name="Reveal Crowbar").click()
    sees(ada, "Waiting for Bo")
    bo.context.set_offline(False)
    sees(bo, "Crowbar OV +2")
    expect(bo.locator("#offline")).to_be_hidden()

    # Bo stalls, which loses him nothing. Ada calls a GM, who moves for him.
    server.wait(600)
    tap(unfold(ada, "Call a GM"), "Stalling")
    sees(gm, "Ada calls: stalling", "#fights")
    gm.get_by_role("link", name="Step in").click()
    sees(gm, "For Bo")
    tap(gm, "The call is dealt with")
    expect(gm.locator("#fight .banner")).to_have_count(0)
    tap(gm, "Pass")
    tap(cy, "Pass")
    tap(ada, "Pass")
    unfold(cy, "Show the sum")
    sees(cy, "together 7 against DV 5")
    tap(cy, "Pop Bo")
    tap(desk, "Finalize")
    sees(desk, "The waiting room is empty")
    assert [sheet(game, name)["status"] for name in ("Ada", "Bo", "Cy")] == ["active", "out", "out"]
    assert game.view("GM")["street"] == ["Vest"]

    # Di surprises Eve, who plays on paper, and kills her.
    di = person(game.link("Di"), phone=True)
    di.on("dialog", lambda dialog: dialog.accept())
    scan(di, game, "Eve")
    tap(di, "Attack")
    sees(di, "victim, surprised")
    tap(di, "Pass")
    di.get_by_label("Eve's armour").select_option("Raincoat")
    tap(di, "Choose")
    unfold(di, "Show the sum")
    sees(di, "OV 5 against DV 1 + Raincoat 1 = 2")
    tap(unfold(di, "Play a kill card"), "Kill Eve with Last Rites")
    sees(desk, "Eve: dead")
    tap(desk, "Finalize")
    sees(desk, "dead", "#absent-Eve")

    # Bo borrows the gull, and takes on Flo. The GM moves for her, from one screen.
    tap(desk.locator("#absent-Bo"), "Lend")
    sees(bo, "Gull", "h1")
    gm.get_by_label("Someone else").fill("flo")
    tap(gm, "Act for them")
    scan(bo, game, "Flo")
    tap(bo, "Attack")
    tap(gm, "Pass")
    tap(bo, "Pass")
    sees(bo, "Gull is popped")

    # Flo had not meant to pass: the GM takes that back, and the move that followed it.
    open_page(gm, "Log")
    gm.locator("li", has_text="Flo passes").get_by_role("link").click()
    gm.get_by_label("Why?").fill("She was reaching for a card")
    tap(gm, "Undo 2 steps")
    sees(bo, "Waiting for Flo")
    sees(bo, "A GM has taken something back")

    # A pause stops Cy's countdown, however long it lasts.
    open_page(gm, "Tonight")
    tap(gm, "Pause the clocks")
    sees(cy, "Paused")
    left = cy.locator(".clock").inner_text()
    server.wait(3600)
    cy.reload()
    expect(cy.locator(".clock")).to_have_text(left)
    tap(gm, "Resume the clocks")
    expect(cy.locator("#paused")).to_have_count(0)
    server.wait(15 * 60)
    sees(cy, "free to roam")
    sees(bo, "once this fight is over")
