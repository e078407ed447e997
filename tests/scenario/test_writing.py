import csv
import io
import random

import openpyxl
import pytest

from dustup.core.names import fold
from tests.scenario.files import errors, saved, upload
from tests.support.importing import WRITERS, from_data, read_upload, template, to_csv_files, to_xlsx

# Everything here means something to the reader, to a file format or to a spreadsheet program.
AWKWARD = [
    *("No", "007", "1.10", "-", "none", "n/a", "x", "null", "true", "Total", "Name", "Items", "OV"),
    *("=1+1", "+2", "-3", "@SUM(A1)", "'=1", "'", '="007"', '"', '"Al"', "a;=1", "sep=;", "# 1"),
    *("A", "A, B", "B", "A; B", "2x A", "A (2)", "and A", "- A", "Astral.", "Violence", "a: 1"),
    *("<r>x</r>", "_x000D_", "&amp;", "Жанна", "🎲", "Extra: A", "Skill 1", "https://example.org"),
]


def awkward(system, dice):
    def name():
        return " ".join(dice.sample(AWKWARD, dice.choice([1, 1, 1, 2])))

    def names(most):
        return list({fold(each): each for each in (name() for _ in range(most))}.values())

    def prose():
        return dice.choice(["\n", "\n\n", " \t "]).join(names(dice.randint(0, 3)))

    def rows(count, fields):
        return [
            {"name": each, "extra": {key: prose() for key in names(2)}, **fields()}
            for each in names(count)
        ]

    def person():
        return {"player": name(), "public": prose(), "secret": prose(), "gm_notes": prose()}

    def maybe(*values):
        return dice.choice([None, *values])

    def held(table, count):
        return dice.choices([row["name"] for row in table], k=count)

    hours = dice.choice([1, 1.125, 0.5, 1 / 3, 1e-05])
    if system == "edge":
        cards = rows(8, lambda: {"kind": "condition", "ov": -1, "against": name(), "text": prose()})
        cards[0] |= {"kind": "gear", "attached": held(cards[2:], 2), "uses": maybe(2)}
        cards[0] |= {"automatic": maybe(True, False), "stealable": maybe(False), "foe_ov": -2}
        cards[1] |= {"cures": held(cards[2:], 1)[0], "effect": maybe("kill"), "traits": names(2)}
        values = {"ov": 0, "dv": 1000, "temporary": maybe(True)}
        cast = rows(4, lambda: person() | values | {"cards": held(cards, 4), "immune": names(3)})
        tables = {"cards": cards, "house_rules": {"tie": maybe("nobody"), "minutes_out": hours}}
    else:
        weapons = rows(4, lambda: {"damage": "W3K", "type": name(), "skill": name(), "ap": True})
        armour = rows(3, lambda: {"rating": 0, "type": maybe(name()), "hardened": maybe(True)})
        cast = rows(4, lambda: person() | {"weapons": held(weapons, 3), "npc": maybe(True)})
        for row in cast:
            row["skills"] = {each: dice.randint(-3, 30) for each in names(3)}
            row |= {"armour": held(armour, 1)[0], "perversity": maybe(0, 25), "clones": maybe(6)}
        rules = {"round_hours": hours, "spend_cap": maybe(0), "armour_order": maybe("after_cap")}
        tables = {"weapons": weapons, "armour": armour, "house_rules": rules}
    return from_data({"system": system, "title": name(), "characters": cast, **tables})


@pytest.mark.parametrize("system", ["edge", "paranoia"])
@pytest.mark.parametrize(
    ("ending", "seeds"), [("xlsx", 10), ("zip", 60), ("yaml", 20), ("json", 9)]
)
def test_export_then_import_loses_nothing(system, ending, seeds, cases):
    for seed in range(cases(seeds)):
        scenario = awkward(system, random.Random(seed))
        file = f"game.{ending}", WRITERS[ending](scenario)
        assert read_upload([file]).scenario == scenario, seed


def test_text_never_becomes_a_formula():
    texts = ["=1+1", "+A1", "-A1", "@SUM(A1)", "{=1+1}"]
    cast = [{"name": t, "ov": -1, "dv": 1, "secret": t, "extra": {"=A1": t}} for t in texts]
    scenario = from_data({"system": "edge", "characters": cast})
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(scenario)))["Characters"]
    assert [cell.value for cell in sheet["A"][1:]] == texts
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    rows = csv.reader(io.StringIO(to_csv_files(scenario)["characters.csv"].decode()))
    assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"-1"}


@pytest.mark.parametrize(("system", "row"), [("edge", ["Ada", 3, 2]), ("paranoia", ["Ada"])])
def test_a_template_needs_only_a_character(system, row):
    assert errors(blank_xlsx=template(system)) == [
        "blank.xlsx, sheet 'Characters': There are no characters: add at least one."
    ]
    book = openpyxl.load_workbook(io.BytesIO(template(system)))
    book["Characters"].append(row)
    scenario = upload(game_xlsx=saved(book)).scenario
    assert (scenario.system, scenario.characters[0].name) == (system, "Ada")
