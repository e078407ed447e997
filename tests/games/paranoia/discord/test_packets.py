"""Sealed packets and what else is the GM's own in a handout, as Discord sees them."""

import re


def test_a_packet_shows_only_its_label_until_its_reader_opens_it(group):
    packet = {"shown_as": "Envelope", "location": "Under the desk", "to": ["Ada", "Bo"]}
    text = "Shoot [[Cy]].<!-- a bluff -->"
    group.gm("add_handout", title="Trap", text=text, open_when="the lift stops", **packet)
    group.gm("add_handout", title="Later", text="Run.", open_when="dawn", after="2h", to=["Ada"])
    group.gm("add_handout", title="Plan", text="All die.", to=["GMs"])
    assert any("the lift stops" in each for each in group.pings("Ada"))
    assert "dawn\nIt cannot be opened until 2 hours after" in group.text("Ada")
    assert not re.search("Shoot|Envelope", group.all_text("Ada"))
    command = re.search(r"lift stops\nThen type `(.*)`", group.text("Ada"))[1]
    assert group.say("Cy", command).reactions == {"❌"}
    assert group.say("Ada", command).reactions == {"✅"}
    assert "**Envelope** · handout\n>>> Shoot Cy." in group.text("Ada")
    assert "the lift stops" not in group.text("Ada") and "the lift stops" in group.text("Bo")
    assert not re.search("Shoot|Envelope", group.all_text("Bo") + group.all_text("Cy"))
    assert not re.search("Trap|desk|bluff|Later|Run\\.|All die", group.all_text("Ada"))
    group.gm("undo")
    assert "the lift stops" in group.text("Ada")
    assert not re.search("Shoot|Envelope", group.all_text("Ada"))
    group.gm("release", handout="Later")
    assert any("dawn\nThen type `!open" in each for each in group.pings("Ada"))


def test_a_signs_face_comes_with_its_handout(group):
    group.gm("add_handout", title="Door", face="Keep out", text="It is ajar.", to=["Ada"])
    assert "Keep out\n\nIt is ajar." in group.text("Ada")
