"""The simulator finds a leak by each way out, when one is put in."""

import pytest
from msgspec.structs import replace

from dustup.core.handouts import printouts
from dustup.core.history import EVERYONE
from dustup.engine import history
from dustup.engine.history import History, Reader
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from dustup.games.paranoia.rules.views import player
from dustup.games.registry import GAMES
from dustup.simulate.run import play_seed
from dustup.web.http.visit import SeatVisit
from dustup.web.pages import archive, pictures


def first_failure(system="paranoia", kind="", commands=500):
    """Not every game comes to the circumstances of a leak. Those that begin by waiting do most."""
    seeds = 3, 2, 0, 1, *range(4, 12)
    failures = (play_seed(GAMES.simulations[system], seed, commands).failure for seed in seeds)
    return next((each for each in failures if each and each.startswith(kind)), "")


def is_leak(failure, where=""):
    return failure.startswith("leak: ") and where in failure


def test_a_new_player_who_inherits_the_earlier_ones_plans_is_caught(monkeypatch):
    monkeypatch.setattr(PARANOIA, "hand_over", lambda *_: [])
    assert is_leak(first_failure(), "a view")


def test_an_edit_that_shows_a_new_player_a_withheld_note_is_caught(monkeypatch):
    def each_wording_alone(_history, reader, item):
        earlier = item.entry.private and item.seq < reader.private_from
        return earlier and item.id not in reader.shared

    monkeypatch.setattr(History, "_is_an_earlier_players", each_wording_alone)
    assert is_leak(first_failure(kind="leak"))  # an edit with no secret is only a stale view


def test_a_latecomer_who_hears_earlier_declarations_is_caught(monkeypatch):
    heard = player._heard

    def by_all_who_are_here_now(state, round_, reader):
        everyone = dict.fromkeys(round_.declarations, state.scenes[round_.scene].members)
        return heard(state, replace(round_, audiences=everyone), reader)

    monkeypatch.setattr(player, "_heard", by_all_who_are_here_now)
    assert is_leak(first_failure(), "a view")


def test_an_unmet_npc_in_the_public_archive_is_caught(monkeypatch):
    monkeypatch.setattr(player, "known_to_public", lambda state: list(state.cast))
    assert is_leak(first_failure(commands=60), "the public archive")


def test_a_withdrawn_post_that_stays_is_caught(monkeypatch):
    monkeypatch.setattr(History, "_is_withdrawn", lambda *_: False)
    assert is_leak(first_failure())


@pytest.mark.parametrize(
    ("system", "kind"), [("edge", "announcement"), ("edge", "message"), ("paranoia", "narration")]
)
def test_a_gms_withdrawn_words_that_stay_are_caught(monkeypatch, system, kind):
    monkeypatch.setattr(history, "GM_WORDS", tuple(set(history.GM_WORDS) - {kind}))
    assert is_leak(first_failure(system))


def test_a_printed_sheet_with_anothers_fields_is_caught(monkeypatch):
    own = printouts.own_fields
    monkeypatch.setattr(printouts, "own_fields", lambda state, _: own(state, min(state.cast)))
    assert is_leak(first_failure(commands=60), "a printed sheet")


def test_an_envelope_with_anothers_sealed_packet_is_caught(monkeypatch):
    sort = printouts.sort_handouts

    def for_all(state):
        found = sort(state)
        found.packets[EVERYONE] = [each for some in found.packets.values() for each in some]
        return found

    monkeypatch.setattr(printouts, "sort_handouts", for_all)
    assert is_leak(first_failure("edge"), "an envelope")


def test_a_leak_in_one_page_is_caught(monkeypatch):
    def as_a_gm_on_one_page(visit, query):
        on_it = visit.request.url.path.endswith("/post")
        return visit.game.history(Reader(None) if on_it else visit.reader, query)

    monkeypatch.setattr(SeatVisit, "history", as_a_gm_on_one_page)
    assert is_leak(first_failure(commands=60), "the page 'post?ref=")


def test_a_leak_in_a_players_archive_is_caught(monkeypatch):
    monkeypatch.setattr(archive, "reader_for", lambda *_: Reader(None))
    assert is_leak(first_failure(commands=60), "the page 'archive/file?edition=")


def test_a_picture_that_is_served_to_anyone_is_caught(monkeypatch):
    monkeypatch.setattr(pictures, "_may_see", lambda *_: True)
    assert is_leak(first_failure(commands=60), "the page 'picture/")


def test_a_secret_in_a_notice_is_caught(monkeypatch):
    tell = PARANOIA.history

    def in_full(state, event):
        return [replace(each, notice=each.notice and each.text) for each in tell(state, event)]

    monkeypatch.setattr(PARANOIA, "history", in_full)
    assert is_leak(first_failure(commands=60), "a notice")
