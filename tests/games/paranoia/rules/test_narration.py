"""A round's narration is a post that comes before the results."""

import pytest

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import PUBLIC, Table

ASIDES = [{"to": ["Ada"], "text": "MARK aside"}]


def rolled():
    return Table().round().shoot("Ada", "Bo").roll(dice={"Ada": 20})


def narration(table):
    return next(told for told in table.history() if told.kind == "narration")


def test_it_comes_first_in_its_voice_with_its_asides():
    table = rolled().gm("publish", narration="Zap.", voice="The Computer", asides=ASIDES)
    told = [t for t in table.history("Ada") if t.kind in ("narration", "aside", "result")]
    assert [(t.kind, t.author) for t in told] == [
        ("narration", "The Computer"),
        ("aside", "The Computer"),
        ("result", ""),
    ]


def test_nobody_else_can_tell_that_it_has_an_aside():
    plain = rolled().gm("publish", narration="Zap.")
    whispered = rolled().gm("publish", narration="Zap.", asides=ASIDES)
    for reader in "Bo", PUBLIC:
        assert plain.seen(reader) == whispered.seen(reader)


def test_an_aside_needs_narration():
    rolled().refused("no_words", GM, "publish", asides=ASIDES)


@pytest.mark.parametrize("undo", [False, True])
@pytest.mark.parametrize("how", ["withdraw", "withdraw_post"])
def test_withdrawing_it_takes_its_asides_and_every_wording(how, undo):
    table = rolled().gm("publish", narration="MARK first", asides=ASIDES)
    told = narration(table)
    table.gm("edit_post", post=told.ref, text="MARK second")
    assert table.story("Ada").count("MARK") == 3
    table.gm(how, **{"row": told.row} if how == "withdraw" else {"post": told.ref})
    assert "misses" in table.story("Ada")
    if undo:
        table.gm("undo", row=told.row)
    for reader in "Ada", "Bo", PUBLIC:
        assert b"MARK" not in table.seen(reader)
