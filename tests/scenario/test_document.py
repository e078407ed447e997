import json

import pytest

from dustup.errors import BadInput
from dustup.scenario.document import parse_document
from dustup.scenario.questions import Questions
from tests.scenario.files import data, errors, upload
from tests.support.importing import from_data, load

ADA = "system: edge\ncharacters:\n  - {name: Ada, ov: 1, dv: 1}\n"


@pytest.mark.parametrize("name", ["No", "007", "1.10", "7", "true", "12:30", "2024-01-02", "0x1F"])
def test_a_name_stays_text(name):
    assert data(a_yaml=ADA.replace("Ada", name))["characters"][0]["name"] == name


def test_errors_of_type_and_of_meaning_come_together_with_their_lines():
    text = """system: edge
titel: Spring
characters:
  - name: Ada
    ov: lots
    dv: 2
    cards:
      - Surprise
      - Crowbr
  - {name: Bo, ov: 1, ov: 2}
cards:
  - {name: Crowbar, kind: wepon}
"""
    assert errors(a_yaml=text) == [
        "a.yaml, line 10: 'ov' is given twice: remove one.",
        "a.yaml, line 2: There is no key 'titel' here: did you mean 'title'?",
        "a.yaml, line 5: Ada's ov is 'lots': write a number, such as 3.",
        "a.yaml, line 9: Ada holds 'Crowbr': did you mean 'Crowbar'?",
        "a.yaml, line 10: Bo's dv is missing: fill it in.",
        "a.yaml, line 12: Crowbar's kind is 'wepon': did you mean 'weapon'?",
    ]


def test_json_has_lines_and_escapes_too():
    cast = [{"name": "Zoë 🎲", "ov": 1, "dv": 1}]
    text = json.dumps({"system": "edge", "characters": cast}, indent="\t")
    assert data(a_json=text)["characters"][0]["name"] == "Zoë 🎲"
    assert errors(a_json=text.replace('"dv": 1', '"dv": NaN'))[0].startswith("a.json, line 7: ")
    assert "U+D83C" in errors(a_json=text.replace("\\udfb2", ""))[0]
    assert "not JSON" in errors(a_json=text[:-1])[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: &a [1]\nb: *a", "aliases"),
        ("a: " + "[" * 100_000, "nested"),
        ('{"a":' * 100_000, "nested"),
        ("a: !!python/object:os.system x", "tags"),
        (ADA + "---\n" + ADA, "second document"),
        ("a: [1\nb: 2", "not YAML"),
        ("a: \x01", "control characters"),
        ("[a]: 1", "key must be text"),
        ("", "not a scenario"),
        ("characters: [{name: Ada, ov: 1, dv: 1}]", "add 'system: edge'"),
        ("system: edge\ncharacters: []", "no characters"),
        (ADA + "  - Bo", "Fields are expected"),
        (ADA + "cards: Crowbar", "must be a list"),
        (ADA + "house_rules: {minutes_out: .inf}", "write a number"),
        (ADA.replace("ov: 1", "ov: " + "9" * 5000), "write a number"),
        (ADA.replace("ov: 1", "ov: true"), "write a number"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_document_is_refused_with_its_cause(text, cause):
    [message] = errors(a_yaml=text)
    assert cause in message


def test_a_script_is_a_scenario():
    assert data(a_yaml=ADA + "seed: 3\nsteps: [{do: pause}]") == data(a_yaml=ADA)


def test_references_are_spelt_as_in_their_own_row():
    cast = [{"name": "Ada", "ov": 1, "dv": 1, "cards": ["gang  up", "ZOE\u0308'S axe"]}]
    cards = [{"name": "Zoë’s Axe", "kind": "weapon"}]
    scenario = from_data({"system": "edge", "characters": cast, "cards": cards})
    assert scenario.characters[0].cards == ("Gang Up", "Zoë’s Axe")


def test_an_immunity_to_nothing_is_pointed_out():
    text = ADA.replace("dv: 1", "dv: 1, traits: [Astral], immune: [Astrl]")
    [notice] = upload(a_yaml=text).notices
    assert notice.endswith("no card or trait has that name: did you mean 'Astral'?")


def test_a_missing_file_gets_a_suggestion(tmp_path):
    (tmp_path / "spring.yaml").write_text(ADA)
    with pytest.raises(BadInput, match=r"did you mean 'spring\.yaml'"):
        load(tmp_path / "sprng.yaml")


def test_json_that_is_not_yaml_is_read_with_its_lines():
    key, odd = "k" * 2000, "\x7f\x85\u2028"
    text = f'\t{{"{key}"\n:\t"{odd}\\/\\ud83c\\udfb2",\n"a":[-1,\n"\\\\"],"b":null}}'
    document = parse_document("a.json", text.encode(), Questions())
    assert document.data == json.loads(text)
    assert document.place(("a", 1)) == "a.json, line 4"
