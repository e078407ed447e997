"""Weeks of play by post, in real browsers, under a clock that the test moves."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.games.paranoia.pages.party import (
    HOUR,
    PLAYERS,
    declare,
    fill,
    open_scene,
    open_thread,
    press,
    roll,
    scenario,
    tab,
    unfold,
    visit,
    write,
)
from tests.support.browsing import assert_accessible, close


def archive(page, edition, folder):
    visit(page, "Archive")
    with page.expect_download() as download:
        page.get_by_role("link", name=edition).click()
    download.value.save_as(path := folder / f"{edition}.html")
    reader = page.context.new_page()
    reader.goto(path.as_uri())
    assert_accessible(reader)
    text = reader.locator("main").text_content()
    close(reader)
    return text


def test_a_campaign(server, person, tmp_path):
    game = server.new(scenario())
    gm = person(game.link("GM"))
    gm.on("dialog", lambda dialog: dialog.accept())
    ada, bo, cy, di = (
        person(game.link(name), phone=name == "Bo", timezone_id="UTC") for name in PLAYERS
    )

    # Everyone is briefed, and then the party splits.
    open_scene(gm, "Briefing")
    visit(gm, "Story")
    fill(gm.locator("#compose"), {"In the voice of": "The Computer"})
    write(gm, "Happiness is on the agenda.")
    expect(di.locator(".post .author")).to_have_text("The Computer")
    press(gm, "End the scene")
    expect(di.get_by_text("This scene is over for you")).to_be_visible()
    open_scene(gm, "Vats", "Ada", "Bo", "Cy")
    open_scene(gm, "Closet", "Di")
    expect(di.get_by_role("heading", level=1)).to_have_text("Closet")
    write(di, "I find the mops.")

    # Two notes.
    open_thread(ada, "Private notes")
    fill(ada.locator("#compose"), {"Cy": True})
    write(ada, "Bo is a mutant.", "Send the note")
    write(ada, "And so am I.", "Send the note")
    expect(cy.locator("#tab-notes")).to_contain_text("1 unread")
    open_thread(cy, "Private notes")
    expect(cy.locator(".note .prose")).to_have_text("Bo is a mutant.")
    expect(bo.locator("#tab-notes")).to_have_text("Private notes")
    for page in ada, cy:
        open_thread(page, "Vats")

    # A secret attack, and a reminder for the one who is still waited for.
    visit(gm, "Story")
    press(gm, "Open a round")
    secretly = {"Keep the roll secret": True, "For the GM alone": "Aim for the spine."}
    declare(ada, "I tie my boot.", "Attack Bo with Laser", **secretly)
    declare(bo, "I admire the vats.")
    expect(bo.locator("#company")).to_contain_text("I tie my boot.")
    tab(bo, "")
    server.wait(19 * HOUR)
    expect(cy.locator(".thread")).to_contain_text("The round closes soon")
    expect(bo.locator(".thread")).not_to_contain_text("The round closes soon")

    # A fortnight's holiday costs nobody anything; the rest of the day does.
    visit(gm, "Log")
    press(gm, "Pause the clocks")
    expect(cy.locator("#paused")).to_be_visible()
    server.wait(14 * 24 * HOUR)
    press(gm, "Resume the clocks")
    expect(cy.locator("#paused")).to_have_count(0)
    cy.reload()
    expect(cy.locator("#round .head")).to_contain_text("4 h 5")
    server.wait(5 * HOUR)
    expect(cy.locator("#state")).to_contain_text("Forfeited")

    # The dice miss, and the GM thinks otherwise.
    visit(gm, "Story")
    roll(gm, Ada=19)
    expect(gm.locator("#draft")).to_contain_text("misses")
    unfold(gm, "Overrule Ada's roll", {"Result": "killed", "Why?": "Point blank."})
    expect(gm.locator("#draft")).to_contain_text("Bo is Killed")
    press(gm, "Publish")
    expect(bo.locator(".thread")).to_contain_text("Bo is Killed")
    expect(bo.locator(".thread")).not_to_contain_text("Laser")
    unfold(gm, "Schedule a clone", {"After how many rounds": 1})
    tab(bo, "round")
    expect(bo.locator("#state")).to_contain_text("after 1 more round")

    # Cy books a week away, so the next round does not wait.
    today = datetime.fromtimestamp(server.host.runtime.clock() / 1000, UTC).date()
    visit(cy, "Me")
    standing = {"What the others see": "I guard the door.", "Roll": "Roll Stealth"}
    unfold(cy, "Leave a standing declaration", standing, "Keep it on file")
    fill(cy, {"First day away": today, "Last day away": today + timedelta(6)})
    press(cy, "Book my absence")
    expect(cy.get_by_role("button", name="I am back")).to_be_visible()
    press(gm, "Open a round")
    expect(ada.locator("#company")).to_contain_text("I guard the door.")
    declare(ada, "I look innocent.")
    roll(gm, Cy=1)
    press(gm, "Publish")
    expect(bo.locator("#state")).to_contain_text("clone 2")

    # Ada's player leaves. The next one is shown one note of the two.
    visit(gm, "Players’ links")
    gm.get_by_role("link", name="Link for Ada").click()
    gm.get_by_label("A new player").check()
    press(gm, "Make a new link")
    gm.get_by_label("Bo is a mutant.").check()
    press(gm, "Save what is shared")
    expect(gm.get_by_text("Saved.")).to_be_visible()
    expect(ada.locator("#round")).to_have_count(0)
    heir = person(game.link("Ada"))
    open_thread(heir, "Private notes")
    expect(heir.locator(".note .prose")).to_have_text(["Bo is a mutant."])

    public = archive(bo, "Public edition", tmp_path)
    own = archive(heir, "Ada's edition", tmp_path)
    full = archive(gm, "Full edition", tmp_path)
    for words, editions in {
        "Happiness is on the agenda.": (public, own, full),
        "Bo is Killed": (own, full),
        "Bo is a mutant.": (own, full),
        "And so am I.": (full,),
        "Aim for the spine.": (full,),
        "I find the mops.": (full,),
        "Point blank.": (full,),
    }.items():
        assert tuple(each for each in (public, own, full) if words in each) == editions, words
