"""Small games, and forms posted as a browser without scripts would post them."""

import html
import json
import re
from contextlib import contextmanager
from html.parser import HTMLParser

from dustup.web.http.visit import csrf_token

STREAM = {"Accept": "text/event-stream"}
EDGE = {
    "system": "edge",
    "title": "Small Night",
    "cards": [{"name": "Crowbar", "kind": "weapon", "ov": 2}],
    "characters": [
        {"name": "Ada", "ov": 3, "dv": 2, "cards": ["Crowbar"], "secret": "Ada's secret"},
        {"name": "Bo", "ov": 1, "dv": 1, "cards": ["Crowbar"]},
        {"name": "Cy", "ov": 2, "dv": 2},
        {"name": "Dee", "ov": 2, "dv": 2},
    ],
}
PARANOIA = {
    "system": "paranoia",
    "title": "Small Mission",
    "characters": [{"name": name, "skills": {"Violence": 10}} for name in ("Ada", "Bo")],
}


def post(game, who, path, /, **fields):
    with game.client(who) as client:
        return client.post(path, data={"_csrf": csrf_token(game.seat(who).token), **fields})


def read(game, name, path="", **query):
    """A page, as a browser with no script gets it."""
    with game.client(name) as client:
        answer = client.get(path, params=query or None, follow_redirects="seen=" in path)
        return answer.raise_for_status().text


def news(game, name, path=""):
    """A page's list of news, without the top bar's copy of the latest, or nothing."""
    pattern = r'<details id="news".*?</summary>(.*?)</details>'
    found = re.search(pattern, read(game, name, path), re.DOTALL)
    return found[1] if found else ""


def offered(page):
    """The tokens that a page's script would send, once it had shown everything."""
    found = re.search(r'id="shown"[^>]* data-tokens="([^"]*)"', page)
    return list(json.loads(html.unescape(found[1]))) if found else []


def report_shown(game, name, page):
    post(game, name, "seen", seen=" ".join(offered(page)))
    return page


def look(game, name, path="", **query):
    """A page, which its reader goes through to the end."""
    return report_shown(game, name, read(game, name, path, **query))


def elements(page):
    """Every (tag, attributes) that a browser would make of it."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


@contextmanager
def drawings(game, name, path="", **query):
    """Each drawing on a page's stream, as it comes."""
    with (
        game.client(name) as client,
        client.stream("GET", path, params=query or None, headers=STREAM) as stream,
    ):
        assert stream.headers["content-type"].startswith("text/event-stream")
        yield (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith('data: "'))


@contextmanager
def views(game, name):
    """The views on a seat's stream, as they come."""
    path = f"/api/games/{game.id}/stream"
    with game.server.http.stream("GET", path, headers=game.headers(name)) as stream:
        assert stream.status_code == 200
        yield (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
