"""Playing a card on oneself, and a card's page while another GM renames things."""

from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, number, sees, sheet, tap, unfold, visit

AILMENTS = [
    {"name": "Seasick", "kind": "condition"},
    {"name": "Ginger", "kind": "gear", "cures": "Seasick", "uses": 1},
]


def test_a_cure_takes_one_tap_and_a_half_filled_deal_outlasts_renames(server, person):
    game = server.new(ISLAND | {"cards": ISLAND["cards"] + AILMENTS})
    game.do("GM", "deal", card="Ginger", to="Bo")
    with game.client("Bo") as client:
        assert "Use Ginger on myself" not in client.get("").text
        scanned = client.get("", params={"card": number(game, "Bo", "Ginger")})
        assert "Use Ginger on myself" in scanned.text
    bo, gm = person(game.link("Bo"), phone=True), person(game.link("GM"))

    visit(gm, game, "GM", "card?name=Seasick")
    unfold(gm, "Deal copies").get_by_label("Bo", exact=True).check()
    game.do("GM", "edit_card", card="Seasick", field="name", value="Queasy")
    game.do("GM", "edit", character="Bo", field="name", value="Beau")
    sees(gm, "Queasy", "h1")
    expect(gm.get_by_label("Beau", exact=True)).to_be_checked()
    tap(gm, "Deal them")

    expect(bo.get_by_role("button", name="Use Ginger on myself")).to_be_visible()
    tap(bo, "Use Ginger on myself")
    expect(bo.get_by_role("button", name="Use Ginger on myself")).to_have_count(0)
    assert sheet(game, "Beau")["cards"] == ["Vest"]
