from random import Random

import pytest

import dustup
from dustup.games.edge.odds import best_play, matchups
from tests.games.edge.odds.casts import brute_force, card, edge, random_cast, who


@pytest.mark.parametrize("seed", range(30))
def test_matchups_equal_a_search_through_the_real_commands(seed):
    scenario = random_cast(Random(seed), size=3, hand=3)
    found = dustup.cast_odds(scenario)
    assert found == {
        beater: {
            victim: brute_force(scenario, [beater], victim) for victim in found if victim != beater
        }
        for beater in found
    }


@pytest.mark.parametrize("tie", ["both", "beater", "nobody"])
def test_a_tie_follows_the_house_rule(tie):
    scenario = edge([who("Ada", 2, 1), who("Bo", 3, 2)], tie=tie)
    assert dustup.cast_odds(scenario) == {"Ada": {"Bo": tie}, "Bo": {"Ada": "victim"}}


def test_a_victim_escapes_only_from_a_pop_and_never_from_surprise():
    cast = [who("Runner", 1, 3, "Trapdoor"), who("Sly", 4, 1, "Surprise")]
    cast += [who("Strong", 4, 1), who("Equal", 3, 1), who("Weak", 2, 1)]
    found = dustup.cast_odds(edge(cast, [card("Trapdoor", "gear", effect="escape")]))
    against = {beater: row["Runner"] for beater, row in found.items() if beater != "Runner"}
    assert against == {"Sly": "victim", "Strong": "nobody", "Equal": "nobody", "Weak": "beater"}


# Club beats Fog, Plate beats Club, Acid beats Plate, and Fog beats Acid, by a tie at 0.
ANSWERS = [
    card("Club", "weapon", ov=4),
    card("Mace", "weapon", ov=4),
    card("Acid", "weapon", foe_dv=-6),
    card("Lye", "weapon", foe_dv=-6),
    card("Plate", "armour", dv=5),
    card("Mail", "armour", dv=5),
    card("Fog", "armour", foe_ov=-2),
    card("Smoke", "armour", foe_ov=-2),
]


def answering(weapons, armours):
    return edge([who("Ada", 2, 1, *weapons), who("Bo", 1, 2, *armours)], ANSWERS, tie="beater")


@pytest.mark.parametrize(
    ("weapons", "armours", "popped"),
    [
        (["Club", "Acid"], ["Plate", "Fog"], "beater"),
        (["Club", "Mace", "Acid"], ["Plate", "Fog"], "victim"),
        (["Club", "Mace", "Acid"], ["Plate", "Mail", "Fog"], "beater"),
    ],
)
def test_when_every_weapon_has_an_answer_whoever_runs_out_first_loses(weapons, armours, popped):
    scenario = answering(weapons, armours)
    assert dustup.cast_odds(scenario)["Ada"]["Bo"] == popped
    assert brute_force(scenario, ["Ada"], "Bo") == popped


def test_a_search_too_long_to_finish_is_refused_and_never_guessed(monkeypatch):
    monkeypatch.setattr(best_play, "MOST_POSITIONS", 2)
    matchups._result.cache_clear()  # another test may have solved this fight
    with pytest.raises(dustup.BadInput, match="give them fewer"):
        dustup.cast_odds(answering(["Club", "Acid"], ["Plate", "Fog"]))


def test_a_cast_over_the_limit_is_refused():
    cast = [who(f"Extra {n}", 1, 1) for n in range(matchups.MOST_CHARACTERS + 1)]
    with pytest.raises(dustup.BadInput, match="up to 1,000 characters"):
        dustup.cast_odds(edge(cast))
