import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from dustup.cli import main
from tests.support.command_line import dustup

SCRIPTS = Path(__file__).parents[1] / "scripts"
EDGE = """\
system: edge
cards: [{name: Crowbar, kind: weapon, ov: 2}, {name: Wallet, kind: gear}]
characters:
  - {name: Ada, ov: 3, dv: 1, cards: [Crowbar, Wallet, Wallet]}
  - {name: Bo, ov: 1, dv: 4}
  - {name: 7, ov: 1, dv: 1}
steps:
"""
FIGHT = [
    "{as: Ada, do: attack, victim: Bo}",
    "{as: Bo, do: pass}",
    "{as: Ada, do: reveal, card: Crowbar}",
    "{as: Bo, do: pass}",
    "{as: Ada, do: pass}",
]


def play(*words):
    return dustup("play", *words)


@pytest.fixture
def script(tmp_path):
    def write(*steps, head=EDGE):
        path = tmp_path / f"script{len(list(tmp_path.iterdir()))}.yaml"
        path.write_text(head + "".join(f"  - {step}\n" for step in steps), "utf-8")
        return path

    return write


def test_the_story_has_the_sum_and_its_clause(script):
    result = play(script(*FIGHT))
    assert result.exit_code == 0
    assert "OV 3 + Crowbar 2 = 5 against DV 4: Bo is popped (E13)" in result.stdout


def test_json_has_a_line_for_each_script_and_the_worst_status_wins(script):
    good, failing = script(*FIGHT), script("expect: {Bo: {status: dead}}")
    assert play(good, failing, "--json").exit_code == 1
    result = play(script("wait: soon"), failing, good, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, [line["ok"] for line in lines]) == (2, [False, False, True])
    assert list(lines[2]) == ["ok", "characters", "street", "failures"]
    assert lines[2]["characters"]["Bo"]["status"] == "popped"


@pytest.mark.parametrize(
    "step",
    [
        "expect: {ADA: {cards: [wallet, ' crowbar', WALLET], status: Active}}",
        "expect: {7: {cards: [], temporary: no}}",
        "expect_street: []",
        "{as: Ada, do: give, card: Wallet, to: 7}",
        "{as: Ada, do: pass, refused: True}",
        "{as: Ada, do: attack, victim: Nobody, refused: true}",
        "{as: Ada, do: attack, victim: Ada, refused: e6}",
        "wait: 1.5 h",
    ],
)
def test_a_step_that_passes(script, step):
    result = play(script(step))
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("expect: {Bo: {status: out}}", "Expected Bo's status to be out, and found active."),
        ("expect: {Ada: {cards: [Crowbar, Wallet]}}", "Expected Ada's cards"),
        ("expect_street: [Wallet]", "Expected the street to be [Wallet], and found []."),
        ("{as: Ada, do: pass}", "'pass' was refused"),
        ("{as: Bo, do: give, card: Crowbar, to: Ada}", "'give' was refused"),
        ("{do: pause, refused: true}", "should have been refused"),
        ("{as: Ada, do: attack, victim: Ada, refused: E7}", "not under E7"),
    ],
)
def test_a_step_that_fails(script, step, message):
    path = script(step)
    result = play(path, "--json")
    (failure,) = json.loads(result.stdout)["failures"]
    assert result.exit_code == 1
    assert failure.startswith(f"{path}, line 8, step 1: ")
    assert message in failure
    assert message in play(path).stdout


MISTAKES = {
    "{as: Ada, do: atack, victim: Bo}": "did you mean 'attack'?",
    "{as: Ada, do: attack, victm: Bo, refused: true}": "did you mean 'victim'?",
    "{as: Adda, do: pass}": "did you mean 'Ada'?",
    "{as: Ada, do: attack, victim: Boo}": "did you mean 'Bo'?",
    "{as: Ada, do: give, card: Crowbr, to: Bo}": "did you mean 'Crowbar'?",
    "{as: Ada, do: pass, refuse: true}": "write 'refused'",
    "{as: Ada, do: pass, refused: maybe}": "like E7",
    "{as: Ada, victim: Bo}": "needs 'do'",
    "{do: [pass]}": "needs 'do'",
    "pass": "A step is an object",
    "wait: 20": "like 20m",
    "wait: 2 moons": "like 2m",
    "wait: -5m": "like 15m",
    "wait: 99999999d": "the longest wait",
    "{wait: 1m, refused: true}": "a step of its own",
    "expct: {}": "did you mean 'expect'?",
    "expect: [Ada]": "like {Ada: {status: out}}",
    "expect: {Adda: {status: out}}": "did you mean 'Ada'?",
    "expect: {Ada: {staus: out}}": "did you mean 'status'?",
    "expect: {Ada: {status: actve}}": "did you mean 'active'?",
    "expect: {Ada: {cards: Crowbar}}": "write [Crowbar]",
    "expect: {Ada: {cards: [[Crowbar]]}}": "write text",
    "expect: {Ada: {cards: [Crowbr]}}": "did you mean 'Crowbar'?",
    "expect: {Ada: {ov: true}}": "a whole number",
    "calendar: soon": "like +2d or -1h",
    "expect_street: Wallet": "takes a list",
    "expect_street: [Walet]": "did you mean 'Wallet'?",
}


def test_a_bad_script_gets_every_error_with_its_place_and_a_suggestion(script):
    path = script(*MISTAKES)
    result = play(path)
    assert (result.exit_code, result.stdout) == (2, "")
    errors = zip(result.stderr.splitlines(), MISTAKES.values(), strict=True)
    for number, (error, hint) in enumerate(errors, 1):
        assert error.startswith(f"{path}, line {number + 7}, step {number}: ")
        assert hint in error


def test_a_paranoia_scripts_misspellings_are_errors_too(script):
    head = "system: paranoia\nweapons: [{name: Laser, damage: W3K}]\n"
    head += "characters: [{name: Ada, weapons: [Laser]}, {name: Bo}]\nsteps:\n"
    steps = [
        "{do: open_scene, name: 7, tension: +2}",
        "{do: ambush, attacker: Ada, target: Bo, weapon: Lasr}",
        "{do: hurt, character: Bo, step: wonded}",
        "expect: {Bo: {status: kiled, injuries: [maimd]}}",
    ]
    errors = play(script(*steps, head=head)).stderr.splitlines()
    assert [error.split("'")[-2] for error in errors] == ["Laser", "wounded", "killed", "maimed"]


def test_errors_in_the_scenario_and_the_steps_come_together(script):
    result = play(script("wait: 5", head="sead: 1\n" + EDGE.replace("[Crowbar", "[Crowbr")))
    assert result.exit_code == 2
    assert all(hint in result.stderr for hint in ("'Crowbar'?", "'seed'?", "like 5m"))


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("", "not a script"),
        ("steps: [", "not YAML"),
        (EDGE, "needs a list of 'steps'"),
        (f"seed: x\n{EDGE} []", "whole number"),
        (f"key: [x]\n{EDGE} []", "must be text"),
        ("system: chess\nsteps: [{do: pass}]", "edge or paranoia"),
        ("system: paranoia\ncharacters: [{name: A}]\nsteps: [expect_street: []]", "Only Edge"),
    ],
)
def test_a_file_that_is_no_script(script, head, message):
    result = play(script(head=head))
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("name", ["edge-gang", "paranoia-wound"])
def test_a_players_views_are_a_line_a_step_and_the_same_bytes_in_any_process(name):
    path = SCRIPTS / f"{name}.yaml"
    words = [sys.executable, "-m", "dustup", "play", path, "--as", "bo", "--json"]
    first, second = (
        subprocess.check_output(words, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second
    views = [json.loads(line) for line in first.splitlines()]
    assert len(views) == path.read_text().partition("steps:")[2].count("\n  - ")
    assert {view["you"]["name"] for view in views} == {"Bo"}


def test_a_players_story_leaves_out_other_peoples_fights(script):
    path = script(*FIGHT)
    assert "Crowbar" in play(path, "--as", "Bo").stdout
    assert "Crowbar" not in play(path, "--as", "7").output
    assert "did you mean 'Ada'?" in play(path, "--as", "Adda").stderr


def test_dice_that_are_left_out_come_from_the_seed(script):
    head = """\
system: paranoia
weapons: [{name: Laser, damage: S9S}]
characters: [{name: Ada, skills: {Violence: 10}, weapons: [Laser]}, {name: Bo}]
title: Dice
steps:
"""
    shot = "{do: ambush, attacker: Ada, target: Bo, weapon: Laser}"
    steps = ["{do: open_scene, name: Hall}", shot, shot, shot]
    seeds = ["", "seed: 0\n", "seed: 1\n"]
    default, zero, one = (play(script(*steps, head=seed + head)).stdout for seed in seeds)
    assert default == zero != one


def test_a_scripts_text_cannot_steer_the_terminal(script):
    result = CliRunner().invoke(
        main, ["play", str(script(r'{do: announce, text: "\e]0;owned\a"}'))], color=True
    )
    assert "owned" in result.stdout
    assert "\x1b" not in result.stdout
