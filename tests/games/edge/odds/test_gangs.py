from random import Random

import pytest

from dustup.games.edge.odds.gangs import gang_pops, smallest_gang
from dustup.games.edge.odds.matchups import Cast
from tests.games.edge.odds.casts import brute_force, card, edge, gangs_of, random_cast, who

BUILT_IN = ("Surprise", "Gang Up")


def gang_for(scenario):
    cast = Cast(scenario)
    return set(smallest_gang(cast.fighters[0], cast.fighters, cast.tie))


def test_a_gangs_result_equals_a_search_through_the_real_commands(cases):
    for seed in range(cases(20)):
        scenario = random_cast(Random(seed), size=3, hand=2, built_in=BUILT_IN, dv=9)
        cast = Cast(scenario)
        for victim in cast.fighters:
            gang = [each for each in cast.fighters if each is not victim]
            popped = brute_force(scenario, [each.name for each in gang], victim.name)
            assert gang_pops(gang, victim, cast.tie) == (popped == "victim"), seed


@pytest.mark.parametrize("seed", range(20))
def test_the_search_skips_no_gang_that_would_do(seed):
    cast = Cast(random_cast(Random(seed), size=7, hand=4, built_in=BUILT_IN, dv=14))
    for victim in cast.fighters:
        others = [each for each in cast.fighters if each is not victim]
        sizes = [len(gang) for gang in gangs_of(others) if gang_pops(gang, victim, cast.tie)]
        assert len(smallest_gang(victim, cast.fighters, cast.tie)) == min(sizes, default=0)


@pytest.mark.parametrize(("dv", "gang"), [(5, {"Ada", "Cy"}), (6, {"Ada", "Bo", "Cy"}), (9, set())])
def test_a_gang_needs_its_weakling_with_gang_up(dv, gang):
    beaters = [who("Ada", 4, 1), who("Bo", 3, 1), who("Cy", 1, 1, "Gang Up")]
    assert gang_for(edge([who("Wall", 1, dv), *beaters])) == gang


def test_no_gang_forms_against_someone_immune_to_gang_up():
    beaters = [who("Ada", 4, 1, "Gang Up"), who("Bo", 4, 1)]
    assert gang_for(edge([who("Wall", 1, 5, immune=["Gang Up"]), *beaters])) == set()


@pytest.mark.parametrize(("dv", "gang"), [(1, {"Ada", "Bo"}), (2, set())])
def test_the_victim_aims_a_card_where_it_does_most(dv, gang):
    cast = [who("Wall", 1, dv, "Hex"), who("Ada", 1, 1, "Gang Up"), who("Bo", 5, 1)]
    scenario = edge(cast, [card("Hex", "whammy", foe_ov=-5)])
    assert gang_for(scenario) == gang
    assert brute_force(scenario, ["Ada", "Bo"], "Wall") == ("victim" if gang else "nobody")
