"""A game's own banner and colour, from its file to its pages and paper."""

import io
import re
import zipfile

import pytest
from pypdf import PdfReader

import dustup
from dustup.core.look import plain_colour
from dustup.pictures import read_picture
from dustup.web.http.visit import csrf_token
from tests.support.command_line import dustup as run
from tests.support.handouts import both_games, scenario
from tests.support.picture_files import picture
from tests.support.printouts import printout
from tests.support.web import elements, post, read

LOOK = {"banner": "sea.png", "colour": "#0b7285"}
CAST = "characters: [{name: Ada, ov: 1, dv: 1}]\n"


def start(site, system, **look):
    pictures = [read_picture(name, picture("navy")) for name in ("sea.png", "secret.png")]
    return site.new(scenario(system) | look, pictures=pictures)


def banners(page):
    return [each["src"] for _, each in elements(page) if each.get("class") == "game-banner"]


def revise(game, system, **look):
    game.do("GM", "revise", scenario=scenario(system) | look)
    return game.view("Ada")["colour"]


@pytest.mark.parametrize(
    ("written", "plain"),
    [("#0B7285", "#0b7285"), ("0b7285", "#0b7285"), ("#f0a", "#ff00aa"), ("800", "")],
)
def test_a_colour_is_read_in_its_usual_spellings(written, plain):
    assert plain_colour(written) == plain


@pytest.mark.parametrize(
    ("line", "cause"),
    [("colour: sea green", "is 'sea green': write #"), ("colour: #0b7285", "put it in quotes")],
)
def test_a_bad_colour_is_refused_with_its_place(tmp_path, line, cause):
    (file := tmp_path / "game.yaml").write_text(f"system: edge\n{line}\n{CAST}")
    with pytest.raises(dustup.BadInput, match=f"game.yaml, line 2: The colour .*{cause}"):
        dustup.load(file)


def test_a_missing_banner_is_told_with_its_place(tmp_path):
    (file := tmp_path / "game.yaml").write_text(f"system: edge\nbanner: sea.png\n{CAST}")
    assert re.search(
        "line 2: The game's banner .*'sea.png', which is missing", run("check", file).output
    )
    (tmp_path / "sea.png").write_bytes(picture())
    assert "missing" not in run("check", file).output


@both_games
@pytest.mark.parametrize("ending", ["xlsx", "zip", "yaml"])
def test_the_look_survives_an_export(site, tmp_path, system, ending):
    with start(site, system, **LOOK).client("GM") as gm:
        (file := tmp_path / f"game.{ending}").write_bytes(
            gm.get(f"sheets/export?as={ending}").content
        )
    loaded = dustup.load(file)
    assert (loaded.banner, loaded.colour) == ("sea.png", "#0b7285")


@both_games
def test_a_player_gets_the_banner_and_the_colour(site, system):
    game = start(site, system, **LOOK)
    page = read(game, "Ada")
    assert (
        site.http.get(re.search('"(/colour/.*?)"', page)[1]).text == "html:root{--colour:#0b7285}"
    )
    [address] = banners(page)
    with game.client("Ada") as ada:
        assert ada.get(site.url + address).status_code == 200
        game.do("GM", "revise", scenario=scenario(system))
        assert ada.get(site.url + address).status_code == 404
    assert "own-look" not in read(game, "Ada")


@both_games
def test_the_page_changes_the_look_and_an_upload_or_an_undo_respects_that(site, system):
    game = start(site, system)
    assert revise(game, system, colour="#111111") == "#111111"
    assert "is &#39;teal&#39;" in post(game, "GM", "look", colour="teal").text
    with game.client("GM") as gm:
        form = {"_csrf": csrf_token(game.seat("GM").token), "colour": "#222222"}
        assert (
            gm.post("look", data=form, files={"file": ("secret.png", picture())}).status_code == 400
        )
        assert gm.post("look", data=form, files={"file": ("new.png", picture())}).status_code == 303
    assert game.view("Ada")["title"] == "The Cove"
    assert banners(read(game, "Ada"))
    game.do("GM", "undo")
    assert (game.view("Ada")["colour"], banners(read(game, "Ada"))) == ("#111111", [])
    post(game, "GM", "look", colour="#222222")
    assert revise(game, system, colour="#111111") == "#222222"
    post(game, "GM", "look", usual="on")
    assert game.view("Ada")["colour"] == ""


def test_paper_has_the_banner(site):
    game = start(site, "edge", **LOOK)
    kit = printout(game, "print", url="http://192.168.1.2:8000", only="Ada").content
    ahead = zipfile.ZipFile(io.BytesIO(printout(game, "send-ahead").content)).read("Ada.pdf")
    for pdf in kit, ahead:
        assert PdfReader(io.BytesIO(pdf)).pages[0].images


@pytest.mark.parametrize("look", [{}, {"banner": "sea"}, {"colour": "#00f"}], ids=str)
def test_only_a_game_with_no_look_of_its_own_has_palm_trees(site, person, look):
    game = start(site, "edge", **look)
    for name, scenery in ("Ada", ".marquee"), ("Wall display", "body"):
        page = person(game.link(name))
        ground = page.locator(scenery).evaluate("each => getComputedStyle(each).backgroundImage")
        assert ("island" in ground) == (not look)
        assert page.locator(".game-banner").count() == ("banner" in look)


# The least contrast of any text on any ground, as the browser paints them, over 216 colours.
LEAST_CONTRAST = """() => {
    const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const probe = document.querySelector("main"), root = document.documentElement;
    const known = new Map();
    const light = (name) => {
        const colour = getComputedStyle(probe).getPropertyValue(`--${name}`);
        if (!CSS.supports("color", colour)) throw Error(`${name} is ${colour}`);
        if (!known.has(colour)) {
            paint.fillStyle = colour;
            paint.fillRect(0, 0, 1, 1);
            const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((v) => v / 255)
                .map((v) => v <= .04045 ? v / 12.92 : ((v + .055) / 1.055) ** 2.4);
            known.set(colour, .2126 * r + .7152 * g + .0722 * b + .05);
        }
        return known.get(colour);
    };
    const pairs = ["page", "panel", "raised", "bad-panel"].flatMap(
        (ground) => ["accent", "ink", "soft", "good", "bad"].map((text) => [text, ground]));
    let least = [21];
    for (let n = 0; n < 216; n++) {
        const digits = [...n.toString(6).padStart(3, "0")];
        const colour = `rgb(${digits.map((digit) => digit * 51)})`;
        root.style.setProperty("--colour", colour);
        for (const pair of [...pairs, ["on-accent", "accent"]]) {
            const [one, other] = pair.map(light), ratio = Math.max(one / other, other / one);
            if (ratio < least[0]) least = [ratio, colour, pair];
        }
    }
    return [least, known.size];
}"""


@both_games
def test_text_is_readable_whatever_the_colour(site, person, system):
    page = person(start(site, system, **LOOK).link("Ada"), phone=True)
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        least, colours = page.evaluate(LEAST_CONTRAST)
        assert least[0] >= 4.5, least
        assert colours >= 216
