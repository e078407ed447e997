"""A paper slip is judged at its own time, whenever it is entered."""

from itertools import permutations
from random import Random

import pytest

from tests.games.edge.rules.table import MINUTE, Table, scenario, who

MONEY = [{"name": "Money", "seen_by": "player", "counter": True, "loot": True}]


def with_money(**cast):
    cast = {name: sheet | {"extra": {"Money": "10"}} for name, sheet in cast.items()}
    return Table.of(scenario(**cast) | {"fields": MONEY})


def an_hour_in(**cast):
    t = with_money(**cast)
    t.wait(60 * MINUTE)
    return t


def slip(beater, victim, ago, **more):
    return {"beater": beater, "victim": victim, "popped": [victim], "minutes_ago": ago} | more


def money(t):
    return [int(each.extra["Money"]) for each in t.view().characters.values()]


def standing(t):
    view = t.view()
    people = {
        name: (c.status, c.back_at, c.playing, c.extra, {(x.number, x.uses_left) for x in c.copies})
        for name, c in view.characters.items()
    }
    return people, {(copy.number, copy.uses_left) for copy in view.street_copies}


@pytest.mark.parametrize("order", [1, -1])
def test_two_late_defeats_leave_the_time_of_the_later_and_the_loot_with_the_earlier(order):
    t = an_hour_in(Ada=who(), Cy=who(), Ed=who(1, 1, "Vest"))
    for each in [slip("Cy", "Ed", 40), slip("Ada", "Ed", 10)][::order]:
        t.gm("paper_result", **each)
    assert (t["Ed"].status, t["Ed"].back_at) == ("out", 65 * MINUTE)
    assert (t["Ada"].cards, t["Cy"].cards, money(t)) == ([], ["Vest"], [10, 20, 0])
    assert "Cy" not in t.seen("Ada")


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        (slip("Cy", "Ed", 40, killed=["Ed"]), slip("Ed", "Ada", 5), "Ed was dead at that time"),
        (slip("Cy", "Ed", 40), slip("Ed", "Ada", 30), "Ed was out at that time"),
        (slip("Cy", "Ed", 40), slip("Ed", "Ada", 30, popped=[]), "Ed was out at that time"),
        (slip("Cy", "Ed", 40), slip("Ada", "Ed", 30), "Ed was out at that time"),
        (slip("Ed", "Ada", 30), slip("Cy", "Ed", 40), "Ed has fought on paper since"),
        (slip("Ed", "Ada", 5), slip("Cy", "Ed", 40, killed=["Ed"]), "would have them dead"),
    ],
)
def test_a_slip_that_cannot_have_happened_is_refused_with_the_reason(first, second, conflict):
    t = an_hour_in(Ada=who(), Cy=who(1, 1, "Doom"), Ed=who())
    t.gm("paper_result", **first)
    assert conflict in t.refused(t.gm, "paper_result", **second).message
    t.gm("undo")
    t.gm("paper_result", **second)


def test_a_fight_on_phones_conflicts_only_while_it_lasted_or_with_the_time_out():
    t = an_hour_in(Ada=who(5), Cy=who(), Ed=who(1, 1, "Vest"))
    t.fight("Ada", "Ed")
    t.wait(2 * MINUTE)
    t.gm("finalize", character="Ed")
    for each, conflict in (
        (slip("Ada", "Cy", 1), "Ada was in another fight at that time"),
        (slip("Cy", "Ed", 10), "Ed has been in a fight since"),
    ):
        assert conflict in t.refused(t.gm, "paper_result", **each).message
    t.gm("paper_result", **slip("Cy", "Ed", 17))
    assert (t["Ed"].back_at, t["Cy"].cards, money(t)) == (77 * MINUTE, ["Vest"], [10, 20, 0])


def test_a_card_that_the_winner_has_already_scanned_is_no_conflict():
    t = an_hour_in(Cy=who(), Ed=who(1, 1, "Vest", "Club"))
    t.do("Cy", "take", number=t.number("Ed", "Vest"))
    t.gm("paper_result", **slip("Cy", "Ed", 5))
    assert (t.statuses(), t["Cy"].cards) == ("active out", ["Vest", "Club"])


def test_money_that_has_been_spent_since_is_a_conflict_that_can_be_skipped():
    t = an_hour_in(Ada=who(), Cy=who(), Ed=who(1, 1, "Vest"))
    t.do("Ed", "pay", field="Money", amount=4, to="Ada")
    refusal = t.refused(t.gm, "paper_result", **slip("Cy", "Ed", 40))
    assert "Money that it loots has since left Ed" in refusal.message
    t.gm("paper_result", **slip("Cy", "Ed", 40, skip_conflicts=True))
    assert (t["Cy"].cards, money(t)) == (["Vest"], [14, 10, 6])


def test_a_slip_that_spends_anothers_loot_asks_for_that_one_first():
    t = an_hour_in(Ada=who(), Cy=who(), Ed=who(1, 1, "Flare"))
    later = slip("Cy", "Ada", 10, spent=[t.number("Ed", "Flare")])
    assert "enter any earlier slip first" in t.refused(t.gm, "paper_result", **later).message
    t.gm("paper_result", **slip("Cy", "Ed", 40))
    t.gm("paper_result", **later)
    assert t["Cy"].copies[0].uses_left == 1


def test_a_kill_card_dealt_to_make_up_for_a_missing_one_counts():
    t = an_hour_in(Cy=who(), Ed=who())
    assert t.refused(t.gm, "paper_result", **slip("Cy", "Ed", 9, killed=["Ed"])).rule == "E21"
    t.gm("deal", card="Doom", to="Cy")
    t.gm("paper_result", **slip("Cy", "Ed", 9, killed=["Ed"]))
    assert (t.statuses(), t["Cy"].cards) == ("active dead", [])


def test_slips_from_one_pause_keep_their_order():
    for slips in permutations([slip("Ada", "Ed", 8), slip("Cy", "Ada", 4)]):
        t = an_hour_in(Ada=who(), Cy=who(), Ed=who(1, 1, "Vest"))
        t.gm("pause")
        t.wait(10 * MINUTE)
        for each in slips:
            t.gm("paper_result", **each)
        assert (t.statuses(), t["Cy"].cards, money(t)) == ("out active out", ["Vest"], [0, 30, 0])


def test_undoing_a_slip_takes_one_whose_loot_passed_through_it_and_no_other():
    t = an_hour_in(Ada=who(), Bo=who(), Cy=who(), Di=who(), Ed=who(1, 1, "Vest"))
    t.gm("paper_result", **slip("Cy", "Ada", 10))
    row = t.game.rows[-1].seq
    t.gm("paper_result", **slip("Ada", "Ed", 14))
    t.gm("paper_result", **slip("Bo", "Di", 12))
    t.gm("undo", row=row)
    assert (t.statuses(), t["Ed"].cards) == ("active active active out active", ["Vest"])


def test_e20_a_temporary_characters_slip_is_for_whoever_played_it_then():
    t = an_hour_in(Ada=who(), Bo=who(), Cy=who(), Tim=who(1, 1, "Club", temporary=True))
    for name in ("Ada", "Bo"):
        t.gm("set_status", character=name, status="out")
        t.gm("lend", character="Tim", to=name)
        t.wait((20 if name == "Ada" else 1) * MINUTE)
    assert "Tim was in reserve" in t.refused(t.gm, "paper_result", **slip("Tim", "Cy", 3)).message
    t.gm("paper_result", **slip("Cy", "Tim", 10))
    assert (t["Bo"].playing, t["Cy"].cards) == ("Tim", ["Club"])
    assert ("Cy attacked Tim" in t.seen("Ada"), "Cy" in t.seen("Bo")) == (True, False)


def new_evening():
    cast = {f"P{n}": who(n, 3, "Flare", "Wallet", "Gang Up", "Doom") for n in range(7)}
    t = with_money(**cast, Gone=who(), Tim=who(2, 2, "Flare", "Gang Up", temporary=True))
    t.gm("set_status", character="Gone", status="dead")
    t.gm("lend", character="Tim", to="Gone")
    return t


def an_evening(rng):
    """Plays with each slip entered on the spot. Gives that game, the slips, and all the rest."""
    t, slips, rest, beaten = new_evening(), [], [], set()
    own = {
        name: t.number(name, "Flare") for name, each in t.view().characters.items() if each.cards
    }

    def play(step):
        rest.append(step)
        step(t)

    for _ in range(16):
        gap = rng.randint(1, 9) * MINUTE
        play(lambda t, gap=gap: t.wait(gap))
        active = [name for name, each in t.view().characters.items() if each.status == "active"]
        if rng.random() < 0.2:
            play(lambda t: t.gm("pause" if t.view().clock.paused_at is None else "resume"))
        if len(active) < 3:
            continue
        a, b, c = rng.sample(active, 3)
        if (luck := rng.random()) < 0.25:
            play(lambda t, a=a, b=b: t.knock_out(a, b))
        elif luck < 0.35 and a not in beaten and "Flare" in t[a].cards and a in own:
            number = own.pop(a)
            if number in [copy.number for copy in t[a].copies]:
                play(lambda t, a=a, b=b, n=number: t.do(a, "give", card="Flare", to=b, number=n))
        else:
            allies = [c] * (rng.random() < 0.3)
            popped = rng.choice([[b], [b], [a], [a, b], [], [b, *allies]])
            kills = b in popped and "Doom" in t[a].cards and not allies and rng.random() < 0.2
            holds = a not in beaten and own.get(a) in [copy.number for copy in t[a].copies]
            each = {"beater": a, "victim": b, "allies": allies, "popped": popped}
            each |= {"killed": [b] * kills, "spent": [own[a]] if holds else []}
            t.gm("paper_result", **each)
            slips.append((t.game.wall, each))
        beaten |= {name for name in active if t[name].status != "active"}
    return t, slips, rest


@pytest.mark.parametrize("seed", range(25))
def test_slips_in_any_order_give_the_game_that_entering_each_on_the_spot_gives(seed):
    rng = Random(seed)
    prompt, slips, rest = an_evening(rng)
    for order in (slips, slips[::-1], *(rng.sample(slips, len(slips)) for _ in range(3))):
        t = new_evening()
        for step in rest:
            step(t)
        for wall, each in order:
            late = each | {"minutes_ago": (t.game.wall - wall) / MINUTE}
            if rng.random() < 0.2:
                t.gm("paper_result", **late)
                t.gm("undo")
            t.gm("paper_result", **late)
        assert standing(t) == standing(prompt)
