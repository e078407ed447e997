"""An aside is for its readers and the GM, and nobody else can tell that there is one."""

import pytest

from dustup.core.roles import GM
from dustup.games.paranoia.rules.views.conversations import conversations
from tests.games.paranoia.rules.table import PUBLIC, Table


def refs(table):
    return {told.kind: told.ref for told in table.history() if told.ref}


def posted(author, asides, **where):
    return Table().scene().by(author, "post", text="Welcome.", asides=asides, **where)


def withdrawn_and_undone(ref):
    return [("withdraw_post", {"post": ref}, False), *[("undo", {"keep_words": True}, False)] * 2]


def undone_and_withdrawn(ref):
    return [*[("undo", {"keep_words": True}, True)] * 2, ("withdraw_post", {"post": ref}, False)]


@pytest.mark.parametrize("author", [GM, "Ada"])
@pytest.mark.parametrize("where", [{}, {"ooc": True}, {"to": ["Bo", "Cy"]}])
@pytest.mark.parametrize("ending", [withdrawn_and_undone, undone_and_withdrawn])
def test_twin_games_differ_for_nobody_else(author, where, ending):
    asides = [{"to": ["Bo"], "text": "Cy is a mutant."}, {"to": "Bo", "text": "Welcome."}]
    twins = posted(author, asides, **where), posted(author, [], **where)
    ref = twins[1].history()[-1].ref
    assert twins[0].seen("Cy") == twins[1].seen("Cy")
    for do, fields, readable in [
        ("edit_post", {"post": ref, "text": "Go away."}, True),
        *ending(ref),
    ]:
        for table in twins:
            table.hours(1).gm(do, **fields)
        assert ("mutant" in twins[0].story("Bo")) == readable
        for who in "Cy", PUBLIC:
            assert twins[0].seen(who) == twins[1].seen(who)


def test_a_reader_of_one_aside_cannot_tell_that_there_is_another():
    own, other = {"to": ["Bo"], "text": "Duck."}, {"to": ["Cy"], "text": "Duck."}
    assert posted(GM, [other, own]).seen("Bo") == posted(GM, [own]).seen("Bo")


def test_an_aside_is_edited_and_withdrawn_apart_from_its_post():
    table = posted("Ada", [{"to": ["Bo"], "text": "Duck."}])
    before, aside = table.seen("Cy"), refs(table)["aside"]
    table.refused("no_post", "Bo", "edit_post", post=aside, text="Mine.")
    table.by("Ada", "edit_post", post=aside, text="Jump.")
    assert "Jump." in table.story("Bo")
    table.by("Ada", "withdraw_post", post=aside)
    assert table.story("Bo").endswith("Welcome.\nAda withdrew an aside.")
    assert table.seen("Cy") == before


def test_someone_who_is_elsewhere_gets_a_note_and_nothing_of_the_post():
    table = Table().scene(characters=["Ada", "Bo"])
    table.gm("post", text="Welcome.", asides=[{"to": ["Cy"], "text": "A distant bang."}])
    [told] = table.history("Cy")
    assert (told.kind, told.thread, told.text) == ("note", "notes", "A distant bang.")


def test_a_bad_aside_stops_the_whole_post():
    table = Table().scene(characters=["Ada", "Bo"])
    table.refused("no_readers", GM, "post", text="Hi.", asides=[{"text": "Psst."}])
    table.refused("no_words", GM, "post", text="Hi.", asides=[{"to": ["Bo"], "text": " "}])
    unmet = [{"to": ["Bot"], "text": "Psst."}]
    table.refused("unknown_name", "Ada", "post", text="Hi.", asides=unmet)


def test_a_note_forged_in_a_players_name_is_in_that_players_conversation():
    table = Table().scene()
    table.gm("post", text="Meet me.", to=["Ada"], voice="Bo")
    table.gm("post", text="Beep.", to=["Ada"], voice="Bot")
    assert [each.people for each in conversations(table.state, "")] == [
        ["Ada", "Bo"],
        ["Ada", "Bot"],
    ]
