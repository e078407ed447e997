"""The pages, as a browser with no script uses them."""

import html
import json
import re

from dustup.web.http.visit import csrf_token
from tests.support.handouts import both_games, scenario
from tests.support.serving import Running, Table
from tests.support.web import drawings, look, news, post


def page(game, who, path, status=200):
    with game.client(who) as client:
        answer = client.get(path, follow_redirects=True)
    assert answer.status_code == status, answer.text
    return html.unescape(answer.text)


def handouts(game, who="GM"):
    return {each["title"]: each for each in game.get(who, "handouts").json()["handouts"]}


def send(game, who, given, /, **fields):
    answer = post(game, who, "do", _given=json.dumps(given), **fields)
    assert answer.status_code == 303, answer.text


@both_games
def test_reading_clears_a_mark_outside_the_log_and_a_new_player_starts_afresh(site, system):
    game = site.new(scenario(system))
    rules, log = handouts(game)["Rules"]["id"], game.view("GM")["history"]
    look(game, "GM", f"as/{game.seat('Ada').id}/library/{rules}")
    assert "2 unread" in page(game, "Ada", "library")
    assert "<strong>kind</strong>" in look(game, "Ada", f"library/{rules}")
    assert "1 unread" in page(game, "Ada", "library")
    assert "Not read by Bo, Cy and Dee. Read by Ada." in page(game, "GM", "timeline")
    assert game.view("GM")["history"] == log
    post(game, "GM", f"seats/{game.seat('Ada').id}/replace")
    assert "2 unread" in page(game, "Ada", "library")


@both_games
def test_a_handout_that_is_not_yours_is_as_absent_as_one_that_does_not_exist(site, system):
    game = site.new(scenario(system))
    theirs = page(game, "Cy", f"library/{handouts(game)['The run']['id']}", 404)
    assert _steady(theirs) == _steady(page(game, "Cy", "library/0123456789abcdef", 404))
    assert list(handouts(game, "Cy")) == ["Rules"]
    assert "did it" not in page(game, "Cy", "secrets")


def _steady(text):
    return re.sub(r'data-now="\d+"', "", text)


@both_games
def test_a_scan_changes_nothing_until_its_button_is_pressed(site, system):
    game = site.new(scenario(system))
    code, seat = handouts(game)["Sign"]["code"], game.seat("Dee")
    answer = site.http.get(f"/r/{code}", headers={"Cookie": f"latest={seat.id}"})
    assert answer.headers["location"] == f"/s/{seat.id}/library?sign={code}"
    assert "Keep out." not in page(game, "Dee", f"library?sign={code}")
    send(game, "Dee", {"do": "read", "code": code})
    assert "new handout: Sign" in page(game, "Dee", "")
    for who in "Dee", "GM":
        assert "Keep out." in page(game, who, f"library?sign={code}")
    look(game, "Dee", f"library/{handouts(game)['Sign']['id']}")
    assert "new handout: Sign" not in page(game, "Dee", "")


@both_games
def test_the_gms_forms_take_several_people_and_the_longest_handout(site, system):
    game = site.new(scenario(system))
    send(game, "GM", {"do": "adjust"}, character=["Ada", "Informers"], field="Money", by="2")
    assert [game.view(name)["you"]["fields"]["Money"] for name in ("Ada", "Cy")] == [12, 12]
    assert "Given out" not in page(game, "GM", "handouts")
    send(game, "GM", {"do": "release"}, handout="Letter", to=["Cy", "Dee"])
    assert page(game, "GM", "handouts").count("Given out") == 1
    send(game, "GM", {"do": "release"}, handout="Packet")
    assert page(game, "GM", "handouts").count("Given out") == 2
    assert all("Letter" in handouts(game, name) for name in ("Cy", "Dee"))
    text = "# 🎲\r\n" + "я" * 199_996
    assert "not saved yet" in post(game, "GM", "handouts/edit", title="Novel", text=text).text
    send(game, "GM", {"do": "add_handout"}, title="Novel", text=text, to=["Dee"], on_scan="false")
    assert len(handouts(game, "Dee")["Novel"]["text"]) == 200_000
    assert len(page(game, "Dee", "").encode()) < 20_000
    links = page(game, "GM", "seats/links")
    assert all(game.seat(name).token in links for name in ("Ada", "Dee", "GM"))


def test_the_timeline_says_which_paper_players_to_visit(site):
    game = site.new(scenario("edge"))
    ada = game.seat("Ada").character
    assert "Then visit Ada." in page(game, "GM", "timeline")
    site.wait(30 * 60)
    assert f'id="visit-{ada}"' in page(game, "GM", "timeline")
    packet = handouts(game, "Ada")["Packet"]["id"]
    post(game, "GM", "timeline/delivered", character=ada, handout=packet)
    assert "Visit now" not in page(game, "GM", "timeline")
    game.do("GM", "release", handout="Letter", to="everyone")
    assert page(game, "GM", "timeline").count('id="visit-') == 4
    post(game, "GM", "timeline/paper", character=ada)
    assert page(game, "GM", "timeline").count('id="visit-') == 1


@both_games
def test_the_timeline_counts_down_from_the_start_to_the_end(site, system):
    game = site.new(scenario(system), wait=True)

    def counts_down():
        coming = re.search(r'id="coming".*?</section>', page(game, "GM", "timeline"), re.DOTALL)
        return 'class="clock"' in coming[0]

    assert not counts_down()
    game.do("GM", "start")
    assert counts_down()
    game.do("GM", "end")
    assert not counts_down()


@both_games
def test_the_reveal_reaches_a_players_pages_and_archive_but_not_the_public(site, system):
    game = site.new(scenario(system), wait=True)
    assert "has not started yet" in page(game, "Cy", "")
    game.do("GM", "start")
    game.do("GM", "adjust", character="Ada", field="Money", by=1)
    mine = f"archive/file?edition={game.seat('Cy').id}"
    assert [words in page(game, "Cy", mine) for words in ("Welcome", "brandy")] == [True, False]
    game.do("GM", "end", reveal=True)
    archive, public = page(game, "Cy", mine), page(game, "Cy", "archive/file")
    assert all(words in archive for words in ("Ada did it.", "brandy", "Dear nobody."))
    assert "Ada did it." in page(game, "Cy", "secrets")
    assert ("Watch" in archive, "did it" in public, "brandy" in public) == (False, False, False)
    news = re.search(r'id="news".*?</details>', page(game, "Cy", "library"), re.DOTALL)[0]
    assert ("has ended" in news, "A GM gave" in news) == (True, False)


@both_games
def test_a_timed_handout_comes_once_though_the_server_restarts(system, tmp_path):
    id_, ahead = "", 0
    for minutes, has_come in (20, False), (15, True), (60, True):
        site = Running(tmp_path / "games.db")
        try:
            site.ahead = ahead
            game = site.new(scenario(system)) if not id_ else Table(site, id_)
            id_ = game.id
            game.view("Ada")
            site.wait(minutes * 60)
            ahead = site.ahead
            assert ("Packet" in game.view("Ada")["handouts"]) == has_come
            told = [each["text"] for each in game.get("Ada", "history").json()["history"]]
            assert told == ["You have a new handout: Packet"] * has_come
        finally:
            site.stop()


@both_games
def test_an_uploads_preview_says_who_sees_each_column_and_a_later_upload_keeps_that(site, system):
    data, token = scenario(system), site.store.operator_token()
    del data["fields"]
    upload = {"files": ("cove.json", json.dumps(data))}
    operator = {"headers": {"Cookie": f"operator={token}"}}
    form = {"_csrf": csrf_token(token)}
    preview = site.http.post("/operator/new", data=form, files=upload, **operator).text
    assert ('name="counter.Money"' in preview, 'name="counter.Rank"' in preview) == (True, False)
    form |= {"scenario": json.dumps(data), "wait": "on", "seen_by.Costume": "gm"}
    form |= {"seen_by.Money": "player", "counter.Money": "on", "seen_by.Rank": "everyone"}
    started = site.http.post("/operator/new/start", data=form, **operator).headers["location"]
    game = Table(site, site.store.games()[-1].id)
    assert started == f"/s/{game.seat('GM').id}/checklist"
    game.do("GM", "revise", scenario=data | {"title": "The Bay"})
    view = game.view("Ada")
    assert (view["stage"], view["you"]["fields"]) == ("waiting", {"Money": 10, "Rank": "Mate"})


@both_games
def test_an_unticked_handout_leaves_no_news_until_it_is_given_again(site, system):
    game = site.new(scenario(system))
    for to, is_news in (["Ada"], True), (["Bo"], False), (["Ada"], True):
        game.do("GM", "edit_handout", handout="Letter", to=to)
        assert news(game, "Ada").count("You have a new handout: Letter") == is_news


@both_games
def test_every_page_counts_the_unread_handouts_but_for_its_own(site, system):
    game = site.new(scenario(system))
    rules = handouts(game)["Rules"]["id"]
    for path, count in ("", 2), ("how-to-play", 2), ("archive", 2), (f"library/{rules}", 1):
        assert f'Library <span class="unread-count">{count}<' in page(game, "Ada", path)


@both_games
def test_an_open_list_of_handouts_follows_a_new_one_and_a_pause(site, system):
    game = site.new(scenario(system))
    with drawings(game, "GM", "handouts") as pages:
        assert "Ransom note" not in next(pages)
        game.do("GM", "add_handout", title="Ransom note", text="Pay up.")
        assert "Ransom note" in next(pages)
        game.do("GM", "pause")
        assert 'id="paused"' in next(pages)
