"""What a GM who chooses nothing is kept from doing."""

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import PLAYERS, Table


def test_a_scene_with_nobody_named_takes_no_npc():
    table = Table().gm("open_scene", name="Hall")
    assert [each.name for each in table.sheet.members] == list(PLAYERS)
    assert b"Bot" not in table.seen("Ada")


def test_a_debriefing_pays_nobody_twice_unless_told_to():
    table = Table().gm("debrief", perversity={"Ada": 5}, treason={"Bo": 1})
    table.hand_over("Ada").rename("Ada", "Eve").scene()
    refusal = table.refused("already_given", GM, "debrief", perversity={"Eve": 4, "Cy": 4})
    assert "Eve +5 Perversity" in refusal.message
    table.refused("already_given", GM, "debrief", treason={"Bo": 1})
    table.gm("debrief", perversity={"Bo": 2}).gm("debrief", perversity={"Eve": 1}, again=True)
    assert [table[name].perversity for name in ("Eve", "Bo", "Cy")] == [31, 27, 25]


def test_an_undone_debriefing_or_an_earlier_missions_is_no_bar():
    table = Table().gm("debrief", perversity={"Ada": 5}).gm("undo", reason="No.")
    table.gm("debrief", perversity={"Ada": 1}).round().finish().gm("debrief", perversity={"Ada": 1})
    assert table["Ada"].perversity == 27
