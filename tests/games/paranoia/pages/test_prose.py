"""What people type stays text, and never passes for the game's own voice."""

import pytest

from dustup.prose.html import prose
from dustup.prose.quoting import quotation
from tests.games.paranoia.pages.party import last_entry, scenario
from tests.support.web import elements, read

HOSTILE = [
    "<script>alert(1)</script>",
    "\"'><img src=x onerror=alert(1)>",
    "</textarea></title></style><iframe src=//evil.test>",
    "[click](javascript:alert(1)) <javascript:alert(1)> [b](JaVa&#83;cript:alert(1))",
    "[c](data:text/html,x) [d](//evil.test) [e](/join/token)",
    "![pixel](https://evil.test/pixel.png)",
    '<article class="story-entry said screen">Ada is Vaporized (P8).</article>',
    "```\nAda is Vaporized (P8).\n```\n\n    indented\n\n`code`",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_makes_only_paragraphs_and_web_links(text):
    for tag, attributes in elements(prose(text)):
        assert tag in ("p", "br") or (tag == "a" and attributes["href"].startswith("https://"))
        assert set(attributes) <= {"href", "rel"}


def test_headings_and_dividers_are_not_those_of_the_page():
    assert elements(prose("# Round 2\n\n---")) == [("h3", {"class": "level-1"}), ("hr", {})]


def test_markdown_that_a_story_needs():
    assert prose("> *a* **b** ~~c~~\nd\n\n- [e](https://example.org)").replace("\n", "") == (
        "<blockquote><p><em>a</em> <strong>b</strong> <s>c</s><br>d</p></blockquote><ul><li>"
        '<a href="https://example.org" rel="noopener noreferrer nofollow">e</a></li></ul>'
    )


def test_a_quotation_is_short_and_leaves_out_what_was_itself_quoted():
    assert quotation("Ada", "> Bo said\nno\n\nway") == "> **Ada:** no way\n\n"
    assert quotation("Ada", "x" * 999) == f"> **Ada:** {'x' * 300}…\n\n"


def test_hostile_posts_and_names_stay_text_on_every_page(site):
    name, text = "".join(HOSTILE[:3]), "\n\n".join(HOSTILE)
    sheet = {"name": name, "public": text, "secret": text, "gm_notes": text, "player": name}
    data = scenario(Ada=sheet | {"skills": {name: 9, "Violence": 9}, "weapons": [name]})
    data["weapons"].append({"name": name, "damage": "S9S", "type": name})
    game = site.new(data | {"title": name})
    game.do("GM", "open_scene", name=name, characters=[name, "Bo"], tension=20)
    game.do("GM", "post", text=text, voice=name)
    game.do(name, "post", text=text, to=["Bo"])
    game.do(name, "post", text=text)
    post = last_entry(game)
    game.do(name, "edit_post", post=post["ref"], text=text)
    game.do("GM", "treason", character=name, text=name, post=post["ref"])
    game.do(name, "standing", text=text, skill=name)
    game.do("GM", "open_round")
    game.do(name, "declare", text=text, attack="Bo", weapon=name, gm_text=text)
    shared = ["", "?thread=notes", f"?quote={post['id']}", f"post?ref={post['ref']}", "archive"]
    shared += ["search?q=<script>", "archive/file", f"archive/file?edition={game.seat(name).id}"]
    files = ["scenes", "cast", "armoury", "ledger", "archive/file?edition=full"]
    files += [f"character?id={game.seat(name).character}"]
    pages = [read(game, name, path) for path in (*shared, "sheet")]
    game.do("GM", "close_round")
    game.do("GM", "roll")
    pages += [read(game, "GM", path) for path in (*shared, *files)]
    for page in pages:
        assert "&lt;script&gt;" in page
        for tag, attributes in elements(page):
            assert tag not in ("img", "iframe")
            assert tag != "script" or attributes["src"].startswith("/static/")
            assert not any(each.startswith("on") for each in attributes)
            assert attributes.get("href", "#").startswith(("#", "/s/", "/static/", "https://"))
    results = [found for _, found in elements(pages[0]) if "screen" in found.get("class", "")]
    assert results == []
