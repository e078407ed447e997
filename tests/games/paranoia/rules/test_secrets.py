"""Who sees what: two games that differ only in a secret give everyone else the same bytes."""

import pytest

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import PUBLIC, Table


def assert_twins(one, other, *readers):
    assert one.seen(GM) != other.seen(GM)
    for reader in (*readers, PUBLIC):
        assert one.seen(reader) == other.seen(reader)


def test_a_sheet_is_for_its_player_and_an_npcs_for_the_gm():
    secrets = {
        "secret": "A mutant.",
        "gm_notes": "Doomed.",
        "extra": {"Society": "Ducks"},
        "skills": {"Violence": 19},
        "weapons": ["Drill"],
        "armour": "Reflec",
        "perversity": 3,
        "clones": 2,
    }
    one, other = Table(), Table(Ada=secrets, Bot=secrets)
    for table in (one, other):
        table.round().shoot("Bo", "Cy").finish(Bo=10).hurt("Ada", "killed")
    assert_twins(one, other, "Bo", "Cy")
    assert b"A mutant." in other.seen("Ada")
    assert not any(word in other.seen("Ada") for word in (b"Doomed", b"Ducks"))


@pytest.mark.parametrize(
    "secret",
    [
        {"attack": "Bo", "weapon": "Laser", "secret": True},
        {"skill": "Stealth", "secret": True},
        {"secret": True, "gm_text": "I only pretend."},
        {"gm_text": "I pocket the spoon."},
    ],
)
def test_p23_a_secret_action_looks_like_plain_words(secret):
    one, other = Table(), Table()
    for table, roll in ((one, {}), (other, secret)):
        table.round().say("Ada", **roll).say("Bo", skill="Stealth").spend("Cy", "Ada", -2)
    assert_twins(one, other, "Bo", "Cy")
    for table in (one, other):
        table.roll(modifiers={"Ada": -50}).gm("publish")  # on the game's own dice
    assert_twins(one, other, "Bo", "Cy")


def test_p23_a_secret_hit_shows_the_injury_and_not_who_did_it():
    one, other = Table().round(), Table().round()
    one.shoot("Ada", "Bo", secret=True).say("Cy", skill="Stealth").say("Bot")
    other.say("Ada").say("Cy", skill="Stealth").shoot("Bot", "Bo", secret=True)
    for table in (one, other):
        table.finish(Ada=10, Bot=9, Cy=1)
    assert_twins(one, other, "Bo", "Cy")
    assert "Bo is Wounded (P4)." in one.story("Cy")
    assert "In secret: Ada attacks Bo" in one.story("Ada")


def test_p23_a_secret_ambush_looks_like_the_gms_own_doing():
    one, other = Table().scene().hurt("Bo", "wounded"), Table().scene()
    other.gm("ambush", attacker="Ada", target="Bo", weapon="Laser", die=10, secret=True)
    assert_twins(one, other, "Bo", "Cy")


def test_spends_are_for_the_spender_and_a_sum_for_its_roller():
    one, other = Table().round(), Table().round().spend("Ada", "Bo", -3).by("Ada", "done")
    for table in (one, other):
        table.shoot("Bo", "Cy")
    assert_twins(one, other, "Bo", "Cy")
    one.finish(Bo=20), other.finish(Bo=19)
    assert_twins(one, other, "Cy")
    assert "Violence 10 - Perversity 3 = 7 against die 19" in other.story("Bo")


def test_a_roller_is_not_told_the_targets_armour():
    one, other = Table(), Table(Bo={"armour": "Reflec"})
    for table in (one, other):
        table.round().shoot("Ada", "Bo").roll(dice={"Ada": 1}, modifiers={"Ada": 9}).gm("publish")
    assert_twins(one, other, "Ada", "Cy")


def test_the_draft_is_the_gms_alone():
    one = Table().round().shoot("Ada", "Bo").roll(dice={"Ada": 1})
    other = Table().round().shoot("Ada", "Bo").roll(dice={"Ada": 20})
    other.gm("overrule", character="Ada", result="maimed", reason="Drama.")
    assert_twins(one, other, "Ada", "Bo", "Cy")


def test_a_note_leaves_no_gap_even_when_it_is_undone():
    one, other = Table().scene(), Table().scene().by("Ada", "post", text="Same.", to=["Bo"])
    other.gm("undo", reason="Misdirected.").by("Ada", "post", text="Same.", to=[])
    for table in (one, other):
        table.by("Ada", "post", text="Same.")
    assert_twins(one, other, "Cy")


def test_another_scene_shows_nothing_even_through_refusals():
    one, other = (Table().scene(characters=["Cy"]).gm("open_round") for _ in range(2))
    other.scene("Vault").gm("open_round", scene="Vault").hurt("Ada", "killed").say("Bo")
    assert_twins(one, other, "Cy")
    for rule, do, fields in [
        ("P19", "declare", {"text": "Zap.", "attack": "Ada", "weapon": "Laser"}),
        ("P28", "spend", {"target": "Ada", "points": 1}),
        ("P17", "post", {"text": "Hello?", "scene": "Vault"}),
    ]:
        assert len({str(table.refused(rule, "Cy", do, **fields)) for table in (one, other)}) == 1


def test_a_refusal_names_no_weapon_that_the_player_does_not_hold():
    table = Table().round()
    refusal = table.refused("P19", "Ada", "declare", text="Zap.", attack="Bo", weapon="Dril")
    assert "Drill" not in refusal.message


@pytest.mark.parametrize(
    "command",
    [
        {"do": "post", "as": "Ada", "text": "Psst.", "to": ["Bo"]},
        {"do": "spend", "as": "Ada", "target": "Cy", "points": -1},
        {"do": "award", "character": "Ada", "points": 1},
        {"do": "treason", "character": "Cy", "text": "Humming"},
        {"do": "set_tension", "tension": 9},
        {"do": "edit", "character": "Ada", "field": "secret", "value": "New.", "reason": "Plot."},
    ],
)
def test_a_secret_writes_nothing_that_would_wake_another_player(command):
    table = Table().round().gm(**command)
    table.game.engine.view(table.viewer("Cy"))
    watched = table.state.trace.reads
    for key in table.game.rows[-1].writes:
        assert watched.isdisjoint({key, key.partition("/")[0] + "/"})


@pytest.mark.parametrize("secret", ["wounded", "maimed", "killed", "vaporized"])
@pytest.mark.parametrize("seen", ["wounded", "killed", "vaporized"])
def test_p23_an_open_hit_does_not_show_whether_a_secret_one_came_before_it(secret, seen):
    one, other = (Table({"wounds_escalate": True}).round() for _ in range(2))
    one.shoot("Ada", "Bo", secret=True).shoot("Cy", "Bo").say("Bot")
    other.say("Ada").shoot("Cy", "Bo").shoot("Bot", "Bo", secret=True)
    for table, culprit in ((one, "Ada"), (other, "Bot")):
        table.roll().gm("overrule", character=culprit, result=secret, reason="Set.")
        table.gm("overrule", character="Cy", result=seen, reason="Set.").gm("publish")
    assert_twins(one, other, "Bo", "Cy")
    assert f"hits. Bo is {seen.title()}" in one.story("Cy")


def test_a_scene_stops_being_public_while_a_new_player_is_outside_it():
    table = Table().scene().gm("add_character", name="Drone", npc=True)
    table.by("Ada", "post", text="Before.").gm("add_character", name="Di")
    table.by("Ada", "post", text="Plot.").gm("move", character="Di")
    story = table.by("Ada", "post", text="After.").story(PUBLIC)
    assert ("Before." in story, "Plot." in story, "After." in story) == (True, False, True)
