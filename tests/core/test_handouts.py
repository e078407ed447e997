"""Who gets a handout, and when."""

import msgspec
import pytest

from dustup.core.roles import GM
from tests.support.handouts import NAMES, Game, both_games, scenario

pytestmark = both_games


def test_each_player_begins_with_what_is_for_them_alone(system):
    game = Game(system)
    assert [game.titles(name) for name in NAMES] == [["Rules", "The run"]] * 2 + [["Rules"]] * 2
    assert game.handouts("Cy") == [
        {"id": game.handouts()[0]["id"], "title": "Rules", "text": "# Welcome\n\nBe **kind**."}
    ]
    assert [each["title"] for each in game.handouts() if "code" in each] == ["Sign", "Cipher"]
    assert "brandy" not in str((game.view(), game.view("Ada")))


def test_only_an_open_groups_members_are_told_of_it(system):
    game = Game(system)
    assert game.view("Bo")["groups"] == [{"name": "Smugglers", "members": ["Ada", "Bo"]}]
    assert "Informers" not in str((game.view("Bo"), game.view("Cy")))


def test_a_timed_handout_comes_once_across_a_pause_and_undos(system):
    game = Game(system)
    early = game.gm("edit", character="Ada", field="secret", value="She did not.")
    game.wait("20m")
    game.gm("pause")
    game.wait("2h")
    game.gm("resume")
    game.wait("599s")
    assert game.readers("Packet") == []
    game.wait("1s")
    assert game.readers("Packet") == ["Ada"]
    game.gm("undo", row=early, reason="She did.")
    game.gm("edit_handout", handout="Packet", after="40m", text="You remember the flood.")
    game.wait("2h")
    assert game.readers("Packet") == ["Ada"]
    told = [each["text"] for each in game.history("Ada") if "Packet" in each["text"]]
    assert told == ["You have a new handout: Packet", "A handout has changed: Packet"]
    assert game.told(None, "'Packet' is due, and has gone to Ada") == 1


def test_a_packet_that_is_released_early_does_not_come_again(system):
    game = Game(system)
    game.gm("release", handout="packet")
    game.wait("1h")
    assert (game.readers("Packet"), game.told("Ada", "Packet")) == (["Ada"], 1)


def test_a_code_gives_its_handout_to_whoever_may_read_it(system):
    game = Game(system)
    for _ in range(2):
        game.do("Dee", "read", code=f" {game.code('Sign').lower()} ")
    game.do("Cy", "read", code=game.code("Cipher"))
    assert (game.readers("Sign"), game.readers("Cipher")) == (["Dee"], ["Cy"])
    assert game.told("Dee", "new handout: Sign") == 1
    wrong = game.refused("Ada", "read", code="22222")
    assert game.refused("Ada", "read", code=game.code("Cipher")).args == wrong.args
    code = game.code("Sign")
    game.gm("edit_handout", handout="Sign", on_scan=False)
    assert game.refused("Ada", "read", code=code).args == wrong.args


def test_one_release_is_undone_without_the_next(system):
    game = Game(system)
    assert game.refused(None, "release", handout="Letter").code == "no_readers"
    assert "'Smugglers'" in game.refused(None, "release", handout="Letter", to="Smuglers").message
    slip = game.gm("release", handout="Letter", to=["Informers", "Ada"])
    game.gm("release", handout="Sign", to="Ada")
    assert game.readers("Letter") == ["Ada", "Bo", "Cy"]
    game.gm("undo", row=slip, reason="Too soon")
    assert (game.readers("Letter"), game.readers("Sign")) == ([], ["Ada"])


def test_a_groups_handouts_follow_its_members(system):
    game = Game(system)
    game.gm("edit_group", group="Smugglers", members=["ada", "Dee"])
    assert game.readers("The run") == ["Ada", "Dee"]
    assert [game.told(name, "new handout: The run") for name in NAMES] == [0, 0, 0, 1]


def test_renames_keep_readers_and_codes_and_tell_nobody(system):
    game = Game(system)
    code = game.code("Cipher")
    game.gm("edit", character="Bo", field="name", value="Beau")
    game.gm("edit_group", group="Informers", name="Grasses")
    game.gm("edit_handout", handout="Cipher", title="Code book")
    assert (game.readers("The run"), game.told("Beau", "new handout")) == (["Ada", "Beau"], 0)
    game.do("Beau", "read", code=code)
    assert game.readers("Code book") == ["Beau"]
    assert game.export().handouts[4].to == ("Grasses",)
    assert game.export().groups[1].members == ("Beau", "Cy")


def test_no_name_can_mean_both_a_character_and_a_group(system):
    game, values = Game(system), {"ov": 1, "dv": 1} if system == "edge" else {}
    for do, fields in [
        ("add_group", {"name": "ada"}),
        ("add_group", {"name": "Everyone"}),
        ("edit_group", {"group": "Smugglers", "name": "Dee"}),
        ("edit", {"character": "Dee", "field": "name", "value": "smugglers"}),
        ("add_character", {"name": "Informers", **values}),
    ]:
        assert game.refused(None, do, **fields).code == "name_taken", do


def test_what_a_handout_names_cannot_be_removed_before_it(system):
    game = Game(system)
    assert "The run" in game.refused(None, "remove", table="groups", name="Smugglers").message
    game.gm("remove", table="handouts", name="The run")
    game.gm("remove", table="groups", name="Smugglers")
    assert "Packet" in game.refused(None, "remove", table="characters", name="Ada").message
    game.gm("remove", table="handouts", name="Packet")
    game.wait("1h")
    assert (game.titles("Ada"), game.view("Ada")["groups"]) == (["Rules"], [])


def test_a_bad_or_stale_edit_is_refused_with_its_cause(system):
    game = Game(system)
    assert "30m" in game.refused(None, "add_handout", title="New", after="soon").message
    assert "'Dee'" in game.refused(None, "add_handout", title="New", to=["Dea"]).message
    assert game.refused(None, "add_handout", title="rules").code == "name_taken"
    assert game.refused(None, "edit_handout", handout="Rules", expect="old").code == "stale"
    game.gm("add_handout", title="Novel", to=["Dee"], text="é" * 200_000)
    assert len(game.handouts("Dee")[-1]["text"]) == 200_000


def test_an_upload_adds_changes_and_removes_rows_and_keeps_play(system):
    game, data = Game(system), scenario(system)
    game.do("Dee", "read", code=game.code("Sign"))
    game.gm("add_handout", title="Rumour", to=["Cy"])
    del data["handouts"][0]
    data["handouts"][2] |= {"title": "Notice", "text": "Come in."}
    data["handouts"].append({"title": "Map", "to": ["Lookouts"]})
    data["groups"].append({"name": "Lookouts", "members": ["Dee"]})
    game.gm("revise", scenario=data, renames={"Sign": "Notice"})
    assert [(each["title"], each["text"]) for each in game.handouts("Dee")] == [
        ("Notice", "Come in."),
        ("Map", ""),
    ]
    assert game.titles("Cy") == ["Rumour"]


def test_a_practice_seals_packets_keeps_what_was_written_and_restarts_the_clock(system):
    game = Game(system)
    game.gm("practice")
    game.gm("add_handout", title="Rumour", to=["Cy"], on_scan=True)
    code = game.code("Rumour")
    game.do("Cy", "read", code=code)
    game.gm("adjust", character="Cy", field="Money", by=5)
    game.wait("45m")
    assert game.readers("Packet") == []
    game.gm("start")
    assert (game.code("Rumour"), game.readers("Rumour"), game.money()[2]) == (code, [], 10)
    game.wait("29m")
    assert game.readers("Packet") == []
    game.wait("1m")
    assert game.readers("Packet") == ["Ada"]


def _another_group(data):
    data["groups"].insert(0, {"name": "Lovers", "members": ["Ada", "Cy"], "open": True})


def _another_handout(data):
    data["handouts"].insert(0, {"title": "Threat", "to": ["Cy"], "after": "5m", "on_scan": True})


def _another_reader(data):
    data["handouts"][1]["to"].append("Cy")


def _another_time(data):
    data["handouts"][2]["after"] = "1m"


def _a_hidden_field(data):
    data["fields"].append({"name": "Doom", "counter": True, "loot": True})
    for row in data["characters"]:
        row["extra"] |= {"Doom": "7", "Suspicion": "99"}
    data["characters"][0]["extra"]["Money"] = "500"


@pytest.mark.parametrize(
    "change", [_another_group, _another_handout, _another_reader, _another_time, _a_hidden_field]
)
def test_twin_games_give_everyone_else_the_same_bytes(system, change):
    change(other := scenario(system))
    seen = []
    for game in Game(system), Game(other):
        game.wait("10m")
        game.gm("adjust", character="everyone", field="Suspicion", by=1)
        game.do("Ada", "pay", field="Money", amount=2, to=game.met("Bo"))
        game.gm("release", handout="Letter", to=["Smugglers", "Dee"])
        refusal = game.refused("Dee", "pay", field="Doom", amount=1, to=game.met("Bo"))
        parts = [(game.view(n), game.history(n), game.handouts(n)) for n in NAMES]
        seen.append([msgspec.json.encode((each, refusal.args)) for each in parts])
    assert (seen[0][1], seen[0][3]) == (seen[1][1], seen[1][3])
    assert seen[0] != seen[1]


def test_a_move_leaves_the_lists_of_titles_as_they_were(system):
    game = Game(system)._game
    seats = game.player("Ada"), GM
    before = [game.view(seat).handouts for seat in seats]
    game.apply({"do": "adjust", "character": "Ada", "field": "Money", "by": 1})
    assert all(game.view(seat).handouts is kept for seat, kept in zip(seats, before, strict=True))


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("edit_handout", {"handout": "Plot", "to": ["Bo"]}),
        ("edit_group", {"group": "Smugglers", "members": ["Bo"]}),
        ("remove", {"table": "handouts", "name": "Plot"}),
    ],
)
def test_whoever_loses_a_handout_loses_its_title_too(system, do, fields):
    game = Game(system)
    game.gm("add_handout", title="Plot", to=["Smugglers"], text="Soon.")
    game.gm("edit_handout", handout="Plot", text="Tonight.")
    row = game.gm(do, **fields)
    assert "Plot" not in str((game.view("Ada"), game.history("Ada")))
    assert game.told("Ada", "A handout has been taken back.")
    assert game.told("Bo", "Plot") == (0 if do == "remove" else 2)
    assert game.history("Cy") == []
    game.gm("undo", row=row, reason="It was theirs after all.")
    assert game.told("Ada", "Plot") == 2
