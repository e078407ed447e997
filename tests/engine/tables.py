"""Small games for the engine's tests."""

from dustup.engine.local import LocalGame
from dustup.games.registry import GAMES
from tests.support.importing import from_data

MINUTE = 60_000
HOUR = 60 * MINUTE


def edge():
    strong, weak = {"ov": 5, "dv": 5}, {"ov": 1, "dv": 1}
    characters = [
        {"name": "Ada", **strong},
        {"name": "Bo", **weak, "cards": ["Wallet"]},
        {"name": "Cy", **strong},
        {"name": "Dee", **weak},
    ]
    cards = [{"name": "Wallet", "kind": "gear"}]
    data = {"system": "edge", "characters": characters, "cards": cards}
    return LocalGame(GAMES.systems[data["system"]], from_data(data))


def paranoia_round():
    data = {"system": "paranoia", "characters": [{"name": "Ada"}, {"name": "Bo"}]}
    game = LocalGame(GAMES.systems[data["system"]], from_data(data))
    game.apply({"do": "open_scene", "name": "Briefing"})
    game.apply({"do": "open_round"})
    return game


def send(game, **command):
    """Gives the command's row."""
    row = game.engine.progress.head + 1
    game.apply({"as" if key == "by" else key: value for key, value in command.items()})
    return row


def pop(game, beater, victim):
    """A fight through to the Klinik. Gives its four rows."""
    return [
        send(game, by=beater, do="attack", victim=victim),
        send(game, by=victim, do="pass"),
        send(game, by=beater, do="pass"),
        send(game, do="finalize", character=victim),
    ]


def status(game, name):
    return game.view().characters[name].status


def cards(game, name):
    return list(game.view().characters[name].cards)


def offered(game):
    return {action.do for action in game.view().actions}
