"""Reminders, away dates and standing declarations."""

from tests.games.paranoia.rules.table import PLAYERS, Table


def reminders(table):
    return [sum(told.kind == "reminder" for told in table.history(name)) for name in PLAYERS]


def test_one_reminder_goes_to_those_still_waited_for():
    table = Table().round().say("Ada").hours(17.9)
    assert reminders(table) == [0, 0, 0]
    assert reminders(table.hours(0.2)) == [0, 1, 1]
    assert reminders(table.hours(100)) == [0, 1, 1]


def test_a_moved_deadline_gets_a_reminder_of_its_own():
    table = Table().round().say("Ada").hours(20).gm("extend", hours=48).hours(45.9)
    assert reminders(table) == [0, 1, 1]
    assert reminders(table.hours(0.2)) == [0, 2, 2]
    # With one hour left and three more given, it comes an hour before the end.
    assert reminders(table.hours(4.9).gm("extend", hours=3).hours(2.9)) == [0, 2, 2]
    assert reminders(table.hours(0.2)) == [0, 3, 3]


def test_an_extension_moves_a_reminder_that_is_yet_to_go():
    table = Table().round().gm("extend", hours=24).hours(41)
    assert reminders(table) == [0, 0, 0]
    assert reminders(table.hours(1)) == [1, 1, 1]


def test_a_round_does_not_wait_for_someone_who_is_away():
    table = Table().by("Ada", "away", days=2).round()
    assert table.sheet.round.waiting == ["Bo", "Cy"]
    table.spend("Ada", "Bo", 1).finish().hours(48).gm("open_round")
    assert table.sheet.round.waiting == list(PLAYERS)
    assert table.view("Ada").sheet.away is None


def test_leaving_in_mid_round_makes_the_standing_declaration():
    table = Table().round().say("Bo", "Cy").by("Ada", "standing", text="I nod.")
    table.by("Ada", "away", days=3, starts_in=0.5).hours(11)
    assert table.sheet.round.phase == "open"
    round_ = table.hours(1).sheet.round
    assert (round_.phase, round_.forfeited, round_.declarations[-1].text) == (
        "closed",
        [],
        "I nod.",
    )


def test_coming_back_early_ends_an_absence():
    table = Table().by("Ada", "away", days=9).by("Ada", "away", days=0).round()
    assert "Ada" in table.sheet.round.waiting


def test_a_standing_declaration_stands_in_for_a_forfeit_until_withdrawn():
    table = Table().by("Ada", "standing", text="I nod.").round().hours(25)
    assert (table.sheet.declared, table.sheet.round.forfeited) == (["Ada"], ["Bo", "Cy"])
    table.finish().by("Ada", "drop_standing").gm("open_round").hours(25)
    assert table.sheet.round.forfeited == list(PLAYERS)


def test_a_standing_attack_is_only_words_while_the_rules_bar_it():
    table = Table().scene().by("Ada", "standing", text="Zap.", attack="Bo", weapon="Laser")
    table.by("Ada", "away", days=9).hurt("Ada", "snafued").gm("open_round")
    assert table.sheet.round.declarations[0].attack == ""
    assert table.finish().gm("open_round").sheet.round.declarations[0].attack == "Bo"


def test_p32_a_standing_roll_needs_its_skill_to_be_on_the_sheet_still():
    table = Table().by("Ada", "standing", text="I hide.", skill="Stealth")
    table.gm("edit", character="Ada", field="skills.Stealth", expect=8, reason="Brainscrub.")
    declared = table.round().gm("close_round").view("Ada").declaration
    assert (declared.text, declared.skill) == ("I hide.", "")


def test_an_undo_after_the_deadline_sends_no_reminder():
    table = Table().round().say("Ada", "Bo", "Cy").hours(25).gm("undo", reason="Mistake.")
    assert table.sheet.round.forfeited == ["Cy"]
    assert "closes soon" not in table.story("Cy")
