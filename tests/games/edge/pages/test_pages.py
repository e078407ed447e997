"""What holds for every page: secrecy, escaping, weight and accessibility."""

import json
import re

from tests.games.edge.pages.island import (
    ISLAND,
    character,
    first_draw,
    number,
    pop,
    visit,
)
from tests.support.browsing import LAPTOP, assert_accessible
from tests.support.web import elements

GM_PAGES = ("", "act", "messages", "paper", "cast", "check-in", "cards", "card?name=Marbles")


def busy_night(server):
    """Bo is out with the gull, Di and Eve wait at the Klinik, and Flo must answer Ada."""
    game = server.new(ISLAND)
    pop(game, "Ada", "Bo")
    game.do("Klinik", "finalize", character="Bo")
    game.do("Klinik", "lend", character="Gull", to="Bo")
    game.do("Di", "attack", victim=game.tag("Eve"))
    game.do("Di", "pass")
    game.do("Di", "choose", armour="Vest")
    game.do("Ada", "attack", victim=game.tag("Flo"))
    game.do("Ada", "call_gm", reason="not here")
    game.do("GM", "announce", text="Last orders")
    return game


def test_no_secret_reaches_another_seat(server):
    game = busy_night(server)
    game.do("GM", "edit", character="Cy", field="player", value="NOTES-Pat", reason="NOTES-why")
    scans = [f"?tag={game.tag('Di')}", f"?card={number(game, 'Ada', 'Vest')}"]
    allowed = {"Bo": "Gull", "Klinik": "", "Wall display": ""}
    for seat in ("Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Klinik", "Wall display"):
        client, own = game.client(seat), allowed.get(seat, seat)
        seen = "".join(client.get(p).text + first_draw(client, p) for p in ("", *scans))
        seen += "".join(client.get(path).text for path in ("history", *GM_PAGES))
        seen += "".join(client.get(path).text for path in ("me", "hand", "write"))
        marks = set(re.findall(r"(?:SECRET|NOTES|TRAIT)-\w+", seen))
        theirs = {own, seat} if own else ()  # Me also has the sheet of one who is out
        assert marks == {f"{mark}-{name}" for mark in ("SECRET", "TRAIT") for name in theirs}, seat
        assert ("Last Rites" in seen) == (seat == "Di")
        assert ("Marbles" in seen) == (seat == "Flo")
        assert (game.tag("Flo") in seen) == (seat == "Flo")


def test_guessing_codes_by_looking_is_rationed(server):
    game = server.new(ISLAND)
    ada, real = game.client("Ada"), f"?tag={game.tag('Bo')}"
    assert all("You walk up to" in ada.get(real).text for _ in range(25))
    assert "Nobody has the tag" in ada.get("?tag=0000").text
    assert "No card in play" in ada.get("?card=x").text
    for count in range(20):
        ada.get(f"?tag=00{count}")
    assert "Too many wrong codes" in ada.get(real).text
    assert "You walk up to" in game.client("Cy").get(real).text


def test_hostile_text_stays_text(server):
    evil = """<x-evil>"' onx=1 {{7*7}}&"""
    a, b, temporary, card = (f"{evil}{n}" for n in range(4))
    texts = {"public": evil, "player": evil}
    game = server.new(
        {
            "system": "edge",
            "title": evil,
            "characters": [
                character(a, 5, 1, card, **texts),
                character(b, 1, 1, card, **texts),
                character(temporary, 1, 1, temporary=True),
            ],
            "cards": [{"name": card, "kind": "weapon", "ov": 1, "dv": 1, "text": evil}],
        }
    )
    tag = game.tag(b)
    sheets = f"character?name={tag}", f"character?name={tag}&edit=1"
    pages = {
        a: ("", f"?tag={tag}", f"?card={number(game, b, card)}", "?tag=<x-evil>"),
        b: ("", "me", "hand"),
        "Klinik": ("",),
        "Wall display": ("",),
        "GM": (*GM_PAGES[:-1], f"act?name={tag}", *sheets),
    }
    clients = {seat: game.client(seat) for seat in pages}
    steps = [
        ("GM", {"do": "announce", "text": evil}),
        (a, {"do": "attack", "victim": tag}),
        (b, {"do": "reveal", "card": card}),
        (a, {"do": "pass"}),
        (b, {"do": "pass"}),
        ("GM", {"do": "finalize", "character": b}),
        ("GM", {"do": "lend", "character": temporary, "to": b}),
    ]
    for sender, command in steps:
        game.do(sender, command.pop("do"), **command)
        drawn = [clients[a].get("history"), clients["GM"].get("card", params={"name": card})]
        drawn += [clients[seat].get(path) for seat, paths in pages.items() for path in paths]
        htmls = [page.raise_for_status().text for page in drawn]
        for html in [*htmls, json.loads(first_draw(clients[b])[6:])]:
            assert "&lt;x-evil&gt;" in html
            assert not [e for e in elements(html) if e[0] == "x-evil" or "onx" in e[1]]


def test_older_history_is_paged(server):
    game = server.new(ISLAND)
    for count in range(45):
        game.do("GM", "announce", text=f"Notice {count}.")
    ada = game.client("Ada")
    newest = ada.get("history").text
    older = next(a["href"] for _, a in elements(newest) if "before=" in a.get("href", ""))
    told = re.findall(r"announces: Notice (\d+)", newest + ada.get(server.url + older).text)
    assert told == [str(count) for count in reversed(range(45))]


def test_a_crowd_of_200_leaves_the_called_fight_on_top(server):
    crowd = [character(f"P{n}", 1, 1) for n in range(200)]
    game = server.new({"system": "edge", "characters": crowd})
    for n in range(0, 70, 2):
        game.do("GM", "attack", **{"as": f"P{n}"}, victim=f"P{n + 1}")
    game.do("P68", "call_gm", reason="dispute")
    gm = game.client("GM")
    tonight = gm.get("").text.partition('id="fights"')[2]
    assert re.findall(r"<h3>(.*?)</h3>", tonight)[:2] == ["P68 against P69", "P0 against P1"]
    assert "And 5 more" in tonight
    assert gm.get("cast").text.count("character?name=") == 200


def test_a_first_load_is_at_most_60_kb(server, person):
    game = busy_night(server)
    phone = person(game.link("Cy"), phone=True)
    loaded = phone.evaluate(
        "performance.getEntries().filter(e => e.decodedBodySize).map(e => e.decodedBodySize + 300)"
    )
    assert len(loaded) >= 5  # the page, two style sheets, the script and the picture
    stream = len(first_draw(game.client("Cy")))
    assert sum(loaded) + stream <= 60_000


def test_every_page_is_accessible(server, person):
    game = busy_night(server)
    page = person(game.link("GM"), phone=True)
    tags = {name: game.tag(name) for name in ("Cy", "Di", "Flo")}
    pages = [
        *[(seat, "") for seat in ("Bo", "Di", "Flo", "Klinik", "Wall display")],
        ("Cy", f"?tag={tags['Di']}"),
        ("Cy", f"?card={number(game, 'Ada', 'Vest')}"),
        *[("Bo", path) for path in ("history", "me", "write")],
        *[("GM", path) for path in GM_PAGES],
        *[("GM", f"act?name={tag}") for tag in tags.values()],
        *[("GM", f"character?name={tags['Flo']}{edit}") for edit in ("", "&edit=1")],
        ("GM", f"void?fight={game.view('GM')['fights'][0]['id']}"),
    ]
    for seat, path in pages:
        visit(page, game, seat, path)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert_accessible(page)
    page.set_viewport_size(LAPTOP["viewport"])
    visit(page, game, "GM", "cast")  # its wide columns are hidden on a phone
    assert_accessible(page)


def test_nothing_counts_down_once_the_game_has_ended(server):
    game = server.new(ISLAND)
    pop(game, "Ada", "Bo")
    game.do("Klinik", "finalize", character="Bo")
    game.do("Klinik", "lend", character="Gull", to="Bo")

    def counting():
        pages = [("Bo", ""), ("Klinik", ""), ("Wall display", ""), ("GM", ""), ("GM", "cast")]
        return ["data-until" in game.client(seat).get(path).text for seat, path in pages]

    assert all(counting())
    game.do("GM", "end")
    assert not any(counting())
    game.do("GM", "undo", reason="Too soon")
    assert all(counting())
