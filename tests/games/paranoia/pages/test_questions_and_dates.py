"""Questions, away dates, the debriefing and search, in a browser."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.games.paranoia.pages.party import fill, last_entry, open_thread, press, scenario, visit
from tests.support.browsing import assert_accessible


def test_the_gm_answers_one_question_and_dismisses_another(server, person):
    game = server.new(scenario())
    game.do("GM", "open_scene", name="Vats")
    game.do("GM", "open_round")
    gm = person(game.link("GM"))
    game.do("Ada", "declare", text="I wait.", gm_text="Is the door locked?")
    game.do("Bo", "post", text="Hello.", asides=[{"text": "I wink."}])
    expect(gm.locator("#tab-notes")).to_contain_text("2 unanswered")
    open_thread(gm, "Private notes")
    ada = gm.locator("#questions li", has_text="Is the door locked?")
    ada.locator("summary").click()
    fill(ada, {"Your note to Ada": "It is."})
    assert_accessible(gm)
    press(ada, "Send the answer")
    expect(gm.locator("#tab-notes")).to_contain_text("1 unanswered")
    assert last_entry(game, "Ada")["text"] == "It is."
    press(gm.locator("#questions"), "Needs no answer")
    expect(gm.locator("#questions")).to_have_count(0)


def test_away_dates_begin_and_end_at_midnight_across_a_change_of_the_clocks(server, person):
    game, zone = server.new(scenario()), ZoneInfo("America/New_York")
    ada = person(game.link("Ada"), timezone_id=zone.key)
    visit(ada, "Me")
    today = datetime.now(UTC).date()
    days = [datetime.combine(today + timedelta(n), time(), zone) for n in range(3, 360)]
    changed = next(day for day in days if day.utcoffset() != days[0].utcoffset())
    for first in changed - timedelta(1), changed + timedelta(1):
        last = first + timedelta(2)
        fill(ada.locator("#dates"), {"First day": first.date(), "Last day": last.date()})
        with ada.expect_navigation():
            ada.locator("#dates button").click()
        view = game.view("Ada")
        booked = [
            view["sheet"]["away"][end] + view["clock"]["offset"] for end in ("start", "until")
        ]
        wanted = first.timestamp(), (last + timedelta(1)).timestamp()
        assert all(abs(at / 1000 - due) < 60 for at, due in zip(booked, wanted, strict=True))


def test_a_second_gm_is_told_what_the_debriefing_has_given(server, person):
    game = server.new(scenario())
    gm = person(game.link("GM"))
    visit(gm, "Treason")
    form = gm.locator("#debrief")
    fill(form, {"Perversity for Ada": 5})
    game.do("GM", "debrief", perversity={"Ada": 5})
    press(form, "Award and fine")
    expect(gm.get_by_text("has already given Ada +5 Perversity")).to_be_visible()
    fill(form, {"Again": True})
    press(form, "Award and fine")
    expect(gm.locator("#charges")).to_contain_text("35 Perversity")
