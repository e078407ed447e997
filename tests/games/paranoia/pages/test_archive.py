"""`dustup archive`, for both games."""

import pytest
from click.testing import CliRunner

from dustup.cli import main
from tests.games.paranoia.pages.party import last_entry, scenario
from tests.support.web import elements, read


@pytest.fixture
def archive(tmp_path):
    def run(game, *options, to="story.html"):
        words = [game, "--db", str(tmp_path / "games.db"), "-o", str(tmp_path / to), *options]
        result = CliRunner().invoke(main, ["archive", *words])
        if result.exit_code:
            return result.exit_code, result.stderr
        return (tmp_path / to).read_text("utf-8")

    return run


@pytest.fixture
def game(server):
    game = server.new(scenario())
    game.do("GM", "open_scene", name="Briefing")
    game.do("Ada", "post", text="A slip of the tongue.")
    game.do("Ada", "edit_post", post=last_entry(game)["ref"], text="Second thoughts.")
    game.do("Bo", "post", text="Wrong window.")
    game.do("GM", "undo", reason="Meant as a note.", keep_words=True)
    game.do("GM", "announce", text="My house, Friday.")
    game.do("GM", "move", character="Di", out=True)
    game.do("Bo", "post", text="Now that Di has gone.")
    return game


def test_the_command_writes_what_the_buttons_give(game, archive):
    for options, edition in [
        ((), "public"),
        (("--full",), "full"),
        (("--as", "ada"), game.seat("Ada").id),
    ]:
        written = archive(game.id, *options)
        assert written == read(game, "GM", "archive/file", edition=edition)
        assert "url(" not in written
        for tag, attributes in elements(written):
            assert tag not in ("script", "link", "form") and "src" not in attributes
            assert attributes.get("href", "#").startswith("#")


def test_the_public_edition_is_the_finished_story_of_public_scenes(game, archive):
    public, own = archive(game.id), archive(game.id, "--as", "Ada")
    assert "Second thoughts." in public
    for words in "A slip of the tongue.", "Wrong window.", "My house", "Now that Di has gone.":
        assert words in own and words not in public
    game.do("GM", "set_public", public=False)
    assert "Briefing" not in archive(game.id)
    game.do("GM", "set_public", public=True)
    assert "Now that Di has gone." in archive(game.id)


def test_an_edge_game(server, archive):
    cast = [{"name": name, "ov": 3, "dv": 1} for name in ("Ada", "Bo", "Cy")]
    game = server.new({"system": "edge", "characters": cast})
    game.do("GM", "announce", text="The bar is open.")
    game.do("Ada", "attack", victim=game.tag("Bo"))
    attack = last_entry(game, "Bo")["text"]
    editions = [
        archive(game.id, *each) for each in ((), ("--as", "Cy"), ("--as", "Bo"), ("--full",))
    ]
    assert all("The bar is open." in each for each in editions)
    assert [attack in each for each in editions] == [False, False, True, True]
    assert "Bo's edition" in read(game, "Bo", "archive")


def test_bad_input_is_explained(game, archive):
    for (status, message), cause in [
        (archive("nope"), "there is no game 'nope'"),
        (archive(game.id, "--as", "Adda"), "did you mean 'Ada'?"),
        (archive(game.id, "--as", "Bot"), "nobody plays Bot"),
        (archive(game.id, "--as", "Ada", "--full"), "give one of them"),
        (archive(game.id, to="no/such/folder.html"), "cannot be written: No such file"),
        (archive(game.id, to="games.db"), "that is the database"),
    ]:
        assert (status, cause in message) == (2, True), message
