"""Prose is formatted where that is plainly meant, and otherwise shown as it was typed."""

import html
import random
import re

import msgspec
import pytest

from dustup.prose.html import prose
from dustup.prose.parsing import parse, picture_names
from dustup.prose.quoting import quotation

PIECES = [
    *("\n", "\n", "\n\n", " ", " ", "    ", "\t", "\r\n", "\\", "*", "**", "***", "_", "__", "~~"),
    *("||", "|", "- ", "* ", "+ ", "> ", ">", "# ", "### ", " #", "---", "===", "[", "]", "(", ")"),
    *("![", "](", "<", "<b>", "&amp;", "`", "```", '"', ": ", "\n|-|-|\n", "\n|:-:|\n", ". ", ") "),
    *("> " * 20, "- " * 12, "[a]: ", "<!--", "-->"),
]


def shown(text, *args):
    return html.unescape(re.sub(r"<[^>]*>", "", str(prose(text, *args))))


def posts(count):
    dice = random.Random(11)
    for _ in range(count):
        yield "".join(
            dice.choice(PIECES) if dice.random() < 0.7 else dice.choice([f"wörd{n}", f"0{n}"])
            for n in range(dice.randrange(60))
        )


def words(text):
    return "".join(re.findall(r"[^\W_]", text))


def test_every_word_and_number_of_any_post_is_shown_in_its_order():
    for text in posts(3000):
        assert words(shown(text)) == words(text), text
        assert shown(text).count("+") == text.count("+"), text


def test_any_name_is_quoted_as_it_is_written():
    for text in posts(500):
        name = " ".join(f"{text[:12]}x{text[12:20]}".split())
        assert shown(quotation(name, "Hello")) == f"{name}: Hello"


@pytest.mark.parametrize(
    "text",
    [
        "3. Three\n2. Two\n1. One",
        "2. yes\n5. no",
        "007) Bond",
        "It was in\n1984. Or later.",
        "+ 2 Perversity on me",
        "- 2 Perversity on me",
        "2*3*4",
        "2**3**4 and (1+2)*3*(4) and 2 * 3 * 4",
        "f**k this s**t",
        "snake_case_name",
        "Oz-R-*_* and *_* and -_- or -_-",
        ">5 hits\n>= 3\n>_<",
        "#1 fan",
        "a || b || c",
        r"¯\_(ツ)_/¯ \o/ \\server\share",
        "[1]: https://example.org",
        '[a](https://example.org "title") [](https://example.org)',
        "&amp; <b> `code`",
    ],
)
def test_numbers_and_signs_stay_as_typed(text):
    assert shown(text) == text


@pytest.mark.parametrize("line", ["- " * 11, "* " * 40, ">" * 20 + " deep", "1. " * 30 + "deep"])
def test_nothing_is_lost_in_or_after_a_run_of_marks(line):
    assert words(shown(f"before\n\n{line}\n\nafter")) == words(f"before{line}after")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("***a** b*", "<p><em><strong>a</strong> b</em></p>"),
        ("**a *b***", "<p><strong>a <em>b</em></strong></p>"),
        ('"_No_," **Ada:** said', '<p>"<em>No</em>," <strong>Ada:</strong> said</p>'),
        ("这是**重点**内容", "<p>这是<strong>重点</strong>内容</p>"),
        (r"\*a\*", "<p>*a*</p>"),
        ("||a||", '<p><span class="spoiler" tabindex="0"><span>a</span></span></p>'),
        ("# A\n## B ##", '<h3 class="level-1">A</h3><h4 class="level-2">B</h4>'),
        ("A\n===\nb\n\n* * *", '<h3 class="level-1">A</h3><p>b</p><hr>'),
        ("- 2 a\n  - b\n\n- c", "<ul><li><p>2 a</p><ul><li>b</li></ul></li><li>c</li></ul>"),
    ],
)
def test_formatting(text, expected):
    assert str(prose(text)).replace("\n", "") == expected


def test_a_table_keeps_spare_cells_and_fills_short_rows():
    [table] = parse("| A | B |\n|:-:|--:|\n| 1 | 2 | 3 |\n| a\\|b |\n| ||x|| | y |")
    assert table.alignments == ["center", "end"]
    assert table.header == [["A"], ["B"]]
    assert table.rows[:2] == [[["1"], ["2 | 3"]], [["a|b"], [""]]]
    assert table.rows[2][0][0].style == "spoiler"


def test_only_pictures_that_the_caller_knows_are_shown():
    text = '![The "map"](old map.png) ![b](gone.png) ![c](https://evil.test/c) ![d](//evil.test/d)'
    assert picture_names(text) == ["old map.png", "gone.png"]
    assert str(prose(text, {"old map.png": "/p/1", "//evil.test/d": "/p/2"}.get)) == (
        '<p><img src="/p/1" alt="The &quot;map&quot;" loading="lazy">'
        " ![b](gone.png) ![c](https://evil.test/c) ![d](//evil.test/d)</p>"
    )
    assert shown(text) == text


def test_the_tree_is_plain_data():
    assert msgspec.to_builtins(parse("3. *a*")) == [
        {
            "type": "items",
            "numbered": True,
            "items": [
                {
                    "type": "item",
                    "marker": "3.",
                    "blocks": [
                        {
                            "type": "paragraph",
                            "content": [
                                {"type": "span", "style": "italic", "mark": "*", "content": ["a"]}
                            ],
                        }
                    ],
                }
            ],
        }
    ]


def test_a_long_document_is_formatted_to_its_end():
    part = (
        "## The harbour\n\nThe **Duke** owes you money, and *knows* that you know it.\n\n"
        "- Find the ledger\n- Keep it dry\n\n| Who | Owes |\n|---|---|\n| The Duke | 300 |\n\n"
    )
    count = 200_000 // len(part)
    page = prose(part * count)
    assert page.count("<table>") == page.count("<strong>") == page.count("<ul>") == count


@pytest.mark.parametrize(
    "run", ["[", "*a* ", "- a\n", "> ", "a\n\n", "|a|b|\n|-|-|\n", "1. - > a\n"]
)
def test_a_hostile_run_makes_a_bounded_tree_and_keeps_its_words(run):
    text = run * (19_990 // len(run))
    assert msgspec.json.encode(parse(text)).count(b'"type"') <= len(text) // 3
    assert words(shown(text)) == words(text)


def test_a_quotation_reads_as_the_original_did():
    assert shown(quotation("Oz-R-*_*", "# Plan\n3. 2*3*4\n2. \\*go\\*")) == (
        "Oz-R-*_*: Plan 3. 2*3*4 2. *go*"
    )
    cut = quotation("Ada", "~~not~~ ||" + "x" * 999 + "||")
    assert cut == f"> **Ada:** ~~not~~ ||{'x' * 296}||…\n\n"
