"""A text is parsed once, whoever reads it, and each reader gets their own pictures."""

import pytest

from dustup.prose import html
from dustup.prose.html import prose
from dustup.prose.parsing import parse

TEXT = (
    '![a](one) and ![b](two)\n# ![c](three)\n\n> ![d](one "A caption") \0 1\0\n\n'
    "|![e](two)|x|\n|-|-|\n|![f](none)|![g](https://example.org/one)|"
)


def finder(reader, *names):
    return lambda name: f"/{reader}/{name}?a=1&b=<2>" if name in names else None


@pytest.mark.parametrize("names", [(), ("one",), ("two", "three"), ("one", "two", "three")])
def test_each_reader_gets_what_a_parse_of_their_own_would_give(names):
    for reader in "ada", "bo":
        find = finder(reader, *names)
        assert prose(TEXT, find) == html._blocks(parse(TEXT, find), 2)
    assert "<img" not in prose(TEXT)


@pytest.mark.parametrize("length", [10, 19_000, 150_000])
def test_seven_readers_cost_no_more_parsing_than_one(monkeypatch, length):
    parsed = []
    monkeypatch.setattr(html, "parse", lambda *a, **k: parsed.append(1) or parse(*a, **k))
    text = "![map](one) " + "y" * length
    assert 'src="/0/one' in prose(text, finder(0, "one"))
    first = len(parsed)
    for reader in range(1, 7):
        assert f'src="/{reader}/one' in prose(text, finder(reader, "one"))
    assert 0 < first == len(parsed)
