"""What shares a sheet of paper, on a printer that uses both sides and on one that does not."""

import io
import re
from itertools import pairwise

import pytest
from pypdf import PdfReader

from dustup.games.edge.printing import kit as printing
from dustup.games.edge.rules.views.print_kit import kit
from tests.games.edge.printing.evening import BASE
from tests.games.edge.printing.paper import pages_of
from tests.games.edge.printing.test_handouts import start

CAST = [
    {"name": "Ada", "secret": "hushAda " * 400, "cards": ["Tome"]},
    {"name": "Bo", "secret": "hushBo", "cards": ["Key"] * 7},
    {"name": "Cy", "secret": "hushCy"},
]
HANDOUTS = [
    {"title": "Letter", "to": ["Ada"], "text": "hushAda"},
    {"title": "Note", "to": ["Cy"], "text": "hushCy"},
    {"title": "First", "to": ["Cy"], "after": "1h", "text": "hushFirst " * 150},
    {"title": "Second", "to": ["Cy"], "after": "2h", "text": "hushSecond " * 150},
    {"title": "Runes", "on_scan": True, "text": "hushRunes"},
    {"title": "Rescue", "text": "hushRescue"},
    {"title": "Storm", "text": "hushStorm"},
]
CARDS = [
    {"name": "Tome", "kind": "gear", "text": "hushTome " * 200},
    {"name": "Key", "kind": "gear"},
]


def printed(**options):
    cast = [each | {"ov": 1, "dv": 1} for each in CAST]
    game = start(characters=cast, handouts=HANDOUTS, cards=CARDS, groups=[], fields=[])
    return printing.render(kit(game.engine.state), {}, BASE, **options)


@pytest.mark.parametrize("pages_a_step", [1, 30])
def test_no_sheet_has_two_secrets_and_what_is_cut_up_has_a_blank_back(monkeypatch, pages_a_step):
    monkeypatch.setattr(printing, "_PAGES_A_STEP", pages_a_step)
    pages, seen = [page.text() for page in pages_of(printed())], set()
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        secrets = set(re.findall(r"hush[A-Z][a-z]+", f"{front} {back}"))
        seen |= secrets
        assert front and len(secrets) <= 1
        if re.search("TAG CODE|GEAR No|Scan this|Letter|Note", front):
            assert not back
    assert len(seen) == 9
    assert "character sheet" in pages[2] and "Letter" in pages[4]
    assert any("How to fight" in a and "The cast" in b for a, b in pairwise(pages))


def test_for_one_side_there_is_no_blank_page_and_the_printer_is_asked_for_one_side():
    pdf = printed(one_sided=True)
    texts = [page.text() for page in pages_of(pdf)]
    assert all(texts) and len(texts) == sum(bool(page.text()) for page in pages_of(printed()))
    assert PdfReader(io.BytesIO(pdf)).viewer_preferences.duplex == "/Simplex"


def test_an_envelopes_pages_are_counted_together_without_the_blanks():
    text = " ".join(page.text() for page in pages_of(printed()))
    counted = [(int(n), int(of)) for n, of in re.findall(r"page (\d+) of (\d+)", text)]
    assert counted == [(n + 1, of) for of in (4, 2, 4) for n in range(of)]


@pytest.mark.parametrize("one_sided", [False, True])
def test_a_packet_with_text_on_both_sides_gets_a_wrapper(one_sided):
    packets = [
        {
            "title": f"No. {n}",
            "to": ["Ada"],
            "after": f"{n}h",
            "text": "```\n```\n" + "hush\n\n" * lines,
        }
        for n, lines in enumerate([31, 55, 100], 1)
    ]
    cast = [{"name": "Ada", "ov": 1, "dv": 1}]
    game = start(characters=cast, handouts=packets, cards=[], groups=[], fields=[])
    pdf = printing.render(kit(game.engine.state), {}, BASE, one_sided=one_sided)
    pages = [page.text() for page in pages_of(pdf)]
    assert [sum(f"Sealed packet {n} ·" in page for page in pages) for n in (1, 2, 3)] == [1, 2, 3]
    wrappers = [n for n, page in enumerate(pages) if "Wrapper for" in page]
    assert len(wrappers) == (0 if one_sided else 2)
    for n in wrappers:
        assert n % 2 == 0 and not pages[n + 1] and "hush" not in pages[n]
        assert "inside its wrapper" in pages[n - 2]
    total = 7 + len(wrappers)
    counted = re.findall(r"page (\d+) of (\d+)", " ".join(pages))
    assert counted == [(str(n + 1), str(total)) for n in range(total)]
