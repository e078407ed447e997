"""A seeded scenario, saved in a random mix of people's habits, reads back as itself."""

import csv
import io
import random
from collections import Counter

import pytest

from tests.scenario.files import ods, showing, xls, xlsx, zipped
from tests.support.importing import from_data, read_upload, to_data

PEOPLE = ["Zoë Marsh", "Mr. O’Dell", "007", "No", "Renée de la Tour", "Pat-R-IOT", 'Al "Ace" Roe']
THINGS = ["Crowbar", "Dead, Dead, DEAD", "Dead", "Zoë’s Hat", "Room 101", "Salt; Pepper", "Box"]
TRAITS = ["Astral", "Fringe", "Old Money"]
SKILLS = ["Violence", "Stealth", "Energy Weapons", "Basket Weaving"]
PROSE = ["", "Owes money.\nLots of it.", 'Says "no"; means yes, always', "Café\tnoir – €5"]
HEADERS = {
    "name": ["Name"],
    "ov": ["OV", "Offense Value", "Offence", "O.V."],
    "dv": ["DV", "Defense", "Defence value (DV)"],
    "immune": ["Immune to", "Immunities"],
    "temporary": ["Temporary", "Temp?"],
    "kind": ["Kind", "Type"],
    "gm_notes": ["GM notes", "gm_notes"],
    "armour": ["Armour", "Armor"],
    "perversity": ["Perversity", "Perversity Points"],
    "cards": ["Cards", "Items"],
}
TITLES = {
    "characters": ["Characters", "Cast", "Sheet1"],
    "cards": ["Cards", "Items", "Sheet2"],
    "weapons": ["Weapons", "Armoury"],
    "armour": ["Armour", "Armor"],
}


def edge(dice):
    kinds = ["weapon", "armour", "gear", "condition", "ability"]
    cards = [
        {"name": name, "kind": dice.choice(kinds), "ov": dice.randint(-2, 3), "foe_dv": -1}
        for name in THINGS
    ]
    cast = [
        {
            "name": name,
            "ov": dice.randint(0, 12),
            "dv": dice.randint(0, 12),
            "traits": dice.sample(TRAITS, dice.randint(0, 2)),
            "immune": dice.sample([*TRAITS, THINGS[1]], dice.randint(0, 2)),
            "cards": dice.choices([*THINGS, "Surprise"], k=dice.randint(0, 6)),
            "temporary": dice.random() < 0.3,
            "secret": dice.choice(PROSE),
        }
        for name in dice.sample(PEOPLE, 4)
    ]
    return {"system": "edge", "characters": cast, "cards": cards}


def paranoia(dice):
    types = ["energy", "impact"]
    weapons = [
        {"name": name, "damage": dice.choice(["W3K", "O5K", "M10V"]), "type": dice.choice(types)}
        for name in THINGS[:5]
    ]
    armour = [{"name": name, "rating": 2, "type": dice.choice(types)} for name in THINGS[5:]]
    cast = [
        {
            "name": name,
            "skills": {skill: dice.randint(1, 18) for skill in dice.sample(SKILLS, 3)},
            "weapons": dice.sample(THINGS[:5], dice.randint(0, 3)),
            "armour": dice.choice(["", *THINGS[5:]]),
            "perversity": dice.randint(0, 40),
            "npc": dice.random() < 0.3,
            "gm_notes": dice.choice(PROSE),
        }
        for name in dice.sample(PEOPLE, 4)
    ]
    return {"system": "paranoia", "characters": cast, "weapons": weapons, "armour": armour}


class Habits:
    def __init__(self, dice):
        self.dice, self.pick = dice, dice.choice
        self.form = self.pick(["csv"] * 6 + ["zip", "xlsx", "xls", "ods"])
        self.encoding = self.pick(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
        self.spread, self.halves, self.short = (dice.random() < 0.4 for _ in range(3))

    def sloppy(self, name):
        name = self.pick([str, str.lower, str.upper])(name).replace("’", self.pick("’'"))
        return name.replace(" ", self.pick([" ", "  ", "\xa0"])) + self.pick(["", " "])

    def number(self, value):
        minus = self.pick("-–" if self.encoding == "cp1252" else "-–−")
        forms = [f"{value:+}", f"{value:02}", f"{value}.0", f"{value},0", f"\xa0{value}"]
        return self.pick([value, *(form.replace("-", minus) for form in forms)])

    def entries(self, names):
        return [
            self.pick(["{1}x {0}", "{0} x{1}", "{0} ({1})"]).format(self.sloppy(name), count)
            if count > 1
            else self.sloppy(name)
            for name, count in Counter(names).items()
        ]

    def joined(self, entries):
        # "Dead, Dead, Dead" is another card, so commas cannot stand between copies of "Dead".
        commas = [", "] * (sum("dead" in entry.lower() for entry in entries) < 2)
        return self.pick(["; ", "\n", ";", *commas]).join(entries) or self.pick(["", "-", "None"])

    def cells(self, table, row):
        cells = {}
        for field, value in row.items():
            if field == "name" and table == "characters" and self.halves:
                cells["First name"], _, cells["Last name"] = value.partition(" ")
            elif field == "skills" and self.spread:
                cells |= {skill: self.number(rating) for skill, rating in value.items()}
            elif field == "skills":
                form = self.pick(["{} {}", "{}: {:02}", "{} ({})", "{}={}", "{} - {}"])
                cells[field] = self.joined([form.format(*pair) for pair in value.items()])
            elif field == "cards" and self.spread:
                headers = ["Item 1", "Item 2", "Item #3", "Conditions", "Abilities", "Card 4"]
                cells |= zip(headers, self.entries(value), strict=False)
            elif field == "type" and self.short and table == "weapons":
                cells["damage"] = self.pick(["{} {}", "{} ({})"]).format(row["damage"], value)
            elif field == "type" and self.short:
                cells["rating"] = f"{value[0].upper()}{row['rating']}"
            else:
                cells[field] = self.cell(field, value)
        return cells

    def cell(self, field, value):
        if isinstance(value, list):
            return self.joined(value if field in ("traits", "immune") else self.entries(value))
        if isinstance(value, bool):
            return self.pick([True, "yes", "Y", "x", "TRUE"] if value else [False, "", "no", "N"])
        if isinstance(value, int):
            return self.number(value)
        return self.sloppy(value) if field in ("kind", "armour", "damage", "type") else value

    def grid(self, table, records):
        rows = [self.cells(table, record) for record in records]
        fields = [*dict.fromkeys(field for row in rows for field in row), "", ""]
        self.dice.shuffle(fields)
        header = [self.pick(HEADERS.get(field, [field])) for field in fields]
        header = [name if name in SKILLS else self.sloppy(name) for name in header]
        grid = [["Spring game, second draft"], [], ["Ask Sam"]][: self.dice.randint(0, 3)]
        grid.append(header)
        for row in rows:
            grid += [[]] * self.dice.randint(0, 1) + [[row.get(field, "") for field in fields]]
        return grid

    def text(self, grid):
        separator, ending = self.pick(",;\t"), self.pick(["\n", "\r\n", "\r"])
        file = io.StringIO()
        file.write(self.pick(["", "", f"sep={separator}\n"]))
        quoting = self.pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(file, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(grid)
        return file.getvalue().replace("\n", ending).encode(self.encoding)

    def save(self, scenario):
        tables = [name for name in scenario if name != "system"]
        sheets = [(self.pick(TITLES[name]), self.grid(name, scenario[name])) for name in tables]
        sheets.append(("Shopping", [["Name", "Price"], ["Stapler", 4]]))
        self.dice.shuffle(sheets)
        if writer := {"xlsx": xlsx, "xls": xls, "ods": ods}.get(self.form):
            return [(f"game.{self.form}", writer(dict(sheets)))]
        name = self.pick(["{}.csv", "Spring game - {}.tsv", "my_{}_v2.txt"])
        files = {name.format(title): self.text(grid) for title, grid in sheets}
        return [("game.zip", zipped(files))] if self.form == "zip" else list(files.items())


def unordered(scenario):
    data = to_data(scenario)
    for character in data["characters"]:
        character.get("cards", []).sort()
    return data


@pytest.mark.parametrize("invent", [edge, paranoia])
@pytest.mark.parametrize("seed", range(60))
def test_it_reads_back(invent, seed):
    dice = random.Random(seed)
    scenario = invent(dice)
    files = Habits(dice).save(scenario)
    reading = read_upload(files, questions=showing("Basket Weaving"))
    assert unordered(reading.scenario) == unordered(from_data(scenario))
