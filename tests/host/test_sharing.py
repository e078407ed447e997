"""A new player reads the notes that were ticked for them, and no others."""

from dustup.engine.recorder import Recorder
from dustup.games.paranoia.rules.model.events import PostWithdrawn
from dustup.host import seats
from tests.support.stored import PARANOIA, Stored


def two_notes(store, *texts):
    """Ada's, to Bo and to Cy. The clock stands still, as it does within one commit."""
    game = Stored(store, PARANOIA)
    for text, to in zip(texts, ("Bo", "Cy"), strict=True):
        game.do("Ada", "post", text=text, to=[to])
    return game, *game.told("Ada", kinds=("note",))


def hand_over(game, ticked):
    heir = game.hand_over("Ada")
    game.live.commit(lambda tx: seats.share(tx, game.live.engine, heir, [ticked.id]))


def test_ticking_a_note_does_not_open_one_with_the_same_words(either_store):
    game, to_bo, _ = two_notes(either_store, "Run.", "Run.")
    hand_over(game, to_bo)
    assert [told.data["to"] for told in game.told("Ada", kinds=("note",))] == [["Bo"]]


def test_two_stored_withdrawals_with_one_id_do_not_join_their_notes(either_store, monkeypatch):
    game, to_bo, to_cy = two_notes(either_store, "Run.", "Bo is a traitor.")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(Recorder, "_id", lambda *_: "alike")
        earlier_release.setattr(PostWithdrawn, "for_good", False)
        for note in to_bo, to_cy:
            game.do("Ada", "withdraw_post", post=note.ref)
        for _ in range(2):
            game.do("GM", "undo", keep_words=True)
    hand_over(game, to_bo)
    for note in to_bo, to_cy:
        game.do("GM", "edit_post", post=note.ref, text=f"{note.text} Truly.")
    assert game.texts("Ada", kinds=("note", "edit")) == ["Run.", "Run. Truly."]
