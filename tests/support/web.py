"""Small games, and forms posted as a browser without scripts would post them."""

import json
from contextlib import contextmanager

from dustup.web.http.visit import csrf_token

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


@contextmanager
def views(game, name):
    """The views on a seat's stream, as they come."""
    path = f"/api/games/{game.id}/stream"
    with game.server.http.stream("GET", path, headers=game.headers(name)) as stream:
        assert stream.status_code == 200
        yield (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
