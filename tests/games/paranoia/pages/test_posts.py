"""Posts on the pages, after a withdrawal, an edit, a rename or a hand-over."""

import re

import pytest

from tests.games.paranoia.pages.party import last_entry, scenario, unread_counts
from tests.support.web import elements, look, read


@pytest.fixture
def game(site):
    game = site.new(scenario())
    game.do("GM", "open_scene", name="Vats")
    return game


def post(game, author, text, **fields):
    game.do(author, "post", text=text, **fields)
    return last_entry(game)


def boxes(page, name):
    return [each for tag, each in elements(page) if tag == "input" and each.get("name") == name]


def send(game, path, **form):
    with game.client("GM") as gm:
        csrf = boxes(gm.get("seats").text, "_csrf")[0]["value"]
        assert gm.post(path, data={"_csrf": csrf, **form}).status_code == 303


def test_a_withdrawn_post_is_on_no_page_but_the_gms(game):
    ref = post(game, "GM", "Ada is the traitor.")["ref"]
    game.do("GM", "edit_post", post=ref, text="Nobody is the traitor.")
    assert "Withdraw it" in read(game, "GM", "post", ref=ref)
    game.do("GM", "withdraw_post", post=ref)
    editions = [read(game, "Bo", "archive/file", edition=e) for e in ("public", game.seat("Bo").id)]
    for page in read(game, "Bo"), read(game, "Bo", "search", q="traitor"), *editions:
        assert "is the traitor" not in page
    assert "The GM withdrew a post." in read(game, "Bo")
    with game.client("Bo") as bo:
        assert bo.get("post", params={"ref": ref}).status_code == 404
    for page in read(game, "GM"), read(game, "GM", "archive/file", edition="full"):
        assert "Ada is the traitor." in page
        assert "withdrawn: only GMs can read it" in page


def test_the_gm_is_offered_the_withdrawal_of_an_undone_post(game):
    ref = post(game, "GM", "Ada is the traitor.")["ref"]
    game.do("GM", "undo", reason="It was meant as a note.")
    assert f'post?ref={ref}">Withdraw<' in read(game, "GM")
    assert "Withdraw it" in read(game, "GM", "post", ref=ref)


@pytest.mark.parametrize(("seat", "path"), [("Bo", "search"), ("GM", "log")])
def test_a_search_marks_the_wordings_that_an_edit_has_replaced(game, seat, path):
    ref = post(game, "Ada", "Alpha.")["ref"]
    for text in "Beta.", "Gamma.":
        game.do("Ada", "edit_post", post=ref, text=text)
    marked = [
        ">earlier wording<" in read(game, seat, path, q=q) for q in ("alpha", "beta", "gamma")
    ]
    assert marked == [True, True, False]


def test_posts_follow_the_person_through_a_rename(game):
    said, note = post(game, "Ada", "Reporting."), post(game, "Ada", "Psst.", to=["Bo", "Cy"])
    for old, new in ("Ada", "Ivo"), ("Cy", "Una"), ("Di", "Ada"):
        game.do("GM", "edit", character=old, field="name", value=new, reason="Promoted.")
    link = f'post?ref={said["ref"]}">Edit<'
    assert (link in read(game, "Ivo"), link in read(game, "Ada")) == (True, False)
    forms = ["New wording" in read(game, who, "post", ref=said["ref"]) for who in ("Ivo", "Ada")]
    assert forms == [True, False]
    reply = boxes(read(game, "Bo", thread="notes", quote=note["id"]), "to")
    assert [box["value"] for box in reply if "checked" in box] == ["Ivo", "Una"]
    assert "now Ivo" in read(game, "Bo", "search", q="ivo reporting")
    assert "Reporting." in read(game, "GM", "log", q="ivo")
    assert "Reporting." not in read(game, "Bo", "search", q="una")


def test_a_hand_over_is_logged_and_lists_each_note_once(game):
    note = post(game, "Bo", "First wording.", to=["Ada"])
    game.do("Bo", "edit_post", post=note["ref"], text="Second wording.")
    send(game, f"seats/{game.seat('Ada').id}/replace", private="none")
    assert "GM handed Ada to a new player." in read(game, "GM", "log")
    page = read(game, "GM", path := f"seats/{game.seat('Ada').id}")
    assert [box["value"] for box in boxes(page, "entry")] == [note["id"]]
    assert "Second wording." in page
    assert "wording." not in read(game, "Ada", thread="notes")
    send(game, f"{path}/share", entry=note["id"])
    assert "Second wording." in read(game, "Ada", thread="notes")
    assert ["checked" in box for box in boxes(read(game, "GM", path), "entry")] == [True]


def test_unread_counts_leave_out_ones_own_doings_and_include_an_undo(game):
    def unread(name):
        return unread_counts(read(game, name, thread="ooc"))

    for do in "open_round", "close_round", "roll", "publish":
        game.do("GM", do)
    assert unread("GM") == {}
    look(game, "Ada")
    game.do("GM", "undo", reason="Too soon.")
    post(game, "Ada", "Mine.")
    assert unread("Ada") == {"Announcements": "1"}
    assert unread("GM") == {"Vats": "1"}


def test_an_archive_has_the_scenes_in_the_order_that_they_began(game):
    game.do("GM", "open_scene", name="Attic", characters=[])
    for scene in "Attic", "Vats":
        game.do("GM", "move", character="Ada", scene=scene)
    archive = read(game, "Ada", "archive/file", edition=game.seat("Ada").id)
    assert re.findall(r'id="chapter-\d"><h2>(\w+)', archive) == ["Vats", "Attic"]


def test_an_injury_is_on_every_page_of_its_victim_and_of_nobody_else(game):
    game.do("GM", "hurt", character="Ada", step="wounded")
    told = ["Ada is Wounded" in read(game, who, "search") for who in ("Ada", "Bo")]
    assert told == [True, False]
