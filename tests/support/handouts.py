"""One small game with fields, groups and handouts, in either system."""

import copy

import pytest

import dustup
from dustup.core.base.system import BASE_COMMANDS

NAMES = ("Ada", "Bo", "Cy", "Dee")
both_games = pytest.mark.parametrize("system", ["edge", "paranoia"])

# The simulator and this folder play these, so each game's own random play leaves them out.
HANDOUT_COMMANDS = {kind.__struct_config__.tag: kind for kind in BASE_COMMANDS}

_TABLES = {
    "fields": [
        {"name": "Money", "seen_by": "player", "counter": True, "loot": True},
        {"name": "Rank", "seen_by": "everyone"},
        {"name": "Suspicion", "counter": True},
    ],
    "groups": [
        {"name": "Smugglers", "members": ["Ada", "Bo"], "open": True},
        {"name": "Informers", "members": ["Bo", "Cy"]},
    ],
    "handouts": [
        {"title": "Rules", "to": ["everyone"], "text": "# Welcome\n\nBe **kind**."},
        {"title": "The run", "to": ["Smugglers"], "text": "Land the brandy."},
        {"title": "Packet", "to": ["Ada"], "after": "30m", "text": "You remember the fire."},
        {"title": "Sign", "on_scan": True, "text": "Keep out."},
        {"title": "Cipher", "on_scan": True, "to": ["Informers"], "text": "Meet at the pier."},
        {"title": "Letter", "text": "Dear nobody."},
    ],
}


def scenario(system):
    values = {"ov": 2, "dv": 1} if system == "edge" else {"skills": {"Violence": 10}}
    cast = [
        {"name": name, **values, "secret": f"{name} did it.", "gm_notes": f"Watch {name}."}
        | {"extra": {"Money": "10", "Rank": "Mate", "Suspicion": "3", "Costume": "Red coat"}}
        for name in NAMES
    ]
    del cast[-1]["extra"]["Money"]
    return copy.deepcopy({"system": system, "title": "The Cove", "characters": cast, **_TABLES})


class Game(dustup.Game):
    def __init__(self, data):
        data = scenario(data) if isinstance(data, str) else data
        super().__init__(dustup.load(data), seed=0)
        self.system = data["system"]

    def gm(self, do, /, **fields):
        self.apply({"do": do, **fields})
        return self._game.engine.progress.head

    def do(self, player, do, /, **fields):
        self.apply({"do": do, **fields}, player=player)
        return self._game.engine.progress.head

    def refused(self, player, do, /, **fields):
        with pytest.raises(dustup.Refusal) as refusal:
            self.apply({"do": do, **fields}, player=player)
        return refusal.value

    def titles(self, player):
        titles = [each["title"] for each in self.handouts(player)]
        assert titles == self.view(player)["handouts"]
        return titles

    def readers(self, title):
        return [name for name in self.view()["characters"] if title in self.titles(name)]

    def code(self, title):
        return next(each["code"] for each in self.handouts() if each["title"] == title)

    def met(self, name):
        """How a player names someone else."""
        return self.view()["characters"][name].get("tag", name)

    def money(self, field="Money"):
        return [self.view(name)["you"]["fields"][field] for name in self.view()["characters"]]

    def told(self, player, words):
        entries = self.history(player)
        return sum(words in each["text"] and not each.get("undone") for each in entries)

    def export(self):
        return self._game.system.export(self._game.engine.state)
