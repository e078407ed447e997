"""The GM's pages."""

from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, number, pop, sees, sheet, tap, unfold, visit
from tests.support.browsing import open_page


def fill(place, **boxes):
    for name, text in boxes.items():
        place.locator(f"[name={name}]:visible").first.fill(text)


def test_a_silent_fight_stands_out_with_no_new_event(server, person):
    game = server.new(ISLAND)
    gm = person(game.link("GM"))
    game.do("Ada", "attack", victim=game.tag("Bo"))
    game.do("Cy", "attack", victim=game.tag("Flo"))
    fights = gm.locator("#fights .bout h3")
    expect(fights).to_have_count(2)
    expect(gm.locator(".silent")).to_have_count(0)
    server.wait(30)
    game.do("Bo", "pass")
    expect(fights).to_have_text(["Cy against Flo", "Ada against Bo"])

    # Time passes on both sides, and nothing is sent.
    server.wait(31)
    gm.evaluate(
        """ahead => {
            document.addEventListener("dustup:tick", ({ detail }) => {
                const now = Date.now, shift = now() + ahead - detail;
                Date.now = () => now() + shift;
            }, { once: true });
        }""",
        server.ahead,
    )
    expect(gm.locator(".silent h3")).to_have_text(["Cy against Flo"])
    sees(gm, "Gone silent")
    expect(gm).to_have_title("(1) The island")

    game.do("Bo", "call_gm", reason="dispute")
    expect(fights).to_have_text(["Ada against Bo", "Cy against Flo"])


def test_a_whole_fight_is_run_from_one_screen(server, person):
    game = server.new(ISLAND)
    gm = person(game.link("GM"))
    gm.goto(f"{server.venue}/t/{game.tag('Di')}")
    gm.on("dialog", lambda dialog: dialog.accept())
    screen = gm.url

    fill(gm, victim="Bo")
    tap(gm, "Attack")
    tap(gm, "Pass")
    tap(unfold(gm, "Yes, someone plays one"), "Di plays a kill card on Bo")
    sees(gm, "dead", ".fighters")
    tap(gm, "Finalize")
    tap(gm, "Lend")
    sees(gm, "Playing Gull")
    assert gm.url == screen
    assert sheet(game, "Di")["cards"] == ["Surprise", "Vest"]


def test_a_double_tap_does_not_pass_for_both_sides_and_void_restores(server, person):
    game = server.new(ISLAND)
    game.do("Ada", "attack", victim=game.tag("Flo"))
    gm = person(game.link("GM"), settling=True)
    gm.get_by_role("link", name="Step in").click()
    gm.get_by_role("button", name="Reveal Marbles").click()
    sees(gm, "For Ada")
    gm.get_by_role("button", name="Pass").dblclick(delay=60)
    sees(gm, "For Flo")
    assert game.view("GM")["fights"][0]["waiting_for"] == ["Flo"]

    gm.get_by_role("link", name="Void this fight").click()
    fill(gm, reason="Wrong room")
    tap(gm, "Void it")
    sees(gm, "All is quiet")
    assert sheet(game, "Flo")["copies"][0]["uses_left"] == 2


def test_a_void_that_would_take_more_than_its_fight_is_previewed(server):
    game = server.new(ISLAND)
    game.do("Ada", "attack", victim=game.tag("Flo"))
    path = f"void?fight={game.view('GM')['fights'][0]['id']}"
    game.do("GM", "move_card", number=number(game, "Ada", "Crowbar"), to="Cy", reason="Lent")
    preview = game.client("GM").get(path, follow_redirects=True)
    assert "This later step depends on it" in preview.text
    assert game.client("GM").get("void?fight=over").status_code == 404


def test_a_paper_result_shows_its_conflicts_first(server, person):
    game = server.new(ISLAND)
    pop(game, "Ada", "Bo")
    gm = person(game.link("GM"))
    gm.get_by_role("link", name="Enter a paper fight").click()
    fill(gm, beater="Eve", victim="Bo", popped="Eve\nBo")
    tap(gm, "Enter the fight")
    expect(gm.get_by_role("alert")).to_contain_text("Bo was in another fight at that time")
    assert sheet(game, "Eve")["status"] == "active"
    gm.get_by_label("skip the conflicts").check()
    tap(gm, "Enter the fight")
    sees(gm, "Left as it was", "#lately")
    assert [sheet(game, name)["status"] for name in ("Eve", "Bo")] == ["out", "popped"]


def test_a_stale_edit_is_refused_and_can_then_be_made_knowingly(server, person):
    game = server.new(ISLAND)
    gm = person(game.link("GM"))
    visit(gm, game, "GM", "character?name=Ada&edit=1")
    fold = unfold(gm, "OV:")
    fill(fold, value="7", reason="Trained")
    game.do("GM", "edit", character="Ada", field="ov", value=4, reason="Another GM")
    sees(gm, "OV: 4")
    tap(fold, "Save")
    expect(gm.get_by_role("alert")).to_contain_text("is now '4', not '3'")
    assert sheet(game, "Ada")["ov"] == 4
    tap(fold, "Save")
    sees(gm, "OV: 7")

    expect(gm.locator("#edit-ov[open]")).to_have_count(0)
    fill(unfold(gm, "OV:"), value="8", reason="And again")
    tap(gm.locator("#edit-ov"), "Save")
    sees(gm, "OV: 8")

    fold = unfold(gm, "Status:")
    fold.get_by_label("New status").select_option("dead")
    fill(fold, reason="Fell off the pier")
    game.do("GM", "set_status", character="Ada", status="out", reason="Another GM")
    sees(gm, "Status: out")
    tap(fold, "Save")
    expect(gm.get_by_role("alert")).to_contain_text("look again")
    tap(fold, "Save")
    sees(gm, "Status: dead")


def test_every_correction_has_a_form(server, person):
    game = server.new(ISLAND)
    gm = person(game.link("GM"))

    def send(fold, button, shows, choose=(), **boxes):
        place = unfold(gm, fold) if isinstance(fold, str) else fold
        form = place.locator("form", has=gm.get_by_role("button", name=button, exact=True))
        fill(form, **boxes)
        for name, value in dict(choose).items():
            form.locator(f"[name={name}]").select_option(value)
        tap(form, button)
        expect(gm.locator("details[open]:not(#news, #news *)")).to_have_count(0)
        sees(gm, shows)

    visit(gm, game, "GM", "cards")
    new = {"name": "Net", "foe_dv": "-1", "uses": "3", "to": "Cy"}
    send("Add a card", "Add a card", "foe's DV -1", {"kind": "gear", "automatic": "yes"}, **new)
    send("Minutes out", "Save", "Minutes out: 2.5", value="2.5", reason="Short night")
    gm.get_by_role("link", name="Net").click()
    gm.get_by_role("link", name="Edit", exact=True).click()
    gm.get_by_label("Can be stolen").select_option("no")
    with gm.expect_navigation():
        tap(gm, "Save")
    sees(gm, "cannot be stolen")
    send("Move or change", "Set its uses", "uses left: 1", left="1", reason="Torn")
    send("Move or change", "Move it", "On the street no.", reason="Dropped")
    send("Move or change", "Take it out of the game", "Nobody holds one", reason="Burnt")

    open_page(gm, "Cast")
    new = {"name": "Hal", "ov": "1", "dv": "2", "cards": "Vest\nVest"}
    send("Add a character", "Add a character", "Vest, Vest", **new)
    gm.get_by_label("Find a name").fill("hal")
    expect(gm.locator("tbody tr:visible")).to_have_count(1)
    gm.get_by_role("link", name="Hal").click()
    gm.get_by_role("link", name="Edit", exact=True).click()
    send("Deal a new card", "Deal it", "Crowbar", {"card": "Crowbar"}, reason="Found")
    send("Traits", "Save", "Traits: Tall, Wet", value="Tall\nWet", reason="Rain")
    send("Traits", "Save", "Traits: none", value="", reason="Dry")
    send("Name:", "Save", "Name: Halle", value="Halle", reason="Typo")
    send("Status", "Save", "Status: out", {"status": "out"}, minutes="5", reason="Fainted")
    assert sheet(game, "Halle")["cards"] == ["Vest", "Vest", "Crowbar"]

    gm.goto(f"{server.venue}/c/{number(game, 'Halle', 'Crowbar')}")
    sees(gm, "(Halle)")
