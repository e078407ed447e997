"""Each system's checks, as a GM meets them."""

import pytest

from dustup.errors import BadInput
from tests.importing import from_data

CARDS = [
    {"name": "Drunk", "kind": "condition"},
    {"name": "Doom", "kind": "condition", "effect": "kill"},
    {"name": "Luck", "kind": "ability", "uses": 2},
    {"name": "Rope", "kind": "gear"},
]


def only_error(system, **parts):
    cast = [{"name": "Ada", "ov": 1, "dv": 1} if system == "edge" else {"name": "Ada"}]
    cast[0] |= parts.pop("ada", {})
    with pytest.raises(BadInput) as caught:
        from_data({"system": system, "characters": cast, **parts})
    [message] = caught.value.messages
    return message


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
    ("parts", "expected"),
    [
        ({"weapons": [{"name": "Gun", "damage": "K3W"}]}, "did you mean 'W3K'?"),
        ({"weapons": [{"name": "Gun", "damage": "05K"}]}, "did you mean 'O5K'"),
        ({"weapons": [{"name": "Gun", "damage": "W0K"}]}, "boost 1 or more"),
        ({"weapons": [{"name": "Gun", "damage": "2d6"}]}, "like W3K"),
        ({"weapons": [{"name": "Gun"}]}, "Gun's damage is missing"),
        ({"armour": [{"name": "Vest", "rating": -1}]}, "Vest's rating is -1"),
        ({"ada": {"weapons": ["Gun"]}}, "add it to the weapons table"),
        ({"ada": {"armour": "Vest"}}, "Ada wears 'Vest'"),
        ({"ada": {"clones": 0}}, "clones is 0"),
        ({"ada": {"perversity": -1}}, "perversity is -1"),
        ({"ada": {"skills": {"Stealth": 1, "STEALTH": 2}}}, "twice"),
        ({"house_rules": {"round_hours": 0}}, "above 0"),
        ({"house_rules": {"armour_order": "after"}}, "did you mean 'after_cap'?"),
        ({"house_rules": {"tie": "both"}}, "no key 'tie'"),
    ],
)
def test_a_bad_paranoia_scenario(parts, expected):
    assert expected in only_error("paranoia", **parts)
