import html
import re

import httpx
import pytest
from msgspec.structs import replace

from dustup.web.http.visit import csrf_token
from tests.scenario.files import SAMPLES
from tests.support.browsing import assert_accessible, open_page
from tests.support.importing import load, read_upload, to_xlsx
from tests.support.serving import Table

EDGE = SAMPLES / "edge/clean"


def corrected(path=EDGE, **fields):
    scenario = load(path)
    first, *rest = scenario.characters
    return to_xlsx(replace(scenario, characters=(replace(first, **fields), *rest)))


def send(client, token, path, raw):
    return client.post(path, data={"_csrf": csrf_token(token)}, files={"files": ("a.xlsx", raw)})


def hidden(response):
    pairs = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in pairs}


def exported(gm, ending="zip"):
    return read_upload([(f"a.{ending}", gm.get(f"sheets/export?as={ending}").content)]).scenario


def test_from_a_spreadsheet_to_a_corrected_game(server, person):
    def check(page, files):
        page.get_by_label("Your file").set_input_files(files)
        page.get_by_role("button", name="Check it").click()

    page = person(f"{server.venue}/join/{server.store.operator_token()}")
    open_page(page, "New game")
    with page.expect_download() as download:
        page.get_by_role("link", name="Edge template").click()
    assert download.value.suggested_filename == "edge.xlsx"
    check(page, list((SAMPLES / "refused/misspelt-card").iterdir()))
    assert "cell D2: Ada holds 'Crowbr': did you mean 'Crowbar'?" in page.inner_text("#errors")
    assert page.locator("#errors + section").get_by_label("Your file").count() == 1
    assert_accessible(page)
    check(page, list((SAMPLES / "edge/excel-windows").iterdir()))
    page.get_by_role("button", name="Continue").click()  # with the encoding that was guessed
    assert "Costume" in page.inner_text("#notices")
    assert "Smoke Bomb ×2" in page.inner_text("main")
    assert not server.store.games()
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("heading", name="Checklist").wait_for()

    game = Table(server, server.store.games()[0].id)
    game.do("GM", "give", **{"as": "Zoë Marsh"}, card="Crowbar", to="Mr. O’Dell")
    page = person(game.link("GM"), phone=True)
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/sheets")
    raw = corrected(SAMPLES / "edge/excel-windows", ov=5, secret="<script>alert(1)</script>")
    check(page, {"name": "b.xlsx", "mimeType": "application/octet-stream", "buffer": raw})
    assert "<script>alert(1)</script>" in page.inner_text("#changes")
    assert_accessible(page)
    page.get_by_role("button", name="Apply these changes").click()
    page.get_by_text("The corrections are applied").wait_for()
    with page.expect_download() as download:
        page.get_by_role("link", name="Workbook").click()
    zoe, odell, _ = load(download.value.path()).characters
    assert (zoe.ov, "Crowbar" in zoe.cards, "Crowbar" in odell.cards) == (5, False, True)


def test_a_double_tap_starts_one_game(server):
    token = server.store.operator_token()
    with httpx.Client(base_url=server.url, trust_env=False) as operator:
        operator.post(f"/join/{token}")
        form = hidden(send(operator, token, "/operator/new", corrected()))
        first, second = (operator.post("/operator/new/start", data=form) for _ in range(2))
        assert (
            operator.post("/operator/new/start", data=form | {"scenario": "["}).status_code == 400
        )
    assert first.headers["location"] == second.headers["location"]
    assert len(server.store.games()) == 1


def test_a_title_typed_at_the_start_outlasts_a_file_without_one(server):
    token, raw = server.store.operator_token(), to_xlsx(replace(load(EDGE), title=""))
    with httpx.Client(base_url=server.url, trust_env=False) as operator:
        operator.post(f"/join/{token}")
        form = hidden(send(operator, token, "/operator/new", raw))
        operator.post("/operator/new/start", data=form | {"title": " Harbour night "})
    (record,) = server.store.games()
    assert record.title == "Harbour night"
    game = Table(server, record.id)
    with game.client("GM") as gm:
        assert "would change nothing" in send(gm, game.seat("GM").token, "sheets", raw).text


def test_a_preview_that_play_has_overtaken_is_shown_again(server):
    game = server.new(load(EDGE))
    with game.client("GM") as gm:
        form = hidden(send(gm, game.seat("GM").token, "sheets", corrected(ov=9, cards=())))
        game.do("GM", "give", **{"as": "Zoë Marsh"}, card="Crowbar", to="Mr. O’Dell")
        stale = gm.post("sheets/apply", data=form)
        assert (stale.status_code, exported(gm).characters[0].ov) == (409, 3)
        for _ in range(2):
            assert gm.post("sheets/apply", data=hidden(stale)).status_code == 303
        assert exported(gm).characters[0].ov == 9


@pytest.mark.parametrize("ending", ["xlsx", "zip", "yaml"])
def test_a_paranoia_game_is_corrected_and_saved(server, ending):
    path = SAMPLES / "paranoia/clean"
    game = server.new(load(path))
    game.do("GM", "award", character="Pat-R-IOT", points=3)
    with game.client("GM") as gm:
        preview = send(gm, game.seat("GM").token, "sheets", corrected(path, secret="A mutant"))
        assert gm.post("sheets/apply", data=hidden(preview)).status_code == 303
        pat = exported(gm, ending).characters[0]
    assert (pat.secret, pat.perversity) == ("A mutant", 28)


def test_the_other_games_sheet_and_a_player_are_refused(server):
    game = server.new(load(SAMPLES / "paranoia/clean"))
    with game.client("GM") as gm, game.client("Pat-R-IOT") as player:
        answer = send(gm, game.seat("GM").token, "sheets", corrected())
        assert (answer.status_code, "This file is for Edge" in answer.text) == (400, True)
        assert player.get("sheets/export").status_code == 403
