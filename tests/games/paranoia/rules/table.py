"""A small game to test on: three players, a robot and a few weapons."""

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.core.roles import GM, Role, Viewer
from dustup.engine.local import LocalGame
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.paranoia.rules.model.state import HOUR
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from dustup.games.registry import GAMES

PUBLIC = Viewer(Role.PUBLIC)
PLAYERS = ("Ada", "Bo", "Cy")


def scenario_data(house_rules=None, **sheets):
    """Each keyword is a character's name, with what differs on their sheet."""
    usual = {"skills": {"Violence": 10, "Stealth": 8}, "weapons": ["Laser"]}
    cast = {name: {} for name in PLAYERS} | {"Bot": {"npc": True}}
    return {
        "system": "paranoia",
        "house_rules": house_rules or {},
        "weapons": [
            {"name": "Laser", "damage": "W3K", "type": "energy"},
            {"name": "Drill", "damage": "S2V", "type": "impact", "skill": "Hardware", "ap": True},
        ],
        "armour": [{"name": "Reflec", "rating": 1, "type": "energy"}],
        "characters": [
            {"name": name, **usual, **cast.get(name, {}), **sheets.get(name, {})}
            for name in cast | sheets
        ],
    }


def scenario(data):
    typed = msgspec.convert(data, ParanoiaScenario)
    assert PARANOIA.check(typed) == []
    return typed


class Table:
    def __init__(self, house_rules=None, seed=0, **sheets):
        self.game = LocalGame(
            GAMES.systems["paranoia"],
            scenario(scenario_data(house_rules, **sheets)),
            seed,
            key="test",
        )

    @property
    def state(self):
        return self.game.engine.state

    def viewer(self, who):
        return self.game.player(who) if isinstance(who, str) else who

    def gm(self, do, **fields):
        return self.by(GM, do, **fields)

    def by(self, who, do, **fields):
        self.game.apply({"do": do, **fields}, self.viewer(who))
        return self

    def refused(self, rule_or_code, who, do, **fields):
        before = self.state.contents(), len(self.game.rows)
        with pytest.raises(Refusal) as caught:
            self.by(who, do, **fields)
        assert rule_or_code in (caught.value.rule, caught.value.code), str(caught.value)
        assert (self.state.contents(), len(self.game.rows)) == before
        return caught.value

    def scene(self, name="Canteen", **fields):
        """By default the NPCs are there too."""
        free = [self.state.name(each) for each, scene in self.state.places.items() if not scene]
        return self.gm("open_scene", name=name, **{"characters": free} | fields)

    def round(self):
        return self.scene().gm("open_round")

    def say(self, *names, **roll):
        for name in names:
            self.by(name, "declare", text="I act.", **roll)
        return self

    def shoot(self, name, target, **more):
        return self.say(name, attack=target, weapon="Laser", **more)

    def spend(self, name, target, points):
        return self.by(name, "spend", target=target, points=points)

    def hurt(self, name, step):
        return self.gm("hurt", character=name, step=step)

    def roll(self, **fields):
        """Whoever is still waited for declares words."""
        return self.say(*self.sheet.round.waiting).gm("roll", **fields)

    def finish(self, **dice):
        return self.roll(dice=dice).gm("publish")

    def hand_over(self, name):
        self.game.hand_over(name)
        return self

    def rename(self, name, to):
        return self.gm("edit", character=name, field="name", value=to)

    def hours(self, hours):
        self.game.wait(round(hours * HOUR))
        return self

    def view(self, who=GM):
        return self.game.view(self.viewer(who))

    @property
    def sheet(self):
        return self.view().scenes[0]

    def __getitem__(self, name):
        return self.view().characters[name]

    def history(self, who=GM):
        return self.game.history(self.viewer(who))

    def story(self, who=GM):
        return "\n".join(told.text for told in self.history(who))

    def seen(self, who):
        """Every byte that this reader can get."""
        return msgspec.json.encode([self.view(who), self.history(who)])
