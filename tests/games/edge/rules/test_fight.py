import pytest

from tests.games.edge.rules.table import Table, who


def test_e1_cards_change_the_base_values():
    story = Table(Ada=who(3, 1, "Club"), Bo=who(1, 4)).fight("Ada", "Bo", Ada=["Club"])
    assert "OV 3 + Club 2 = 5 against DV 4: Bo is popped (E13)" in story


def test_e2_gang_up_and_surprise_need_no_card_row():
    t = Table(Ada=who(1, 1, "gang up", "SURPRISE"))
    assert [(c.name, c.kind) for c in t.view("Ada").hand] == [
        ("Gang Up", "ability"),
        ("Surprise", "ability"),
    ]


def test_e3_an_attached_card_is_had_and_travels():
    t = Table(Ada=who(1, 1, "Charm"), Bo=who(1, 1), Cy=who(1, 1))
    t.do("Ada", "give", card="Charm", to="Bo")
    assert t["Bo"].cards == ["Charm"]
    assert "DV 1 + Lucky 1 = 2" in t.fight("Cy", "Bo", Bo=["Lucky"])


def test_e4_a_revealed_card_goes_only_once_the_values_are_fixed():
    t = Table(Ada=who(1, 1, "Hex"), Bo=who(1, 9, immune=["Magic"]))
    t.do("Ada", "attack", victim="Bo")
    t.do("Bo", "pass")
    t.do("Ada", "reveal", card="Hex")
    t.do("Bo", "pass")
    assert t["Ada"].cards == ["Hex"]
    t.do("Ada", "pass")
    assert t["Ada"].cards == []


def test_e4_the_most_used_copy_is_spent_and_given_first():
    t = Table({"tie": "nobody"}, Ada=who(1, 1, "Flare", "Flare"), Bo=who(1, 4))
    left = lambda name: sorted(copy.uses_left for copy in t[name].copies)  # noqa: E731
    t.fight("Ada", "Bo", Ada=["Flare"])
    assert left("Ada") == [1, 2]
    t.fight("Ada", "Bo", Ada=["Flare"])
    assert left("Ada") == [2]
    t.fight("Ada", "Bo", Ada=["Flare"])
    t.gm("deal", card="Flare", to="Ada", reason="spare")
    t.do("Ada", "give", card="Flare", to="Bo")
    assert (left("Ada"), left("Bo")) == ([2], [1])


def test_e5_every_status():
    t = Table(Ada=who(5, 1, "Doom"), Bo=who(), Cy=who(), Tim=who(temporary=True))
    t.knock_out("Ada", "Cy")
    t.fight("Ada", "Bo")
    assert t.statuses() == "fighting popped out reserve"
    t.do("Ada", "play", card="Doom", target="Bo")
    t.gm("finalize", character="Ada")
    assert t.statuses() == "active dead out reserve"


def test_e6_both_must_be_active():
    t = Table(Ada=who(), Bo=who(), Cy=who())
    assert t.refused(t.do, "Ada", "attack", victim="Ada").rule == "E6"
    t.do("Ada", "attack", victim="Bo")
    assert t.statuses() == "fighting fighting active"
    assert t.refused(t.do, "Cy", "attack", victim="Bo").rule == "E6"
    assert t.refused(t.do, "Ada", "attack", victim="Cy").rule == "E6"


def test_e7_the_victim_moves_first():
    t = Table(Ada=who(), Bo=who())
    t.do("Ada", "attack", victim="Bo")
    assert t.refused(t.do, "Ada", "pass").rule == "E7"
    t.do("Bo", "pass")
    assert t.refused(t.do, "Bo", "pass").rule == "E7"


def test_e8_a_reveal_must_help_its_own_side_whether_or_not_it_will_count():
    cards = ("Club", "Vest", "Sand", "Glare", "Wallet", "Garlic", "Hex", "Sick")
    t = Table(Ada=who(1, 1, *cards), Bo=who(1, 1, *cards))
    t.do("Ada", "attack", victim="Bo")
    for name, allowed in (("Bo", ["Vest", "Sand", "Garlic"]), ("Ada", ["Club", "Glare", "Hex"])):
        assert [a.given["card"] for a in t.view(name).actions if a.do == "reveal"] == allowed
        for card in set(cards) - set(allowed):
            assert t.refused(t.do, name, "reveal", card=card).rule == "E8"
        t.do(name, "reveal", card=allowed[-1])


def test_e9_a_pass_is_not_final_and_nobody_is_passed_for():
    t = Table(Ada=who(1, 1, "Club"), Bo=who(1, 1, "Vest"))
    t.do("Ada", "attack", victim="Bo")
    t.do("Bo", "pass")
    t.do("Ada", "reveal", card="Club")
    t.do("Bo", "reveal", card="Vest")
    t.wait(10**9)
    t.do("Ada", "pass")
    assert t.view("Ada").fight.waiting_for == ["Bo"]


def test_e10_only_revealed_cards_count_and_each_name_once():
    t = Table(Ada=who(1, 1, "Club", "Club"), Bo=who(1, 1, "Vest"))
    t.do("Ada", "attack", victim="Bo")
    t.do("Bo", "pass")
    t.do("Ada", "reveal", card="Club")
    t.do("Bo", "pass")
    assert t.refused(t.do, "Ada", "reveal", card="club").rule == "E10"
    assert "= 3 against DV 1:" in t.do("Ada", "pass")


def test_e10_the_last_weapon_and_armour_count_even_if_worse():
    t = Table(Ada=who(1, 1, "Anvil", "Club"), Bo=who(1, 1, "Plate", "Vest", traits=["Vampire"]))
    story = t.fight("Ada", "Bo", Ada=["Anvil", "Club"], Bo=["Plate", "Vest"])
    assert "OV 1 + Club 2 = 3 against DV 1 + Vest 2 = 3" in story
    assert "Anvil -1 does not count: Club has replaced it (E10)" in story


def test_e10_the_loose_copy_is_the_one_revealed():
    t = Table(Ada=who(immune=["Astral"]), Bo=who(1, 1, "Ghost Charm", "Lucky"))
    assert "DV 1 + Lucky 1" in t.fight("Ada", "Bo", Bo=["Lucky"])


@pytest.mark.parametrize(
    ("traits", "sums"),
    [(["vampire"], "OV 1 + Stake 4 = 5 against DV 3 - Stake 1 = 2"), ([], "OV 1 against DV 3")],
)
def test_e11_against_a_trait(traits, sums):
    t = Table(Ada=who(1, 1, "Stake"), Bo=who(1, 3, traits=traits))
    assert sums in t.fight("Ada", "Bo", Ada=["Stake"])


def test_e12_burdens_count_unrevealed_once_a_name_down_to_zero():
    t = Table(Ada=who(1, 1, "Sick", "Sick"), Bo=who(1, 2, "Anvil"))
    story = t.fight("Ada", "Bo")
    assert "OV 1 - Sick 2 = -1, which counts as 0 (E12) against DV 2 - Anvil 2 = 0" in story
    assert t.statuses() == "popped popped"


@pytest.mark.parametrize(
    ("ov", "tie", "statuses"),
    [
        (3, "both", "fighting popped"),
        (1, "nobody", "popped fighting"),
        (2, "both", "popped popped"),
        (2, "beater", "popped fighting"),
        (2, "nobody", "active active"),
    ],
)
def test_e13_the_three_results(ov, tie, statuses):
    t = Table({"tie": tie}, Ada=who(ov, 9), Bo=who(9, 2))
    t.fight("Ada", "Bo")
    assert t.statuses() == statuses


def test_e14_only_the_victim_escapes_and_no_tag_is_shown():
    t = Table(Ada=who(777, 1, "Smoke", "Hex", immune=["Smoke"]), Bo=who(1, 1, "Smoke"))
    t.do("Ada", "attack", victim="Bo")
    t.do("Bo", "pass")
    assert t.refused(t.do, "Ada", "reveal", card="Smoke").rule == "E14"
    t.do("Ada", "reveal", card="Hex")
    t.do("Bo", "reveal", card="Smoke")
    assert t.statuses() == "active active"
    assert (t["Ada"].cards, t["Bo"].cards) == (["Smoke"], [])
    assert "OV 777" not in t.seen("Bo")


def test_e15_with_nobody_popped_they_can_fight_again_at_once():
    t = Table({"tie": "nobody"}, Ada=who(), Bo=who())
    t.fight("Ada", "Bo")
    assert t.view("Bo").last_result == "OV 1 against DV 1: nobody is popped (E13)"
    t.do("Bo", "attack", victim="Ada")
    assert t.view("Bo").last_result == ""


def test_a_tap_from_one_fight_is_refused_in_the_next_though_time_stands_still():
    t = Table(Ada=who(1, 1), Bo=who(1, 1), rules={"tie": "nobody"})
    t.gm("pause")
    t.do("Ada", "attack", victim="Bo")
    button = next(action for action in t.view("Bo").actions if action.do == "pass")
    t.do("Bo", "pass")
    t.do("Ada", "pass")
    t.do("Ada", "attack", victim="Bo")
    assert t.refused(t.send, "Bo", button.do, **button.given).code == "stale"


def test_a_late_tap_is_refused():
    t = Table(Ada=who(1, 1, "Club"), Bo=who())
    t.do("Ada", "attack", victim="Bo")
    button = t.view("Bo").actions[0]
    t.send("Bo", button.do, **button.given)
    t.do("Ada", "reveal", card="Club")
    assert t.refused(t.send, "Bo", button.do, **button.given).code == "stale"
