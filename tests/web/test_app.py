"""What the app does for any game's pages, and for addresses that are none of them."""

import pytest

from dustup.core.roles import Role
from dustup.games.registry import PACKAGES, Registry
from dustup.web.http.routes import GamePages, get
from dustup.web.http.templating import environment
from dustup.web.pages.routes import NOTICES
from tests.support.serving import Running
from tests.support.web import EDGE


async def crash(_visit):
    raise ZeroDivisionError("Ada's secret")


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A game that has no template, style or filter of its own."""
    folder, games = tmp_path_factory.mktemp("bare"), Registry(PACKAGES)
    games.pages = {"edge": GamePages(folder, [get("crash", crash, Role.GM), *NOTICES])}
    running = Running(folder / "games.db", games=games)
    yield running.new(EDGE)
    running.stop()


@pytest.mark.parametrize(
    "path", ["log", "undo", "seats", "sheets", "notices", "archive", "archive/file?edition=full"]
)
def test_the_shared_pages_need_nothing_from_a_game(bare, path):
    bare.do("GM", "announce", text="Something to undo.")
    with bare.client("GM") as gm:
        assert "Small Night" in gm.get(path).raise_for_status().text


def test_a_crash_gets_a_guarded_page_with_no_details(bare):
    with bare.client("GM") as gm:
        answer = gm.get("crash")
        assert answer.status_code == 500
        assert "Tell the operator" in answer.text and "secret" not in answer.text
        assert answer.headers["cache-control"] == "no-store"
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert gm.get("log").status_code == 200


@pytest.mark.parametrize("path", ["/operator", "/s/0123456789ab"])
def test_a_missing_slash_is_added(bare, path):
    assert bare.server.http.get(path).headers["location"] == path + "/"


def test_a_game_cannot_replace_a_shared_file_or_filter(tmp_path):
    with pytest.raises(ValueError, match="moment"):
        environment({"new": GamePages(tmp_path, [], filters={"moment": str})})
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "base.css").touch()
    with pytest.raises(ValueError, match="same name"):
        environment({"new": GamePages(tmp_path, [])})
