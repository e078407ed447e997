"""Makes up a game the size of a published 16-player LARP, as a workbook with .md files."""

from random import Random

import xlsxwriter
from PIL import Image, ImageDraw

CHARACTERS, GROUPS, PACKETS, SIGNS, SPARES, ABILITIES = 16, 9, 58, 107, 47, 38
TIMED, ROOMS, PRONOUNS = 3, 12, ("she/her", "he/him", "they/them")
_WORDS = (
    "the duke owes a debt to somebody in this house and nobody has seen his ledger since winter "
    "you must find it before your cousin does although every door is watched by a servant"
)
NAMES = [
    f"{first} {last}"
    for last in ("Ashgrove", "Brontë", "Czerny", "Dubois")
    for first in ("Ada", "Björn", "Cleo", "Dmitri")
]


def _sentences(rng, count):
    made = (" ".join(rng.choices(_WORDS.split(), k=rng.randrange(7, 18))) for _ in range(count))
    return " ".join(f"{each.capitalize()}." for each in made)


def _document(rng, mark, sections):
    """`mark` is a word that no other text has."""
    parts = [f"Remember the word {mark}. {_sentences(rng, 3)}"]
    for n in range(1, sections + 1):
        parts += f"## Part {n}", _sentences(rng, 9), f"**Above all:** {_sentences(rng, 6)}"
    if sections:
        parts.append("\n".join(f"{n}. {_sentences(rng, 2)}" for n in (1, 2, 3)))
        rows = (
            f"| [[{name}]] | Ask [[{name}:them]]. {_sentences(rng, 1)} |"
            for name in rng.sample(NAMES, 4)
        )
        parts.append("\n".join(("| Who | What you think |", "| --- | --- |", *rows)))
    return "\n\n".join(parts)


def _picture(path, rng, size):
    image = Image.new("RGB", size, tuple(rng.choices(range(150, 250), k=3)))
    ImageDraw.Draw(image).ellipse((size[0] // 5, 40, size[0] * 4 // 5, size[1] - 40), "grey")
    image.save(path)


def members(group):
    return [NAMES[(group * 2 + n * 3) % CHARACTERS] for n in range(2 + group % 3)]


def packet(n):
    """Whom it is for, and its time or its condition. Nearly all wait for something to be seen."""
    timed = n < TIMED
    return NAMES[n % CHARACTERS], "30m" * timed, "" if timed else f"you see headband {n}"


def write(folder):
    rng = Random(1)

    def text(mark, sections):
        (folder / f"{mark}.md").write_text(_document(rng, mark, sections), encoding="utf-8")
        return f"{mark}.md"

    for n in range(CHARACTERS):
        _picture(folder / f"face{n}.jpg", rng, (600, 800))
    _picture(folder / "house.png", rng, (1600, 1000))
    cast = [
        (
            *(name, 1 + n % 5, 1 + n % 4, f"face{n}.jpg", _sentences(rng, 1)),
            text(f"sheet{n}x", 6),
            "; ".join(f"Knack {k}" for k in range(n, ABILITIES, CHARACTERS)),
            *(10 * n, f"House {n % 4}", f"fate{n}x", PRONOUNS[n % 3]),
        )
        for n, name in enumerate(NAMES)
    ]
    cards = [
        (f"Knack {n}", "ability", f"holder{n}x {_sentences(rng, 2)}", f"target{n}x is you.", "")
        for n in range(ABILITIES)
    ]
    cards += [
        (f"Curio {n}", "gear", _sentences(rng, 1), "", 1, f"Trinket {n % 40}", f"Room {n % ROOMS}")
        for n in range(SPARES)
    ]
    handouts = [("The house", "everyone", "", "", "house.png", text("housex", 1))]
    handouts += [
        (f"Group sheet {n}", f"Circle {n}", "", "", "", text(f"group{n}x", 4))
        for n in range(GROUPS)
    ]
    for n in range(PACKETS):
        name, after, when = packet(n)
        handouts.append(
            (f"Memory {n}", name, after, "", "", text(f"packet{n}x", 0), when, "You remember")
        )
    handouts += [
        (
            *(f"Clue {n}", "" if n % 10 else "Circle 0", "", "yes", ""),
            *(_document(rng, f"sign{n}x", 0), "", f"Door {n % 5}"),
            *(f"face{n}x {_sentences(rng, 2)}", f"Room {n % ROOMS}"),
        )
        for n in range(SIGNS)
    ]
    tables = {
        "Characters": ("Name,OV,DV,Portrait,Public,Secret,Cards,Money,House,Fate,Pronouns", cast),
        "Cards": ("Name,Kind,Text,Target text,Spare,Shown as,Location", cards),
        "Fields": (
            "Name,Seen by,Counter",
            [("Money", "player", "yes"), ("House", "everyone", ""), ("Fate", "gm", "")],
        ),
        "Groups": (
            "Name,Members,Open",
            [(f"Circle {n}", "; ".join(members(n)), "yes" * (n % 2)) for n in range(GROUPS)],
        ),
        "Handouts": (
            "Title,To,After,On scan,Picture,Text,Open when,Shown as,Face,Location",
            handouts,
        ),
    }
    with xlsxwriter.Workbook(folder / "Ashgrove.xlsx") as book:
        for title, (header, rows) in tables.items():
            sheet = book.add_worksheet(title)
            for n, row in enumerate((header.split(","), *rows)):
                sheet.write_row(n, 0, row)
    return folder
