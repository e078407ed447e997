"""What the pages tell and offer."""

import re

from tests.games.edge.pages.island import (
    ISLAND,
    character,
    first_draw,
    number,
    scan,
    sees,
    sheet,
    tap,
    unfold,
    visit,
)
from tests.support.web import news, post


def test_a_whammy_shows_on_a_scans_page_and_outlasts_later_events(server):
    game = server.new(ISLAND)
    game.do("Ada", "play", card="Oyster", target=game.tag("Cy"))
    assert "It tasted of Tuesday" in news(game, "Cy", f"?tag={game.tag('Bo')}")
    game.do("GM", "announce", text="Last orders")
    game.do("Cy", "attack", victim=game.tag("Bo"))
    for path in ("", "history"):
        assert re.findall("Tuesday|Last orders", news(game, "Cy", path)) == [
            "Last orders",
            "Tuesday",
        ]


def test_twenty_wrong_codes_are_allowed_and_the_gms_are_told_once(server):
    game = server.new(ISLAND)
    ada = game.client("Ada")
    for count in range(20):
        path = f"?tag=wrong{count}"
        assert "Nobody has the tag" in ada.get(path).text
        assert "Nobody has the tag" in first_draw(ada, path)
        ada.head(path)  # as a browser does when it leaves the page
        if count == 5:
            assert news(game, "GM") == ""
    assert "Too many wrong codes" in [first_draw(ada, f"?tag=x{n}") for n in range(3)][-1]
    assert news(game, "GM", "cast").count("seat has tried many wrong codes") == 1
    assert "wrong codes" not in ada.get("history").text


def test_a_card_that_cannot_be_taken_is_not_offered(server):
    game = server.new(ISLAND)
    for holder, card, offered in (("Di", "Last Rites", False), ("Bo", "Vest", True)):
        page = game.client("Cy").get(f"?card={number(game, holder, card)}").text
        assert ("Yes, take it" in page) == offered


def test_a_gangs_victim_has_a_button_for_each_beater(server):
    game = server.new(ISLAND)
    game.do("Ada", "attack", victim=game.tag("Flo"), allies=[game.tag("Cy")])
    game.do("Cy", "join")
    page = game.client("Flo").get("").text
    assert re.findall(r'value="(\w+)">Reveal Marbles at (\w+)', page) == [("Ada",) * 2, ("Cy",) * 2]


def test_someone_out_keeps_their_countdown_when_named_as_an_ally(server):
    game = server.new(ISLAND)
    game.do("GM", "set_status", character="Cy", status="out", reason="plot")
    game.do("Ada", "attack", victim=game.tag("Flo"), allies=[game.tag("Cy")])
    page = game.client("Cy").get("").text
    assert "data-until" in page
    assert "Stay out of Ada" in page


def test_public_text_is_on_a_scan_and_in_the_public_archive(server):
    cast = [character("Ada", 1, 1, public="Wears a fez"), character("Bo", 1, 1)]
    game = server.new({"system": "edge", "characters": cast})
    for path in (f"?tag={game.tag('Ada')}", "archive/file?edition=public"):
        page = game.client("Bo").get(path).text
        assert ("Wears a fez" in page, "SECRET-Ada" in page) == (True, False)


def test_act_for_finds_a_name_without_its_accents_or_by_a_part_of_it(server):
    cast = [character(name, 1, 1) for name in ("Zoë O’Hara", "René", "Renée")]
    gm = server.new({"system": "edge", "characters": cast}).client("GM")
    for typed, name in (("zoe o'hara", "Zoë O’Hara"), ("hara", "Zoë O’Hara"), ("rene", "René<")):
        assert f"Acting for {name}" in gm.get("act", params={"name": typed}).text
    assert "René or Renée" in gm.get("act?name=ren").text


def test_a_take_a_message_and_a_condition_are_each_a_few_taps(server, person):
    debt = {"name": "Debt", "kind": "condition", "playable": True, "lasts": "10m"}
    cards = [*ISLAND["cards"], debt | {"target_text": "You owe them."}]
    game = server.new(ISLAND | {"cards": cards})
    gm, bo = person(game.link("GM")), person(game.link("Bo"), phone=True)
    vest = number(game, "Bo", "Vest")
    game.do("Cy", "take", number=vest)
    bo.locator("#news > summary").click()
    tap(bo, "I did not hand it over: call a GM")
    sees(gm, f"card no. {vest} was not handed over", "#letters")
    game.do("Bo", "take", number=vest)
    sees(gm, "Bo asks to take Vest")
    tap(gm, "Let Bo have Vest")
    tap(gm, "Dealt with")
    sees(bo, "is yours again", "#news")
    bo.locator("#news > summary").click()
    tap(bo, "Dismiss")

    visit(gm, game, "GM", "messages")
    gm.get_by_label("Message", exact=True).fill("Come to the pier")
    for name in ("Bo", "Cy"):
        gm.get_by_label(name, exact=True).check()
    tap(gm, "Send")
    sees(bo, "Come to the pier", "#news")
    visit(gm, game, "GM", "card?name=Debt")
    several = unfold(gm, "Deal copies")
    for name in ("Bo", "Cy"):
        several.get_by_label(name, exact=True).check()
    tap(several, "Deal them")
    bo.get_by_role("link", name="Cards").click()
    bo.locator(".face", has_text="Debt").click()
    tap(bo, "Use it on myself")
    sees(bo, "You owe them.", "#news")
    unfold(bo, "Help").get_by_role("link", name="Write to the GMs").click()
    bo.get_by_label("Message").fill("On my way")
    tap(bo, "Send")
    sees(gm, "Bo writes to the GMs: On my way", "#news")
    assert sheet(game, "Cy")["cards"] == ["Debt"]

    game.do("GM", "deal", card="Vest", to="Bo")
    second = sheet(game, "Bo")["copies"][-1]["number"]
    scan(bo, game, "Cy")
    unfold(bo, "Give a card").get_by_role("button", name=f"No. {second}").click()
    sees(bo, "free to roam")
    assert number(game, "Cy", "Vest") == second


def test_a_gm_can_tick_a_group_to_write_or_deal_to(server):
    groups = [{"name": "Crew", "members": ["Bo", "Cy"]}, {"name": "Ghosts"}]
    game = server.new(ISLAND | {"groups": groups})
    for path in ("messages", "card?name=Oyster"):
        assert 'name="to" value="Crew"' in game.client("GM").get(path).text
    for fields in ({"do": "message", "text": "Ahoy"}, {"do": "deal", "card": "Oyster"}):
        assert "has no members" in post(game, "GM", "do", to="Ghosts", **fields).text
        assert post(game, "GM", "do", to=["Crew", "Cy"], **fields).status_code == 303
    counts = [news(game, name).count("Ahoy") for name in ("Bo", "Cy", "Di")]
    assert (counts, sheet(game, "Cy")["cards"]) == ([1, 1, 0], ["Oyster"])
    assert "Crew" not in game.client("Cy").get("").text
