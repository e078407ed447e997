"""A GM writes the cast and its groups on the pages."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, open_page
from tests.support.web import EDGE, PARANOIA, read

PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_pasted_rows_fill_the_table_and_add_to_it(site, person):
    game = site.new(EDGE)
    gm = person(game.link("GM"))
    open_page(gm, "Edit as a spreadsheet")
    rows = "".join(f"Extra {n}\t{n}\t2\r\n" for n in range(1, 9))
    gm.get_by_label("Name of new row 1").evaluate(PASTE, rows)
    expect(gm.get_by_label("OV of new row 8")).to_have_value("8")
    headed = 'Secret\tName\tDV\tOV\tHat\n"Two\nlines, ""quoted"""\tGil\t4\t5\tred\n'
    gm.get_by_label("Name of new row 9").evaluate(PASTE, headed)
    expect(gm.locator("#pasted")).to_contain_text("1 row. The table has no place for Hat.")
    gm.get_by_role("button", name="Save the table").click()
    expect(gm.get_by_text("Saved.")).to_be_visible()
    assert (game.view("Extra 8")["you"]["ov"], game.view("Gil")["you"]["dv"]) == (8, 4)
    assert game.view("Gil")["you"]["secret"] == 'Two\nlines, "quoted"'
    assert_accessible(gm)


def test_a_character_is_written_on_one_page_without_scripts(site, person):
    game = site.new(EDGE)
    gm = person(game.link("GM"), java_script_enabled=False)
    open_page(gm, "Edit as a spreadsheet")
    gm.get_by_role("link", name="Write one on a page").click()
    for label, text in ("Name *", "Eve"), ("OV *", "3"), ("Secret", "A spy."):
        gm.get_by_label(label).fill(text)
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("alert")).to_contain_text("Eve's DV is missing")
    expect(gm.get_by_label("DV *")).to_be_focused()
    gm.get_by_label("DV *").fill("1")
    gm.get_by_role("button", name="Save").click()
    gm.get_by_role("link", name="Open Eve").click()
    gm.get_by_label("Name *").fill("Eva")
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_role("link", name="Open Eva")).to_be_visible()
    assert game.view("Eva")["you"]["secret"] == "A spy."


def test_a_second_gm_sees_why_a_handout_was_not_saved(site, person):
    game = site.new(EDGE | {"handouts": [{"name": "Letter", "text": "Dear Bo"}]})
    gm = person(game.link("GM"))
    open_page(gm, "Handouts")
    gm.get_by_role("link", name="Edit Letter").click()
    gm.get_by_label("Title", exact=True).fill("Note")
    game.do("GM", "edit_handout", handout="Letter", text="Dear Cy")
    gm.keyboard.press("Enter")  # previews, at the top of a form that is longer than the screen
    gm.get_by_text("This is a preview").wait_for()
    gm.get_by_role("button", name="Save").dispatch_event("click")
    expect(gm.get_by_text("has been changed since you opened it")).to_be_in_viewport(ratio=1)


def test_the_groups_page_grows_in_proportion_to_the_game(site):
    def size(count):
        names = [f"Guest {n}" for n in range(count)]
        people = [{"name": name, "ov": 1, "dv": 1} for name in names]
        groups = [{"name": f"Club {n}", "members": names[n : n + 5]} for n in range(0, count, 2)]
        return len(read(site.new(EDGE | {"characters": people, "groups": groups}), "GM", "groups"))

    assert size(200) < 10 * size(20)


def test_only_a_game_at_a_venue_is_asked_to_let_phones_in(site):
    assert "Let phones in" in read(site.new(EDGE), "GM", "checklist")
    assert "phone" not in read(site.new(PARANOIA), "GM", "checklist").partition('id="steps"')[2]
