"""Potions, sealed packets and counters on a phone, and what only a GM knows of them."""

import json
import re
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.games.edge.pages.island import character, number, sees, tap, unfold
from tests.support.browsing import assert_accessible
from tests.support.serving import Running
from tests.support.web import post, read

BOTTLE = {"kind": "gear", "shown_as": "Bottle", "uses": 1, "text": "Drink me."}


def night(word):
    """Ada never learns `word`."""
    packet = {"to": ["Ada"], "shown_as": "You remember", "location": f"{word} attic"}
    return {
        "system": "edge",
        "cards": [
            BOTTLE
            | {"name": f"{word} bane", "target_text": "It burns.", "inflicts": f"{word} pox"},
            BOTTLE | {"name": f"{word} rum", "target_text": word, "location": f"{word} bar"},
            {"name": f"{word} pox", "kind": "condition", "shown_as": "Spots", "dv": -1},
            {"name": f"{word} edge", "kind": "weapon", "shown_as": "Sword", "ov": 1},
            {"name": f"{word} hat", "kind": "gear"},
        ],
        "characters": [
            character("Ada", 3, 3, f"{word} bane", f"{word} rum", f"{word} edge", gm_notes=word)
            | {"extra": {"Nerve": "1", "Coins": "5", "Doom": word}},
            character("Bo", len(word), 2, f"{word} hat", secret=word),
        ],
        "fields": [
            {"name": "Nerve", "seen_by": "player", "counter": True, "changed_by": "player"},
            {"name": "Coins", "seen_by": "player", "counter": True},
        ],
        "groups": [{"name": f"{word} cult", "members": ["Ada", "Bo"]}],
        "handouts": [
            packet | {"title": f"{word} crown", "open_when": "you see a crown", "text": "Yours."},
            packet | {"title": f"{word} bell", "open_when": "you hear a bell", "text": word},
            {"title": f"{word} plan", "to": ["GMs"], "text": word},
            {"title": f"{word} letter", "to": ["Bo"], "text": word},
        ],
    }


def all_that_ada_gets(game, word):
    bo, got = game.tag("Bo"), []
    bottle = game.view("Ada")["hand"][0]["name"]
    [crown] = [e["id"] for e in game.view("Ada")["sealed"] if "crown" in e["open_when"]]
    paths = ["", "me", "hand", "library", "library?q=wolf", f"library/{crown}", "how-to-play"]
    paths += ["write", "history", f"?tag={bo}", f"?card={number(game, 'Ada', f'{word} rum')}"]
    for command in (
        {"do": "adjust", "field": "Nerve", "by": 2},
        {"do": "open", "handout": crown},
        {"do": "play", "card": bottle, "target": game.tag("Ada")},
        {"do": "pay", "field": "Coins", "amount": 1, "to": bo},
        {"do": "give", "card": "Sword", "to": bo},
        {"do": "help"},
        {"do": "attack", "victim": bo},
    ):
        with game.client("Ada") as ada:
            got += [ada.get(path).raise_for_status().text for path in paths]
        got.append(unquote(post(game, "Ada", "do", _given=json.dumps(command)).cookies["receipt"]))
    return got


def test_twins_give_a_player_the_same_pages_and_receipts(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.support.serving.wall_clock", lambda: 1_800_000_000_000)
    twins = []
    for word in "Wolf", "Moonlit":
        server = Running(tmp_path / f"{word}.db")
        try:
            game = server.new(night(word), key="0" * 32)
            own = [game.id, game.seat("Ada").id, str(server.port)]
            own += r'name="_\w+" value="\w+"', r'data-(?:csrf|tokens|drawn)="[^"]*"'
            chance = "|".join(own)
            twins.append(re.sub(chance, "", "\n".join(all_that_ada_gets(game, word))))
        finally:
            server.stop()
    assert "You gave Sword to Bo." in twins[0] and "Spots" in twins[0] and "Wolf" not in twins[0]
    assert twins[0].splitlines() == twins[1].splitlines()


def test_a_player_keeps_a_counter_drinks_a_potion_and_opens_a_packet(server, person):
    game = server.new(night("Wolf"))
    ada = person(game.link("Ada"), phone=True)
    ada.get_by_role("link", name="Me", exact=True).tap()
    unfold(ada, "My values and groups")
    tap(ada, "Take 1 from Nerve")
    sees(ada, "You took 1 from your Nerve. You have 0.", "#receipt")
    expect(ada.get_by_label("Take 1 from Nerve")).to_be_disabled()
    assert_accessible(ada)

    ada.get_by_role("link", name="Cards").tap()
    ada.locator(".face", has_text=number(game, "Ada", "Wolf bane")).tap()
    tap(ada, "Use it on myself")
    sees(ada, "It burns.", ".story")

    ada.get_by_role("link", name="Library").tap()
    ada.on("dialog", lambda dialog: dialog.accept())
    tap(ada.locator("#sealed li", has_text="crown"), "Open it")
    sees(ada, "Yours.")
    sees(ada, "You opened the packet.", "#receipt")


def test_a_gm_finds_things_by_where_they_are(site):
    game = site.new(night("Wolf"))
    cards = read(game, "GM", "cards", q="wolf bar")
    assert "Wolf rum" in cards and "Players see “Bottle”" in cards and "Wolf edge" not in cards
    listed = read(game, "GM", "handouts", q="attic").partition('<ul id="every-handout"')[2]
    assert listed.count("Location: Wolf attic") == listed.count('id="handout-') == 2


def test_a_dossier_reads_references_as_words(site):
    data = night("Wolf")
    data["characters"][1] |= {"secret": "Trust [[Ada]] and [[Ada:their]] dog."}
    data["characters"][0] |= {"pronouns": "she/her"}
    dossier = read(site.new(data), "GM", "character?name=Bo")
    assert "Trust Ada and her dog." in dossier and "This sheet mentions Ada." in dossier


def test_the_gms_menu_takes_one_row_on_a_small_laptop(server, person):
    gm = person(server.new(night("Wolf")).link("GM"), viewport={"width": 1200, "height": 720})
    assert gm.locator(".top").bounding_box()["height"] < 60
