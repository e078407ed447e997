"""Texts for the target, conditions that pass on or wear off, spare copies, and who may kill."""

import msgspec
import pytest

from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.edge.rules.system import SYSTEM as EDGE
from tests.games.edge.rules.table import KLINIK, MINUTE, Table, scenario, who

BLACKMAIL = {"kind": "condition", "dv": -2, "playable": True, "lasts": "10m"}
BLACKMAIL |= {"text": "Pick a mark.", "target_text": "They know."}


def blackmailer(**bo):
    t = Table(Ada=who(1, 3), Bo=who(1, 3, **bo), Cy=who(2))
    t.gm("add_card", name="Blackmail", to="Ada", **BLACKMAIL)
    return t


def blackmailed(**bo):
    t = blackmailer(**bo)
    t.send("Ada", "play", card="Blackmail", target=t["Bo"].tag)
    return t


def test_the_target_reads_their_own_text():
    t = Table(Ada=who(1, 1, "Glare"), Bo=who())
    t.gm("edit_card", card="Glare", field="target_text", value="You freeze.")
    t.do("Ada", "play", card="Glare", target="Bo")
    assert t.news("Bo") == ["Ada plays Glare on Bo (E36). You freeze."]
    assert ("Stand still" in t.seen("Bo"), "You freeze" in t.seen("Ada")) == (False, False)


def test_e37_a_playable_condition_passes_to_its_target_and_stays():
    t = blackmailed()
    assert (t["Ada"].cards, t["Bo"].cards) == ([], ["Blackmail"])
    assert (t.view("Bo").hand[0].text, "Pick a mark" in t.seen("Bo")) == ("They know.", False)
    assert t.refused(t.do, "Bo", "play", card="Blackmail", target="Cy").rule == "E37"
    assert "play" not in [action.do for action in t.view("Bo").actions]
    assert "DV 3 - Blackmail 2 = 1" in t.fight("Cy", "Bo")


def test_e37_until_it_is_played_it_does_nothing_to_its_holder():
    t = blackmailer()
    t.gm("add_card", name="Lawyer", kind="ability", cures="Blackmail", to="Cy")
    t.do("Cy", "play", card="Lawyer", target="Ada")
    t.wait(60 * MINUTE)
    assert t["Ada"].cards == ["Blackmail"]
    assert "OV 2 against DV 3" in t.fight("Cy", "Ada")


def test_e37_its_player_cannot_tell_that_the_target_was_immune():
    safe, plain = blackmailed(immune=["Blackmail"]), blackmailed()
    assert (safe["Bo"].cards, safe.view().street) == ([], [])
    for t in (safe, plain):
        t.wait(11 * MINUTE)
    assert safe.seen("Ada") == plain.seen("Ada")


def test_e38_a_condition_wears_off_in_game_time_and_once_across_an_undo():
    t = blackmailed()
    t.gm("pause")
    t.wait(60 * MINUTE)
    t.gm("resume")
    t.do("Cy", "attack", victim="Bo")
    t.wait(10 * MINUTE - 1)
    assert t["Bo"].cards == ["Blackmail"]
    t.wait(1)
    assert t["Bo"].cards == []
    t.gm("void", character="Bo")
    told = t.game.history(t.viewer("Bo"))
    assert (t["Bo"].cards, sum("worn off" in e.text and not e.undone for e in told)) == ([], 1)


@pytest.mark.parametrize("cured", [False, True])
def test_e38_an_inflicted_condition_wears_off_and_one_held_from_the_start_does_not(cured):
    t = Table(Ada=who(1, 1, "Sneeze", "Sick", "Pills"), Bo=who())
    t.gm("edit_card", card="Sick", field="lasts", value="5 min")
    t.do("Ada", "play", card="Sneeze", target="Bo")
    assert t.view("Bo").hand[0].until == 5 * MINUTE
    if cured:
        t.do("Ada", "play", card="Pills", target="Bo")
    t.wait(5 * MINUTE)
    assert (t["Bo"].cards, "Sick" in t["Ada"].cards) == ([], True)
    assert ("worn off" in t.seen("Bo")) != cured


def test_e38_the_time_follows_a_copy_to_another_holder_but_not_to_the_street():
    for to, left in (("Cy", []), (None, ["Blackmail"])):
        t = blackmailed()
        t.gm("move_card", number=t.number("Bo", "Blackmail"), to=to)
        t.wait(10 * MINUTE)
        assert t["Cy"].cards + t.view().street == left


@pytest.mark.parametrize(
    ("card", "field", "says"),
    [
        ({"kind": "condition", "lasts": "30"}, "lasts", "X's time to wear off is '30': write"),
        ({"kind": "whammy", "lasts": "5m"}, "lasts", "cannot wear off"),
        ({"kind": "gear", "playable": True}, "playable", "cannot pass to a target"),
        ({"kind": "condition", "playable": True, "effect": "kill"}, "playable", "cannot also"),
        ({"kind": "gear", "spare": -1}, "spare", "spare copies is -1"),
    ],
)
def test_a_card_that_makes_no_sense_is_explained(card, field, says):
    typed = msgspec.convert(scenario(cards=[{"name": "X", **card}], Ada=who()), EdgeScenario)
    [problem] = EDGE.check(typed)
    assert (problem.path, says in problem.message) == (("cards", 0, field), True)


def test_spare_copies_start_on_the_street_and_follow_their_number():
    def sheet(spare):
        return scenario(cards=[{"name": "Key", "kind": "gear", "spare": spare}], Ada=who())

    t = Table.of(sheet(3))
    assert (t.view().street, "Key" in t.seen("Ada")) == (["Key"] * 3, False)
    t.send("Ada", "take", number=t.view().street_copies[0].number)
    assert EDGE.export(t.game.engine.state).cards[0].spare == 2
    for spare, left in ((3, 2), (4, 3), (1, 1)):
        t.gm("revise", scenario=sheet(spare))
        assert (len(t.view().street), t["Ada"].cards) == (left, ["Key"])
    t.gm("add_card", name="Map", kind="gear", spare=2)
    assert t.view().street == ["Key", "Map", "Map"]
    t.gm("remove", table="cards", name="Map")
    assert t.view().street == ["Key"]


def test_a_giver_can_choose_the_copy():
    t = Table(Ada=who(1, 1, "Flare", "Flare", "Club"), Bo=who())
    worn, new, club = (copy.number for copy in t["Ada"].copies)
    t.gm("set_uses", number=worn, left=1)
    assert t.refused(t.do, "Ada", "give", card="Flare", to="Bo", number=club).code == "no_card"
    t.do("Ada", "give", card="Flare", to="Bo", number=new)
    assert [(copy.number, copy.uses_left) for copy in t["Bo"].copies] == [(new, 2)]


def test_a_card_is_dealt_to_several_in_one_step_or_to_none_of_them():
    t = Table(Ada=who(), Bo=who(), Cy=who())
    assert t.refused(t.gm, "deal", card="Club", to=["Ada", "Nobody"]).code == "unknown_name"
    t.gm("deal", card="Club", to=["Ada", "Bo", "ada"])
    assert [t[name].cards for name in ("Ada", "Bo", "Cy")] == [["Club"], ["Club"], []]
    assert "Bo" not in t.seen("Ada")
    t.gm("undo")
    assert t["Ada"].cards + t["Bo"].cards == []


def test_no_command_of_a_gms_needs_a_reason():
    for kind in EDGE.commands:
        needed = [field.name for field in msgspec.structs.fields(kind) if field.required]
        assert ("reason" in needed) == (kind.__struct_config__.tag == "call_gm")


@pytest.mark.parametrize("at_desk", [False, True])
def test_e21_a_bystander_kills_only_where_anyone_may(at_desk):
    def kill(t):
        if at_desk:
            return t.send(KLINIK, "kill", character="Cy", target="Bo")
        return t.send("Cy", "play", card="Doom", target=t["Bo"].tag)

    cast = {"Ada": who(5), "Bo": who(), "Cy": who(1, 1, "Doom")}
    usual, free = Table(**cast), Table({"kill_by": "anyone"}, **cast)
    assert free.refused(kill, free).code == "wrong_target"
    for t in (usual, free):
        t.fight("Ada", "Bo")
    assert usual.refused(kill, usual).rule == "E21"
    kill(free)
    free.gm("finalize", character="Bo")
    assert (free.statuses(), free["Cy"].cards) == ("active dead active", [])
    assert "Cy plays Doom on Bo" in free.news("Cy")[0]
    assert "OV 5" not in free.seen("Cy")


def test_e21_where_anyone_may_kill_so_may_an_ally_or_a_bystander_on_paper():
    cast = {"Ada": who(1, 1, "Gang Up", "Doom"), "Bo": who(), "Vic": who(1, 5)}
    t = Table({"kill_by": "anyone"}, **cast, Cy=who(1, 1, "Doom"))
    t.fight("Ada", "Vic", "Bo")
    t.do("Vic", "choose", pop=["Bo"])
    t.do("Ada", "play", card="Doom", target="Bo")
    t.gm("finalize", character="Bo")
    t.gm("paper_result", beater="Ada", victim="Vic", killed=["Vic"], spent=[t.number("Cy", "Doom")])
    assert (t.statuses(), t["Cy"].cards) == ("active dead dead active", [])
