"""Reading and checking a Paranoia scenario, as a GM meets it."""

import pytest

from tests.scenario.files import data, errors, only_error, showing, upload


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"weapons": [{"name": "Gun", "damage": "K3W"}]}, "did you mean 'W3K'?"),
        ({"weapons": [{"name": "Gun", "damage": "05K"}]}, "did you mean 'O5K'"),
        ({"weapons": [{"name": "Gun", "damage": "W0K"}]}, "boost 1 or more"),
        ({"weapons": [{"name": "Gun", "damage": "2d6"}]}, "like W3K"),
        ({"weapons": [{"name": "Gun"}]}, "Gun's damage is missing"),
        ({"armour": [{"name": "Vest", "rating": -1}]}, "Vest's rating is -1"),
        ({"ada": {"weapons": ["Gun"]}}, "add it to the weapons table"),
        ({"ada": {"armour": "Vest"}}, "Ada wears 'Vest'"),
        ({"ada": {"clones": 0}}, "clones is 0"),
        ({"ada": {"perversity": -1}}, "perversity is -1"),
        ({"ada": {"skills": {"Stealth": 1, "STEALTH": 2}}}, "twice"),
        ({"house_rules": {"round_hours": 0}}, "above 0"),
        ({"house_rules": {"armour_order": "after"}}, "did you mean 'after_cap'?"),
        ({"house_rules": {"tie": "both"}}, "no key 'tie'"),
    ],
)
def test_a_bad_paranoia_scenario(parts, expected):
    assert expected in only_error("paranoia", **parts)


def test_a_column_of_ratings_is_a_skill_unless_it_is_something_else():
    scenario, notices, _ = upload(
        showing("Knitting", "Age"),
        characters="Name,Violence,Knitting,Age,Perversty\nPat,8,12,19,20",
    )
    assert scenario.characters[0].skills == {"Violence": 8, "Knitting": 12}
    assert scenario.characters[0].extra == {"Age": "19", "Perversty": "20"}
    assert any("eyes only: 'Age' and 'Perversty'" in notice for notice in notices)


def test_paranoia_shorthand():
    cast = "name,npc\nPat,no"
    found = data(
        characters=cast,
        weapons="name,damage\nRifle,W3K impact AP",
        armour='Name,Armor\nSuit,"I3, hardened"\nPlate,4',
    )
    assert found["weapons"] == [{"name": "Rifle", "damage": "W3K", "type": "impact", "ap": True}]
    assert found["armour"] == [
        {"name": "Suit", "rating": 3, "type": "impact", "hardened": True},
        {"name": "Plate", "rating": 4},
    ]
    [message] = errors(characters=cast, armour="name,rating,type\nSuit,E1,impact")
    assert "cell B2: 'E1' says energy, but the type is 'impact'" in message


def test_gear_and_specialties_are_read_from_sheets_of_those_names():
    scenario, notices, _ = upload(
        characters='Name,Stealth,Weapons,Player gear\nPat,8,"Bomb, unarmed","torch, Rope, Rope"',
        weapons="Name,Damage,Area,Uses\nBomb,W3K,yes,1",
        equipment="Item,Text,Charges\nTorch,It shines.,2",
        specialties="Speciality,Skill\nSneaking,stealth",
    )
    [pat], [bomb], [torch] = scenario.characters, scenario.weapons, scenario.gear
    assert (pat.weapons, pat.gear) == (("Bomb", "Unarmed"), ("Torch", "Rope", "Rope"))
    assert (bomb.area, bomb.uses, torch.text, torch.uses) == (True, 1, "It shines.", 2)
    assert [(each.name, each.skill) for each in scenario.specialties] == [("Sneaking", "Stealth")]
    assert any("Pat carries 'Rope'" in notice for notice in notices)


def test_other_lists_are_not_taken_for_gear():
    scenario = upload(
        characters="Name,Violence,Weapons\nPat,8,Gun",
        gear="Name,Damage,Description\nGun,W3K,Loud.",
        places="Name,Description\nVat,Deep.",
    ).scenario
    assert ([each.name for each in scenario.weapons], scenario.gear) == (["Gun"], ())


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Uses", "Crowd control"), ("Uses", "0"), ("Uses", "1.5"), ("Area", "5 m"), ("Area", "20")],
)
def test_a_weapons_column_that_holds_other_things_is_the_gms_own(header, cell):
    scenario, notices, _ = upload(
        characters="Name,Weapons\nPat,Gun",
        weapons=f"Name,Damage,{header}\nBomb,W3K,1\nGun,W3K,{cell}",
    )
    found = [(each.uses, each.area, each.extra) for each in scenario.weapons]
    assert found == [(None, False, {header: "1"}), (None, False, {header: cell})]
    [notice] = notices
    assert f"C3: '{cell}' is not" in notice and "GM's eyes only" in notice


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Extra: Gear", "Torch"),
        ("Gear (GM only)", "Torch"),
        ("Gear", "It ticks. " * 30 + "!"),
    ],
)
def test_a_gear_column_can_be_the_gms_own(header, cell):
    [pat] = upload(characters=f"Name,Violence,{header}\nPat,8,{cell}").scenario.characters
    assert (pat.gear, list(pat.extra.values())) == ((), [cell])


@pytest.mark.parametrize(
    "sheet",
    [
        {"specialties": "Name,Notes\nSneaking,Often useful"},
        {"equipment": "Item,Owner\nTorch,Pat\nTorch,Al"},
        {"gear": "Owner,Thing\nPat,Torch"},
    ],
)
def test_a_sheet_that_has_only_its_title_in_common_with_ours_is_skipped(sheet):
    scenario, [notice], _ = upload(characters="Name,Violence\nPat,8", **sheet)
    assert (scenario.gear, scenario.specialties) == ((), ())
    assert "skipped" in notice
