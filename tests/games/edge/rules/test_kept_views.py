"""The parts of the GM's view that are kept from one view to the next."""

from dustup.core.roles import GM
from dustup.games.edge.rules.system import SYSTEM as EDGE
from tests.support.handouts import Game, scenario


def test_the_gms_view_is_always_what_it_would_be_with_nothing_kept():
    written = scenario("edge") | {"cards": [{"name": "Club", "kind": "weapon", "uses": 3}]}
    written["characters"].append({"name": "Eve", "ov": 1, "dv": 1, "temporary": True})
    game = Game(written)
    for do, fields in (
        ("deal", {"card": "Club", "to": "Bo"}),
        ("deal", {"card": "Club"}),
        ("edit_card", {"card": "Club", "field": "uses", "value": "5"}),
        ("edit_card", {"card": "Club", "field": "name", "value": "Cosh"}),
        ("adjust", {"character": "Cy", "field": "Money", "by": 3}),
        ("edit_field", {"field": "Suspicion", "seen_by": "player"}),
        ("set_status", {"character": "Dee", "status": "dead"}),
        ("lend", {"character": "Eve", "to": "Dee"}),
        ("edit", {"character": "Dee", "field": "name", "value": "Di"}),
        ("undo", {}),
        ("add_character", {"name": "Fay", "ov": 1, "dv": 1}),
        ("remove", {"table": "characters", "name": "Fay"}),
    ):
        before = EDGE.view(game._game.engine.state, GM)
        game.gm(do, **fields)
        state = game._game.engine.state
        assert EDGE.view(state, GM) == EDGE.view(state.fork(), GM) != before, do
