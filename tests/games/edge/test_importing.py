"""Reading and checking an Edge scenario, as a GM meets it."""

import pytest

from tests.scenario.files import ada, data, errors, only_error

CARDS_CSV = 'name,kind\nBo,gear\nAxe,weapon\n"Axe, Big",weapon\nRoom (2),gear\nNone,gear\n'
CARDS = [
    {"name": "Drunk", "kind": "condition"},
    {"name": "Doom", "kind": "condition", "effect": "kill"},
    {"name": "Luck", "kind": "ability", "uses": 2},
    {"name": "Rope", "kind": "gear"},
]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"foe_ov": 2}, "foe_ov: Pipe's foe_ov can only lower a value: did you mean -2?"),
        ({"uses": 0}, "uses: Pipe's number of uses is 0"),
        ({"ov": 10**7}, "ov: Pipe's ov is 10000000"),
        ({"kind": "whammy", "automatic": True}, "automatic: Pipe is a whammy"),
        ({"kind": "whammy", "dv": -1}, "dv: Pipe is a whammy, so it cannot carry a burden"),
        ({"kind": "ability", "attached": ["Drunk"]}, "attached: Pipe is not equipment"),
        ({"attached": ["Doom"]}, "attached[0]: Pipe has the attachment 'Doom', which is a kill"),
        ({"attached": ["Luck"]}, "attached[0]: Pipe has the attachment 'Luck', which has uses"),
        ({"attached": ["Rope"]}, "attached[0]: Pipe has the attachment 'Rope', which is of kind"),
        ({"inflicts": "Drnk"}, "inflicts: Pipe inflicts 'Drnk': did you mean 'Drunk'?"),
        ({"cures": "Rope"}, "cures: Pipe cures 'Rope', which is of kind gear"),
        ({"cures": "Drunk", "inflicts": "Drunk"}, "cures: Pipe both inflicts and cures"),
        ({"name": "surprise"}, "kind: surprise is a built-in ability"),
        ({"name": "x" * 201}, "name: 'xxx"),
        ({"text": "a\0b"}, "text: 'a?b' holds the unprintable U+0000"),
        ({"traits": ["a"] * 201}, "traits: This list has over 200 entries"),
    ],
)
def test_a_bad_card(fields, expected):
    card = {"name": "Pipe", "kind": "weapon", **fields}
    assert only_error("edge", cards=[card, *CARDS]).startswith(f"cards[0].{expected}")


@pytest.mark.parametrize(
    ("cell", "cards"),
    [
        *((form, ["Axe"] * 2) for form in ("2x Axe", "2 × axe", "Axe x2", "Axe (2)", "2 Axe")),
        ("axe,big,axe", ["Axe, Big", "Axe"]),
        ("Axe, Big x2; Bo", ["Axe, Big", "Axe, Big", "Bo"]),
        ("Room (2)", ["Room (2)"]),
        ("Room (2) (2)", ["Room (2)"] * 2),
        ("- Axe\n• Bo", ["Axe", "Bo"]),
        ("Axe, and Bo", ["Axe", "Bo"]),
        ("none", ["None"]),
        ("—", []),
    ],
)
def test_a_list_of_cards(cell, cards):
    assert ada("cards", f'"{cell}"', cards=CARDS_CSV)["cards"] == cards


def test_only_some_cards_can_have_unlimited_uses():
    cast, header = "name,ov,dv\nAda,1,1", "name,kind,uses\n"
    found = data(characters=cast, cards=header + "Axe,weapon,unlimited")
    assert found["cards"] == [{"name": "Axe", "kind": "weapon"}]
    [message] = errors(characters=cast, cards=header + "Hex,whammy,unlimited")
    assert "cell C2: Hex's uses cannot be unlimited" in message
