"""Comments and front matter are the GM's alone."""

import pytest

from dustup.core.documents import without_comments
from dustup.core.history import Entry
from dustup.engine.history import Item
from tests.support.handouts import Game, both_games, scenario


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("a <!-- X --> b %%X%%", "a b"),
        ("a\n\n%%\nX\n\nX\n%%\n\nb\n  <!--X-->\nc", "a\n\nb\nc"),
        ("\ufeff---\r\ngm: X\r\n---\r\n\r\na", "a"),
        ("---\n\ngm: X\n...\na", "a"),
        ("---\xa0\ngm: X\n--- \na", "a"),
        ("+++\ngm = 'X'\n+++\na", "a"),
        ("a\n\n[//]: # (X)\n\nb", "a\n\nb"),
        ("a <!-- X\n\nX", "a"),
        ("a %% X", "a"),
        ("a <!— X —> b <!– X → c", "a b c"),
        ("a ^k3j9ab\nb\n\n^table-1\n\nc", "a\nb\n\nc"),
        ("a <!-- %% --> b %% <!-- %% c", "a b c"),
        ("don`t <!-- X --> won`t", "don`t won`t"),
        ("```\n%%X%%", "```"),
        ("- ```\n  a\n  ```\n  %%X%%\n  ```", "- ```\n  a\n  ```\n  ```"),
        ("> ```\n%%X%%\n> ```", "> ```\n> ```"),
        ("%%\n```\n%%\na %%X%%\n```", "a\n```"),
        ("a\n\n    <!-- X -->\nb", "a\n\nb"),
        (r"a \\%%X%%", r"a \\"),
    ],
)
def test_a_comment_is_hidden_and_leaves_no_gap(written, read):
    assert without_comments(written) == read


@pytest.mark.parametrize(
    "text",
    [
        "```\n%% a\n<!-- b -->\n```",
        "> ~~~\n> %%a%%\n>\n> ~~~",
        "2^100000\nx ^2",
        "Type `%%a%%` or ``<!--``.",
        r"100\%% and \<!-- a -->",
        "---\n\nDear Bo, hello.\n\n---\n\nAda",
        "a\n---\ngm: b\n---\n",
    ],
)
def test_code_escapes_and_dividers_are_kept(text):
    assert without_comments(text) == text


@pytest.mark.parametrize("kind", ["introduction", "personal"])
def test_stored_history_loses_the_comments_that_it_quoted(kind):
    history = Game("edge")._game.engine.history
    text = "You now know of Dr. No. ---\ngm: X\n---\nTall. %%X%%"
    history.extend(
        [
            Item(
                history.items[-1].seq if history.items else 0,
                99,
                "a",
                0,
                "",
                Entry(text, ("ada",), kind),
            )
        ]
    )
    assert history.items[-1].entry.text == "You now know of Dr. No. Tall."


@both_games
def test_an_edit_to_a_comment_is_no_news_to_the_player(system):
    data, things = scenario(system), "cards" if system == "edge" else "gear"
    data[things] = [
        {"name": "Hat", "text": "Tall."} | ({"kind": "gear"} if system == "edge" else {})
    ]
    data["characters"][0][things] = ["Hat"]
    game = Game(data)
    before = game.view("Ada"), game.history("Ada")
    game.gm("edit", character="Ada", field="secret", value="Ada did it. %%X%%")
    game.gm("set_field", character="Ada", field="Rank", value="Mate <!-- X -->")
    game.gm("edit_handout", handout="The run", text="Land the brandy. %%X%%")
    if system == "edge":
        game.gm("edit_card", card="Hat", field="text", value="Tall. %%X%%")
    else:
        game.gm("edit", gear="Hat", field="text", value="Tall. %%X%%")
    assert (game.view("Ada"), game.history("Ada")) == before
    assert "Ada did it. %%X%%" in str(game.view())
    game.gm("edit", character="Ada", field="secret", value="Bo did it.")
    assert game.told("Ada", "has changed") == 1
