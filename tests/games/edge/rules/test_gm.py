import pytest

from dustup.core.records.cells import written
from dustup.core.refusal import Forbidden, Malformed
from tests.games.edge.rules.table import KLINIK, MINUTE, Table, who

WHY = {"reason": "the secret reason"}


def test_calls_then_silence_order_the_fights():
    t = Table(**{name: who() for name in "ABCDEF"})
    for beater, victim in ("AB", "CD", "EF"):
        t.do(beater, "attack", victim=victim)
        t.wait(MINUTE)
    t.do("B", "pass")
    button = t.view("E").actions[-1]
    t.do("F", "pass")
    t.send("E", button.do, reason="stalling", **button.given)
    assert [(f.leader, f.waiting_for, len(f.calls)) for f in t.view().fights] == [
        ("E", ["E"], 1),
        ("C", ["D"], 0),
        ("A", ["A"], 0),
    ]
    t.gm("dismiss_call", character="F")
    assert t.view().fights[0].leader == "C"


def test_a_void_restores_what_was_spent_and_leaves_the_rest_alone():
    t = Table(Ada=who(5, 1, "Hex"), Bo=who(), Cy=who(5), Dee=who())
    t.do("Ada", "attack", victim="Bo", allies=["Cy"])
    t.do("Cy", "decline")
    t.do("Bo", "pass")
    t.do("Ada", "reveal", card="Hex")
    t.knock_out("Cy", "Dee")
    t.gm("edit", character="Ada", field="dv", value=7, **WHY)
    t.gm("add_character", name="Eli", ov=1, dv=1, cards=["Hex"])
    t.gm("void", character="Bo", **WHY)
    assert t.statuses() == "active active active out active"
    assert (t["Ada"].copies[0].uses_left, t["Ada"].dv) == (1, 7)


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("ov", "+4", 4),
        ("dv", 3, 3),
        ("traits", "Astral, Tall", ("Astral", "Tall")),
        ("immune", ["Dead, Dead"], ("Dead, Dead",)),
        ("secret", 7, "7"),
    ],
)
def test_an_edit_reads_text_and_a_stale_one_is_refused(field, typed, value):
    t = Table(Ada=who())
    edit = {"character": "Ada", "field": field, **WHY}
    old = written(getattr(t["Ada"], field))
    t.gm("edit", value=typed, expect=old, **edit)
    assert t.refused(t.gm, "edit", value=old, expect=old, **edit).code == "stale"
    t.gm("edit", value=written(value), expect=written(value), **edit)
    assert getattr(t["Ada"], field) == value
    assert "secret reason" not in t.seen("Ada")


@pytest.mark.parametrize(
    "command",
    [
        {"do": "edit", "character": "Ada", "field": "ov", "value": "lots"},
        {"do": "edit", "character": "Ada", "field": "ov", "value": "9" * 30},
        {"do": "edit", "character": "Ada", "field": "ov", "value": True},
        {"do": "edit", "character": "Ada", "field": "name", "value": " "},
        {"do": "edit", "character": "Ada", "field": "name", "value": "BO"},
        {"do": "edit_card", "card": "Lucky", "field": "uses", "value": 1},
        {"do": "edit_card", "card": "Club", "field": "kind", "value": "food"},
        {"do": "edit_card", "card": "Club", "field": "attached", "value": "Nothing"},
        {"do": "edit_rule", "field": "minutes_out", "value": "nan"},
        {"do": "edit_rule", "field": "minutes_out", "value": -1},
        {"do": "add_card", "name": "club", "kind": "gear"},
        {"do": "add_card", "name": "Jinx", "kind": "whammy", "ov": -1},
        {"do": "add_character", "name": "ada", "ov": 1, "dv": 1},
        {"do": "add_character", "name": "Cy", "ov": 1, "dv": 1, "cards": ["Clb"]},
        {"do": "set_status", "character": "Ada", "status": "reserve"},
    ],
)
def test_a_bad_edit_is_refused(command):
    t = Table(Ada=who(), Bo=who())
    t.refused(t.gm, **command, **WHY)


def test_minutes_must_be_a_real_number():
    with pytest.raises(Malformed):
        Table(A=who()).gm("set_status", character="A", status="out", minutes=float("nan"), **WHY)


def test_cards_rules_and_names_can_be_edited():
    t = Table(Ada=who(1, 1, "Club"), Bo=who(1, 8))
    tag = t["Ada"].tag
    t.gm("edit_card", card="Club", field="ov", value="7", expect=2, **WHY)
    t.gm("edit_card", card="Club", field="uses", value="1", expect="", **WHY)
    t.gm("edit_rule", field="tie", value="nobody", **WHY)
    t.gm("edit", character="Ada", field="name", value="Ida", **WHY)
    t.gm("set_uses", number=t.number("Ida", "Club"), left=3, expect=1, **WHY)
    t.gm("add_character", name="Ada", ov=1, dv=1)
    assert "= 8 against DV 8: nobody" in t.fight("Ida", "Bo", Ida=["Club"])
    assert (t["Ida"].tag, t["Ida"].copies[0].uses_left) == (tag, 2)
    assert t["Ada"].tag != tag


def test_a_copy_is_moved_and_removed_from_where_the_gm_saw_it():
    t = Table(Ada=who(1, 1, "Lucky"), Bo=who())
    copy = {"number": t.number("Ada", "Lucky"), **WHY}
    t.gm("move_card", expect="ada", **copy)
    assert t.refused(t.gm, "move_card", to="Bo", expect="Ada", **copy).code == "stale"
    t.gm("move_card", to="Bo", expect="street", **copy)
    assert t["Bo"].cards == ["Lucky"]
    t.gm("remove_card", **copy)
    assert (t["Bo"].cards, t.view().street) == ([], [])


def test_a_status_is_set_with_its_timer_and_loan():
    t = Table(Ada=who(), Bo=who(), Tim=who(temporary=True))
    t.gm("set_status", character="Ada", status="out", minutes=2, **WHY)
    t.gm("set_status", character="Bo", status="out", minutes=2, **WHY)
    t.gm("lend", character="Tim", to="Ada")
    t.gm("set_status", character="Ada", status="active", expect="out", **WHY)
    t.gm("set_status", character="Bo", status="dead", **WHY)
    t.wait(2 * MINUTE)
    assert t.statuses() == "active dead reserve"


def test_the_klinik_and_players_cannot_edit():
    t = Table(Ada=who())
    for seat in (KLINIK, "Ada"):
        assert isinstance(t.refused(t.send, seat, "deal", card="Axe", to="Ada", **WHY), Forbidden)


def test_additions_outlast_practice_with_their_printed_codes():
    t = Table(Ada=who(5))
    t.gm("practice")
    t.gm("add_card", name="Spoon", kind="weapon", ov=1, to="Ada")
    t.gm("add_character", name="Bo", ov=1, dv=1, cards=["Spoon", "Spoon"])
    before = t.view().characters
    t.knock_out("Ada", "Bo")
    t.gm("start")
    assert t.view().characters == before


def test_a_paper_result_is_dated_back():
    t = Table(
        Ada=who(1, 1, "Hex"), Bo=who(1, 1, "Vest", "Smoke", "Doom"), Cy=who(1, 1, "Club", "Gang Up")
    )
    t.wait(30 * MINUTE)
    spent = [t.number("Ada", "Hex"), t.number("Bo", "Smoke")]
    slip = {"beater": "Ada", "victim": "Bo", "allies": ["Cy"], "popped": ["Bo"], "killed": ["Cy"]}
    t.gm("paper_result", spent=spent, minutes_ago=10, **slip)
    assert (t.statuses(), t["Ada"].cards, t.view().street) == (
        "active out dead",
        ["Vest"],
        ["Club"],
    )
    t.wait(5 * MINUTE)
    assert t["Bo"].status == "active"


def test_a_paper_result_shows_conflicts_and_overwrites_nothing():
    t = Table(Ada=who(1, 1, "Club"), Bo=who(1, 1, "Vest", "Wallet"), Cy=who())
    t.wait(30 * MINUTE)
    t.do("Bo", "give", card="Vest", to="Cy")
    slip = {"beater": "Ada", "victim": "Bo", "popped": ["Ada", "Bo"], "minutes_ago": 5}
    refusal = t.refused(t.gm, "paper_result", **slip)
    assert (refusal.code, "Bo has" in refusal.message) == ("conflict", True)
    assert "Left as it was: Bo" in t.gm("paper_result", skip_conflicts=True, **slip)
    assert (t.statuses(), t["Bo"].cards) == ("out active active", ["Wallet"])
    assert "Ada was out at that time" in t.refused(t.gm, "paper_result", **slip).message
