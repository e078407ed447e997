"""Cards are conserved: by an upload, by an edit and by a result on paper."""

import msgspec
import pytest

from dustup.engine.baselines import export
from tests.games.edge.rules.table import MINUTE, Table, scenario, who
from tests.games.edge.rules.test_revise import preview, revise


def hands(t):
    return [each.cards for each in t.view().characters.values()]


def test_a_card_moved_in_the_file_is_the_same_copy():
    t = Table(Ada=who(1, 1, "Flare"), Bo=who(), Cy=who())
    t.gm("set_uses", number=t.number("Ada", "Flare"), left=1)
    copies, sheet = t["Ada"].copies, scenario(Ada=who(), Bo=who(1, 1, "Flare"), Cy=who())
    assert [change.text for change in preview(t, sheet).changes] == [
        "Flare moves from Ada to Bo",
        "If you have printed these envelopes, print them again: Ada and Bo",
    ]
    revise(t, sheet)
    assert (t["Ada"].copies, t["Bo"].copies) == ([], copies)


@pytest.mark.parametrize("heir", ["Bo", "Dee"])
def test_a_looted_card_that_the_file_moves_is_a_conflict_until_it_is_settled(heir):
    t = Table(Ada=who(1, 1, "Wallet"), Bo=who(), Cy=who(5, 5))
    t.knock_out("Cy", "Ada")
    sheet = scenario(**{"Ada": who(), "Bo": who(), "Cy": who(5, 5), heir: who(1, 1, "Wallet")})
    for _ in range(2):
        (conflict,) = revise(t, sheet)
        assert conflict.startswith(
            f"Wallet is to move from Ada to {heir}, but that copy is now with Cy"
        )
        assert hands(t)[:3] == [[], [], ["Wallet"]] and t[heir].cards == []
    t.gm("move_card", number=t.number("Cy", "Wallet"), to=heir)
    assert preview(t, sheet).changes == []


def test_the_copy_that_the_row_lists_is_followed_and_not_another_like_it():
    t = Table(Ada=who(1, 1, "Club"), Bo=who(), Cy=who(), Dee=who(1, 1, "Club"))
    t.do("Ada", "give", card="Club", to="Cy")
    t.do("Dee", "give", card="Club", to="Ada")
    sheet = scenario(Ada=who(), Bo=who(1, 1, "Club"), Cy=who(), Dee=who(1, 1, "Club"))
    assert "now with Cy" in revise(t, sheet)[0]
    assert hands(t) == [["Club"], [], ["Club"], []]


def test_a_file_that_catches_up_with_play_changes_nothing():
    t = Table(Ada=who(1, 1, "Club"), Bo=who())
    t.do("Ada", "give", card="Club", to="Bo")
    t.gm("deal", card="Axe", to="Ada")
    assert preview(t, scenario(Ada=who(1, 1, "Axe"), Bo=who(1, 1, "Club"))).changes == []


def test_an_export_comes_back_with_just_its_edits():
    t = Table(Ada=who(5, 1, "Club"), Bo=who(1, 1, "Vest"), Cy=who(1, 1, "Wallet"))
    t.knock_out("Ada", "Bo")
    t.gm("edit", character="Cy", field="ov", value=9)
    saved = msgspec.json.decode(msgspec.json.encode(export(t.game.engine)))
    t.do("Cy", "give", card="Wallet", to="Ada")
    t.gm("edit", character="Ada", field="name", value="Ida")
    assert preview(t, saved).changes == []
    ada, bo, cy = saved["characters"]
    ada["cards"], bo["cards"], cy["ov"] = ["Club"], ["Vest"], 1  # as the first file had them
    assert revise(t, saved) == []
    assert (hands(t), t["Cy"].ov) == ([["Club", "Wallet"], ["Vest"], []], 1)
    t.gm("edit", character="Cy", field="ov", value=4)
    assert preview(t, saved).changes == preview(t, t.sheet).changes == []


def test_a_conflict_in_a_long_text_shows_where_they_differ_each_time():
    story = "You were born at sea. " * 10
    t = Table(Ada=who(secret=story))
    t.gm("edit", character="Ada", field="secret", value=f"{story}You are a spy.")
    for _ in range(2):
        (conflict,) = revise(t, scenario(Ada=who(secret=f"{story}You are a ghost.")))
        assert "a spy.'" in conflict and "a ghost.'" in conflict


def test_a_copy_that_an_edit_leaves_no_use_is_discarded():
    t = Table(Ada=who(1, 1, "Flare"), Bo=who(1, 1, "Flare"))
    t.gm("set_uses", number=t.number("Ada", "Flare"), left=1)
    assert "Ada's Flare has no use left" in t.gm("edit_card", card="Flare", field="uses", value=1)
    assert hands(t) == [[], ["Flare"]]


def test_a_copy_with_no_use_left_cannot_be_revealed():
    t = Table(Ada=who(1, 1, "Hex"), Bo=who(), Cy=who(), Dee=who())
    for beater, victim in ("Ada", "Bo"), ("Cy", "Dee"):
        t.do(beater, "attack", victim=victim)
        t.do(victim, "pass")
    t.do("Ada", "reveal", card="Hex")
    t.gm("move_card", number=t.number("Ada", "Hex"), to="Cy")
    assert t.refused(t.do, "Cy", "reveal", card="Hex").rule == "E4"
    assert "reveal" not in [action.do for action in t.view("Cy").actions]


KILL = {"beater": "Ada", "victim": "Bo", "killed": ["Bo"]}


@pytest.mark.parametrize("listed", [True, False])
def test_a_kill_on_paper_spends_one_kill_card(listed):
    t = Table(Ada=who(5, 1, "Doom", "Doom"), Bo=who())
    first, second = (copy.number for copy in t["Ada"].copies)
    t.gm("paper_result", spent=[second] * listed, **KILL)
    assert t["Bo"].status == "dead"
    assert [copy.number for copy in t["Ada"].copies] == [first if listed else second]


@pytest.mark.parametrize(
    "cast", [(who(), who(1, 1, "Doom")), (who(1, 1, "Doom"), who(immune=["Doom"]))]
)
def test_a_kill_on_paper_needs_an_opponents_card_that_works(cast):
    t = Table(Ada=cast[0], Bo=cast[1])
    assert t.refused(t.gm, "paper_result", **KILL).rule == "E21"


def test_one_use_of_a_kill_card_is_one_death_and_a_gang_needs_gang_up():
    t = Table(Ada=who(), Bo=who(9, 9, "Doom"), Cy=who())
    slip = {"beater": "Ada", "victim": "Bo", "allies": ["Cy"], "killed": ["Ada", "Cy"]}
    assert "Gang Up" in t.refused(t.gm, "paper_result", **slip).message
    t.gm("deal", card="Gang Up", to="Cy")
    assert t.refused(t.gm, "paper_result", **slip).rule == "E21"
    t.gm("edit_card", card="Doom", field="uses", value=3)
    t.gm("paper_result", **slip)
    assert (t.statuses(), t["Bo"].copies[0].uses_left) == ("dead active dead", 1)


def test_a_late_paper_result_does_not_loot_a_card_dealt_since():
    t = Table(Ada=who(), Bo=who())
    t.wait(30 * MINUTE)
    t.gm("deal", card="Axe", to="Bo")
    slip = {"beater": "Ada", "victim": "Bo", "popped": ["Bo"], "minutes_ago": 5}
    t.gm("paper_result", **slip)
    assert (t.statuses(), t["Bo"].cards) == ("active out", ["Axe"])


@pytest.mark.parametrize("line", ["{}, {}", "{},{}", "{} {}", "{}; {},"])
def test_a_slip_can_have_several_numbers_on_a_line(line):
    t = Table(Ada=who(1, 1, "Hex", "Smoke"), Bo=who())
    numbers = [copy.number for copy in t["Ada"].copies]
    t.gm("paper_result", beater="Ada", victim="Bo", spent=[line.format(*numbers)])
    assert t["Ada"].cards == []


def test_two_worn_copies_stay_two_worn_copies_when_they_pass_through_one_hand():
    t = Table(Ada=who(1, 1, "Pills"), Bo=who(1, 1, "Pills"))
    for name in ("Ada", "Bo"):
        t.do(name, "play", card="Pills", target=name)
    t.do("Bo", "give", card="Pills", to="Ada")
    t.do("Ada", "give", card="Pills", to="Bo")
    assert [[copy.uses_left for copy in t[name].copies] for name in ("Ada", "Bo")] == [[1], [1]]
