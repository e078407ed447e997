import pytest

from tests.games.edge.rules.table import Table, who


def test_e35_only_stealable_equipment_and_whammies_are_given():
    t = Table(Ada=who(1, 1, "Club", "Hex", "Implant", "Charm", "Glare"), Bo=who(), Cy=who())
    for card in ("Implant", "Lucky", "Glare"):
        assert t.refused(t.do, "Ada", "give", card=card, to="Bo").rule == "E35"
    for card in ("Club", "Hex"):
        t.send("Ada", "give", card=card, to=t["Bo"].tag.lower())
    assert t["Bo"].cards == ["Club", "Hex"]
    t.do("Cy", "attack", victim="Bo")
    assert t.refused(t.do, "Ada", "give", card="Charm", to="Bo").rule == "E35"
    assert t.refused(t.do, "Bo", "give", card="Club", to="Ada").rule == "E35"


def test_taking_a_scanned_card_moves_that_copy_and_tells_its_holder():
    t = Table(Ada=who(1, 1, "Club", "Club", "Lucky"), Bo=who(), Cy=who())
    number = t["Ada"].copies[1].number
    assert t.refused(t.send, "Bo", "take", number="000000").code == "unknown_tag"
    assert t.refused(t.send, "Bo", "take", number=t.number("Ada", "Lucky")).rule == "E35"
    t.send("Bo", "take", number=number)
    assert t.number("Bo", "Club") == number
    assert "Bo has scanned Club" in t.view("Ada").history[-1].text
    assert t.view().history[-1].id == t.view("Ada").history[-1].id
    t.do("Ada", "attack", victim="Bo")
    assert t.refused(t.send, "Cy", "take", number=number).code == "unavailable"


def test_e36_what_can_be_played():
    t = Table(Ada=who(1, 1, "Glare", "Club", "Surprise", "Doom"), Bo=who())
    for card in ("Club", "Surprise", "Doom"):
        t.refused(t.do, "Ada", "play", card=card, target="Bo")
    t.do("Ada", "play", card="Glare", target="Bo")
    assert t.view("Bo").history[-1].text == "Ada plays Glare on Bo (E36). Stand still."


@pytest.mark.parametrize(
    ("target", "cards", "shown"),
    [
        (who(), ["Sick"], True),
        (who(1, 1, "Sick"), ["Sick"], True),
        (who(immune=["Germ"]), [], False),
        (who(immune=["Sneeze"]), [], False),
    ],
)
def test_e36_inflicting(target, cards, shown):
    t = Table(Ada=who(1, 1, "Sneeze"), Bo=target)
    t.do("Ada", "play", card="Sneeze", target="Bo")
    assert (t["Ada"].cards, t["Bo"].cards, "Bless you" in t.seen("Bo")) == ([], cards, shown)


def test_e36_no_immunity_guards_against_oneself():
    t = Table(Ada=who(1, 1, "Sneeze", immune=["Sneeze", "Sick"]))
    t.send("Ada", "play", card="Sneeze", target="Ada")
    assert t["Ada"].cards == ["Sick"]


def test_e36_a_cure_takes_one_copy():
    t = Table(Ada=who(1, 1, "Pills"), Bo=who(1, 1, "Sick", "Sick"))
    t.do("Ada", "play", card="Pills", target="Bo")
    assert (t["Ada"].copies[0].uses_left, t["Bo"].cards) == (1, ["Sick"])
