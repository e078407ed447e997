"""The pages that both games' GMs share speak a GM's words, and stay in proportion."""

import re

from dustup.web.pages.handouts import library, timeline
from tests.support.handouts import scenario
from tests.support.web import EDGE, PARANOIA, read


def first_sight(page):
    """The log's words, without what is a tap away."""
    log = page.partition('<ol id="log">')[2].partition("</ol>")[0]
    return re.sub(r"<[^>]+>", "", re.sub(r"</summary>.*?</details>", "", log, flags=re.S))


def test_the_log_gives_outcomes_and_keeps_sums_and_clauses_a_tap_away(server):
    game = server.new(EDGE)
    game.do("Ada", "attack", victim=game.tag("Bo"))
    for name in "Bo", "Ada":
        game.do(name, "pass")
    game.do("GM", "announce", text="Meet at the hut (B12).")
    page = read(game, "GM", "log")
    assert "against DV" in page and "(E6)" in page
    shown = first_sight(page)
    assert "popped" in shown and "against DV" not in shown
    assert re.findall(r"\([A-Z]\d+\)", shown) == ["(B12)"]


def test_the_log_tells_of_corrections_in_a_gms_words(server):
    game = server.new(scenario("paranoia"))
    game.do("GM", "edit", field="armour_order", value="after_cap", reason="Kinder.")
    game.do("GM", "edit_field", field="Money", seen_by="gm")
    game.do("GM", "add_handout", title="Memo")
    game.do("GM", "edit_handout", handout="Memo", on_scan=True, to=["Ada"])
    shown = first_sight(read(game, "GM", "log"))
    for words in "Armour counts last", "GMs only", "Has a code to scan", "list of readers":
        assert words in shown
    assert "_" not in shown


def test_a_players_link_is_found_without_scripts(server):
    page = read(server.new(EDGE), "GM", "seats", q="dee")
    assert re.findall('aria-label="View as (.*?)"', page) == ["Dee"]


def test_no_player_loads_the_staffs_styles(server):
    game = server.new(PARANOIA)
    assert ["staff.css" in read(game, who, "notices") for who in ("GM", "Ada")] == [True, False]


def test_many_readers_are_counted_and_can_be_found_or_listed(server, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_NAMED", 2)
    game = server.new(EDGE | {"handouts": [{"title": "Menu", "to": ["everyone"]}]})
    page = read(game, "GM", "timeline")
    assert "0 of 4" in page and "Not read by" not in page
    assert "Not read by Dee, among others." in read(game, "GM", "timeline", q="dee")
    [id_] = re.findall(r"timeline\?readers=([^#]+)", page)
    assert "Not read by Ada, Bo, Cy and Dee." in read(game, "GM", "timeline", readers=id_)


def test_a_large_casts_sheets_come_in_pages(server, monkeypatch):
    monkeypatch.setattr(library, "SHEETS_ON_A_PAGE", 3)
    game = server.new(EDGE)
    pages = [read(game, "GM", "secrets", page=number) for number in (1, 2, "x")]
    names = [re.findall(r'document"><summary>(\w+)', page) for page in pages]
    assert names == [["Ada", "Bo", "Cy"], ["Dee"], ["Ada", "Bo", "Cy"]]
    assert "secrets?page=2" in pages[0]
