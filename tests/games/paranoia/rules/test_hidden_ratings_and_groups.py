"""Rolling a field, what kit really does, and notes to a group."""

import pytest

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import PLAYERS, Table
from tests.games.paranoia.rules.test_secrets import assert_twins


def mutant(power, seen_by="gm", **field):
    table = Table(Ada={"extra": {"Power": str(power)}})
    return table.gm("add_field", name="Power", seen_by=seen_by, **field) if seen_by else table


@pytest.mark.parametrize("field", ["gm", None], ids=["declared", "own column"])
@pytest.mark.parametrize("seen_by", ["scene", "player", "gm"])
def test_p43_no_check_shows_a_hidden_field(field, seen_by):
    twins = mutant(11, field), mutant(17, field)
    for table, die in zip(twins, (3, 9), strict=True):
        table.scene().gm("check", character="Ada", skill="power", die=die, seen_by=seen_by)
        opposed = {"against": "Ada", "against_skill": "Power", "against_die": die}
        table.gm("check", character="Bo", skill="Stealth", die=20, seen_by=seen_by, **opposed)
    assert_twins(*twins, *PLAYERS)
    assert "Power 17 against die 9: margin 8" in twins[1].story()


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("cleared", [False, True])
def test_p43_no_round_shows_a_hidden_field(secret, cleared):
    twins = mutant(11), mutant(17)
    for table in twins:
        table.round().say("Ada").gm("set_roll", character="Ada", skill="Power", secret=secret)
        if cleared:
            table.gm("set_field", character="Ada", field="Power", value="")
    assert_twins(*twins, *PLAYERS)
    for table in twins:
        table.spend("Ada", "Ada", 2).finish(Ada=5)
    assert_twins(*twins, *PLAYERS)
    assert "Power 17 + Perversity 2 = 19 against die 5" in twins[1].story()
    assert "only the GM knows" in twins[1].story("Ada")


def test_p43_a_field_is_rolled_as_play_has_left_it_and_its_owner_may_see_the_sum():
    table = mutant(11, "player", counter=True).gm("adjust", character="Ada", field="Power", by=-4)
    table.gm("check", character="Ada", skill="Power", die=8)
    assert "Power 7 against die 8: over by 1" in table.story("Ada")


def test_p43_a_player_cannot_roll_a_field_or_find_out_that_there_is_one():
    tables, asked = (mutant(11).round(), Table().round()), {"text": "Hm.", "skill": "Power"}
    assert len({str(each.refused("P32", "Ada", "declare", **asked)) for each in tables}) == 1
    mutant("vast").refused("P32", GM, "check", character="Ada", skill="Power")


def test_what_kit_really_does_is_for_the_gm_and_changing_it_tells_nobody():
    twins = Table(), Table()
    for table, notes in zip(twins, ("", "It explodes."), strict=True):
        table.gm("add_gear", name="Pill", gm_notes=notes).gm("equip", character="Ada", gear="Pill")
        table.scene().by("Ada", "use", gear="Pill")
    twins[1].gm("edit", weapon="Laser", field="gm_notes", value="It fires backwards.")
    twins[1].gm("edit", gear="Pill", field="gm_notes", value="It implodes.")
    assert_twins(*twins, *PLAYERS)
    assert twins[1].view().weapons["Laser"]["gm_notes"] == "It fires backwards."


def with_group(*members, known):
    return Table().gm("add_group", name="Ducks", members=list(members), open=known)


def test_an_open_group_shares_a_note_and_its_members_can_write_to_it():
    table = with_group("Ada", "Bo", known=True).gm("post", to=["ducks"], text="Quack.")
    table.by("Ada", "post", to=["Ducks"], text="Waddle.")
    notes = [(told.text, told.data["to"]) for told in table.history("Bo") if told.kind == "note"]
    assert notes == [("Quack.", ["Ada", "Bo"]), ("Waddle.", ["Bo"])]
    assert "Quack" not in table.story("Cy")


def test_a_note_or_aside_to_a_closed_group_reads_as_one_to_each_member_alone():
    twins = with_group("Ada", "Bo", known=False), Table()
    for table, to in zip(twins, ("Ducks", "Ada"), strict=True):
        table.scene().gm("post", to=[to], text="Quack.")
        table.gm("post", text="A pond.", asides=[{"to": to, "text": "Home."}])
    assert_twins(*twins, "Ada", "Cy")
    assert "Quack." in twins[0].story("Bo") and "Home." in twins[0].story("Bo")


def test_to_a_player_a_closed_group_or_anothers_does_not_exist():
    tables = with_group("Ada", "Bo", known=False), with_group("Bo", known=True), Table()
    note = {"to": ["Ducks"], "text": "Hello?"}
    assert len({str(each.refused("unknown_name", "Ada", "post", **note)) for each in tables}) == 1
    with_group(known=True).refused("no_readers", GM, "post", **note)


def ref_of(table, reader, text):
    return next(told.ref for told in table.history(reader) if told.text == text)


@pytest.mark.parametrize("named", ["Ada", "Bo"])
def test_words_to_a_closed_group_are_edited_and_withdrawn_as_one(named):
    table = with_group("Ada", "Bo", known=False).scene()
    table.gm("post", to=["Ducks"], text="Quack.", asides=[{"to": "Cy", "text": "Geese."}])
    table.gm("post", text="A pond.", asides=[{"to": "Ducks", "text": "Home."}])
    table.gm("post", to=["Cy"], text="Quack.")
    note, aside = ref_of(table, named, "Quack."), ref_of(table, named, "Home.")
    table.gm("edit_post", post=note, text="Honk.")
    assert ["Honk." in table.story(each) for each in ("Ada", "Bo", "Cy")] == [True, True, False]
    table.gm("withdraw_post", post=note).gm("withdraw_post", post=aside)
    left = table.story("Ada") + table.story("Bo")
    assert [word for word in ("Quack.", "Honk.", "Home.", "A pond.") if word in left] == ["A pond."]
    assert "Geese." not in table.story("Cy") and "Quack." in table.story("Cy")


def test_a_closed_groups_note_that_is_edited_or_withdrawn_tells_nobody_of_the_other_members():
    twins = with_group("Ada", "Bo", known=False), with_group("Bo", known=False)
    for table in twins:
        table.gm("post", to=["Ducks"], text="Quack.")
        table.gm("edit_post", post=ref_of(table, "Bo", "Quack."), text="Honk.")
    assert_twins(*twins, "Bo", "Cy")
    for table in twins:
        table.gm("withdraw_post", post=ref_of(table, "Bo", "Quack."))
    assert_twins(*twins, "Bo", "Cy")
