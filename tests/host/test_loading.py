"""Opening a stored game whose rules are not known."""

from dustup.store import schema
from tests.support import command_line
from tests.support.stored import EDGE, tamper


def test_a_game_with_unknown_rules_says_so_and_leaves_the_others_alone(server, tmp_path):
    strange, known = server.new(EDGE), server.new(EDGE)
    games = schema.games
    tamper(server.store, games.update().where(games.c.id == strange.id).values(system="chess"))
    server.wait(0)
    message = f"Game {strange.id}: this release of dustup has no rules called 'chess'."
    db = server.store.database.name
    for command in (["verify"], ["backup", "-o", str(tmp_path / "copy.db")]):
        result = command_line.dustup(*command, "--db", db)
        assert result.exit_code != 0
        assert message in result.output
    with strange.client("GM") as browser:
        for answer in (browser.get(""), strange.get("GM", "view")):
            assert answer.is_error
            assert "no rules called" in answer.text
    known.do("GM", "pause")
