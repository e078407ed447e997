"""A game that was stored before it could have handouts can use them."""

from contextlib import closing

import pytest

from dustup.backup.verification import verify
from dustup.games.registry import GAMES
from dustup.store import Store
from tests.fixtures.facts import unpack
from tests.host.stored import DAWN, HOUR, Stored


@pytest.mark.parametrize("name", ["edge-1", "paranoia-1"])
def test_an_old_game_gains_a_counter_a_group_and_a_timed_handout(name, tmp_path):
    unpack(name, tmp_path / "old.db")
    with closing(Store(str(tmp_path / "old.db"))) as store:
        game = Stored(store, store.games()[0].id, DAWN + 2 * HOUR)
        who = next(m.name for m in game.system.cast(game.live.engine.state) if m.seated)
        game.do("GM", "add_field", name="Tokens", seen_by="player", counter=True)
        game.do("GM", "set_field", character=who, field="Tokens", value="4")
        game.do("GM", "add_group", name="Alone", members=[who])
        game.do("GM", "add_handout", title="Memo", to=["Alone"], after="1m")
        game.wait(HOUR)
        game.do("GM", "end", reveal=False)
        view = game.view(who)
        assert (view.handouts, view.stage) == (("Memo",), "ended")
        assert game.view().characters[who].fields["Tokens"] == 4
        assert [verdict.faults for verdict in verify(GAMES.systems, store)] == [[]]
