"""What is written can be read on paper, and what cannot be printed is named."""

import io
from itertools import pairwise
from zipfile import ZipFile

import pytest
import typst
from msgspec.structs import replace

from dustup.core.handouts.printouts import Document, SheetAhead
from dustup.pictures import read_picture
from dustup.printing.ahead import zipped
from dustup.printing.text import Unprintable
from tests.games.edge.printing.paper import POINTS_PER_MM, sheets_of, squeezed
from tests.support.picture_files import picture

HEBREW = "תני את המפתח ל Alex ואל תספרי ל Bo על זה!"


def sheet(name="Ada", documents=()):
    return SheetAhead(name=name, player="", public="", secret="", facts=(), documents=documents)


def handouts(*texts, title="Letter", **options):
    documents = tuple(Document(name=title, body=text) for text in texts)
    files = ZipFile(io.BytesIO(zipped("Game", [sheet(documents=documents)], **options)))
    return sheets_of(files.read("Ada.pdf"))[1:]


def test_any_number_of_long_words_prints_within_the_margins():
    lines = [f"2084-03-01,12:00,door-{n},opened" for n in range(600)] + ["W" * 300]
    pages = handouts("\n".join(lines))
    text = squeezed("".join(page.text((10, 0, 166, 254)) for page in pages)).replace("\x02", "-")
    assert text == "Letter" + "".join(lines)


@pytest.mark.parametrize("columns", [7, 30])
def test_no_word_of_a_wide_table_is_printed_over_another(columns):
    words = [f"Uncorroborated{n:02}" for n in range(columns)]
    (page,) = handouts(f"|{'|'.join(words)}|\n|{'--|' * columns}\n|{'x|' * columns}")
    boxes = [page.where(word) for word in words]
    for (_, bottom, right, _), (left, _, _, top) in pairwise(boxes):
        assert right < left or top < bottom
    assert max(right for _, _, right, _ in boxes) < page.width - 26 * POINTS_PER_MM
    assert min(right - left for left, _, right, _ in boxes) > 17 * POINTS_PER_MM


@pytest.mark.parametrize(
    "text",
    ["{}", "In English.\n{}", "# {}", "- {}", "> {}", "|a|b|\n|-|-|\n|{}|c d e f g h i j k|"],
)
def test_hebrew_runs_from_the_right(text):
    (page,) = handouts(text.format(HEBREW))
    assert page.where("Alex")[0] > page.where("Bo")[0]


def test_a_hebrew_title_runs_from_the_right_and_its_english_text_from_the_left():
    (page,) = handouts("Tell Cy, and then דנה and Dov.", title=HEBREW)
    assert page.where("Alex")[0] > page.where("Bo")[0] > page.where("Cy")[0]
    assert page.where("Cy")[0] < page.where("Dov")[0]


@pytest.mark.parametrize(
    ("size", "strips"), [((1080, 9000), 4), ((9000, 1080), 4), ((3000, 300), 1)]
)
def test_a_long_picture_is_printed_in_strips_but_a_banner_is_whole(size, strips):
    chat = read_picture("chat.png", picture(1, size, mode="1"))
    pages = handouts("![](chat)", pictures={"chat": chat}.get)
    boxes = [o.get_bounds() for page in pages for o in page.page.get_objects() if o.type == 3]
    assert len(boxes) == strips
    shorter = min(min(right - left, top - bottom) for left, bottom, right, top in boxes)
    assert (shorter > 59 * POINTS_PER_MM) == (strips > 1)


def test_what_cannot_be_printed_is_named_and_the_rest_prints():
    torn = replace(read_picture("map.png", picture()), body=b"torn")
    texts, options = ("Before.", "See ![](map)", "After."), {"pictures": {"map": torn}.get}
    with pytest.raises(Unprintable, match=r"^In the text of 'Letter': this cannot be printed: "):
        handouts(*texts, **options)
    before, lost, after = (page.text() for page in handouts(*texts, anyway=True, **options))
    assert "Before." in before and "(This could not be printed.)" in lost and "After." in after


def test_an_accent_that_no_font_has_is_named_with_its_letter(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **_: fonts)
    with pytest.raises(Unprintable, match=r"U\+0071 LATIN SMALL LETTER Q with U\+0E31"):
        handouts("A q\u0e31 and a q.")
    assert "A ? and a q." in handouts("A q\u0e31 and a q.", anyway=True)[0].text()


def test_files_names_keep_their_vowel_signs():
    file = zipped("Game", [sheet("किरण"), sheet("करण"), sheet("a/b")], anyway=True)
    assert ZipFile(io.BytesIO(file)).namelist() == ["किरण.pdf", "करण.pdf", "a_b.pdf"]
