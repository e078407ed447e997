"""Away dates, from the calendar to the rules."""

from datetime import UTC, datetime, timedelta

import pytest

from dustup.web.http.visit import csrf_token
from tests.games.paranoia.pages.party import scenario


def book(game, first, last, zone="", seat="Ada", **more):
    form = {"_csrf": csrf_token(game.seat(seat).token), "first": first, "last": last, "zone": zone}
    with game.client(seat) as client:
        return client.post("away", data={name: str(value) for name, value in (form | more).items()})


def test_an_absence_covers_whole_days_in_the_players_zone(site):
    game = site.new(scenario())
    first = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(10)
    assert book(game, first.date(), first.date() + timedelta(2), zone=120).status_code == 303
    view = game.view("Ada")
    away = view["sheet"]["away"]
    start = (away["start"] + view["clock"]["offset"]) / 1000
    assert start == pytest.approx(first.timestamp() - 2 * 3600, abs=60)
    assert away["until"] - away["start"] == pytest.approx(3 * 24 * 3600 * 1000, abs=1)


def test_the_gm_books_dates_for_a_player_and_nobody_else_can(site):
    game = site.new(scenario())
    first = (datetime.now(UTC) + timedelta(10)).date()
    ada = game.seat("Ada").character
    form = {"first": first, "last": first, "as": "Ada", "id": ada}
    assert book(game, seat="Bo", **form).status_code == 403
    assert book(game, seat="GM", **form).headers["location"].endswith(f"/character?id={ada}")
    view = game.view("Ada")
    start = datetime.fromtimestamp(
        (view["sheet"]["away"]["start"] + view["clock"]["offset"]) / 1000, UTC
    )
    assert f"{start:%F %H:%M}" == f"{first} 00:00"


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [
        ("soon", "", "each like"),
        ("2001-01-01", "2001-01-02", "already past"),
        ("9999-01-02", "9999-01-01", "before the first"),
        ("0001-01-01", "9999-12-31", "within 365 days"),
    ],
)
def test_impossible_dates_are_explained(site, first, last, cause):
    game = site.new(scenario())
    answer = book(game, first, last)
    assert (answer.status_code, cause in answer.text) == (400, True)
    assert game.view("Ada")["sheet"]["away"] is None
