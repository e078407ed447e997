"""The GM's own columns, and counters."""

from tests.support.handouts import Game, both_games, scenario


@both_games
def test_a_player_sees_the_fields_that_are_theirs_to_see(system):
    game = Game(system)
    assert game.view("Ada")["you"]["fields"] == {"Money": 10, "Rank": "Mate"}
    assert game.view("Dee")["you"]["fields"] == {"Money": 0, "Rank": "Mate"}
    assert "Red coat" not in str(game.view("Ada"))
    game.gm("add_field", name="costume", seen_by="player")
    assert game.view("Ada")["you"]["fields"]["costume"] == "Red coat"
    assert "counter too" in game.refused(None, "edit_field", field="Rank", loot=True).message
    assert "Ada's Rank" in game.refused(None, "edit_field", field="Rank", counter=True).message


@both_games
def test_a_payment_moves_a_counter_and_tells_only_the_two(system):
    game = Game(system)
    game.do("Ada", "pay", field="money", amount=4, to=game.met("Dee"))
    assert game.money() == [6, 10, 10, 4]
    assert [game.told(name, "Ada paid Dee 4 Money") for name in ("Ada", "Bo", "Dee")] == [1, 0, 1]
    assert game.told("Dee", "has 6") == 0
    for amount, to, code in (
        (7, "Bo", "not_enough"),
        (0, "Bo", "bad_value"),
        (-1, "Bo", "bad_value"),
    ):
        assert (
            game.refused("Ada", "pay", field="Money", amount=amount, to=game.met(to)).code == code
        )
    assert game.refused("Ada", "pay", field="Money", amount=1, to=game.met("Ada"))
    assert game.refused("Ada", "pay", field="Suspicion", amount=1, to=game.met("Bo"))
    assert game.money() == [6, 10, 10, 4]


@both_games
def test_an_adjustment_is_for_all_who_are_named_or_for_none(system):
    game = Game(system)
    game.gm("adjust", character=["Smugglers", "Informers"], field="Money", by=5, reason="A bribe")
    assert game.money() == [15, 15, 15, 0]
    assert (game.told("Bo", "gave Bo 5 Money"), game.told("Bo", "bribe")) == (1, 0)
    refusal = game.refused(None, "adjust", character="everyone", field="Money", by=-1)
    assert ("Dee has only 0" in refusal.message, game.money()) == (True, [15, 15, 15, 0])
    game.gm("adjust", character="Ada", field="Suspicion", by=1)
    assert (game.told("Ada", "Suspicion"), game.told(None, "Suspicion")) == (0, 1)


@both_games
def test_a_counter_survives_edits_renames_uploads_and_the_loss_of_its_row(system):
    game, data = Game(system), scenario(system)
    payment = game.do("Ada", "pay", field="Money", amount=4, to=game.met("Bo"))
    game.gm("edit", character="Ada", field="secret", value="She paid.")
    game.gm("undo", row=payment, reason="A slip")
    assert (game.money()[:2], "She paid." in str(game.view("Ada"))) == ([10, 10], True)
    game.do("Ada", "pay", field="Money", amount=4, to=game.met("Bo"))
    data["characters"][0]["extra"]["Money"] = data["characters"][2]["extra"]["Money"] = "50"
    game.gm("revise", scenario=data)
    assert game.money() == [6, 14, 50, 0]  # play has changed Ada's too
    assert game.refused(None, "set_field", character="Bo", field="Money", value="lots")
    assert game.refused(None, "set_field", character="Bo", field="Money", expect=10).code == "stale"
    game.gm("set_field", character="Bo", field="Money", value=10, expect=14)
    game.gm("edit_field", field="Money", name="Guineas")
    assert game.money("Guineas") == [6, 10, 50, 0]
    game.gm("revise", scenario=data)
    game.do("Ada", "pay", field="Guineas", amount=1, to=game.met("Dee"))
    game.gm("remove", table="fields", name="Guineas")
    assert [row.extra.get("Guineas") for row in game.export().characters] == ["5", "10", "50", "1"]
    assert game.view("Ada")["you"]["fields"] == {"Rank": "Mate"}


def test_a_field_for_everyone_shows_among_the_known_faces():
    data = scenario("paranoia")
    data["characters"].append({"name": "Spy", "npc": True})
    game = Game(data)
    assert [face["fields"] for face in game.view("Ada")["cast"]] == [{"Rank": "Mate"}] * 4
    assert game.refused("Ada", "pay", field="Money", amount=1, to="Spy").code == "unknown_name"
    game.gm("introduce", character="Spy")
    game.do("Ada", "pay", field="Money", amount=1, to="Spy")
    game.gm("edit", character="Ada", field="extra.Money", expect="9", value="10")
    assert game.money() == [10, 10, 10, 0, 1]


def fight(ov):
    data = scenario("edge")
    data["characters"][0]["ov"] = ov
    game = Game(data)
    game.do("Ada", "attack", victim=game.met("Bo"))
    for name in "Bo", "Ada":
        game.do(name, "pass")
    return game


def test_loot_goes_to_the_winner_and_cannot_be_paid_away_first():
    game = fight(ov=5)
    assert game.refused("Bo", "pay", field="Money", amount=10, to=game.met("Cy")).rule == "E35"
    assert game.refused("Cy", "pay", field="Money", amount=1, to="Dee").code == "unknown_tag"
    game.gm("finalize", character="Bo")
    assert game.money() == [20, 0, 10, 0]
    assert game.told("Bo", "Ada looted 10 Money from Bo") == 1
    assert game.export().characters[0].extra["Suspicion"] == "3"
    game.gm("paper_result", victim="Cy", beater="Dee", popped=["Cy"])
    assert game.money() == [20, 0, 0, 10]


def test_loot_stays_where_it_is_when_nobody_is_left_standing():
    game = fight(ov=1)
    game.gm("finalize", character="Bo")
    assert [each["status"] for each in game.view()["characters"].values()][:2] == ["out", "out"]
    assert game.money() == [10, 10, 10, 0]


def test_a_player_keeps_what_they_find_as_a_temporary_character_but_not_its_own():
    data = scenario("edge")
    data["characters"].append({"name": "Rat", "ov": 1, "dv": 1, "temporary": True})
    data["handouts"].append({"title": "Squeak", "to": ["Rat"]})
    game = Game(data)
    game.gm("set_status", character="Dee", status="out")
    game.gm("lend", character="Rat", to="Dee")
    game.do("Dee", "read", code=game.code("Sign"))
    assert game.titles("Dee") == ["Rules", "Sign", "Squeak"]
    game.wait("15m")
    assert (game.titles("Dee"), game.titles("Rat")) == (["Rules", "Sign"], ["Rules", "Squeak"])


@both_games
def test_an_upload_that_respells_a_counters_header_makes_no_second_column(system):
    game, data = Game(system), scenario(system)
    game.do("Ada", "pay", field="Money", amount=3, to=game.met("Bo"))
    for row in data["characters"][:3]:
        row["extra"]["MONEY"] = row["extra"].pop("Money")
    data["characters"][2]["extra"]["MONEY"] = "12"
    game.gm("revise", scenario=data)
    assert game.money() == [7, 13, 12, 0]
    game.gm("set_field", character="Ada", field="Money", value="")
    assert game.money() == [0, 13, 12, 0]
