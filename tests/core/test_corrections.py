"""What a correction depends on, whom it tells, and what its preview shows."""

import copy
import random

import pytest

import dustup
from dustup.core.history import NEWS
from dustup.core.records.differences import contrasted
from dustup.engine import baselines
from dustup.engine.undo import taken_back
from dustup.games.registry import GAMES
from dustup.scenario.writing import to_data
from tests.support.handouts import Game, both_games, scenario

CAST = ("Ada", "Bo", "Cy", "Dee", "Ed", "Fay", "Gus", "Hal")


def kitted(system):
    """Everyone has a thing of their own, and a handout."""
    data = scenario(system) | {"groups": []}
    table = "cards" if system == "edge" else "gear"
    first = data["characters"][0]
    data["characters"] = [
        copy.deepcopy(first) | {"name": name, table: [f"{name} box"]} for name in CAST
    ]
    kind = {"kind": "gear"} if system == "edge" else {}
    data[table] = [{"name": f"{name} {x}", **kind} for name in CAST for x in ("box", "spare")]
    data["handouts"] = [{"title": f"{name} letter", "to": [name], "text": "Hi."} for name in CAST]
    return data, table


def engine_of(game):
    return game._game.engine


def begun(system):
    data, table = kitted(system)
    game = Game(data)
    if system == "paranoia":
        game.gm("open_scene", name="Hall", characters=list(CAST))
    return game, data, table


def taken_with(game, row):
    return [each.seq for each in taken_back(engine_of(game).log, row)][1:]


def give(game, giver, taker):
    thing = {"card" if game.system == "edge" else "gear": f"{giver} box"}
    return game.do(giver, "give", to=game.met(taker), **thing)


def row(data, table, name):
    return next(each for each in data[table] if name in (each.get("name"), each.get("title")))


def correct(rng, game, file, table, who):
    """One correction that names `who` and their things alone, by upload, Tables or a page."""
    way, what = rng.choice(["upload", "tables", "page"]), rng.randrange(7)
    box, spare, letter = f"{who} box", f"{who} spare", f"{who} letter"
    noun, edit = ("card", "edit_card") if table == "cards" else ("gear", "edit")
    if way == "page":
        do, fields = [
            ("edit", {"character": who, "field": "secret", "value": "New."}),
            ("edit", {"character": who, "field": "name", "value": f"{who} II"}),
            (edit, {noun: box, "field": "name", "value": f"{who} case"}),
            (edit, {noun: box, "field": "uses", "value": 3}),
            ("remove", {"table": table, "name": spare}),
            ("edit_handout", {"handout": letter, "text": "Bye."}),
            ("set_field", {"character": who, "field": "Money", "value": "99"}),
        ][what]
        return game.gm(do, **fields)
    data, renames = file, {}
    if way == "tables":
        data = to_data(GAMES.importers[game.system], baselines.draft(engine_of(game)))
        data = copy.deepcopy(data)
    sheet = row(data, "characters", who)
    match what:
        case 0:
            sheet["secret"] = "New."
        case 1:
            sheet["name"] = renames[who] = f"{who} II"
            row(data, "handouts", letter)["to"] = [f"{who} II"]
        case 2:
            row(data, table, box)["name"] = renames[box] = f"{who} case"
            sheet[table] = [f"{who} case"]
        case 3:
            row(data, table, box)["uses"] = 3
        case 4:
            data[table] = [each for each in data[table] if each["name"] != spare]
        case 5:
            row(data, "handouts", letter)["text"] = "Bye."
        case 6:
            sheet[table] = [box, spare]
    return game.gm("revise", scenario=data, renames=renames)


@both_games
@pytest.mark.parametrize("seed", range(20))
def test_an_undo_keeps_each_later_correction_that_names_none_of_its_people_or_cards(system, seed):
    """The game is then as if the step had never been taken, and its file changes nothing."""

    def play(*, with_step):
        rng, (game, file, table) = random.Random(seed), begun(system)
        one, other, *rest = rng.sample(CAST, len(CAST))
        steps = [
            lambda: give(game, one, other),
            lambda: game.do(one, "pay", field="Money", amount=2, to=game.met(other)),
            lambda: game.gm("release", handout=f"{one} letter", to=other),
            lambda: (
                game.do(one, "attack", victim=game.met(other))
                if system == "edge"
                else game.gm("award", character=one, points=3)
            ),
            *[lambda: correct(random.Random(seed), game, file, table, one)] * 3,
        ]
        take = steps[seed % len(steps)]
        step = take() if with_step else 0
        for who in rest:
            correct(rng, game, file, table, who)
        return game, file, step

    game, file, step = play(with_step=True)
    assert taken_with(game, step) == []
    game.gm("undo", row=step)
    expected = play(with_step=False)[0].export()
    assert game.export() == expected
    game.gm("revise", scenario=file)
    assert game.export() == expected


@both_games
def test_an_upload_goes_with_a_step_that_it_needed(system):
    game, file, _ = begun(system)
    dropped = game.gm("edit_handout", handout="Ada letter", to=["Bo"])
    renamed = game.gm("edit", character="Ada", field="name", value="Ava")
    assert taken_with(game, dropped) == [renamed]  # or the letter would be for a name that is gone
    added = game.gm("add_group", name="Crew", members=["Cy"])
    file["groups"] = [{"name": "Crew", "members": ["Cy"]}]
    row(file, "handouts", "Ed letter")["to"] = ["Crew"]
    assert [game.gm("revise", scenario=file)] == taken_with(game, added)


@both_games
def test_removing_a_thing_goes_with_the_step_that_took_its_last_copy(system):
    game, _, table = begun(system)
    if system == "edge":
        state = engine_of(game).state
        gone = game.gm("remove_card", number=state.characters[state.names["ada"]].hand[0].number)
    else:
        gone = game.gm("unequip", character="Ada", gear="Ada box")
    assert [game.gm("remove", table=table, name="Ada box")] == taken_with(game, gone)


@both_games
def test_a_file_still_finds_someone_whose_rename_was_undone_after_its_upload(system):
    game, file, _ = begun(system)
    renamed = game.gm("edit", character="Ada", field="name", value="Ava")
    row(file, "characters", "Bo")["secret"] = "One."
    game.gm("revise", scenario=file)
    game.gm("undo", row=renamed)
    row(file, "characters", "Ada")["secret"] = "Two."
    game.gm("revise", scenario=file)
    cast = game.export().characters
    assert tuple(each.name for each in cast) == CAST
    assert (cast[0].secret, cast[1].secret) == ("Two.", "One.")


@pytest.mark.parametrize("uses", [None, 1, 3])
def test_a_round_depends_only_on_the_things_that_it_used(uses):
    data, _ = kitted("paranoia")
    data["weapons"] = [{"name": name, "damage": "W3K", "uses": uses} for name in ("Laser", "Axe")]
    data["gear"][0]["uses"] = 3
    data["characters"][0]["weapons"] = ["Laser", "Axe"]
    game = Game(data)
    game.gm("open_scene", name="Hall", characters=["Ada", "Bo"])
    game.do("Ada", "use", gear="Ada box")
    laser = game.do("Ada", "give", weapon="Laser", to="Bo")
    axe, box = game.do("Ada", "give", weapon="Axe", to="Bo"), give(game, "Ada", "Bo")
    game.gm("open_round")
    game.do("Ada", "declare", text="Duck.", skill="Violence")
    game.do("Bo", "declare", text="Fire.", attack="Ada", weapon="Laser")
    game.gm("roll", dice={"Ada": 20, "Bo": 20})
    published = game.gm("publish")
    assert published in taken_with(game, laser)
    assert published not in taken_with(game, axe) + taken_with(game, box)
    game.gm("undo", row=box)
    ada, bo, *_ = game.export().characters
    assert (ada.gear, bo.gear) == (("Ada box",), ("Bo box",))
    assert bo.weapons == (("Axe",) if uses == 1 else ("Laser", "Axe"))


@both_games
@pytest.mark.parametrize("in_fields", [True, False])
def test_a_counter_that_a_file_renames_keeps_its_totals(system, in_fields):
    file = scenario(system)
    money = file["fields"][0] if in_fields else file["fields"].pop(0)
    game = Game(file)
    if not in_fields:
        game.gm("add_field", **money)
    game.gm("adjust", character="Ada", field="Money", by=5)
    game.gm("adjust", character="Dee", field="Money", by=2)
    money["name"] = "Cash"
    for each in file["characters"][:3]:
        each["extra"]["Cash"] = each["extra"].pop("Money")
    for _ in range(2):
        game.gm("revise", scenario=file)
        assert game.money("Cash") == [15, 10, 10, 2]


@both_games
def test_a_counter_with_other_numbers_is_a_new_one(system):
    game, file = Game(system), scenario(system)
    game.gm("adjust", character="Ada", field="Money", by=5)
    file["fields"][0]["name"] = "Ammo"
    for each in file["characters"]:
        each["extra"] = {k: v for k, v in each["extra"].items() if k != "Money"} | {"Ammo": "6"}
    game.gm("revise", scenario=file)
    assert game.money("Ammo") == [6, 6, 6, 6]


def news_from(game, do, **fields):
    """By name, the news that a GM's command brings."""
    head = game.gm(do, **fields) - 1
    engine, found = engine_of(game), {}
    for item in engine.history.after(head):
        for who in engine.state.names.values():
            if NEWS + who in item.entry.to:
                found.setdefault(engine.state.name(who), []).append(item.entry.text)
    return found


@both_games
def test_an_upload_is_news_to_those_who_can_see_what_it_changes(system):
    game, file, table = begun(system)
    row(file, "characters", "Ada")["extra"]["Money"] = "4"
    row(file, "characters", "Bo")["secret"] = "New."
    row(file, "handouts", "Cy letter")["text"] = "It is a trap."
    row(file, table, "Dee box")["uses"] = 2
    row(file, "characters", "Ed")["extra"] |= {"Suspicion": "9", "Costume": "Hat"}
    row(file, "characters", "Fay")["gm_notes"] = "Doomed."
    row(file, "handouts", "Gus letter").update(text="Not for Gus.", to=["Hal"])
    news = news_from(game, "revise", scenario=file)
    assert {name: len(texts) for name, texts in news.items()} == dict.fromkeys(
        ("Ada", "Bo", "Cy", "Dee", "Gus", "Hal"), 1
    )
    assert news["Gus"] == ["A handout has been taken back."]
    assert news["Ada"] == ["A GM has changed Money on Ada's sheet."]
    assert news["Cy"] == ["A handout has changed: Cy letter"]
    assert news["Hal"] == ["You have a new handout: Gus letter"]


@pytest.mark.parametrize(
    ("do", "fields", "text"),
    [
        ("award", {"points": 2}, "Ada gains 2 Perversity, and has 27 (P27)."),
        ("equip", {"gear": "Bo spare"}, "Ada is issued Bo spare."),
        ("unequip", {"gear": "Ada box"}, "Ada loses Ada box."),
        ("edit", {"field": "clones", "value": 2}, "The GM has changed 'clones' on Ada's sheet."),
    ],
)
def test_what_a_gm_gives_or_takes_is_news(do, fields, text):
    assert news_from(begun("paranoia")[0], do, character="Ada", **fields) == {"Ada": [text]}


@pytest.mark.parametrize(
    ("do", "fields", "reminder"),
    [
        ("edit", {"character": "Ada", "field": "ov", "value": 9}, "again: Ada."),
        ("edit_card", {"card": "Bo box", "field": "text", "value": "Tin."}, "again: Bo."),
        ("edit_handout", {"handout": "Cy letter", "text": "Run."}, "again: Cy."),
        (
            "set_field",
            {"character": "Dee", "field": "Rank", "value": "Cook"},
            "again: Dee and the cast list.",
        ),
        ("add_character", {"name": "Ivy", "ov": 1, "dv": 1}, "again: Ivy and the cast list."),
        ("edit_rule", {"field": "minutes_out", "value": 3}, "the rules, print them again."),
        ("edit", {"character": "Ada", "field": "gm_notes", "value": "Shy."}, None),
    ],
)
def test_an_edit_of_what_is_printed_says_what_to_print_again(do, fields, reminder):
    game = begun("edge")[0]
    game.gm(do, **fields)
    said = [each["text"] for each in game.history() if "If you have printed" in each["text"]]
    assert [text.endswith(reminder) for text in said] == ([True] if reminder else [])


@pytest.mark.parametrize("filler", ["The sea is calm. " * 30, "calm sea " * 60, "Calm.\n" * 3000])
def test_every_change_in_a_long_text_is_shown(filler):
    text = "You are {} cook. " + filler + "You {} Bo. " + filler + "The killer is {}."
    old, new = contrasted(text.format("teh", "love", "Cy"), text.format("the", "hate", "Dee"))
    assert all(words in old for words in ("teh cook", "love Bo", "killer is Cy"))
    assert all(words in new for words in ("the cook", "hate Bo", "killer is Dee"))
    assert len(new) < 300 or len(filler) > 10_000


def test_a_preview_says_all_that_a_new_row_holds():
    game, file = Game("edge"), scenario("edge")
    file["handouts"].append({"title": "Truth", "to": ["everyone"], "text": "Bo did it."})
    [added, *_] = engine_of(game).preview(dustup.load(file)).changes
    assert added.details == ("to: everyone", "text: Bo did it.")
