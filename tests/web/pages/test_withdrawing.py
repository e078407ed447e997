"""A GM's mistaken words can be taken from every player, and nothing brings them back."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import assert_accessible
from tests.support.serving import Running
from tests.support.web import EDGE, PARANOIA, views


def row_of(game, words):
    return next(each["row"] for each in game.view("GM")["history"] if words in each["text"])


def pages(game, who, *paths):
    with game.client(who) as client:
        found = [client.get(path).raise_for_status().text for path in paths]
    return " ".join([*found, game.get(who, "history").text, str(game.view(who))])


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize(("do", "more"), [("announce", {}), ("message", {"to": ["Ada"]})])
def test_an_announcement_or_a_message_leaves_every_phone(server, do, more, undone):
    game = server.new(EDGE)
    game.do("GM", "announce", text="Pizza")
    game.do("GM", do, text="Bo is the mole", **more)
    row = row_of(game, "mole")
    if undone:
        game.do("GM", "undo", keep_words=True)
    assert f"Withdraw the words of step {row}" in pages(game, "GM", "log")
    with views(game, "Ada") as seen:
        assert "mole" in str(next(seen))
        game.do("GM", "withdraw", row=row)
        assert "mole" not in str(next(seen))
    ada = pages(game, "Ada", "", "history")
    assert ("mole" in ada, "Pizza" in ada, "A GM withdrew" in ada) == (False, True, True)
    assert "mole" not in pages(game, "Wall display", "")
    assert ("withdrew" in pages(game, "Bo")) == (do == "announce")
    log = pages(game, "GM", "log")
    assert "mole" in log
    assert ">withdrawn<" in log
    assert f"Withdraw the words of step {row}" not in log
    assert game.send("GM", {"do": "withdraw", "row": row}).status_code == 409


def test_narration_goes_and_its_round_stands(server):
    game = server.new(PARANOIA)
    game.do("GM", "open_scene", name="Vats")
    game.do("GM", "open_round")
    for name in ("Ada", "Bo"):
        game.do(name, "declare", text="I wait.")
    game.do("GM", "roll")
    game.do("GM", "publish", narration="Bo is the mole")
    row = row_of(game, "mole")
    assert f"Withdraw the words of step {row}" in pages(game, "GM", "")
    assert game.send("Ada", {"do": "withdraw", "row": row}).status_code == 403
    assert game.send("GM", {"do": "withdraw", "row": row - 1}).status_code == 409
    assert "is the mole" in pages(game, "Ada")
    game.do("GM", "withdraw", row=row)
    ada = pages(game, "Ada", "", "search?q=mole")
    assert ("is the mole" in ada, "Round 1 is over" in ada) == (False, True)
    assert "only GMs can read it" in pages(game, "GM", "")


def test_neither_the_end_of_a_practice_nor_a_restart_brings_the_words_back(tmp_path):
    server = Running(tmp_path / "game.db")
    try:
        game = server.new(EDGE)
        game.do("GM", "announce", text="Bo is the mole")
        game.do("GM", "practice")
        game.do("GM", "withdraw", row=row_of(game, "mole"))
        game.do("GM", "start")
    finally:
        server.stop()
    game.server = Running(tmp_path / "game.db")
    try:
        assert "mole" not in pages(game, "Ada", "", "history")
    finally:
        game.server.stop()


@pytest.mark.parametrize("ticked", [True, False])
def test_the_undo_page_takes_the_words_away_unless_the_gm_unticks_that(server, person, ticked):
    game = server.new(PARANOIA)
    game.do("GM", "post", text="Bo is the mole", ooc=True)
    ada, gm = person(game.link("Ada"), phone=True), person(game.link("GM"))
    expect(ada.get_by_text("Bo is the mole")).to_be_visible()
    gm.goto(f"{gm.url.partition('?')[0]}undo?row={row_of(game, 'mole')}")
    box = gm.get_by_label("Also take the words away")
    expect(box).to_be_checked()
    assert_accessible(gm)
    box.set_checked(ticked)
    game.do("Bo", "post", text="Hello", ooc=True)  # the choice must outlast others' play
    gm.get_by_role("button", name="Undo this step").click()
    expect(ada.get_by_text("A GM has taken something back").first).to_be_visible()
    expect(ada.get_by_text("Bo is the mole")).to_have_count(0 if ticked else 1)


def test_a_blank_announcement_is_refused(server):
    assert server.new(EDGE).send("GM", {"do": "announce", "text": " \n"}).status_code == 409
