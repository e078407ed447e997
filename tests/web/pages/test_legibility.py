"""Text and pictures can be read on a phone and in an archive, on a light page and a dark one."""

import io
from base64 import b64encode

import pytest
from PIL import Image

from dustup.pictures import read_picture
from dustup.web.http.responses import download
from tests.support.picture_files import opened, picture
from tests.support.web import EDGE, PARANOIA

HEBREW = "In English first.\nתני את המפתח ל *Alex* ואל תספרי ל **Bo** על זה!"


def drawing(name, size, ground, top):
    image, file = Image.new("RGBA", size, ground), io.BytesIO()
    image.paste(top, (0, 0, size[0], size[1] // 5))
    image.save(file, "PNG")
    return read_picture(name, file.getvalue())


def start(server, system, text, pictures):
    ada, *others = system["characters"]
    letter = {"title": "Letter", "to": ["Ada"], "text": text}
    cast = [ada | {"portrait": "ada"}, *others]
    return server.new(system | {"characters": cast, "handouts": [letter]}, pictures=pictures)


def archive(game):
    with game.client("GM") as gm:
        return gm.get(f"archive/file?edition={game.seat('Ada').id}").raise_for_status().text


def top_and_bottom(element):
    shot = opened(element.screenshot()).convert("RGB")
    return [shot.getpixel((shot.width // 2, y)) for y in (4, shot.height - 4)]


@pytest.mark.parametrize("system", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_a_handout_is_read_in_order_with_its_ink_on_white_on_a_dark_phone(server, person, system):
    plan = drawing("plan.png", (200, 100), (0, 0, 0, 0), "black")
    game = start(server, system, f"{HEBREW}\n\n![Plan](plan)", [plan])
    page = person(game.link("Ada"), phone=True, color_scheme="dark")

    def check():
        alex, bo = (page.locator(f"p[dir] {tag}").bounding_box() for tag in ("em", "strong"))
        assert alex["y"] < bo["y"] or alex["x"] > bo["x"]
        assert top_and_bottom(page.get_by_alt_text("Plan")) == [(0, 0, 0), (255, 255, 255)]

    letter = game.get("GM", "handouts").json()["handouts"][0]["id"]
    base = page.locator("a.tool").evaluate("link => link.href").partition("?")[0]
    page.goto(f"{base}library/{letter}")
    check()
    page.goto("about:blank")
    page.set_content(archive(game))
    check()


def test_a_small_portrait_of_someone_standing_shows_their_head(server, person):
    game = start(server, PARANOIA, "", [drawing("ada.png", (60, 140), "blue", "red")])
    page = person(game.link("Bo"), phone=True)
    page.goto(page.locator("a.tool").evaluate("link => link.href").partition("?")[0] + "sheet")
    assert top_and_bottom(page.locator("#cast .portrait")) == [(255, 0, 0), (0, 0, 255)]
    page.goto("about:blank")
    page.set_content(archive(game))
    assert top_and_bottom(page.locator("li .portrait")) == [(255, 0, 0), (0, 0, 255)]


def test_an_archive_holds_a_picture_once_however_often_it_is_shown(server):
    seal = read_picture("seal.png", picture(size=(900, 900)))
    text = archive(start(server, EDGE, "![Seal](seal) " * 300, [seal]))
    assert text.count('alt="Seal"') == 300
    assert text.count("data:image/png") == text.count(b64encode(seal.body).decode()) == 1


def test_a_downloads_name_keeps_its_vowel_signs():
    header = download(b"", "कि/.pdf", "application/pdf").headers["content-disposition"]
    assert header.endswith("''%E0%A4%95%E0%A4%BF_.pdf")
