import msgspec

from dustup.engine.local import LocalGame
from dustup.games.edge.rules.views.print_kit import KitCard, kit
from dustup.games.registry import GAMES
from tests.games.edge.printing.evening import EVENING
from tests.support.importing import from_data


def test_a_card_says_all_that_it_does():
    zoe, *_ = kit(LocalGame(GAMES.systems["edge"], from_data(EVENING)).engine.state).characters
    oar, hex_ = zoe.cards
    assert (oar.values, oar.says, oar.uses) == (("OV +2",), "Counts only against Fish.", None)
    damp = KitCard(name="Damp", kind="condition", values=("DV −1",), says="Is Fish.")
    assert oar.attached == (damp,)
    assert (hex_.values, hex_.text, hex_.uses) == (("OV +1", "foe's DV −2"), "Ill luck.", 3)


def test_gm_notes_and_unknown_columns_never_reach_paper():
    assert b"FOR-GM" not in msgspec.json.encode(
        kit(LocalGame(GAMES.systems["edge"], from_data(EVENING)).engine.state)
    )


def test_the_kit_follows_play_and_a_copy_keeps_its_number():
    game = LocalGame(GAMES.systems["edge"], from_data(EVENING))
    before = kit(game.engine.state)
    for command in (
        {"do": "attack", "as": "Zoë", "victim": "Пётр"},
        {"do": "pass", "as": "Пётр"},
        {"do": "reveal", "as": "Zoë", "card": "Hex"},
        {"do": "pass", "as": "Пётр"},
        {"do": "pass", "as": "Zoë"},
        {"do": "finalize", "character": "Zoë"},
    ):
        game.apply(command)
    after = kit(game.engine.state).characters
    assert [each.status for each in after] == ["active", "out", "reserve"]
    held = {card.name: card for card in after[0].cards}
    assert held["Coat"] == before.characters[1].cards[0]
    assert held["Hex"].uses == 2
    assert [card.name for card in after[1].cards] == ["Surprise"]
