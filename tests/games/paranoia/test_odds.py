from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from xml.etree import ElementTree

import pytest
from icepool import d20

import dustup
from dustup.games.paranoia.odds.chances import Shot, roll_faces
from dustup.games.paranoia.odds.report import shot_chart

LADDER = ["okay", "snafued", "wounded", "maimed", "down", "killed", "vaporized"]


def test_the_published_example_of_rating_15_and_tension_5():
    faces = list(roll_faces(15, 5).values())
    assert faces == [(True, True)] * 5 + [(True, False)] * 10 + [(False, False)] * 5


def test_rolls_equal_icepools():
    for rating, tension in product(range(-2, 24), range(21)):
        assert dustup.roll_odds(rating, tension=tension) == {
            "success": d20.probability("<=", rating),
            "witnessed": d20.probability("<=", tension),
        }


@pytest.mark.parametrize("order", ["before_cap", "after_cap"])
def test_shots_equal_icepools(order):
    steps = combinations_with_replacement(range(7), 2)
    for (least, most), boost, rating, armour in product(steps, (1, 3), (1, 11, 26), (0, 1, 4)):
        hit = d20.probability("<=", rating)
        raised = least + (rating - d20.truncate(1, rating)) // boost
        if order == "before_cap":
            step = (raised - armour).clip(0, most)
        else:
            step = (raised.clip(0, most) - armour).clip(0, most)
        code = f"{'OSWMDKV'[least]}{boost}{'OSWMDKV'[most]}"
        assert dustup.shot_odds(rating, code, armour=armour, armour_order=order) == {
            "miss": 1 - hit,
            **{name: hit * step.probability(n) for n, name in enumerate(LADDER)},
        }


def test_a_shots_odds_are_what_twenty_real_ambushes_do():
    scenario = dustup.load(
        {
            "system": "paranoia",
            "weapons": [{"name": "Laser", "damage": "M3V"}],
            "armour": [{"name": "Reflec", "rating": 1}],
            "characters": [
                {"name": "Ada", "skills": {"Violence": 14}, "weapons": ["Laser"]},
                {"name": "Bo", "armour": "Reflec"},
            ],
        }
    )
    seen = Counter()
    for die in range(1, 21):
        game = dustup.Game(scenario, seed=0)
        game.apply({"do": "open_scene", "name": "Corridor"})
        game.apply(
            {"do": "ambush", "attacker": "Ada", "target": "Bo", "weapon": "Laser", "die": die}
        )
        bo = game.view("Bo")["you"]
        marks = [step for step in LADDER if step in (bo["status"], *bo["injuries"])]
        seen[marks[-1] if marks else "miss"] += Fraction(1, 20)
    assert seen == +Counter(dustup.shot_odds(14, "M3V", armour=1))


def test_each_point_of_perversity_moves_the_rating_by_one_until_it_buys_nothing():
    spends = Shot(12, "W3K", 1).spends()
    assert all(odds == dustup.shot_odds(12 + n, "W3K", armour=1) for n, odds in spends.items())
    assert (min(spends), max(spends)) == (-10, 20)
    assert spends[19]["killed"] < spends[20]["killed"] == 1


def test_the_chart_draws_each_chance_to_scale_with_its_letter():
    shot = Shot(10, "W3K")
    blocks = ElementTree.fromstring(shot_chart(shot, alone=True)).findall("{*}g")
    drawn = [
        (title.text.split()[1], float(box.get("height")) + 1, mark.text)
        for title, box, mark in blocks
    ]
    assert drawn == [
        (outcome, chance * 280, "–" if outcome == "miss" else outcome[0].upper())
        for odds in shot.spends().values()
        for outcome, chance in odds.items()
        if chance
    ]
