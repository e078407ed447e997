from pathlib import Path

import pytest

import dustup
from dustup.script.player import perform
from dustup.script.steps import Send, Wait
from dustup.script.writer import write_script
from tests.support.importing import read_script

FOLDER = Path(__file__).parents[1] / "scripts"
every_script = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.yaml")), ids=lambda p: p.stem)


@every_script
def test_the_script_passes(path):
    assert dustup.play(path).failures == []


@every_script
def test_written_out_again_it_plays_the_same(path, tmp_path):
    script = read_script(path)
    steps = [step for _, step in script.steps]
    copy = tmp_path / "copy.yaml"
    copy.write_text(write_script(script.scenario, steps, seed=script.seed, key=script.key), "utf-8")
    again = read_script(copy)
    assert (again.scenario, [step for _, step in again.steps]) == (script.scenario, steps)
    assert perform(again).result == perform(script).result


def test_the_writer_keeps_awkward_text_milliseconds_and_the_key(tmp_path):
    names = ["7", "No", "null", "a: [b], #c", "Жук's"]
    scenario = dustup.load({"system": "paranoia", "characters": [{"name": n} for n in names]})
    texts = ["two\n\nlines", " true", "007", "\x1b[0m\u2028", "&a *a", "x " * 999]
    steps = [Send({"do": "announce", "text": text[:999]}) for text in texts]
    steps += [
        Wait(0),
        Wait(86_400_001),
        Send({"do": "resume"}, True),
        Send({"do": "publish"}, "P24"),
    ]
    path = tmp_path / "script.yaml"
    path.write_text(write_script(scenario, steps, seed=-5, key="0"), "utf-8")
    script = read_script(path)
    assert (script.scenario, script.seed, script.key) == (scenario, -5, "0")
    assert [step for _, step in script.steps] == steps
