"""A character or a card is its id, and a copy is its number, whatever they are called."""

import pytest

from tests.games.edge.rules.table import CARDS, Table, scenario, who
from tests.games.edge.rules.test_revise import preview, revise


def cards_with(**names):
    def spelt(value):
        return list(map(spelt, value)) if isinstance(value, list) else names.get(value, value)

    return [{field: spelt(value) for field, value in card.items()} for card in CARDS]


def texts(t, sheet, renames=None):
    return [change.text for change in preview(t, sheet, renames).changes]


def test_a_character_renamed_by_upload_keeps_everything():
    t = Table(Edwrad=who(5, 1, "Club"), Bo=who(1, 1, "Vest"))
    t.knock_out("Edwrad", "Bo")
    before, sheet = t["Edwrad"], scenario(Edward=who(5, 1, "Club"), Bo=who(1, 1, "Vest"))
    (question,) = preview(t, sheet).questions
    assert (question.old, question.likely) == ("Edwrad", "Edward")
    assert texts(t, sheet, {"edwrad": "Edward"}) == [
        "Edwrad is renamed Edward",
        "If you have printed these envelopes, print them again: Edward and the cast list",
    ]
    for _ in range(2):
        assert revise(t, sheet, {"Edwrad": "Edward"}) == []
    after = t["Edward"]
    assert (after.id, after.tag, after.copies) == (before.id, before.tag, before.copies)
    assert list(t.view().characters) == ["Edward", "Bo"]


def test_a_stranger_is_asked_about_but_is_no_likely_rename():
    t = Table(Ada=who(5, 1), Bo=who())
    (question,) = preview(t, scenario(Ada=who(5, 1), Quentin=who())).questions
    assert (question.old, question.choices, question.likely) == ("Bo", ("Quentin",), "")


def test_two_can_change_names_and_a_newcomer_can_take_an_old_one():
    t = Table(Ada=who(5, 1, "Club"), Bo=who(1, 1), Cy=who(2, 2))
    tags = [each.tag for each in t.view().characters.values()]
    sheet = scenario(Bo=who(5, 1, "Club"), Ada=who(1, 1), Di=who(2, 2), Cy=who(3, 3))
    assert revise(t, sheet, {"Ada": "Bo", "Bo": "Ada", "Cy": "Di"}) == []
    assert [t[name].tag for name in ("Bo", "Ada", "Di")] == tags
    assert (t["Bo"].cards, t["Cy"].ov, texts(t, sheet)) == (["Club"], 3, [])
    t.do("Bo", "give", card="Club", to="Ada")


@pytest.mark.parametrize(
    ("renames", "words"),
    [
        ({"Adda": "Ida"}, "did you mean 'Ada'?"),
        ({"Ada": "Ina"}, "not in the file"),
        ({"Ada": "Bo"}, "already taken"),
        ({"Ada": "Ida", "Bo": "Ida"}, "already taken"),
    ],
)
def test_a_rename_that_cannot_be_made_is_refused(renames, words):
    t, sheet = Table(Ada=who(), Bo=who()), scenario(Ida=who(), Bo=who())
    assert words in t.refused(t.gm, "revise", scenario=sheet, renames=renames).message


@pytest.mark.parametrize("by_upload", [True, False])
def test_a_renamed_card_keeps_its_copies_and_all_that_names_it(by_upload):
    t = Table(Ada=who(1, 1, "Sneeze", "Sneeze"), Bo=who(1, 1, "Pills"), Cy=who(immune=["Sick"]))
    t.do("Ada", "play", card="Sneeze", target="Bo")
    number = t.number("Bo", "Sick")
    if by_upload:
        cast = {"Ada": who(1, 1, "Sneeze", "Sneeze"), "Bo": who(1, 1, "Pills")}
        sheet = scenario(None, cards_with(Sick="Ill"), **cast, Cy=who(immune=["Ill"]))
        assert [each.likely for each in preview(t, sheet).questions] == ["Ill"]
        assert revise(t, sheet, {"Sick": "Ill"}) == []
    else:
        t.gm("edit_card", card="Sick", field="name", value="Ill")
        assert texts(t, t.sheet) == []
        assert revise(t, t.sheet) == []
        assert texts(t, t.sheet) == []
    assert (t.number("Bo", "Ill"), t["Cy"].immune) == (number, ("Ill",))
    assert "Sick is now called Ill" in t.seen("Bo") and "now called" not in t.seen("Ada")
    t.do("Bo", "play", card="Pills", target="Bo")
    assert t["Bo"].cards == ["Pills"]


def test_undoing_a_rename_brings_the_old_name_back():
    t = Table(Ada=who(1, 1, "Club"))
    before = t.game.engine.state.contents()
    t.gm("edit_card", card="Club", field="name", value="Cudgel")
    t.gm("undo", reason="No")
    assert t.game.engine.state.contents() == before and texts(t, t.sheet) == []


def test_an_immunity_to_a_trait_outlasts_the_card_of_the_same_name():
    t = Table(Ada=who(immune=["Astral"]))
    t.gm("add_card", name="Astral", kind="ability")
    t.gm("edit_card", card="Astral", field="name", value="Starry")
    assert t["Ada"].immune == ("Astral", "Starry")


def test_some_names_cannot_change():
    t = Table(Ada=who(1, 1, "Club"), Bo=who())
    for old, new in ("Club", "axe"), ("Club", "Surprise"), ("Gang Up", "Mob"):
        assert t.refused(t.gm, "edit_card", card=old, field="name", value=new).code == "name_taken"
    t.do("Ada", "attack", victim="Bo")
    t.do("Bo", "pass")
    t.do("Ada", "reveal", card="Club")
    assert t.refused(t.gm, "edit_card", card="Club", field="name", value="Bat").code == "in_fight"


def test_what_nothing_rests_on_can_be_removed_and_stays_removed():
    t = Table(Ada=who(5, 1, "Club"), Bo=who(1, 1, "Vest"), Cy=who(1, 1, "Axe"))
    t.knock_out("Ada", "Bo")
    for table, name, why in (
        ("characters", "Ada", "holds cards from play"),
        ("characters", "Bo", "they are out"),
        ("cards", "Axe", "a copy with Cy"),
        ("cards", "Sick", "listed for Pills and Sneeze"),
        ("cards", "Clb", "did you mean 'Club'?"),
    ):
        assert why in t.refused(t.gm, "remove", table=table, name=name).message
    assert "Cy loses Axe" in t.gm("remove", table="characters", name="Cy")
    t.gm("remove", table="cards", name="Axe")
    assert texts(t, t.sheet) == []
    t.sheet["characters"][2]["ov"] = 2
    assert revise(t, t.sheet) == []
    assert (t["Cy"].ov, t["Cy"].cards) == (2, ["Axe"])


def test_a_rename_in_a_fight_waits_and_the_rest_of_the_file_is_applied():
    t = Table(Edwrad=who(1, 1, "Club"), Bo=who(), Cy=who())
    t.do("Edwrad", "attack", victim="Bo")
    t.do("Bo", "pass")
    t.do("Edwrad", "reveal", card="Club")
    cast = {"Edward": who(1, 1, "Bat"), "Bo": who(), "Di": who(7, 7)}
    sheet = scenario(None, cards_with(Club="Bat"), **cast)
    renames, number = {"Edwrad": "Edward", "Club": "Bat", "Cy": "Di"}, t.number("Edwrad", "Club")
    for _ in range(2):
        conflicts = revise(t, sheet, renames)
        assert len(conflicts) == 2 and all("cannot be renamed" in each for each in conflicts)
    assert list(t.view().characters) == ["Edwrad", "Bo", "Di"] and t["Di"].ov == 7
    t.do("Bo", "pass")
    t.do("Edwrad", "pass")
    t.gm("finalize", character="Bo")
    assert {each.old for each in preview(t, sheet).questions} == {"Edwrad", "Club"}
    assert revise(t, sheet, renames) == [] and t.number("Edward", "Bat") == number


def test_a_rename_on_the_pages_says_which_envelopes_to_print_again():
    t = Table(Ada=who(1, 1, "Club"), Bo=who(1, 1, "Club"), Cy=who())
    said = t.gm("edit_card", card="Club", field="name", value="Bat")
    assert "If you have printed these envelopes, print them again: Ada and Bo." in said
    assert "print them again: Di and the cast list." in t.gm(
        "edit", character="Cy", field="name", value="Di"
    )
    assert "envelopes" not in t.seen("Ada")
