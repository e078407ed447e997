"""The simulator finds a leak by each way out, when one is put in."""

from functools import lru_cache

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from dustup.core.handouts import printouts
from dustup.core.history import EVERYONE
from dustup.engine.history import Reader
from dustup.games.paranoia.pages import story
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from dustup.games.paranoia.rules.views import player
from dustup.games.registry import GAMES
from dustup.simulate.run import play_seed
from dustup.store import history
from dustup.web.pages import archive, pictures


def first_failure(system="paranoia", kind=""):
    """Not every game comes to the circumstances of a leak."""
    failures = (play_seed(GAMES.simulations[system], seed).failure for seed in range(12))
    return next((each for each in failures if each and each.startswith(kind)), "")


def is_leak(failure, where=""):
    return failure.startswith("leak: ") and where in failure


@pytest.fixture
def patch_query(monkeypatch):
    """Statements are built once, so those of a faulty query get a cache of their own."""
    for name in "_select", "_count":
        monkeypatch.setattr(history, name, lru_cache(getattr(history, name).__wrapped__))
    return lambda name, value: monkeypatch.setattr(history, name, value)


def test_a_new_player_who_inherits_the_earlier_ones_plans_is_caught(monkeypatch):
    monkeypatch.setattr(PARANOIA, "hand_over", lambda *_: [])
    assert is_leak(first_failure(), "a view")


def test_an_edit_that_shows_a_new_player_a_withheld_note_is_caught(patch_query):
    def each_wording_alone(shares):
        own = history.history.c.place >= sa.bindparam("own_from")
        return own | history.history.c.id.in_(sa.bindparam("shared")) if shares else own

    patch_query("_inherited", each_wording_alone)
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
    assert is_leak(first_failure(), "the public archive")


def test_a_withdrawn_post_that_stays_is_caught(patch_query):
    patch_query("_withdrawn", sa.false)
    assert is_leak(first_failure())


@pytest.mark.parametrize(
    ("system", "kind"), [("edge", "announcement"), ("edge", "message"), ("paranoia", "narration")]
)
def test_a_gms_withdrawn_words_that_stay_are_caught(patch_query, system, kind):
    patch_query("GM_WORDS", tuple(each for each in history.GM_WORDS if each != kind))
    assert is_leak(first_failure(system))


def test_a_printed_sheet_with_anothers_fields_is_caught(monkeypatch):
    own = printouts.own_fields
    monkeypatch.setattr(printouts, "own_fields", lambda state, _: own(state, min(state.cast)))
    assert is_leak(first_failure(), "a printed sheet")


def test_an_envelope_with_anothers_sealed_packet_is_caught(monkeypatch):
    sort = printouts.sort_handouts

    def for_all(state):
        found = sort(state)
        found.packets[EVERYONE] = [each for some in found.packets.values() for each in some]
        return found

    monkeypatch.setattr(printouts, "sort_handouts", for_all)
    assert is_leak(first_failure("edge"), "an envelope")


def test_a_leak_in_one_page_is_caught(monkeypatch):
    find = story._story_entries
    monkeypatch.setattr(story, "_story_entries", lambda tx, _, query: find(tx, Reader(None), query))
    assert is_leak(first_failure(), "the page 'post?ref=")


def test_a_leak_in_a_players_archive_is_caught(monkeypatch):
    monkeypatch.setattr(archive, "reader_for", lambda *_: Reader(None))
    assert is_leak(first_failure(), "the page 'archive/file?edition=")


def test_a_picture_that_is_served_to_anyone_is_caught(monkeypatch):
    async def anyone(*_):
        return True

    monkeypatch.setattr(pictures, "_may_see", anyone)
    assert is_leak(first_failure(), "the page 'picture/")


def test_a_secret_in_a_notice_is_caught(monkeypatch):
    tell = PARANOIA.history

    def in_full(state, event):
        return [replace(each, notice=each.notice and each.text) for each in tell(state, event)]

    monkeypatch.setattr(PARANOIA, "history", in_full)
    assert is_leak(first_failure(), "a notice")
