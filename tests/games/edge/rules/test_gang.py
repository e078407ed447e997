import pytest

from tests.games.edge.rules.table import Table, who


def gang(dv, *victims_cards, rules=None, **victim):
    return Table(
        rules,
        Ada=who(2, 1, "Club"),
        Bo=who(3, 1, "Gang Up"),
        Cy=who(4, 1),
        Vic=who(1, dv, *victims_cards, **victim),
    )


def test_e22_nobody_moves_until_all_answer_then_in_the_order_named():
    t = gang(1)
    t.do("Ada", "attack", victim="Vic", allies=["Cy", "Bo"])
    t.do("Bo", "join")
    assert t.view("Vic").fight.waiting_for == ["Cy"]
    assert t.refused(t.do, "Vic", "pass").rule == "E22"
    t.do("Cy", "join")
    for name in ("Vic", "Ada", "Cy", "Bo"):
        t.do(name, "pass")
    assert t["Vic"].status == "popped"


@pytest.mark.parametrize(("answer", "immune"), [("decline", []), ("join", ["Gang Up"])])
def test_e22_without_a_working_gang_up_the_leader_fights_alone(answer, immune):
    t = gang(1, immune=immune)
    t.do("Ada", "attack", victim="Vic", allies=["Cy", "Bo"])
    t.do("Cy", "join")
    t.do("Bo", answer)
    assert t.statuses() == "fighting active active fighting"


def test_e22_an_ally_can_be_asked_twice_and_must_be_active_to_join():
    t = Table(Ada=who(), Bo=who(), Cy=who(1, 1, "Gang Up"), Dee=who(), Eli=who())
    t.do("Ada", "attack", victim="Bo", allies=["Cy"])
    t.do("Dee", "attack", victim="Eli", allies=["Cy"])
    assert t.refused(t.do, "Cy", "join").code == "which_fight"
    t.send("Cy", "join", leader="Dee")
    assert t.refused(t.do, "Cy", "join").code == "not_active"
    t.send("Cy", "decline")
    assert t.view("Ada").fight.stage == "moves"


def test_a_leader_goes_on_without_a_silent_ally():
    t = gang(1)
    t.do("Ada", "attack", victim="Vic", allies=["Cy", "Bo"])
    t.do("Bo", "join")
    t.refused(t.send, "Bo", "go_on")
    t.send("Ada", "go_on")
    assert [f.name for f in t.view("Vic").fight.fighters] == ["Vic", "Ada", "Bo"]
    assert t.refused(t.send, "Cy", "join").code == "not_invited"


def test_e23_the_victim_chooses_within_their_dv_before_any_status_changes():
    t = gang(5)
    assert "together 9 against DV 5" in t.fight("Ada", "Vic", "Bo", "Cy")
    assert t.statuses() == "fighting fighting fighting fighting"
    offered = [a.given["pop"] for a in t.view("Vic").actions if a.do == "choose"]
    assert offered == [["Ada", "Bo"], ["Ada"], ["Bo"], ["Cy"], []]
    for pop in (["Ada", "Cy"], ["Ada", "Ada"], ["Vic"]):
        assert t.refused(t.do, "Vic", "choose", pop=pop).rule == "E23"
    t.do("Vic", "choose", pop=["Bo", "Ada"])
    assert t.statuses() == "popped popped fighting popped"


@pytest.mark.parametrize(("tie", "status"), [("both", "popped"), ("beater", "active")])
def test_e23_a_tie(tie, status):
    t = gang(5, rules={"tie": tie})
    t.fight("Ada", "Vic", "Bo")
    t.do("Vic", "choose", pop=[])
    assert t["Vic"].status == status


def test_e23_each_beater_has_their_own_floor():
    t = Table(Ada=who(1, 1, "Sick", "Gang Up"), Bo=who(3), Vic=who(1, 2))
    assert "together 3 against DV 2" in t.fight("Ada", "Vic", "Bo")


def test_e23_a_large_gang_is_offered_as_a_list():
    allies = {name: who() for name in "BCDEF"}
    t = Table(A=who(1, 1, "Gang Up"), V=who(1, 2), **allies)
    t.fight("A", "V", *allies)
    some, nobody = (a for a in t.view("V").actions if a.do == "choose")
    assert (some.open, some.fields[0].choices, nobody.given["pop"]) == (True, (*"ABCDEF",), [])


@pytest.mark.parametrize(("aim", "lowered"), [({}, "Ada's OV 2"), ({"target": "Bo"}, "Bo's OV 3")])
def test_e24_foe_ov_lowers_one_beater(aim, lowered):
    t = gang(9, "Sand")
    t.do("Ada", "attack", victim="Vic", allies=["Bo"])
    t.do("Bo", "join")
    t.do("Vic", "reveal", card="Sand", **aim)
    story = "".join(t.do(name, "pass") for name in ("Ada", "Bo", "Vic"))
    assert f"{lowered} - Sand 2" in story
    assert "together 3" in story


@pytest.mark.parametrize(("named", "looter"), [({}, "Bo"), ({"looter": "Cy"}, "Cy")])
def test_e25_the_first_survivor_loots_unless_another_is_named(named, looter):
    t = gang(2, "Wallet")
    t.fight("Ada", "Vic", "Bo", "Cy")
    t.do("Vic", "choose", pop=["Ada"])
    assert t.refused(t.gm, "finalize", character="Vic", looter="Ada").rule == "E25"
    t.gm("finalize", character="Vic", **named)
    assert "Wallet" in t[looter].cards
    assert t.view().street == ["Club"]


def test_e25_a_standing_victim_loots_those_they_pop():
    t = gang(9)
    t.fight("Ada", "Vic", "Bo")
    t.do("Vic", "choose", pop=["Ada"])
    t.gm("finalize", character="Bo")
    assert (t["Vic"].cards, t.statuses()) == (["Club"], "out active active active")
