"""Uploading the file that a game began with undoes none of the GM's later work."""

import json

import pytest

from dustup.games.registry import GAMES
from dustup.host.loading import read_game
from dustup.web.http.visit import csrf_token
from tests.support.handouts import both_games, scenario
from tests.support.serving import Table
from tests.support.web import look, read
from tests.web.pages.test_fresh_start import operator  # noqa: F401
from tests.web.pages.test_spreadsheets import hidden


def latest(server):
    return Table(server, server.store.games()[-1].id)


def exported(game):
    engine = read_game(GAMES.systems, game.server.store, game.id)
    return engine.system.export(engine.state)


def upload(game, data):
    """Gives the preview."""
    with game.client("GM") as gm:
        form = {"_csrf": csrf_token(game.seat("GM").token)}
        page = gm.post("sheets", data=form, files={"files": ("game.json", json.dumps(data))})
        assert gm.post("sheets/apply", data=hidden(page)).is_redirect
    return page.text


@both_games
def test_a_second_run_remembers_what_its_file_said(server, operator, system):  # noqa: F811
    file = scenario(system)
    game, values = server.new(file), {"ov": 1, "dv": 1} if system == "edge" else {}
    file["characters"][2]["secret"] = "Corrected."
    upload(game, file)
    game.do("GM", "edit", character="Ada", field="secret", value="Typed.")
    game.do("GM", "edit", character="Bo", field="name", value="Bob")
    game.do("GM", "add_character", name="Eli", **values)
    for _ in range(2):  # and so does a third
        form = {"_csrf": csrf_token(server.store.operator_token()), "game": game.id}
        assert operator.post("/operator/again", data=form).is_redirect
        before = exported(game := latest(server))
        assert "would change nothing" in upload(game, file)
        assert exported(game) == before
    file["characters"][1]["secret"] = "Later."
    upload(game, file)
    assert [(each.name, each.secret) for each in exported(game).characters] == [
        *[("Ada", "Typed."), ("Bob", "Later."), ("Cy", "Corrected.")],
        *[("Dee", "Dee did it."), ("Eli", "")],
    ]


def test_a_card_that_a_second_runs_file_moves_is_the_same_copy(server, operator):  # noqa: F811
    file = scenario("edge") | {"cards": [{"name": "Rope", "kind": "gear"}]}
    file["characters"][0]["cards"] = ["Rope"]
    form = {"_csrf": csrf_token(server.store.operator_token()), "game": server.new(file).id}
    operator.post("/operator/again", data=form)
    file["characters"][1]["cards"] = file["characters"][0].pop("cards")
    assert "Rope moves from Ada to Bo" in upload(latest(server), file)


@both_games
@pytest.mark.parametrize("blank", [False, True])
def test_a_typed_title_stays_until_the_file_changes_its_own(server, operator, system, blank):  # noqa: F811
    file, form = scenario(system), {"_csrf": csrf_token(server.store.operator_token())}
    if blank:
        operator.post("/operator/new/blank", data=form | {"system": system, "title": "Saturday"})
    else:
        files = {"files": ("game.json", json.dumps(file))}
        page = operator.post("/operator/new", data=form, files=files)
        operator.post("/operator/new/start", data=hidden(page) | {"title": "Saturday"})
    game = latest(server)
    for title, after in ("The Cove", "Saturday"), ("The Cove", "Saturday"), ("Bay", "Bay"):
        upload(game, file | {"title": title})
        assert exported(game).title == after


@both_games
def test_a_rewritten_handout_is_unread_again(server, system):
    game = server.new(scenario(system))
    rules, run = (each["id"] for each in game.get("Ada", "handouts").json()["handouts"])

    def unread():
        return read(game, "Ada", "library").lower().count("unread")

    for id_ in rules, run:
        look(game, "Ada", f"library/{id_}")
    none = unread()
    game.do("GM", "edit_handout", handout="Rules", text="Be cruel.")
    assert unread() > none
    look(game, "Ada", f"library/{rules}")
    assert unread() == none


def test_an_edit_reminds_the_gms_to_print_only_once_something_is_printed(server):
    game = server.new(scenario("edge"))
    game.do("GM", "edit", character="Ada", field="ov", value=5)
    assert "print them again" not in read(game, "GM")
    server.store.note("printed", "yes", game.id)
    game.do("GM", "edit", character="Ada", field="ov", value=6)
    assert "print them again: Ada." in read(game, "GM", "handouts")
