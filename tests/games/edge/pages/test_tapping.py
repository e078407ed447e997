"""A thumb that taps one place again and again, on wifi that fails, hangs and loses answers."""

import json
import random
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dustup.web.http.visit import csrf_token
from tests.games.edge.pages.island import character
from tests.support.browsing import follow

REACTION = 500  # milliseconds: nobody has read a button that is newer than this
FAULTS = "none", "none", "slow", "fail", "lose", "hang before", "hang after"
GEAR = [f"Gear {letter}" for letter in "ABCDE"]
ALLIES = [f"Ally {letter}" for letter in "ABCDE"]
PAIRS = [(f"Beater {letter}", f"Victim {letter}") for letter in "ABCD"]
CAST = {
    "system": "edge",
    "title": "Thumbs",
    "cards": [{"name": name, "kind": "gear", "ov": 1} for name in GEAR],
    "characters": [
        character("Ada", 1, 1, "Surprise", "Gang Up", *GEAR),
        *(character(name, 2, 1) for name in ["Bo", *ALLIES, *sum(PAIRS, ())]),
    ],
}


def surprising(game):
    game.do("GM", "attack", victim="Bo", **{"as": "Ada"})


def gathering(game):
    game.do("GM", "attack", victim="Bo", allies=ALLIES, **{"as": "Ada"})


def queueing(game):
    for beater, victim in PAIRS:
        game.do("GM", "attack", victim=victim, **{"as": beater})
        for name in victim, beater:
            game.do("GM", "pass", **{"as": name})


class Thumb:
    def __init__(self, server, person, seat, prepare, **options):
        self.server, self.seat = server, seat
        self.game = server.new(CAST)
        prepare(self.game)
        self.page = person("about:blank", phone=True, **options)
        self.page.clock.install()
        self.page.add_init_script(path=Path(__file__).with_name("bad_wifi.js"))
        follow(self.page, self.game.link(seat))
        self.page.evaluate("Later.load()")  # which would come on the real clock
        self.page.clock.pause_at(time.time() + 60)
        self.start = len(self.log())
        self.client, self.csrf = self.game.client(seat), csrf_token(self.game.seat(seat).token)

    def log(self, after=0):
        with self.server.store.read(self.game.id) as tx:
            return [json.loads(row) for row in tx.rows(after)]

    def catch_up(self):
        """Waits, with the page's clock stopped, until the page offers what the game does."""
        turns = {
            a["given"].get("turn") for a in self.game.view(self.seat)["actions"] if "given" in a
        }
        read = """() => [...document.querySelectorAll("[name=_given]")]
            .map((box) => JSON.parse(box.value).turn ?? null)"""
        deadline = time.monotonic() + 20
        while set(self.page.evaluate(read)) - {None} != turns - {None}:
            assert time.monotonic() < deadline
            time.sleep(0.005)

    def reset(self):
        rows = self.log(self.start)
        for row in reversed(rows):
            self.game.do("GM", "undo", row=row["seq"], reason="Again")
        self.start += 2 * len(rows)
        # News of the undo would lie over some of the buttons.
        while news := re.search(r'value="(news\.\w+)"', self.client.get("news").text):
            self.client.post("seen", data={"_csrf": self.csrf, "seen": news[1]})

    def round(self, rng):
        """Gives the number of commands that counted, and what was wrong with them."""
        page = self.page
        self.catch_up()
        expect(page.locator("#news")).to_have_count(0)
        # The last round may have ended with a refusal, which lies over the page for some seconds.
        page.evaluate("document.querySelector('#toast button')?.click()")
        page.evaluate("wifi.showCards()")
        page.clock.fast_forward(1000)
        plan = [(rng.choice(FAULTS), rng.choice([20, 150, 400, 1200])) for _ in range(3)]
        buttons = page.evaluate("wifi.inSight()")
        button = rng.choice([b for b in buttons if json.loads(b["given"])["do"] != "pass"])
        point = [button["x"] + button["width"] / 2, button["y"] + button["height"] / 2]
        fresh = {"plan": plan, "point": point, "taps": [], "counted": [], "waited": None}
        fresh["seen"] = {"given": button["given"], "since": 0}
        page.evaluate("fresh => { Object.assign(wifi, fresh) }", fresh)

        page.touchscreen.tap(*point)
        for _ in range(rng.randint(1, 2)):
            self.catch_up()
            page.clock.run_for(round(50 * 60 ** rng.random()))  # from 50 ms to 3 s
            page.touchscreen.tap(*point)
        for _ in range(30):
            if not page.evaluate("wifi.isWaiting()"):
                break
            page.clock.fast_forward(4000)
        else:
            pytest.fail("A command was not retried until it was answered.")
        self.catch_up()
        taps, counted = page.evaluate("[wifi.taps, wifi.counted]")
        logged = [row["command"] for row in self.log(self.start)]
        if logged:
            self.reset()
        return len(logged), list(mistakes(taps, counted, logged))


def mistakes(taps, counted, logged):
    if len(logged) != len(counted) or not logged:
        yield f"{len(counted)} commands were accepted, and the log has {logged}"
    order = [each["tap"] for each in counted]
    if order != sorted(set(order)):
        yield f"the taps counted in the order {order}"
    for each, command in zip(counted, logged, strict=False):
        tap = taps[each["tap"]]
        if (
            tap.get("given") != each["given"]
            or not json.loads(each["given"]).items() <= command.items()
        ):
            yield f"{command} counted for a tap on {tap.get('given')}"
        elif tap["shownFor"] < REACTION:
            yield f"{command} counted for a button that had been there for {tap['shownFor']} ms"


@pytest.mark.parametrize(
    ("seat", "prepare", "rounds"),
    [("Ada", surprising, 80), ("Ada", gathering, 80), ("Klinik", queueing, 40)],
)
def test_every_command_that_counts_was_under_its_tap(server, person, seat, prepare, rounds):
    thumb, rng = (
        Thumb(server, person, seat, prepare, settling=True),
        random.Random(prepare.__name__),
    )
    results = [thumb.round(rng) for _ in range(rounds)]
    assert [wrong for _, wrong in results if wrong] == []
    assert sum(count for count, _ in results) > rounds  # later taps are not all ignored


def test_buttons_that_take_taps_at_once_are_caught(server, person):
    thumb, rng = Thumb(server, person, "Ada", gathering), random.Random(1)
    assert any("had been there for" in str(thumb.round(rng)[1]) for _ in range(40))


def test_a_refusal_leaves_the_next_button_free_and_can_be_closed(server, person):
    queueing(game := server.new(CAST))
    desk = person(game.link("Klinik"), phone=True)
    desk.evaluate("Stream.close()")  # so that the desk does not learn of the next step
    game.do("GM", "finalize", character="Victim A")
    buttons = desk.get_by_role("button", name="Finalize")
    buttons.first.click()
    expect(desk.get_by_role("alert")).to_contain_text("look again")
    expect(buttons).to_have_count(3)
    message = desk.get_by_role("alert").bounding_box()
    assert message["y"] + message["height"] < buttons.first.bounding_box()["y"]
    desk.get_by_role("button", name="Close this message").click()
    assert desk.get_by_role("alert").count() == 0
