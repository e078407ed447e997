"""A tap does what its button said, once, and a choice never changes unseen."""

import pytest
from playwright.sync_api import expect

from tests.games.edge.pages.island import (
    ISLAND,
    character,
    pop,
    scan,
    sees,
    sheet,
    tap,
    unfold,
    visit,
)


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def revealed(game):
    fighters = game.view("GM")["fights"][0]["fighters"]
    return [card["name"] for each in fighters for card in each["revealed"]]


@pytest.fixture
def surprise(server):
    """Di can reveal two cards, one after the other."""
    game = server.new(ISLAND)
    game.do("GM", "add_card", name="Grit", kind="gear", ov=1, to="Di")
    game.do("GM", "deal", card="Crowbar", to="Di", reason="Found")
    game.do("Di", "attack", victim=game.tag("Bo"))
    return game


def test_a_failed_move_shifts_nothing_and_is_the_only_one_until_it_arrives(surprise, person):
    di = person(surprise.link("Di"), phone=True)
    di.locator("#news > summary").click()
    tap(di, "Dismiss")
    expect(di.locator("#news")).to_have_count(0)
    fold = unfold(di, "Reveal a card")
    crowbar, grit = (fold.get_by_role("button", name=name) for name in ("Crowbar", "Grit"))
    places = middle(crowbar), middle(grit)
    di.route("**/do", lambda route: route.abort())
    crowbar.tap()
    expect(di.locator("#offline")).to_be_visible()
    expect(di.locator("#pending span")).to_have_text("Sending “Reveal Crowbar”…")
    assert (middle(crowbar), middle(grit)) == places
    expect(grit).to_be_disabled()
    di.touchscreen.tap(*places[1])
    grit.press("Enter")

    di.reload()  # the next page carries on with it
    expect(di.locator("#pending span")).to_have_text("Sending “Reveal Crowbar”…")
    di.unroute("**/do")
    expect(di.locator("#pending")).to_be_hidden()
    assert revealed(surprise) == ["Crowbar"]


def test_a_second_tap_does_not_finalize_the_next_fight_but_a_key_can(server, person):
    game = server.new(ISLAND)
    pop(game, "Ada", "Bo")
    pop(game, "Cy", "Eve")
    desk = person(game.link("Klinik"), settling=True)
    first = desk.get_by_role("button", name="Finalize").first
    first.hover()
    place = middle(first)
    # However slow this machine is, the second tap comes within the moment.
    desk.evaluate("document.documentElement.style.setProperty('--settling-time', '60000ms')")
    desk.mouse.click(*place)
    expect(desk.locator("#queue article")).to_have_count(1)
    expect(desk.locator("[aria-disabled]")).to_have_count(0)
    desk.mouse.click(*middle(first))
    expect(desk.locator("[aria-busy]")).to_have_count(0)
    assert len(game.view("GM")["queue"]) == 1
    first.press("Enter")
    sees(desk, "The waiting room is empty")


def test_a_scan_in_a_new_tab_counts_its_wait_from_the_scan_and_no_other_page_does(server, person):
    game = server.new(ISLAND)
    tab = person(game.link("Ada"), phone=True, settling=True).context.new_page()
    tab.add_init_script("""document.addEventListener("readystatechange", () => {
        document.documentElement.style.setProperty("--settling-time", "60000ms");
        performance.now = () => 60001;
    }, { once: true })""")
    for waiting in (0, 1):
        tab.goto(f"{server.venue}/t/{game.tag('Bo')}")
        expect(tab.locator(".acts > form > [data-settling]")).to_have_count(waiting)


def test_the_pressed_button_is_known_without_the_events_submitter(server, person):
    game = server.new(ISLAND)
    game.do("Ada", "attack", victim=game.tag("Bo"))
    ada = person(game.link("Ada"), phone=True)
    ada.evaluate("delete SubmitEvent.prototype.submitter")
    tap(unfold(ada, "Call a GM"), "Stalling")
    sees(ada, "Ada has called a GM: stalling")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_scan_does_not_come_back_after_a_fight(server, person, scripts):
    game = server.new(ISLAND | {"house_rules": {"tie": "nobody"}})
    ada = person(game.link("Ada"), phone=True, java_script_enabled=scripts)
    scan(ada, game, "Bo")
    game.do("GM", "edit", character="Cy", field="ov", value=3, reason="For a tie")
    game.do("Cy", "attack", victim=game.tag("Ada"))
    if not scripts:
        ada.reload()
    tap(ada, "Pass")
    sees(ada, "Waiting for Cy")
    game.do("Cy", "pass")
    ada.reload()  # asks for the same address as a reconnection does
    sees(ada, "free to roam")
    expect(ada.get_by_role("button", name="Attack")).to_have_count(0)


def test_the_hand_over_list_follows_the_chosen_looter(server, person):
    game = server.new(ISLAND)
    game.do("Ada", "attack", victim=game.tag("Eve"), allies=[game.tag("Cy")])
    game.do("Cy", "join", leader="Ada")
    while not (view := game.view("GM"))["queue"]:
        game.do(view["fights"][0]["waiting_for"][0], "pass")
    desk = person(game.link("Klinik"))
    sees(desk, "from Eve to Ada", ".hand-over")
    desk.get_by_label("Who takes the loot?").select_option("Cy")
    sees(desk, "from Eve to Cy", ".hand-over")
    game.do("GM", "pause")
    sees(desk, "Paused")
    sees(desk, "from Eve to Cy", ".hand-over")
    game.do("GM", "resume")
    tap(desk, "Finalize")
    sees(desk, "The waiting room is empty")
    assert sheet(game, "Cy")["cards"] == ["Vest", "Raincoat"]


def test_a_choice_that_has_gone_must_be_made_again(server, person):
    spares = [character(name, 1, 1, temporary=True) for name in ("Tern", "Wren")]
    game = server.new(ISLAND | {"characters": ISLAND["characters"] + spares})
    for name in "Ada", "Bo":
        game.do("GM", "set_status", character=name, status="out", reason="Fainted")
    desk = person(game.link("Klinik"))
    row = desk.locator("#absent-Ada")
    row.get_by_role("combobox").select_option("Tern")
    game.do("GM", "lend", character="Tern", to="Bo")
    expect(row.get_by_role("alert")).to_have_text("“Tern” is no longer one of the choices.")
    tap(row, "Lend")
    assert desk.evaluate("document.querySelector('#absent-Ada select').validity.customError")
    row.get_by_role("combobox").select_option("Wren")
    tap(row, "Lend")
    sees(desk, "Playing Wren")


def test_a_rename_leaves_what_another_gm_is_typing(server, person):
    game = server.new(ISLAND)
    gm = person("about:blank")
    visit(gm, game, "GM", f"character?name={game.tag('Ada')}&edit=1")
    fold = unfold(gm, "Deal a new card")
    fold.get_by_label("Card").select_option("Vest")
    fold.get_by_label("Why?").press_sequentially("Found ")
    game.do("GM", "edit", character="Ada", field="name", value="Adah", reason="Typo")
    expect(gm.locator("h1")).to_have_text("Adah")
    gm.keyboard.type("it")
    expect(fold.get_by_label("Why?")).to_have_value("Found it")
    tap(fold, "Deal it")
    expect(gm.locator("details[open]:not(#news, #news *)")).to_have_count(0)
    assert "Vest" in sheet(game, "Adah")["cards"]
