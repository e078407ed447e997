"""Makes up a LARP. Each character brings as many cards, groups and handouts, whatever its size."""

import asyncio
from random import Random

SEATS, ROWS, HANDOUTS, PICTURES = 40, 3_000, 250, 20
# Who moves (0 is the beater), and how. After a tie nobody is popped, so it can start again.
_ATTACK, _PASS, _KNIFE = {"do": "attack"}, {"do": "pass"}, {"do": "reveal", "card": "Knife"}
TIE = (0, _ATTACK), (1, {"do": "reveal", "card": "Vest"}), (0, _KNIFE), (1, _PASS), (0, _PASS)
POP = (0, _ATTACK), (1, _PASS), (0, _KNIFE), (1, _PASS), (0, _PASS)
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


def evening(seats, seconds, letters=LETTERS):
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
        {
            "name": f"Circle {n}",
            "members": rng.sample(names, rng.randint(2, min(6, seats))),
            "open": n % 2 == 0,
        }
        for n in range(seats // 2)
    ]
    handouts = [
        {"title": "The island", "to": ["everyone"]},
        *({"title": f"{each['name']}'s sheet", "to": [each["name"]]} for each in groups),
        *({"title": f"Memory {n}", "to": [each], "after": "2h"} for n, each in enumerate(names)),
        *({"title": f"Sign {n}", "on_scan": True} for n in range(seats)),
        *({"title": letter(n)} for n in range(letters)),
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


def fighters(seats):
    """A bare cast, in which any two can play TIE or POP."""
    sheet = {"ov": 3, "dv": 3, "cards": ["Knife", "Vest"]}
    return {
        "system": "edge",
        "house_rules": {"tie": "nobody"},
        "characters": [{"name": name(n), **sheet} for n in range(seats)],
        "cards": [
            {"name": "Knife", "kind": "weapon", "ov": 1},
            {"name": "Vest", "kind": "armour", "dv": 1},
        ],
    }


def long_game(scale, pictures):
    """The evening's cast, made as even as `fighters`, with nothing that is due by the clock."""
    seats = round(SEATS * scale)
    letters = round(HANDOUTS * scale) - len(evening(seats, 0, 0)["handouts"])
    game, even = evening(seats, 0, letters), fighters(seats)
    optional = {card["name"] for card in game["cards"] if card["kind"] != "condition"}
    for character in game["characters"]:
        held = [card for card in character["cards"] if card in optional]
        character |= {"ov": 3, "dv": 3, "cards": ["Knife", "Vest", *held]}
    for character, picture in zip(game["characters"], pictures, strict=False):
        character["portrait"] = picture
    for handout in game["handouts"]:
        handout.pop("after", None)
    return game | {"house_rules": even["house_rules"], "cards": game["cards"] + even["cards"]}


def ordinary_move(crowd):
    return crowd.seats[0], _ATTACK | {"victim": crowd.seats[1].tag}


async def play(crowd, rows):
    """Each pair fights to a tie, and then one pays the other, again and again."""

    async def meet(pair):
        for number in range(rows // len(crowd.pairs) // (len(TIE) + 1)):
            for _ in TIE:
                mover, _, command = pair.next_move()
                await crowd.send(mover, command)
            payer, payee = pair.seats[:: -1 if number % 2 else 1]
            await crowd.send(payer, {"do": "pay", "to": payee.tag, "field": "Money", "amount": 1})

    await asyncio.gather(*map(meet, crowd.pairs))
