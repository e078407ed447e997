"""Cards under the names that players see, and potions."""

import msgspec

from dustup.games.edge.rules.views.print_kit import kit
from tests.games.edge.rules.table import KLINIK, Table, scenario, who

BOTTLE = {"kind": "gear", "shown_as": "Bottle", "uses": 1, "text": "Drink me."}


def table(word):
    cards = [
        BOTTLE | {"name": f"{word} bane", "inflicts": f"{word} pox", "target_text": "It burns."},
        BOTTLE | {"name": f"{word} water", "target_text": "It is wet.", "location": word},
        {"name": f"{word} pox", "kind": "condition", "shown_as": "Spots", "dv": -1},
        {"name": f"{word} edge", "kind": "weapon", "shown_as": "Sword", "ov": 3},
        {"name": f"{word} tin", "kind": "weapon", "shown_as": "Sword", "ov": 1},
        {"name": f"{word} doom", "kind": "condition", "shown_as": "Ring", "effect": "kill"},
    ]
    ada = who(5, 1, *(f"{word} {each}" for each in ("bane", "water", "edge", "doom")), "Surprise")
    ada |= {"secret": f"Keep the [[{word} edge]].", "immune": [f"{word} pox"]}
    return Table.of(scenario(None, cards, Ada=ada, Bo=who(1, 1, f"{word} edge", f"{word} tin")))


def test_twins_that_differ_in_the_gms_names_give_players_the_same_bytes():
    def played(word):
        game, seen = table(word), []
        bo, bottle = game["Bo"].tag, game.view("Ada").hand[0].name
        steps = [
            ("play", {"card": bottle, "target": bo}),
            ("attack", {"victim": bo}),
            ("reveal", {"card": "Sword"}),
            ("pass", {}),
            ("choose", {"weapon": "Sword (2)"}),
            ("play", {"card": "Ring", "target": bo}),
        ]
        game.gm("edit_card", card=f"{word} edge", field="name", value=f"{word} blade")
        assert (
            game.refused(game.send, "Ada", "play", card=f"{word} bane", target=bo).code == "no_card"
        )
        for do, fields in steps:
            game.send("Ada", do, **fields)
            seen += map(game.seen, ("Ada", "Bo", KLINIK))
            seen.append(msgspec.json.encode(kit(game.game.engine.state).characters).decode())
        game.gm("finalize", character="Bo")
        assert word not in str(seen) and "Keep the Sword." in seen[0]
        return [*seen, game.seen("Ada"), game.seen("Bo")]

    assert played("Wolf") == played("Moon")


def test_a_potion_is_chosen_by_its_number_and_tells_only_whoever_drinks_it():
    game = table("Wolf")
    tag, (bane, water, *_) = game["Ada"].tag, game.view("Ada").hand
    assert (bane.name, bane.says) == (f"Bottle (no. {bane.number})", water.says)
    assert game.refused(game.send, "Ada", "play", card="Bottle", target=tag).code == "which_card"
    game.send("Ada", "play", card=water.name, target=tag)
    game.send("Ada", "play", card="Bottle", target=game["Bo"].tag)
    assert "It is wet." in game.seen("Ada") and "It burns." not in game.seen("Ada")
    assert "It burns." in game.seen("Bo") and "Wolf pox" in game["Bo"].cards


def test_a_hidden_name_cannot_be_bared_by_removing_its_card():
    game = table("Wolf")
    game.gm("add_card", name="Arsenic", kind="gear", shown_as="Sugar")
    game.gm("edit", character="Bo", field="secret", value="You like [[Arsenic]].")
    assert "Bo's sheet" in game.refused(game.gm, "remove", table="cards", name="Arsenic").message
