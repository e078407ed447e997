"""The table in which a GM sorts and edits many rows at once, and the checklist."""

import html
import re

import httpx
import pytest
from playwright.sync_api import expect

from dustup.games.registry import GAMES
from dustup.scenario import demo
from dustup.scenario.editing import EditableTable, RowEdit
from dustup.web.operator_settings import applying
from dustup.web.pages import tables
from tests.games.edge.pages.island import sees, tap
from tests.support.browsing import assert_accessible, open_page
from tests.support.serving import Table
from tests.support.web import EDGE, PARANOIA, post
from tests.web.pages.operator import support as operator
from tests.web.pages.operator.support import refusal


class Form:
    """The table's form, as a browser would hold it. Boxes go by their labels."""

    def __init__(self, game, path="table", page=None):
        self.game, self.path, self.boxes, self.names = game, path, {"column": []}, {}
        with game.client("GM") as gm:
            text = (page or gm.get(path)).text.partition('id="table"')[2].partition("</form>")[0]
        for tag, attributes, inside in re.findall(
            r"<(input|textarea|select)([^>]*)>(?:(?=([^<]*</textarea>|<option.*?</select>))|)", text
        ):
            given = {k: html.unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', attributes)}
            self.names[given.get("aria-label")] = name = given["name"]
            if name == "column":
                self.boxes[name].append(given["value"])
            elif tag != "input":
                found = re.search("^([^<]*)</textarea|selected>([^<]*)", inside)
                self.boxes[name] = html.unescape(found[1] or found[2] or "")
            elif "value" in given:
                self.boxes[name] = given["value"]

    def __getitem__(self, label):
        return self.boxes[self.names[label]]

    def send(self, typed, path=None):
        """It saves, unless `path` leads to another order or page."""
        boxes = self.boxes | {self.names[label]: text for label, text in typed.items()}
        return post(self.game, "GM", path or self.path, **boxes, **{} if path else {"save": "yes"})

    def order(self):
        return [name for box, name in self.boxes.items() if box.startswith("row.") and name]


def cast(game):
    return game.view("GM")["characters"]


def test_one_save_edits_adds_renames_and_removes_and_one_undo_takes_it_back(server):
    game = server.new(EDGE | {"groups": [{"name": "Dockers", "members": ["Ada"]}]})
    before, ada, form = cast(game), game.seat("Ada"), Form(game)
    typed = {"Name of Ada": "Adá", "OV of Bo": "7", "Cards of Cy": "2x crowbar", "Remove Dee": "on"}
    typed |= {"Name of new row 2": "<Eve>", "OV of new row 2": "1", "DV of new row 2": "1"}
    assert form.send(typed).status_code in (200, 303)
    now = cast(game)
    assert list(now) == ["Adá", "Bo", "Cy", "<Eve>"] and now["Bo"]["ov"] == 7
    assert now["Cy"]["cards"] == ["Crowbar"] * 2 and game.seat("Adá").token == ada.token
    assert Form(game, "table?of=groups")["Members of Dockers"] == "Adá"
    game.do("GM", "undo")
    assert cast(game) == before


def test_a_form_that_is_sent_twice_acts_once(server):
    game = server.new(PARANOIA)
    form = Form(game)
    typed = {"Name of Ada": "Ann", "Name of new row 1": "Cy", "Skills of Bo": "Violence: 12"}
    assert [form.send(typed).status_code for _ in range(2)] == [303, 303]
    assert list(cast(game)) == ["Ann", "Bo", "Cy"] and server.store.games()[0].head == 2


def test_errors_name_their_rows_and_keep_the_typing(server):
    game = server.new(EDGE)
    typed = {"OV of Ada": "many", "Cards of Bo": "Crowbr", "Secret of Cy": "Long\r\n\r\nwords"}
    answer = Form(game).send(typed | {"Name of Dee": "Cy"})
    for words in "Ada's OV", "did you mean 'Crowbar'", "same name":
        assert words in refusal(answer)
    marked = re.findall(r'aria-label="([^"]*)"[^>]* aria-invalid', answer.text)
    assert marked == ["OV of Ada", "Cards of Bo", "Name of Cy", "Name of Dee"]
    again = Form(game, page=answer)
    assert again["Secret of Cy"] == typed["Secret of Cy"] and server.store.games()[0].head == 1
    again.send({"OV of Ada": "4", "Cards of Bo": "", "Name of Dee": "Dee"})
    assert cast(game)["Cy"]["secret"] == "Long\n\nwords" and cast(game)["Bo"]["cards"] == []


def test_two_gms_and_play_do_not_write_over_each_other(server):
    game = server.new(EDGE)
    first, second = Form(game), Form(game)
    first.send({"OV of Ada": "5", "DV of Bo": "5"})
    game.do("Ada", "give", card="Crowbar", to=game.tag("Cy"))
    answer = second.send({"OV of Ada": "6", "DV of Cy": "6"})
    assert "Ada's OV has become '5'" in refusal(answer)
    Form(game, page=answer).send({})
    now = cast(game)
    assert (now["Ada"]["ov"], now["Bo"]["dv"], now["Cy"]["dv"]) == (6, 5, 6)
    assert (now["Ada"]["cards"], now["Cy"]["cards"]) == ([], ["Crowbar"])
    game.do("Bo", "attack", victim=game.tag("Dee"))
    assert "Dee stays in the game" in refusal(Form(game).send({"Remove Dee": "on"}))


def test_a_later_upload_of_the_gms_own_file_keeps_what_was_typed(server):
    game = server.new(EDGE)
    Form(game).send({"OV of Ada": "9"})
    game.do("GM", "revise", scenario=EDGE | {"title": "Corrected"})
    assert (cast(game)["Ada"]["ov"], game.view("GM")["title"]) == (9, "Corrected")


def test_sorting_and_paging_lose_no_typing(server, monkeypatch):
    monkeypatch.setattr(tables, "ROWS", 2)
    game = server.new(EDGE)
    game.do("GM", "edit", character="Dee", field="ov", value=10)
    top = Form(game, page=Form(game).send({"DV of Bo": "8"}, "table?sort=-ov"))
    assert top.order() == ["Dee", "Ada", "Bo"] and cast(game)["Bo"]["dv"] == 1
    rest = Form(game, page=top.send({}, "table?sort=-ov&page=2"))
    assert rest.order() == ["Cy", "Bo"]
    rest.send({})
    assert cast(game)["Bo"]["dv"] == 8


@pytest.mark.parametrize("system", GAMES.importers)
def test_every_cell_reads_back_as_it_is_shown(system):
    importer = GAMES.importers[system]
    scenario = demo.scenario(importer)
    for name in importer.tables:
        table = EditableTable(importer, scenario, name)
        edits = [
            RowEdit(row.name, {cell: table.text(row, cell) for cell in table.columns})
            for row in table.rows.values()
        ]
        assert table.applied(edits) == (scenario, {})


def fill(page, row, **cells):
    for label, text in cells.items():
        page.get_by_label(f"{label} of new row {row}", exact=True).fill(text)


def test_a_game_is_written_from_blank_and_the_checklist_ticks_itself(
    server, person, monkeypatch, tmp_path
):
    monkeypatch.setattr(applying, "lan_addresses", lambda: ["192.0.2.7"])
    gm = person(f"{server.venue}/join/{server.store.operator_token()}")
    for label in "Settings", "Restore", "New game":
        open_page(gm, label)
        assert_accessible(gm)
    gm.get_by_label("The new game's title").fill("Harbour")
    tap(gm, "Start a blank game")
    gm.get_by_role("link", name="Write the cards").click()
    fill(gm, 1, Name="Crowbar", OV="2")
    gm.get_by_label("Kind of new row 1").select_option("weapon")
    tap(gm, "Save the table")
    gm.get_by_role("link", name="Characters").click()
    fill(gm, 1, Name="Ada", OV="3", DV="2", Cards="Crowbar")
    fill(gm, 2, Name="Bo", OV="1", DV="1")
    gm.keyboard.press("Enter")
    sees(gm, "Saved.")
    assert "envelopes" not in gm.locator("main").inner_text()  # none has been printed
    tap(gm, "OV *")
    expect(gm.locator("tbody input").first).to_have_value("Bo")
    assert_accessible(gm)
    game = Table(server, server.store.games()[0].id)
    phone = person(game.link("GM"), phone=True)
    open_page(phone, "Edit as a spreadsheet")
    assert_accessible(phone)

    open_page(gm, "Checklist")
    assert_accessible(gm)
    to_do = gm.locator("#steps li:has-text('To do')")
    expect(to_do).to_have_count(3)
    operator.post(server, "settings/phones", lan="on")
    operator.post(server, "settings/copies", folder=tmp_path)
    post(game, "GM", "print", url=server.options.url)
    venue = {"Host": server.options.url.removeprefix("http://")}
    server.http.get("/", headers=venue)  # the laptop's own browser is no phone
    expect(to_do).to_have_text([re.compile("Connect a phone")])
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.9")) as device:
        device.get(server.url, headers=venue)
    expect(to_do).to_have_count(0)
    assert game.send("Ada", {"do": "attack", "victim": game.tag("Bo")}).status_code == 409
    tap(gm, "Start the game")
    sees(gm, "Tonight", "h1")
    game.do("Ada", "attack", victim=game.tag("Bo"))
