"""Each player is told what happened to them, truly, and nobody else's secret."""

import pytest

from dustup.core.history import GMS, NEWS
from dustup.core.roles import GM
from tests.games.edge.rules.table import KLINIK, Table, who


def gang():
    t = Table(Ada=who(3, 1, "Gang Up"), Bo=who(3), Vic=who(1, 1, "Sand"))
    t.do("Ada", "attack", victim="Vic", allies=["Bo"])
    t.do("Bo", "join")
    return t


@pytest.mark.parametrize(("immune", "to"), [("Germ", "Sick"), ("Sneeze", "it")])
def test_an_immunity_is_told_to_its_owner_and_the_gm_alone(immune, to):
    safe, plain = (Table(Ada=who(1, 1, "Sneeze"), Bo=who(immune=i)) for i in ([immune], []))
    for t in (safe, plain):
        t.do("Ada", "play", card="Sneeze", target="Bo")
    truth = f"Ada plays Sneeze on Bo (E36). It does nothing: Bo is immune to {to} (E28)."
    assert safe.news("Bo") == [truth]
    assert truth in [told.text for told in safe.view().history]
    assert "Bless you" not in str(safe.view().history) + safe.seen("Bo")
    assert "Bless you" in plain.news("Bo")[0]
    assert safe.seen("Ada") == plain.seen("Ada")


def test_a_cure_with_nothing_to_cure_says_so():
    t = Table(Ada=who(1, 1, "Pills"), Bo=who())
    t.do("Ada", "play", card="Pills", target="Bo")
    assert t.news("Bo") == ["Ada plays Pills on Bo (E36). It cures nothing: Bo does not have Sick."]


@pytest.mark.parametrize(("ago", "says"), [(5, "is out for 10 minutes"), (20, "has already sat")])
def test_a_late_slip_gives_the_time_that_is_left(ago, says):
    t = Table(Ada=who(), Bo=who())
    t.wait(30 * 60_000)
    assert says in t.gm("paper_result", beater="Ada", victim="Bo", popped=["Bo"], minutes_ago=ago)


def test_someone_whose_paper_result_was_skipped_is_not_told_that_they_were_popped():
    t = Table(Ada=who(), Bo=who(1, 1, "Vest"), Cy=who())
    t.wait(30 * 60_000)
    t.do("Bo", "give", card="Vest", to="Cy")
    slip = {"beater": "Ada", "victim": "Bo", "popped": ["Ada", "Bo"], "minutes_ago": 5}
    t.gm("paper_result", skip_conflicts=True, **slip)
    assert "On paper, Ada attacked Bo. Popped: Ada." in t.news("Bo")


def test_a_failed_gang_up_is_told_to_the_leader_and_the_allies():
    t = Table(Ada=who(), Bo=who(), Vic=who())
    t.do("Ada", "attack", victim="Vic", allies=["Bo"])
    t.do("Bo", "join")
    told = ["No Gang Up works on Vic, so Ada fights alone (E22)."]
    assert t.view("Ada").fight.remarks == t.news("Bo") == told


def test_a_failed_kill_card_is_shown_at_the_desk():
    t = Table(Ada=who(5, 1, "Doom"), Bo=who(immune=["Doom"]))
    t.fight("Ada", "Bo")
    t.send(KLINIK, "kill", character="Ada", target="Bo")
    [queued] = t.view(KLINIK).queue
    told = ["Ada plays Doom on Bo, who is immune to it (E28)."]
    assert queued.fight.remarks == t.news("Ada") == t.news("Bo") == told
    assert "another kill card" in queued.kill_prompt


@pytest.mark.parametrize(("named", "hit"), [({}, "Ada"), ({"target": "Bo"}, "Bo")])
def test_a_gang_sees_whom_a_card_was_aimed_at(named, hit):
    t = gang()
    assert f"reveals Sand at {hit}" in t.do("Vic", "reveal", card="Sand", **named)
    assert t.view("Bo").fight.fighters[0].revealed[0].aimed_at == hit


def test_a_surprised_victim_is_told_what_was_chosen():
    t = Table(Ada=who(5, 1, "Surprise"), Bo=who(1, 1, "Club", "Axe"))
    t.fight("Ada", "Bo")
    assert "Bo is caught with Club" in t.do("Ada", "choose", weapon="Club")
    assert t.view("Bo").fight.remarks == ["Bo is caught with Club (E34)."]


def test_a_voided_fight_is_news_to_its_fighters_without_the_reason():
    t = gang()
    t.gm("void", character="Vic", reason="REASON")
    for name in ("Ada", "Bo", "Vic"):
        assert "The fight is void" in t.news(name)[-1]
        assert "REASON" not in t.seen(name)


def test_a_wrong_ally_code_is_named():
    t = Table(Ada=who(), Bo=who(), Vic=who())
    refusal = t.refused(t.send, "Ada", "attack", victim=t["Vic"].tag, allies=[t["Bo"].tag, "QQ11"])
    assert (refusal.code, "'QQ11'" in refusal.message) == ("unknown_tag", True)


def test_a_temporary_character_that_has_just_been_lent_is_said_to_be():
    t = Table(Ada=who(), Bo=who(), Tim=who(temporary=True))
    for name in ("Ada", "Bo"):
        t.gm("set_status", character=name, status="out", reason="plot")
    t.gm("lend", character="Tim", to="Ada")
    refusal = t.refused(t.gm, "lend", character="Tim", to="Bo")
    assert refusal.message == "Ada's player has Tim: pick another."


def test_a_gms_message_reaches_each_recipient_alone():
    t = Table(Ada=who(), Bo=who(), Cy=who(), Tim=who(temporary=True))
    t.gm("message", text="Meet me", to=["Ada", "bo", "Ada"])
    assert [t.news(name) for name in ("Ada", "Cy")] == [["A GM writes to Ada: Meet me"], []]
    assert "Bo" not in t.seen("Ada")
    assert t.view().history[-1].text == "To Ada and Bo: Meet me"
    for to in ([], ["Tim"]):
        assert t.refused(t.gm, "message", text="Hello", to=to).code == "no_recipient"
    assert t.refused(t.send, "Ada", "message", text="Psst", to=["Bo"]).code == "forbidden"
    assert t.refused(t.send, "Ada", "message", text=" ").code == "bad_value"


def test_a_players_message_waits_for_a_gm_and_outlasts_a_voided_fight():
    t = Table(Ada=who(), Bo=who())
    t.send("Ada", "call_gm", reason="help")
    t.do("Ada", "attack", victim="Bo")
    t.send("Ada", "message", text="I am the spy")
    t.gm("void", character="Ada")
    call, letter = t.view().letters
    assert (call.call, letter.by, letter.text) == (True, "Ada", "I am the spy")
    assert NEWS + GMS in t.items[-3].entry.to
    assert ["spy" in t.seen(seat) for seat in (GM, "Ada", "Bo", KLINIK)] == [1, 1, 0, 0]
    t.gm("dismiss_call", character="Ada", message=call.id)
    assert (t.view().letters, t.view("Ada").unanswered) == ([letter], 1)
    t.gm("dismiss_call", character="Ada")
    assert t.refused(t.gm, "dismiss_call", character="Ada").code == "no_call"
