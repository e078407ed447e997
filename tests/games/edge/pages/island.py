"""A small cast in which every secret carries a marker, and ways to work its pages."""

from playwright.sync_api import expect

from tests.support.browsing import follow
from tests.support.web import STREAM


def character(name, ov, dv, *cards, **more):
    marks = {"secret": f"SECRET-{name}", "gm_notes": f"NOTES-{name}", "traits": [f"TRAIT-{name}"]}
    return {"name": name, "ov": ov, "dv": dv, "cards": list(cards), **marks, **more}


ISLAND = {
    "system": "edge",
    "title": "The island",
    "characters": [
        character("Ada", 3, 3, "Crowbar", "Gang Up", "Oyster"),
        character("Bo", 2, 2, "Vest"),
        character("Cy", 2, 5),
        character("Di", 5, 2, "Surprise", "Last Rites"),
        character("Eve", 1, 1, "Vest", "Raincoat"),
        character("Flo", 1, 4, "Marbles"),
        character("Gull", 3, 1, temporary=True),
    ],
    "cards": [
        {"name": "Crowbar", "kind": "weapon", "ov": 2},
        {"name": "Vest", "kind": "armour", "dv": 2},
        {"name": "Raincoat", "kind": "armour", "dv": 1},
        {"name": "Marbles", "kind": "gear", "foe_ov": -1, "uses": 2},
        {"name": "Last Rites", "kind": "condition", "effect": "kill"},
        {"name": "Oyster", "kind": "whammy", "text": "It tasted of Tuesday."},
    ],
}


def sheet(game, name):
    return game.view("GM")["characters"][name]


def number(game, name, card):
    return next(copy["number"] for copy in sheet(game, name)["copies"] if copy["name"] == card)


def pop(game, beater, victim):
    game.do(beater, "attack", victim=game.tag(victim))
    game.do(victim, "pass")
    game.do(beater, "pass")


def tap(place, label):
    place.get_by_role("button", name=label, exact=True).click()


def unfold(place, label):
    """Opens a fold, and gives it."""
    summary = place.locator("summary", has_text=label)
    summary.click()
    return summary.locator("..")


def sees(page, text, within="main"):
    expect(page.locator(within)).to_contain_text(text, use_inner_text=True, ignore_case=True)


def scan(page, game, name):
    """What the phone's camera app does with a tag."""
    page.goto(f"{game.server.venue}/t/{game.tag(name)}")


def visit(page, game, seat, path=""):
    follow(page, game.link(seat))
    page.goto(page.url + path)


def first_draw(client, path=""):
    """The first thing that a page's stream sends."""
    with client.stream("GET", path, headers=STREAM) as stream:
        return next(line for line in stream.iter_lines() if line.startswith('data: "'))
