"""A GM on a laptop and a player on a phone, from the wait to the reveal."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, open_page
from tests.support.handouts import both_games, scenario

LETTER = "# Orders\n\nBurn **this**.\n\n| Tide | Hour |\n| - | - |\n| High | 9 |"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()


@both_games
def test_a_handout_is_written_read_and_revealed(server, person, system):
    game = server.new(scenario(system), wait=True)
    gm, ada = person(game.link("GM")), person(game.link("Ada"), phone=True)
    gm.on("dialog", lambda dialog: dialog.accept())
    ada.get_by_role("link", name="Read meanwhile").click()

    open_page(gm, "Handouts")
    gm.get_by_role("link", name="Write a handout").click()
    gm.get_by_label("Title", exact=True).fill("Sealed orders")
    gm.get_by_label("Text", exact=True).fill(LETTER)
    gm.get_by_label("Smugglers").check()
    press(gm, "Preview")
    expect(gm.locator("#preview td").first).to_have_text("High")
    assert "Sealed orders" not in game.view("GM")["handouts"]
    assert_accessible(gm)
    press(gm, "Save")
    expect(gm.get_by_role("heading", name="Handouts")).to_be_visible()
    assert_accessible(gm)

    expect(ada.locator("#handouts")).to_contain_text("3 unread")
    assert_accessible(ada)
    ada.locator("#handouts").get_by_role("link", name="Sealed orders").click()
    expect(ada.locator("article strong")).to_have_text("this")
    assert_accessible(ada)

    gm.get_by_role("link", name="Edit Sealed orders").click()
    gm.get_by_label("Smugglers").uncheck()
    press(gm, "Save")
    expect(gm.locator("li", has_text="Sealed orders")).to_contain_text("When you release it")
    open_page(gm, "Timeline")
    press(gm, "Start the game")
    expect(gm.locator("#coming .clock")).to_contain_text("29:5")
    assert_accessible(gm)

    [code] = [
        h["code"] for h in game.get("GM", "handouts").json()["handouts"] if "Keep" in h["text"]
    ]
    ada.goto(f"{server.venue}/r/{code}")
    press(ada, "Read it")
    expect(ada.locator("article")).to_contain_text("Keep out.")
    ada.get_by_role("link", name="← Library").click()
    ada.get_by_role("link", name="Me", exact=True).click()
    if system == "edge":
        unfold(ada, "My values")
    expect(ada.locator("main")).to_contain_text("Smugglers: Ada and Bo")
    money = ada.locator("dt:text-is('Money') + dd")
    unfold(ada, "Pay Money")
    ada.get_by_label("How much?").fill("3")
    if system == "edge":
        ada.get_by_label("Their tag code").fill(game.tag("Bo"))
    else:
        ada.locator("select[name=to]").select_option("Bo")
    press(ada, "Pay")
    expect(money).to_have_text("7")

    open_page(gm, "Your own columns")
    gm.locator("#adjust").get_by_label("Smugglers").check()
    gm.locator("#adjust select").select_option("Money")
    gm.get_by_label("By", exact=True).fill("100")
    press(gm, "Adjust")
    expect(money).to_have_text("107")
    assert_accessible(gm)
    open_page(gm, "Groups")
    gm.get_by_role("link", name="Informers").click()
    gm.locator("#group").get_by_label("Ada").check()
    with gm.expect_navigation():
        press(gm, "Save")
    expect(gm.get_by_role("link", name="Informers")).to_contain_text("Ada, Bo and Cy")
    assert_accessible(gm)

    open_page(gm, "Timeline")
    unfold(gm, "End the game")
    gm.get_by_label("Open every sheet").check()
    press(gm, "End the game")
    ada.locator("#news > summary").click()
    ada.get_by_role("link", name="Read them").click()
    unfold(ada, "Cy")
    expect(ada.get_by_text("Cy did it.")).to_be_visible()
    assert_accessible(ada)
