"""Renaming and removing on the pages, and by upload."""

import json

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.scenario.files import SAMPLES
from tests.support.browsing import assert_accessible, open_page
from tests.support.command_line import dustup
from tests.support.handouts import scenario
from tests.support.importing import load, to_xlsx
from tests.web.pages.test_spreadsheets import EDGE, corrected, exported, hidden, send


def unfold(within, summary):
    details = within.locator(f"details:has(> summary:has-text('{summary}'))").last
    details.locator("> summary").click()
    return details


def test_the_preview_asks_about_a_rename_and_the_seat_stays(server, tmp_path):
    game = server.new(load(EDGE))
    seat, tag = game.seat("Zoë Marsh"), game.tag("Zoë Marsh")
    with game.client("GM") as gm:
        page = send(gm, game.seat("GM").token, "sheets", corrected(name="Zoe Marsh"))
        assert "Zoë Marsh is renamed Zoe Marsh" in page.text
        assert "print them again" not in page.text  # since nothing is printed yet
        only = "--only", "Zoë Marsh", "--url", server.venue, "-o", tmp_path / "one.pdf"
        assert dustup("print", game.id, "--db", server.store.database.name, *only).exit_code == 0
        page = send(gm, game.seat("GM").token, "sheets", corrected(name="Zoe Marsh"))
        assert "print them again: Zoe Marsh and the cast list." in page.text
        denied = gm.post("sheets/apply", data=hidden(page) | {"rename.Zoë Marsh": ""})
        assert "Zoë Marsh leaves the cast" in denied.text and "Nothing is applied" in denied.text
        agreed = gm.post("sheets/apply", data=hidden(denied) | {"rename.Zoë Marsh": "Zoe Marsh"})
        for _ in range(2):
            assert gm.post("sheets/apply", data=hidden(agreed)).status_code == 303
    assert (game.seat("Zoe Marsh").token, game.tag("Zoe Marsh")) == (seat.token, tag)


def test_a_saved_workbook_comes_back_with_just_its_edits(server):
    game = server.new(load(SAMPLES / "paranoia/clean"))
    start = game.view("GM")["characters"]["Pat-R-IOT"]["perversity"]
    game.do("GM", "award", character="Pat-R-IOT", points=3)
    with game.client("GM") as gm:
        saved = exported(gm, "xlsx")
        pat, other = saved.characters
        game.do("GM", "edit", character=other.name, field="secret", value="Since then.")
        raw = to_xlsx(replace(saved, characters=(replace(pat, perversity=start), other)))
        page = send(gm, game.seat("GM").token, "sheets", raw)
        assert gm.post("sheets/apply", data=hidden(page)).status_code == 303
        assert exported(gm).characters[1].secret == "Since then."
    assert game.view("GM")["characters"]["Pat-R-IOT"]["perversity"] == start


def test_a_gm_renames_and_removes_in_a_browser(server, person):
    game = server.new(load(EDGE))
    game.do("GM", "practice")
    game.do("GM", "add_character", name="Eli", ov=1, dv=1)
    game.do("GM", "set_status", character="Mr. O’Dell", status="dead")
    page, base = person(game.link("GM"), phone=True), f"{server.venue}/s/{game.seat('GM').id}/"
    page.goto(f"{base}card?name=Crowbar")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_label("Name *").fill("Jemmy")
    page.get_by_label("OV", exact=True).fill("4")
    page.get_by_label("Why?").fill("It was too weak")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Jemmy", level=1)).to_be_visible()
    expect(page.locator("main")).to_contain_text("OV +4")
    expect(page.locator("#receipt")).to_have_text("You saved Jemmy.")
    page.goto(f"{base}log")
    expect(page.locator("#log > li").first).to_contain_text("It was too weak")
    page.goto(f"{base}character?name=Eli")
    page.get_by_role("link", name="Edit", exact=True).click()
    unfold(page, "Remove Eli").get_by_role("button").click()
    expect(page.get_by_role("heading", name="The cast")).to_be_visible()
    assert "Eli" not in game.view("GM")["characters"]

    page.goto(f"{base}sheets")
    raw = corrected(name="Zoe Marsh")
    page.get_by_label("Your file").set_input_files(
        {"name": "a.xlsx", "mimeType": "", "buffer": raw}
    )
    page.get_by_role("button", name="Check it").click()
    expect(page.get_by_label("Zoë Marsh")).to_have_value("Zoe Marsh")
    assert_accessible(page)
    page.get_by_role("button", name="Apply these changes").click()
    page.get_by_text("The corrections are applied").wait_for()

    page.goto(base)
    page.get_by_role("link", name="End practice").click()
    expect(page.locator("#dropped")).to_contain_text("dead")
    assert_accessible(page)
    page.get_by_role("button", name="End practice and start the game").click()
    page.wait_for_url(base)
    assert (
        not game.view("GM")["practice"]
        and "Jemmy" in game.view("GM")["characters"]["Zoe Marsh"]["cards"]
    )

    game = server.new(load(SAMPLES / "paranoia/clean"))
    game.do("GM", "add_weapon", name="Spanr", damage="S5K")
    page = person(game.link("GM"))
    open_page(page, "Armoury")
    name = unfold(unfold(page, "Spanr S5K"), "Name:")
    name.get_by_label("New value").fill("Spanner")
    name.get_by_role("button").click()
    removal = unfold(unfold(page, "Spanner S5K"), "Remove Spanner")
    removal.get_by_role("button").click()
    expect(page.locator("#weapon")).not_to_contain_text("Spanner")


def test_the_preview_shows_every_change_and_all_of_a_new_row(server, person):
    file, sea = scenario("edge"), "The sea is calm tonight. " * 20
    file["characters"][0]["secret"] = f"You are teh cook. {sea}You love Bo."
    game = server.new(file)
    file["characters"][0]["secret"] = f"You are the cook. {sea}You killed Bo."
    file["handouts"].append({"title": "Truth", "to": ["everyone"], "text": "Ada did it."})
    page = person(game.link("GM"), phone=True)
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/sheets")
    chosen = {"name": "a.json", "mimeType": "", "buffer": json.dumps(file).encode()}
    page.get_by_label("Your file").set_input_files(chosen)
    page.get_by_role("button", name="Check it").click()
    for words in "You are the cook", "You killed Bo", "to: everyone", "text: Ada did it.":
        expect(page.locator("#changes")).to_contain_text(words)
