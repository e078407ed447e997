import pytest

from tests.games.edge.rules.table import Table, who


@pytest.mark.parametrize(
    "victim",
    [who(1, 3, immune=["astral"]), who(1, 3, immune=["Ghost Knife"]), who(1, 3, "Salt")],
)
def test_e26_immunity_by_trait_name_or_card_needs_no_reveal(victim):
    t = Table(Ada=who(1, 1, "Ghost Knife"), Bo=victim)
    assert "OV 1 against DV 3" in t.fight("Ada", "Bo", Ada=["Ghost Knife"])
    assert "Salt" not in t.seen("Ada")


def test_e27_abilities_take_their_holders_traits_and_gear_does_not():
    t = Table(Ada=who(2, 1, "Glare", "Club", traits=["Astral"]), Bo=who(1, 3, "Salt"))
    assert "OV 2 + Club 2 = 4 against DV 3:" in t.fight("Ada", "Bo", Ada=["Glare", "Club"])


@pytest.mark.parametrize(
    ("cards", "traits", "surprised"),
    [
        (["Cloak"], ["Astral"], True),
        (["Ghost Charm"], [], False),
        (["Ghost Charm", "Surprise"], [], True),
    ],
)
def test_e27_e28_an_attached_card_has_its_equipments_traits_and_one_copy_is_enough(
    cards, traits, surprised
):
    t = Table(Ada=who(1, 1, *cards, traits=traits), Bo=who(1, 1, "Salt"))
    t.do("Ada", "attack", victim="Bo")
    assert t.view("Ada").fight.surprised is surprised


def test_e28_a_burden_does_not_weigh_on_the_immune_and_stays_hidden():
    t = Table(Ada=who(3, 1, "Sick", immune=["Germ"]), Bo=who())
    assert "OV 3 against" in t.fight("Ada", "Bo")
    assert "Sick" not in t.seen("Bo")


def test_e28_a_kill_card_is_spent_on_the_immune_for_nothing():
    t = Table(Ada=who(3, 1, "Doom"), Bo=who(immune=["Doom"]))
    t.fight("Ada", "Bo")
    t.do("Ada", "play", card="Doom", target="Bo")
    assert (t["Bo"].status, t["Ada"].cards) == ("popped", [])


def test_e28_immunity_does_not_stop_its_holder():
    t = Table(Ada=who(1, 1, "Ghost Knife", "Salt"), Bo=who())
    assert "OV 1 + Ghost Knife 5" in t.fight("Ada", "Bo", Ada=["Ghost Knife"])


@pytest.mark.parametrize(
    ("immune", "sums"),
    [
        ([], "OV 1 + Hex 2 = 3 against DV 5 - Hex 1 = 4"),
        (["Hex"], "OV 1 + Hex 2 = 3 against DV 5:"),
        (["Hex", "Magic"], "OV 1 against DV 5:"),
    ],
)
def test_e29_a_whammy_works_indirectly_on_those_immune_by_name_alone(immune, sums):
    t = Table(Ada=who(1, 1, "Hex"), Bo=who(1, 5, immune=immune))
    assert sums in t.fight("Ada", "Bo", Ada=["Hex"])


@pytest.mark.parametrize(("immune", "dv"), [([], 4), (["Garlic"], 1)])
def test_e29_against_a_gang_a_bonus_must_work_on_one_and_the_same_beater(immune, dv):
    vampire = who(traits=["Vampire"], immune=immune)
    t = Table(Ada=who(1, 1, "Gang Up"), Bo=vampire, Vic=who(1, 1, "Garlic"))
    t.fight("Ada", "Vic", "Bo", Vic=["Garlic"])
    assert t.view("Vic").fight.showdown.dv == dv
