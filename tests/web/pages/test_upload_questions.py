"""The preview asks about encodings and doubtful columns before it goes on."""

import re

from dustup.pictures import read_picture
from dustup.store import previews
from tests.support.browsing import assert_accessible, open_page
from tests.support.importing import read_upload
from tests.support.picture_files import picture
from tests.support.serving import Table
from tests.support.web import EDGE


def check(page, text):
    file = {"name": "cast.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    page.get_by_label("Your file").set_input_files(file)
    page.get_by_role("button", name="Check it").click()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_a_new_game_and_its_correction_are_read_as_the_gm_answers(server, person):
    page = person(f"{server.venue}/join/{server.store.operator_token()}")
    open_page(page, "New game")
    check(page, "Name,Violence,Gear,Suspicion\nIñigo,8,Torch,7")
    page.get_by_label(re.compile(r"Iñigo.*Windows-1252")).check()
    assert not page.get_by_role("button", name="Start the game").count()
    assert_accessible(page)
    press(page, "Continue")
    assert not page.locator("[name=for_players]:checked").count()
    page.get_by_label("Gear: ").check()
    assert_accessible(page)
    press(page, "Continue")
    held = page.locator("[name=upload]").first.input_value()
    press(page, "Start the game")
    assert not previews.held(server.store, held, object)

    game = Table(server, server.store.games()[0].id)
    seen = str(game.view("Iñigo"))
    assert "Torch" in seen and "Suspicion" not in seen
    page = person(game.link("GM"), phone=True)
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/sheets")
    check(page, "Name,Violence,Gear,Suspicion\nIñigo,9,Torch,7")
    page.get_by_label(re.compile(r"Iñigo.*Windows-1252")).check()
    press(page, "Continue")
    assert page.get_by_label("Gear: ").is_checked()
    assert not page.get_by_label("Suspicion: ").is_checked()
    press(page, "Continue")
    assert page.locator("#changes li").count() == 1
    press(page, "Apply these changes")
    with game.client("GM") as gm:
        [row] = read_upload(
            [("a.yaml", gm.get("sheets/export?as=yaml").content)]
        ).scenario.characters
    assert (row.name, row.skills, row.gear) == ("Iñigo", {"Violence": 9}, ("Torch",))


def test_a_mistyped_portrait_in_tables_is_named(server, person):
    game = server.new(EDGE, pictures=[read_picture("ada.png", picture())])
    page = person(game.link("GM"))
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/table")
    box = page.get_by_label(re.compile("Ada.*Portrait|Portrait.*Ada"))
    box.fill("adda.png")
    press(page, "Save")
    assert "'adda.png', which is missing: did you mean 'ada.png'?" in page.inner_text("main")
    box.fill("ada.png")
    press(page, "Save")
    assert "Saved." in page.inner_text("main") and "missing" not in page.inner_text("main")


def test_documents_named_after_characters_are_offered_as_their_sheets(server, person):
    game = server.new(EDGE)
    page = person(game.link("GM"))
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/sheets")
    file = {"name": "Bo.md", "mimeType": "text/plain", "buffer": b"You hid the **key**."}
    page.get_by_label("Your file").set_input_files(file)
    press(page, "Check it")
    page.get_by_role("group", name="May players see these?").get_by_label("Bo.md").check()
    press(page, "Continue")
    press(page, re.compile("^Apply"))
    assert game.view("Bo")["you"]["secret"] == "You hid the **key**."
