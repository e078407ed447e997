import pytest

from tests.games.edge.rules.table import KLINIK, Table, who


def test_e30_surprise_is_settled_when_the_moves_begin_and_never_helps_a_victim():
    t = Table(Ada=who(), Bo=who(1, 1, "Surprise"))
    t.do("Ada", "attack", victim="Bo")
    t.gm("deal", card="Surprise", to="Ada", reason="too late")
    t.do("Bo", "pass")
    t.do("Ada", "pass")
    assert t.statuses() == "popped popped"


@pytest.mark.parametrize(("ally", "first"), [(["Surprise"], "Ada"), ([], "Vic")])
def test_e31_every_beater_must_be_surprising(ally, first):
    t = Table(Ada=who(1, 1, "Surprise", "Gang Up"), Bo=who(1, 1, *ally), Vic=who())
    t.do("Ada", "attack", victim="Vic", allies=["Bo"])
    t.do("Bo", "join")
    assert t.view("Vic").fight.waiting_for == [first]


@pytest.mark.parametrize(
    ("ov", "tie", "statuses"),
    [(2, "both", "fighting popped"), (2, "beater", "active active"), (1, "both", "active active")],
)
def test_e32_a_surprising_beater_is_never_popped_or_lowered(ov, tie, statuses):
    t = Table({"tie": tie}, Ada=who(ov, 1, "Surprise"), Bo=who(1, 2, "Caltrops"))
    assert f"OV {ov} against DV 2" in t.fight("Ada", "Bo")
    assert t.statuses() == statuses


def test_e32_nor_chosen_from_a_gang():
    t = Table(Ada=who(1, 1, "Surprise", "Gang Up"), Bo=who(), Vic=who(1, 9))
    t.fight("Ada", "Vic", "Bo")
    assert t.refused(t.do, "Vic", "choose", pop=["Ada"]).rule == "E32"


def test_e33_only_automatic_cards_count_and_spend_nothing():
    cards = ["Vest", "Vest", "Tough", "Lucky", "Smoke", "Club"]
    t = Table(Ada=who(1, 1, "Surprise"), Bo=who(1, 1, *cards))
    t.do("Ada", "attack", victim="Bo")
    assert t.refused(t.do, "Bo", "reveal", card="Smoke").rule == "E33"
    assert "DV 1 + Vest 2 + Tough 1 = 4" in t.do("Ada", "pass")
    assert t["Bo"].cards == cards
    assert "Club" not in t.seen("Ada")


@pytest.mark.parametrize(
    ("weapon", "armour", "dv"),
    [("Parasol", "Vest", "DV 1 + Parasol 1 + Vest 2 = 4:"), ("Club", "Shield", "DV 1:")],
)
def test_e34_the_leader_alone_sees_and_chooses_one_of_each(weapon, armour, dv):
    victim = who(1, 1, "Club", "Parasol", "Vest", "Shield")
    t = Table(Ada=who(1, 1, "Surprise", "Gang Up"), Bo=who(1, 1, "Surprise"), Vic=victim)
    t.fight("Ada", "Vic", "Bo")
    assert [card.name for card in t.view("Ada").choices] == victim["cards"]
    assert "Shield" not in t.seen("Bo") + t.seen(KLINIK)
    for name, choice in (
        ("Ada", {"weapon": weapon}),
        ("Ada", {"weapon": armour, "armour": armour}),
        ("Bo", {"weapon": weapon, "armour": armour}),
    ):
        assert t.refused(t.do, name, "choose", **choice).rule == "E34"
    assert dv in t.do("Ada", "choose", weapon=weapon, armour=armour)


def test_e34_the_leader_is_shown_which_card_would_give_nothing():
    t = Table(Ada=who(1, 1, "Surprise"), Bo=who(1, 1, "Vest", "Shield"))
    t.fight("Ada", "Bo")
    says = {card.name: card.says for card in t.view("Ada").choices}
    assert says == {"Vest": "DV +2", "Shield": "no help when surprised"}


@pytest.mark.parametrize(
    ("weapon", "dv"), [("Parasol", "DV 5 + Parasol 1 = 6:"), ("Anvil", "DV 5 - Anvil 2 = 3:")]
)
def test_e34_only_the_chosen_weapon_counts_even_as_a_burden(weapon, dv):
    t = Table(Ada=who(1, 1, "Surprise"), Bo=who(1, 5, "Parasol", "Anvil"))
    t.fight("Ada", "Bo")
    assert dv in t.do("Ada", "choose", weapon=weapon)
    story = (
        f"Ada attacked Bo. Bo is caught with {weapon} (E34). "
        "Ada is surprising, and cannot be popped (E32)."
    )
    for name in ("Ada", "Bo"):
        assert t.news(name)[0] == story
        assert t.view(name).last_result.startswith(story)
