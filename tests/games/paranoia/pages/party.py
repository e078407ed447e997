"""A small party, and the ways that people use its pages."""

import json
import re

from playwright.sync_api import expect

from tests.support.browsing import open_page

HOUR = 3600
PLAYERS = "Ada", "Bo", "Cy", "Di"
EVERYONE = (*PLAYERS, "Bot")


def scenario(**extra):
    """`extra` adds fields to the character of that name."""
    sheet = {"skills": {"Violence": 10, "Stealth": 8}, "weapons": ["Laser"]}
    cast = [{"name": name, **sheet} for name in PLAYERS] + [{"name": "Bot", "npc": True, **sheet}]
    return {
        "system": "paranoia",
        "title": "Sector Test",
        "weapons": [{"name": "Laser", "damage": "W3K"}, {"name": "Cannon", "damage": "V1V"}],
        "armour": [{"name": "Apron", "rating": 1}],
        "characters": [each | extra.get(each["name"], {}) for each in cast],
    }


def thread_id(game, name):
    return next(each["id"] for each in game.view("GM")["threads"] if each["name"] == name)


def last_entry(game, name="GM"):
    return game.view(name)["history"][-1]


def unread_counts(html):
    tabs = re.findall(r'<a id="tab-[^>]*><span>([^<]*)</span> <span class="count">([\d+]+)', html)
    return dict(tabs)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def visit(page, name):
    open_page(page, name)


def tab(page, path):
    """Tap a player's tab, by its address, since the round's label changes."""
    page.locator(f"#tab-bar a[href$='/{path}']").click()


def open_thread(page, name):
    tabs = page.get_by_role("navigation", name="Threads")
    link = tabs.locator("a", has_text=name)
    link.wait_for(state="attached")
    if link.is_hidden():
        tabs.get_by_text("More").click()
    link.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def fill(place, values):
    for label, value in values.items():
        box = place.get_by_label(re.compile(rf"^\s*{re.escape(label)}"))
        if value is True:
            box.check()
        elif box.evaluate("box => box.matches('select')"):
            box.select_option(label=value)
        else:
            box.fill(str(value))


def unfold(place, title, values, button=None):
    """Open a folded form, fill it in and send it."""
    summary = place.locator("summary", has_text=title)
    summary.click()
    fold = summary.locator("..")
    fill(fold, values)
    fold = fold.element_handle()
    with fold.owner_frame().page.expect_response("**/do") as answer:
        fold.query_selector(f"button:text-is({json.dumps(button or title)})").click()
    assert answer.value.ok, answer.value.text()


def write(page, text, button="Post"):
    page.locator("#compose textarea[name=text]").fill(text)
    press(page.locator("#compose"), button)
    expect(page.locator("#compose textarea[name=text]")).to_have_value("")


def declare(page, text, roll=None, **more):
    panel = page.locator("#action")
    if page.viewport_size["width"] < 960 and "/round" not in page.url:
        tab(page, "round")
    fill(panel, {"What the others see": text} | ({"Roll": roll} if roll else {}) | more)
    press(panel, "Declare")
    expect(panel.locator(".prose").first).to_have_text(text)


def open_scene(gm, name, *who):
    visit(gm, "Scenes")
    fill(gm.locator("#open-scene"), {"Name": name})
    for each in who:
        gm.get_by_role("checkbox", name=each, exact=True).check()
    press(gm, "Open a scene")
    expect(gm.locator("#open").get_by_role("link", name=name)).to_be_visible()


def roll(gm, **dice):
    gm.get_by_text("Real dice, modifiers and order").click()
    fill(gm.locator("#roll"), {f"{name}'s die": die for name, die in dice.items()})
    gm.locator("#roll button").click()
    expect(gm.locator("#draft")).to_be_visible()
