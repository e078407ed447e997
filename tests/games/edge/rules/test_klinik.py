import pytest

from dustup.core.refusal import Forbidden
from tests.games.edge.rules.table import KLINIK, MINUTE, WALL, Table, who


def lent(**more):
    """Bo is out, and his player has Tim."""
    t = Table(Ada=who(5, 5, "Doom"), Bo=who(), Tim=who(2, 2, temporary=True), **more)
    t.knock_out("Ada", "Bo")
    t.send(KLINIK, "lend", character="Tim", to="Bo")
    return t


def test_e16_staff_finalize_and_players_do_not():
    t = Table(Ada=who(5), Bo=who())
    t.do("Ada", "attack", victim="Bo")
    assert t.refused(t.gm, "finalize", character="Bo").rule == "E16"
    t.do("Bo", "pass")
    t.do("Ada", "pass")
    assert isinstance(t.refused(t.send, "Ada", "finalize"), Forbidden)
    t.send(KLINIK, "finalize", character="Ada")
    assert t.statuses() == "active out"


def test_e16_self_service_is_for_ones_own_fight():
    t = Table({"self_service_klinik": True}, Ada=who(5), Bo=who(), Cy=who())
    t.fight("Ada", "Bo")
    t.refused(t.send, "Cy", "finalize", character="Bo")
    t.send("Ada", "finalize")
    assert t.statuses() == "active out active"


def test_e17_equipment_goes_and_the_rest_stays():
    stays = ["Implant", "Lucky", "Glare", "Hex"]
    t = Table(Ada=who(5), Bo=who(1, 1, "Club", "Charm", *stays))
    t.fight("Ada", "Bo")
    (queued,) = t.view(KLINIK).queue
    assert [(c.number, c.loser, c.looter) for c in queued.hand_over] == [
        (t.number("Bo", card), "Bo", "Ada") for card in ("Club", "Charm")
    ]
    t.gm("finalize", character="Bo")
    assert (t["Ada"].cards, t["Bo"].cards) == (["Club", "Charm"], stays)


def test_e18_a_popped_popper_loots_nothing():
    t = Table(Ada=who(1, 1, "Club"), Bo=who(1, 1, "Vest"))
    t.knock_out("Ada", "Bo")
    assert sorted(t.view().street) == ["Club", "Vest"]


def test_e19_time_out_runs_from_finalizing():
    t = Table({"minutes_out": 0.5}, Ada=who(5), Bo=who())
    t.fight("Ada", "Bo")
    t.wait(MINUTE)
    t.gm("finalize", character="Bo")
    assert [(c.name, c.back_at) for c in t.view(WALL).out] == [("Bo", 90_000)]
    t.wait(29_999)
    assert t["Bo"].status == "out"
    t.wait(1)
    assert (t["Bo"].status, t.view(WALL).out) == ("active", [])


def test_e20_one_at_a_time_and_only_to_the_out_or_dead():
    t = lent(Uma=who(temporary=True))
    for temporary, to in (("Uma", "Bo"), ("Uma", "Ada"), ("Tim", "Bo"), ("Ada", "Bo")):
        assert t.refused(t.gm, "lend", character=temporary, to=to).rule == "E20"
    view = t.view("Bo")
    assert (view.you.name, view.own.name, view.own.status) == ("Tim", "Bo", "out")


def test_e20_a_temporary_character_returns_with_what_it_holds():
    t = lent(Cy=who(1, 1, "Wallet"))
    t.knock_out("Tim", "Cy")
    t.wait(15 * MINUTE)
    assert (t["Tim"].status, t["Tim"].cards, t["Bo"].status) == ("reserve", ["Wallet"], "active")


def test_e20_a_popped_one_returns_and_a_killed_one_stays_dead():
    t = lent()
    t.knock_out("Ada", "Tim")
    assert t.statuses() == "active out reserve"
    t.gm("lend", character="Tim", to="Bo")
    t.fight("Ada", "Tim")
    t.do("Ada", "play", card="Doom", target="Tim")
    t.gm("finalize", character="Tim")
    t.wait(15 * MINUTE)
    assert t.statuses() == "active active dead"


def test_e20_the_owner_waits_for_the_temporary_ones_fight():
    t = lent()
    t.send("Bo", "attack", victim=t["Ada"].tag)
    t.wait(20 * MINUTE)
    t.do("Ada", "pass")
    t.send("Bo", "pass")
    assert t.statuses() == "fighting out popped"
    t.gm("finalize", character="Tim")
    assert t.statuses() == "active active reserve"


def test_e20_an_escape_a_failed_gang_or_a_void_also_ends_the_wait():
    for ending in ("escape", "gang", "void"):
        t = lent(Cy=who(1, 1, "Smoke"), Dee=who())
        if ending == "gang":
            t.do("Ada", "attack", victim="Cy", allies=["Tim", "Dee"])
            t.do("Tim", "join")
        else:
            t.do("Tim", "attack", victim="Cy")
        t.wait(20 * MINUTE)
        assert t["Bo"].status == "out"
        if ending == "escape":
            t.do("Cy", "reveal", card="Smoke")
        elif ending == "gang":
            t.do("Dee", "decline")
        else:
            t.gm("void", character="Cy", reason="stuck")
        assert (t["Bo"].status, t["Tim"].status) == ("active", "reserve")


def test_e21_only_the_other_side_kills_even_from_the_grave():
    t = Table(Ada=who(1, 1, "Doom", "Club"), Bo=who(1, 1, "Doom"), Cy=who(1, 1, "Doom"))
    t.fight("Ada", "Bo")
    assert t.refused(t.do, "Cy", "play", card="Doom", target="Bo").rule == "E21"
    assert t.refused(t.do, "Ada", "play", card="Doom", target="Ada").rule == "E21"
    t.send("Ada", "play", card="Doom", target="Bo")
    t.send("Bo", "play", card="Doom", target="Ada")
    t.gm("finalize", character="Ada")
    t.wait(60 * MINUTE)
    assert (t.statuses(), t.view().street) == ("dead dead active", ["Club"])


def test_e21_the_desk_plays_a_kill_card_and_the_dead_can_borrow():
    t = Table(Ada=who(1, 1, "Doom"), Bo=who(), Tim=who(temporary=True))
    t.fight("Ada", "Bo")
    assert t.refused(t.send, KLINIK, "kill", character="Bo", target="Ada").code == "no_card"
    t.send(KLINIK, "kill", character="Ada", target="Bo")
    t.send(KLINIK, "finalize", character="Bo")
    t.send(KLINIK, "lend", character="Tim", to="Bo")
    t.wait(60 * MINUTE)
    assert t.statuses() == "active dead active"


def can_finalize(t, *names):
    return [name for name in names if any(a.do == "finalize" for a in t.view(name).actions)]


@pytest.mark.parametrize("hand", [[], ["Doom"]])
def test_e16_a_loser_cannot_finalize_before_the_winners_chance_of_a_kill_card(hand):
    t = Table({"self_service_klinik": True}, Ada=who(5, 1, *hand), Bo=who())
    t.fight("Ada", "Bo")
    assert can_finalize(t, "Ada", "Bo") == ["Ada"]
    assert t.refused(t.send, "Bo", "finalize").message == t.view("Bo").prompt
    assert t.view("Bo").prompt.startswith("Waiting for Ada to finalize")


def test_e16_when_both_sides_lost_someone_both_finalize_and_the_beaters_name_the_looter():
    cast = {"Ada": who(3, 1, "Gang Up"), "Bo": who(), "Cy": who(), "Vic": who(1, 1, "Doom", "Club")}
    t = Table({"self_service_klinik": True}, **cast)
    t.fight("Ada", "Vic", "Bo", "Cy")
    t.do("Vic", "choose", pop=["Bo"])
    assert can_finalize(t, *cast) == ["Ada", "Cy", "Vic"]
    t.send("Ada", "finalize", looter="Cy")
    assert can_finalize(t, *cast) == ["Vic"]
    t.send("Vic", "play", card="Doom", target="Bo")
    t.send("Vic", "finalize", looter="Ada")
    assert (t.statuses(), t["Cy"].cards) == ("active dead active out", ["Club"])


def test_e20_a_temporary_characters_tag_and_loot_are_asked_back():
    t = Table(Ada=who(), Bo=who(1, 1, "Vest"), Cy=who(), Tim=who(5, temporary=True))
    t.gm("set_status", character="Ada", status="out", minutes=5)
    t.gm("lend", character="Tim", to="Ada")
    t.knock_out("Tim", "Bo")
    number = t.number("Tim", "Vest")
    t.items += t.wait(5 * MINUTE)
    assert f"hand back its tag and its cards: Vest (no. {number})." in t.news("Ada")[-2]
    assert "hands back Tim's tag and cards" in t.seen(KLINIK)
    for name in ("Ada", "Cy"):
        assert "hand it in at the Klinik" in t.refused(t.send, name, "take", number=number).message
