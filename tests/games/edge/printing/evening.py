"""A small game with something of everything that the kit prints, or must not."""

EVENING = {
    "system": "edge",
    "title": "Night Ferry",
    "characters": [
        {"name": "Zoë", "ov": 5, "dv": 3, "cards": ["Oar", "Hex"], "gm_notes": "NOTE-FOR-GM"},
        {"name": "Пётр", "ov": 1, "dv": 1, "cards": ["Coat", "Surprise"], "secret": "A smuggler"},
        {"name": "Deckhand", "ov": 1, "dv": 1, "temporary": True},
    ],
    "cards": [
        {"name": "Oar", "kind": "weapon", "ov": 2, "against": "Fish", "attached": ["Damp"]},
        {"name": "Damp", "kind": "condition", "dv": -1, "traits": ["Fish"]},
        {"name": "Coat", "kind": "armour", "dv": 1, "extra": {"Prop": "COLUMN-FOR-GM"}},
        {"name": "Hex", "kind": "whammy", "ov": 1, "foe_dv": -2, "uses": 3, "text": "Ill luck."},
    ],
}
BASE = "http://192.168.1.20:8040"
