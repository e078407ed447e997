"""A small game whose players all get mail."""

from dustup.notify.addressing import TIME_TO_LOOK
from dustup.web.pages.notices import courier_for
from tests.support.web import read

URL = "https://games.example.org"
HOOK = "https://discord.com/api/webhooks/123456789012345678/" + "a" * 68
SCENARIO = {
    "system": "paranoia",
    "title": "Hello @everyone",
    "weapons": [{"name": "Laser", "damage": "W3K"}],
    "characters": [
        {"name": name, "secret": "MARKER", "skills": {"Violence": 10}, "weapons": ["Laser"]}
        for name in ("Ada", "Bo", "Cy")
    ],
}


def courier_of(server):
    return courier_for(server.host, server.options, server.loop)


def drain(courier):
    """Send all that is due, with the posts that nobody has looked at."""
    clock = courier.clock
    courier.clock = lambda: clock() + TIME_TO_LOOK
    while courier.deliver(by_mail=True) or courier.deliver(by_mail=False):
        pass
    courier.clock = clock


def page(game, name, path="notices"):
    return read(game, name, path)
