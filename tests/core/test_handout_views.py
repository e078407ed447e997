"""What the pages are given of a reader's handouts."""

from dustup.core.handouts import views
from tests.support.handouts import Game, both_games


@both_games
def test_a_handout_that_is_not_theirs_looks_like_none_at_all(system):
    game = Game(system)
    local, ids = game._game, {each["title"]: each["id"] for each in game.handouts()}
    ada = local.system, local.engine.state, local.player("Ada")
    assert [each.title for each in views.shelf(*ada)] == ["Rules", "The run"]
    assert views.opened(*ada, ids["Sign"]) is views.opened(*ada, "nothing") is None
    assert views.with_code(*ada, game.code("Sign")) is None
    game.do("Ada", "read", code=game.code("Sign"))
    assert views.with_code(*ada, game.code("Sign")) == ids["Sign"]
    _, text = views.opened(*ada, ids["Sign"])
    assert (text.text, text.code) == ("Keep out.", "")
