"""The table of who sees what."""

from dustup.core.roles import GM
from tests.games.edge.rules.table import KLINIK, MINUTE, PUBLIC, WALL, Table, who


def test_twin_games_give_others_the_same_bytes_until_the_secret_is_shown():
    plain = who(1, 2, "Vest")
    loaded = who(7, 3, "Vest", "Doom", "Lucky", "Glare", traits=["Astral"], immune=["Sneeze"])
    loaded |= {"secret": "a spy", "gm_notes": "watch him", "player": "Kim"}
    twins = [
        Table(Ada=who(9, 1, "Sneeze", "Hex"), Bo=bo, Cy=who(1, 1, "Wallet"), Dee=who(5))
        for bo in (plain | {"immune": ["Sick"]}, loaded)
    ]
    steps = [
        lambda t: t.send("Ada", "play", card="Sneeze", target=t["Bo"].tag),
        lambda t: t.send("Cy", "give", card="Wallet", to=t["Bo"].tag),
        lambda t: t.send("Ada", "attack", victim=t["Bo"].tag),
        lambda t: t.send("Bo", "reveal", card="Vest"),
        lambda t: t.knock_out("Dee", "Cy"),
        lambda t: t.send("Ada", "pass"),
    ]

    def same(*seats):
        return [twins[0].seen(seat) == twins[1].seen(seat) for seat in seats]

    for step in steps:
        for t in twins:
            step(t)
        assert all(same("Ada", "Cy", "Dee", KLINIK, WALL, PUBLIC))
    for t in twins:
        t.send("Bo", "pass")
    assert same("Ada", KLINIK, "Cy", "Dee", WALL) == [False, False, True, True, True]


def test_other_peoples_play_neither_shows_nor_wakes():
    busy, quiet = (Table(Ada=who(1, 1, "Club"), Bo=who(5), Cy=who(), Dee=who()) for _ in range(2))
    busy.knock_out("Bo", "Cy")
    written = {key for row in busy.game.rows for key in row.writes}
    for t in (busy, quiet):
        t.send("Ada", "attack", victim=t["Dee"].tag)
    assert busy.seen("Ada") == quiet.seen("Ada")
    busy.view("Ada")
    reads = busy.game.engine.state.trace.reads
    assert reads
    assert reads.isdisjoint(written)
    # Every view follows these as wholes, but no player's move writes to them.
    prepared = {"fields", "groups", "handouts", "released", "came_due"}
    assert not [key for key in written if key.partition("/")[0] in prepared]
    whole = {f"{table}/" for table in busy.game.engine.state.tables.keys() - prepared}
    assert whole.isdisjoint((*reads, *busy.game.rows[-1].reads))


def test_the_klinik_asks_about_a_kill_card_whoever_holds_one():
    twins = [Table(Ada=who(5, 1, *cards), Bo=who()) for cards in ([], ["Doom"])]
    for t in twins:
        t.fight("Ada", "Bo")
    assert "kill card on Bo?" in twins[0].view(KLINIK).queue[0].kill_prompt
    assert twins[0].seen(KLINIK) == twins[1].seen(KLINIK)
    assert twins[0].seen("Bo") == twins[1].seen("Bo")


def test_every_unavailable_target_gets_one_refusal_and_names_get_nothing():
    t = Table(Ada=who(), Bo=who(5), Cy=who(), Dee=who(), Eli=who(), Tim=who(temporary=True))
    t.knock_out("Bo", "Cy")
    t.fight("Bo", "Dee")
    t.gm("set_status", character="Eli", status="dead", reason="plot")
    others = [t[name] for name in ("Bo", "Cy", "Dee", "Eli", "Tim")]
    assert len({other.status for other in others}) == 5
    assert len({t.refused(t.send, "Ada", "attack", victim=o.tag).args for o in others}) == 1
    by_name = {t.refused(t.send, "Ada", "attack", victim=name).args for name in ("Bo", "Nobody")}
    assert [code for code, *_ in by_name] == ["unknown_tag"]


def test_notes_and_the_street_are_for_the_gm():
    ada = who(1, 1, "Club", secret="SECRET", gm_notes="NOTE", extra={"shoe": "EXTRA"})
    t = Table(Ada=ada | {"public": "PUBLIC"}, Bo=who())
    t.gm("deal", card="Axe", reason="REASON")
    marks = ("PUBLIC", "SECRET", "NOTE", "EXTRA", "REASON", "Axe")
    for seat, count in ((GM, 6), ("Ada", 2), (PUBLIC, 1), ("Bo", 0), (KLINIK, 0), (WALL, 0)):
        assert tuple(mark for mark in marks if mark in t.seen(seat)) == marks[:count]


def test_loot_is_hidden_from_the_rest_of_the_gang():
    t = Table(Ada=who(5, 1, "Gang Up"), Bo=who(5), Vic=who(1, 1, "Wallet"))
    t.fight("Ada", "Vic", "Bo")
    t.gm("finalize", character="Vic")
    assert ["Wallet" in t.seen(s) for s in ("Ada", "Vic", KLINIK, "Bo")] == [True] * 3 + [False]


def test_a_later_borrower_cannot_read_what_a_temporary_character_did():
    t = Table(Ada=who(), Bo=who(), Cy=who(1, 1, "Glare"), Tim=who(temporary=True))
    for name, minutes in (("Ada", 1), ("Bo", 9)):
        t.gm("set_status", character=name, status="out", minutes=minutes, reason="plot")
    t.gm("lend", character="Tim", to="Ada")
    t.do("Cy", "play", card="Glare", target="Tim")
    t.wait(MINUTE)
    t.gm("lend", character="Tim", to="Bo")
    assert "Glare" in t.seen("Ada")
    assert "Glare" not in t.seen("Bo")
    assert "Ada" not in t.seen("Bo")
