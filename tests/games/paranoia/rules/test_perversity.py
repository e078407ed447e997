"""Spending, charging, and what the worksheet says of them."""

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import Table


def test_p27_players_start_with_25_and_npcs_have_none():
    table = Table().round()
    assert (table["Ada"].perversity, table["Bot"].perversity) == (25, 0)
    table.refused("P27", GM, "spend", target="Ada", points=0, **{"as": "Bot"})
    table.refused("P27", GM, "award", character="Bot", points=5)
    assert table.gm("award", character="Ada", points=5)["Ada"].perversity == 30
    assert table.gm("award", character="Ada", points=-99)["Ada"].perversity == 0


def test_p27_each_point_moves_the_rating_by_one():
    table = Table().round().shoot("Ada", "Bo").spend("Ada", "Ada", 4).spend("Bo", "Ada", -7)
    line = table.spend("Cy", "Ada", 1).roll(dice={"Ada": 9}, modifiers={"Ada": 2}).sheet.draft[0]
    assert line.sum == (
        "Violence 10 + modifier 2 - Perversity 2 = 10 against die 9: margin 1 (P31); "
        "W3K: Wounded + boosts 0, at most Killed = Wounded (P33)"
    )


def test_p28_spends_add_up_by_size_and_replace_each_other():
    table = Table().round().spend("Ada", "Bo", -20).spend("Ada", "Cy", 5)
    table.refused("P28", "Ada", "spend", target="Bot", points=1)
    table.spend("Ada", "Bo", 18).spend("Ada", "Cy", 0)
    view = table.view("Ada")
    assert (view.spends, view.unspent, view.you.perversity) == ({"Bo": 18}, 7, 25)


def test_p28_spending_lasts_until_the_dice_are_rolled():
    table = Table().scene()
    table.refused("P18", "Ada", "spend", target="Bo", points=1)
    table.gm("open_round").say("Ada", "Bo", "Cy").spend("Ada", "Bo", 1).gm("roll")
    table.refused("P28", "Ada", "spend", target="Bo", points=0)


def test_p28_spend_cap_limits_each_spend():
    table = Table({"spend_cap": 5}).round().spend("Ada", "Bo", -5).spend("Ada", "Cy", 5)
    table.refused("over_cap", "Ada", "spend", target="Bo", points=-6)


def test_p29_the_locked_can_withdraw_but_not_spend_on_themselves():
    table = Table().round().spend("Ada", "Ada", 3).hurt("Ada", "wounded")
    table.refused("P29", "Ada", "spend", target="Ada", points=2)
    assert table.spend("Ada", "Ada", 0).spend("Ada", "Bo", 2).view("Ada").spends == {"Bo": 2}


def test_p30_a_spend_on_no_roll_or_on_anothers_secret_roll_is_void_and_free():
    table = Table().round().say("Bo", skill="Stealth", secret=True).spend("Bo", "Bo", 2)
    table.spend("Ada", "Bo", -9).spend("Ada", "Cy", 4).roll(dice={"Bo": 10})
    assert table.sheet.draft[0].result == "success"
    assert (table.gm("publish")["Ada"].perversity, table["Bo"].perversity) == (25, 23)


def test_p30_a_spend_counts_in_full_and_is_charged_down_to_nothing():
    table = Table().round().say("Bo", skill="Stealth").spend("Ada", "Bo", 12)
    table.gm("award", character="Ada", points=-20).finish(Bo=20)
    assert "Bo rolls Stealth and succeeds" in table.story("Cy")
    assert table["Ada"].perversity == 0


def test_the_gm_is_warned_of_players_who_have_not_acted_since_the_last_declaration():
    table = Table().round().say("Ada").by("Ada", "done")
    assert table.sheet.done == ["Ada"]
    table.say("Bo", "Cy")
    assert (table.sheet.done, table.sheet.no_chance) == ([], ["Ada", "Bo"])
    assert "Ada and Bo" in table.sheet.warning
    table.spend("Ada", "Cy", 1).by("Bo", "done")
    assert (table.sheet.done, table.sheet.warning) == (["Bo"], "")


def test_undoing_a_spend_takes_back_no_declaration():
    table = Table().round().spend("Ada", "Bo", -3)
    row = table.game.rows[-1].seq
    table.say("Ada", "Bo").gm("undo", row=row, reason="A slip.", expect=[row])
    assert (table.sheet.spends, table.sheet.declared) == ([], ["Ada", "Bo"])
