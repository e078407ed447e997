"""Posts, notes, the public archive and the ledger."""

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import PUBLIC, Table


def readers_of(table, text):
    everyone = {"Ada": "Ada", "Bo": "Bo", "Cy": "Cy", "public": PUBLIC}
    return [name for name, who in everyone.items() if text.encode() in table.seen(who)]


def last(table):
    return table.history()[-1]


def test_a_scenes_post_is_for_its_members_at_the_time():
    table = Table().scene(characters=["Ada", "Bo"]).by("Ada", "post", text="Early.")
    table.gm("move", character="Cy").gm("move", character="Bo", out=True).gm("post", text="Late.")
    assert (readers_of(table, "Early."), readers_of(table, "Late.")) == (
        ["Ada", "Bo"],
        ["Ada", "Cy"],
    )
    assert not table.view("Bo").threads[0].open


def test_a_post_with_no_scene_is_out_of_character_and_never_public():
    table = Table().by("Ada", "post", text="Hi.").gm("post", text="Hi too.")
    table.scene().by("Bo", "post", text="Hi again.", ooc=True)
    assert {told.thread for told in table.history() if told.kind == "post"} == {"ooc"}
    assert readers_of(table, "Hi") == ["Ada", "Bo", "Cy"]


def test_a_post_written_for_a_scene_that_has_ended_goes_to_nobody():
    table = Table().scene(characters=["Ada"])
    scene = table.sheet.id
    table.gm("end_scene").refused("P17", "Ada", "post", text="Between us.", scene=scene)


def test_only_the_gm_posts_in_another_voice():
    table = Table().scene().gm("post", text="Rejoice.", voice="The Computer")
    assert table.history("Ada")[-1].author == "The Computer"
    table.refused("forbidden", "Ada", "post", text="Obey Ada.", voice="The Computer")


def test_a_note_and_its_edits_reach_its_writer_and_recipients():
    table = Table().scene().by("Ada", "post", text="To GM.", to=[])
    note = last(table.by("Ada", "post", text="To Bo.", to=["bo"]))
    edit = last(table.by("Ada", "edit_post", post=note.ref, text="Edited."))
    assert (readers_of(table, "To GM."), readers_of(table, "Edited.")) == (["Ada"], ["Ada", "Bo"])
    assert (edit.kind, edit.ref, edit.private, note.private) == ("edit", note.ref, True, True)


def test_editing_anothers_note_is_refused_like_editing_none():
    table = Table().by("Ada", "post", text="Psst.", to=[])
    refs = (last(table).ref, "0" * 16)
    assert (
        len({str(table.refused("no_post", "Bo", "edit_post", post=r, text="!")) for r in refs}) == 1
    )
    assert last(table.gm("edit_post", post=refs[0], text="Hush.")).data["by_gm"]


def test_the_same_words_twice_are_two_posts():
    table = Table().gm("post", text="Again.").gm("post", text="Again.")
    assert len({told.ref for told in table.history()}) == 2


def test_a_post_rests_on_no_other_post_and_on_no_round():
    table = Table().scene()
    for act in ({"do": "post", "text": "First."}, {"do": "open_round"}, {"do": "set_public"}):
        row = table.gm(**act).game.rows[-1].seq
        table.by("Bo", "post", text=f"After {row}.").gm("undo", row=row, expect=[row], reason="No.")
    assert [told.undone for told in table.history("Bo") if told.author == "Bo"] == [False] * 3


def test_posting_touches_the_same_keys_however_many_posts_there_are():
    table = Table().scene()
    for number in range(50):
        table.by("Ada", "post", text=str(number))
    first, latest = table.game.rows[2], table.game.rows[-1]
    assert first.reads == latest.reads
    assert len(latest.writes) == 1
    assert not any(key.endswith("/") for key in latest.reads)


def test_the_public_reads_what_the_whole_party_saw_unless_the_gm_says_otherwise():
    table = Table().scene().by("Ada", "post", text="Together.").gm("move", character="Cy", out=True)
    table.by("Ada", "post", text="Apart.").by("Ada", "post", text="Psst.", to=["Bo", "Cy"])

    def public():
        return [told.text for told in table.history(PUBLIC) if told.author]

    assert public() == ["Together."]
    table.gm("end_scene").gm("set_public", scene="Canteen")
    assert public() == ["Together.", "Apart."]
    table.gm("set_public", scene="Canteen", public=False)
    assert (table.history(PUBLIC), table.view(PUBLIC).threads) == ([], [])


def test_notices_hold_no_typed_text_and_only_public_ones_are_broadcast():
    table = (
        Table().scene("MARK", characters=["Ada"]).gm("open_round").by("Ada", "post", text="MARK")
    )
    table.by("Ada", "declare", text="MARK", gm_text="MARK").roll().gm("publish", narration="MARK")
    table.gm("end_scene")
    hidden = len(table.game.items)
    table.scene().by("Ada", "post", text="MARK", to=["Bo"]).gm("open_round").hours(25)
    entries = [item.entry for item in table.game.items]
    assert not any("MARK" in entry.notice for entry in entries)
    assert not any(entry.broadcast for entry in entries[:hidden])
    assert [entry.notice for entry in entries if entry.broadcast] == [
        "A new scene has opened.",
        "Round 1 has opened.",
        "Round 1 has closed.",
    ]


def test_the_ledger_links_to_a_post_and_adds_up():
    table = Table().scene().by("Ada", "post", text="The soup is cold.")
    post = last(table)
    table.refused("no_post", GM, "treason", character="Ada", text="Slander", post="nothing")
    table.gm("treason", character="Ada", text="Slander", points=3, post=post.ref)
    view = table.gm("treason", character="Ada", text="Sighing").view()
    assert (view.ledger[0].post, view.ledger[0].thread) == (post.ref, post.thread)
    assert view.dossiers["Ada"].treason == 4
    assert table.gm("pardon", entry=view.ledger[0].id).view().dossiers["Ada"].treason == 1
