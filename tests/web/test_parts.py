"""A stream that leaves out the unchanged parts of a page shows what a whole drawing would."""

import json
import re
from contextlib import contextmanager

import pytest

from dustup.host import watches
from dustup.web.http import streams
from tests.support.handouts import scenario

PART = re.compile(r"<!--same ([\w-]+)-->|<!--part ([\w-]+)-->(.*?)<!--end-->", re.DOTALL)
SHEET = "You buried the brandy under the chapel. " * 60
CHANGES = (
    ("deal", {"card": "Salve", "to": "Ada"}),
    ("deal", {"card": "Salve"}),
    ("edit_card", {"card": "Salve", "field": "name", "value": "Balm"}),
    ("edit", {"character": "Ada", "field": "secret", "value": "It was Bo."}),
    ("edit", {"character": "Bo", "field": "name", "value": "Beau"}),
    ("adjust", {"character": "Ada", "field": "Money", "by": 5}),
    ("set_field", {"character": "Cy", "field": "Rank", "value": "Bosun"}),
    ("message", {"as": "Ada", "text": "Help."}),
    ("release", {"handout": "Letter", "to": ["Ada"]}),
    ("add_handout", {"title": "Map", "to": ["Cy"], "after": "1h"}),
    ("edit_group", {"group": "Informers", "members": ["Dee"]}),
    ("set_status", {"character": "Dee", "status": "out"}),
    ("pause", {}),
    ("resume", {}),
    ("attack", {"as": "Ada", "victim": "Cy"}),
    ("undo", {}),
    ("add_character", {"name": "Eve", "ov": 1, "dv": 1}),
)
PAGES = [("Ada", "")] + [
    ("GM", path)
    for path in ("cast", "cards", "messages", "handouts", "groups", "fields", "timeline")
]


@pytest.fixture
def game(server, monkeypatch):
    monkeypatch.setattr(watches, "WIDE_INTERVAL", 0)
    for module in watches, streams:
        monkeypatch.setattr(module, "WIDE_REST", 0)
    cards = [
        {"name": "Salve", "kind": "gear", "cures": "Sick"},
        {"name": "Sick", "kind": "condition"},
    ]
    written = scenario("edge") | {"cards": cards}
    written["characters"][0]["secret"] = SHEET
    return server.new(written)


@contextmanager
def drawings(game, seat, path, way):
    with game.client(seat) as client, client.stream("GET", path, params={"live": way}) as stream:
        yield until_only_pings(stream.iter_lines())


def until_only_pings(lines):
    pings = 0
    for line in lines:
        pings += line == "event: now"
        if line.startswith('data: "'):
            pings = 0
            yield json.loads(line[6:])
        elif pings > 2:
            return


def put_together(drawing, parts):
    def one(found):
        same, name, fresh = found.groups()
        if not same:
            parts[name] = fresh
        return parts[same or name]

    return PART.sub(one, drawing)


def test_a_move_does_not_send_the_sheet_again(game):
    with drawings(game, "Ada", "", "parts") as sent:
        assert SHEET.strip() in next(sent)
        game.do("Bo", "attack", victim=game.tag("Ada"))
        update = next(sent)
    assert "Your turn" in update
    assert "brandy" not in update


@pytest.mark.parametrize(("seat", "path"), PAGES)
def test_the_parts_add_up_to_the_whole_page(game, seat, path):
    parts, left_out, shown = {}, 0, ""
    with drawings(game, seat, path, "parts") as sent:
        for do, fields in CHANGES:
            game.do("GM", do, **fields)
            with drawings(game, seat, path, "1") as fresh:
                whole = next(fresh)
            while shown != whole and (drawing := next(sent, "")):
                shown = put_together(drawing, parts)
                left_out += drawing.count("<!--same ")
            assert shown == whole, do
    assert left_out
