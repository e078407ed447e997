import msgspec

from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.edge.rules.system import SYSTEM as EDGE
from tests.games.edge.rules.table import CARDS, Table, demo, scenario, start, who


def preview(t, sheet, renames=None):
    return t.game.engine.preview(msgspec.convert(sheet, EdgeScenario), renames)


def revise(t, sheet, renames=None):
    """Apply it, and give the conflicts that the preview had shown."""
    changes = preview(t, sheet, renames).changes
    story = t.gm("revise", scenario=sheet, renames=renames or {}, reason="typos")
    assert all(change.text in story for change in changes)
    return [change.text for change in changes if change.conflict]


def played():
    t = Table(Ada=who(5, 1, "Club"), Bo=who(1, 1, "Vest"), Cy=who(1, 1, "Wallet"))
    t.knock_out("Ada", "Bo")
    return t


def test_a_new_game_exports_as_its_scenario():
    assert EDGE.export(start(demo()).engine.state) == msgspec.convert(demo(), EdgeScenario)


def test_the_same_sheet_or_an_export_changes_nothing():
    t = played()
    before = t.view().characters
    for sheet in (t.sheet, msgspec.to_builtins(EDGE.export(t.game.engine.state))):
        assert preview(t, sheet).changes == []
        revise(t, sheet)
        assert t.view().characters == before


def test_what_the_sheet_changes_is_applied_and_play_is_kept():
    t = played()
    cards = [card for card in CARDS if card["name"] != "Wallet"] + [{"name": "Map", "kind": "gear"}]
    cast = {"Ada": who(6, 1, "Map"), "Bo": who(1, 2, "Vest"), "Dee": who(1, 1, "Map")}
    assert revise(t, scenario({"tie": "nobody"}, cards, **cast)) == []
    assert [(c.name, c.ov, c.dv, c.status, c.cards) for c in t.view().characters.values()] == [
        ("Ada", 6, 1, "active", ["Vest", "Map"]),
        ("Bo", 1, 2, "out", []),
        ("Dee", 1, 1, "active", ["Map"]),
    ]
    assert t.view().house_rules.tie == "nobody"
    assert "Wallet" not in [card.name for card in t.view().cards]


def test_what_play_has_changed_too_is_left():
    t = played()
    t.gm("edit", character="Ada", field="ov", value=9, reason="potion")
    before = t.view().characters
    cards = [card for card in CARDS if card["name"] != "Vest"]
    conflicts = revise(t, scenario(None, cards, Ada=who(6, 1, "Club"), Cy=who(1, 1, "Wallet")))
    assert [text.split(" is ")[0] for text in conflicts] == ["Ada's OV", "Bo", "The card Vest"]
    assert t.view().characters == before


def test_someone_renamed_in_play_is_still_their_row():
    t = Table(Ada=who())
    t.gm("edit", character="Ada", field="name", value="Ida", reason="alias")
    for name, ov in (("Ada", 4), ("Ida", 5)):
        assert revise(t, scenario(**{name: who(ov)})) == []
        assert [(c.name, c.ov) for c in t.view().characters.values()] == [("Ida", ov)]


def test_only_an_idle_character_becomes_temporary():
    t = played()
    for row in t.sheet["characters"][1:]:
        row["temporary"] = True
    assert len(revise(t, t.sheet)) == 1
    assert (t.statuses(), t.view().reserve) == ("active out reserve", ["Cy"])


def test_a_faulty_sheet_is_refused():
    t = played()
    refusal = t.refused(t.gm, "revise", scenario=scenario(Ada=who(1, 1, "Clb")), reason="oops")
    assert "did you mean 'Club'?" in refusal.message
