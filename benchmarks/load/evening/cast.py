"""Makes up a game. Each character brings as many cards, groups and handouts, whatever its size."""

from random import Random

SECONDS_OUT = 1.2  # or the small cast would soon all be at the Klinik
BETWEEN_TIMED = 3  # seconds between the handouts that come by themselves
LETTERS = 150  # handouts for a GM to release
_WORDS = (
    "somebody on this island owes you a favour and the police have asked about your papers twice "
    "since the airport closed so find the courier before midnight and trust no one at the bar"
)
_TRAITS = ("Astral", "Fringe", "Robot", "Mutant")
_KINDS = (
    lambda rng: {"kind": "weapon", "ov": rng.randint(1, 3)},
    lambda rng: {"kind": "armour", "dv": rng.randint(1, 3)},
    lambda rng: {"kind": "gear", "spare": rng.randint(0, 1)},
    lambda rng: {"kind": "ability", "ov": 2, "dv": 1, "against": rng.choice(_TRAITS)},
    lambda rng: {"kind": "condition", "ov": -1},
    lambda rng: {"kind": "whammy", "foe_ov": -2, "foe_dv": -1},
    lambda rng: {"kind": "gear", "dv": 1, "uses": 3},
    lambda _: {"kind": "ability", "effect": "escape", "uses": 1},
)


def name(number):
    return f"Guest {number:03}"


def timed(seats, seconds):
    """The title of each handout that comes within this time, its reader's number, and when."""
    times = range(BETWEEN_TIMED, int(seconds), BETWEEN_TIMED)
    return [(f"Telegram {at:03}", at * 7 % seats, at) for at in times]


def letter(number):
    return f"Letter {number:03}"


def _sentences(rng, count):
    made = (" ".join(rng.choices(_WORDS.split(), k=rng.randrange(7, 18))) for _ in range(count))
    return " ".join(f"{each.capitalize()}." for each in made)


def _document(rng, sections):
    parts = (
        f"## Part {n + 1}\n\n{_sentences(rng, 7)}\n\n**Above all:** {_sentences(rng, 3)}"
        for n in range(sections)
    )
    return "\n\n".join(parts)


def _character(rng, called, cards):
    return {
        "name": called,
        "ov": rng.randint(1, 6),
        "dv": rng.randint(1, 6),
        "traits": rng.sample(_TRAITS, rng.randint(0, 2)),
        "immune": rng.sample(_TRAITS, rng.random() < 0.2),
        "cards": rng.sample(cards, rng.randint(3, 7)) + ["Surprise"] * (rng.random() < 0.1),
        "public": _sentences(rng, 2),
        "secret": _document(rng, 6),
        "gm_notes": _sentences(rng, 2),
        "extra": {"Money": "500", "House": f"House {rng.randint(1, 4)}", "Fate": "Unlucky"},
    }


def scenario(seats, seconds):
    rng, names = Random(1), [name(number) for number in range(seats)]
    cards = [
        {"name": f"Card {n}", "text": _sentences(rng, 2)} | _KINDS[n % len(_KINDS)](rng)
        for n in range(2 * seats)
    ]
    dealt = [card["name"] for card in cards]
    characters = [_character(rng, each, dealt) for each in names]
    characters += [
        _character(rng, f"Stand-in {n}", dealt) | {"temporary": True} for n in range(seats // 10)
    ]
    groups = [
        {"name": f"Circle {n}", "members": rng.sample(names, rng.randint(2, 6)), "open": n % 2 == 0}
        for n in range(seats // 2)
    ]
    handouts = [
        {"title": "The island", "to": ["everyone"]},
        *({"title": f"{each['name']}'s sheet", "to": [each["name"]]} for each in groups),
        *({"title": f"Memory {n}", "to": [each], "after": "2h"} for n, each in enumerate(names)),
        *({"title": f"Sign {n}", "on_scan": True} for n in range(seats)),
        *({"title": letter(n)} for n in range(LETTERS)),
        *(
            {"title": title, "to": [names[reader]], "after": f"{at}s"}
            for title, reader, at in timed(seats, seconds)
        ),
    ]
    return {
        "system": "edge",
        "title": "An evening",
        "house_rules": {"minutes_out": SECONDS_OUT / 60},
        "characters": characters,
        "cards": cards,
        "fields": [
            {"name": "Money", "seen_by": "player", "counter": True},
            {"name": "House", "seen_by": "everyone"},
            {"name": "Fate"},
        ],
        "groups": groups,
        "handouts": [each | {"text": _document(rng, 1)} for each in handouts],
    }
