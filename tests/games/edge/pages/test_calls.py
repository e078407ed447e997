"""Calls for a GM, and what else the staff and the players are told, on the pages."""

from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, number, pop, sees, tap, unfold


def test_a_call_stays_on_the_staffs_screens_until_it_is_answered(server, person):
    game = server.new(ISLAND)
    pop(game, "Ada", "Bo")
    game.do("Bo", "call_gm", reason="dispute")
    game.do("Klinik", "finalize", character="Bo")
    cy = person(game.link("Cy"), phone=True)
    unfold(cy, "Help").get_by_label("Say why").fill("A glass broke")
    tap(cy, "Call a GM to me")
    desk = person(game.link("Klinik"))
    sees(desk, "Bo calls a GM: dispute")
    sees(desk, "Cy calls a GM: help")
    tap(desk, "Dealt with")
    expect(desk.locator(".called")).to_have_count(1)
    gm = person(game.link("GM"))
    sees(gm, "A glass broke", "#letters")
    unfold(gm, "Reply").get_by_label("Reply to Cy").fill("Coming")
    tap(gm.locator("#letters"), "Send")
    sees(cy, "A GM writes to you: Coming", "body")
    expect(desk.locator(".called")).to_have_count(0)


def test_a_card_of_a_temporary_character_in_reserve_says_where_it_belongs(server):
    game = server.new(ISLAND)
    game.do("GM", "deal", card="Vest", to="Gull")
    page = game.client("Cy").get(f"?card={number(game, 'Gull', 'Vest')}").text
    assert ("hand it in at the Klinik" in page, "Yes, take it" in page) == (True, False)


def test_the_end_page_promises_no_private_messages(server):
    page = server.new(ISLAND).client("GM").get("timeline").text
    assert ("stay private" in page, "any character was told" in page) == (True, False)
