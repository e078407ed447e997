"""A small game to test on, written in a line or two."""

from importlib.resources import files

import msgspec
import pytest
import yaml

from dustup.core.history import NEWS
from dustup.core.refusal import Refusal
from dustup.core.roles import GM, Role, Viewer
from dustup.engine.local import LocalGame
from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.edge.rules.system import SYSTEM as EDGE
from dustup.games.registry import GAMES

KLINIK, WALL, PUBLIC = Viewer(Role("klinik")), Viewer(Role.WALL), Viewer(Role.PUBLIC)
MINUTE = 60_000

CARDS = yaml.safe_load("""
- {name: Club, kind: weapon, ov: 2}
- {name: Axe, kind: weapon, ov: 4}
- {name: Flare, kind: weapon, ov: 3, uses: 2}
- {name: Ghost Knife, kind: weapon, ov: 5, traits: [Astral]}
- {name: Stake, kind: weapon, ov: 4, foe_dv: -1, against: Vampire}
- {name: Anvil, kind: weapon, ov: 3, dv: -2, foe_dv: -1, against: Vampire, immune: [Hex]}
- {name: Parasol, kind: weapon, dv: 1}
- {name: Vest, kind: armour, dv: 2}
- {name: Plate, kind: armour, dv: 4}
- {name: Shield, kind: armour, dv: 3, automatic: false}
- {name: Garlic, kind: gear, dv: 3, against: Vampire}
- {name: Sand, kind: gear, foe_ov: -2}
- {name: Caltrops, kind: gear, foe_ov: -2, automatic: true}
- {name: Smoke, kind: gear, effect: escape, uses: 1}
- {name: Wallet, kind: gear}
- {name: Implant, kind: gear, stealable: false}
- {name: Charm, kind: gear, attached: [Lucky]}
- {name: Ghost Charm, kind: gear, traits: [Astral], attached: [Lucky, Surprise]}
- {name: Cloak, kind: gear, attached: [Surprise]}
- {name: Salt, kind: gear, immune: [Astral]}
- {name: Pills, kind: gear, cures: Sick, uses: 2}
- {name: Lucky, kind: condition, dv: 1}
- {name: Tough, kind: condition, dv: 1, automatic: true, uses: 1}
- {name: Sick, kind: condition, ov: -2, dv: -2, traits: [Germ]}
- {name: Doom, kind: condition, effect: kill}
- {name: Glare, kind: ability, foe_dv: -2, text: Stand still.}
- {name: Hex, kind: whammy, ov: 2, foe_dv: -1, traits: [Magic]}
- {name: Sneeze, kind: whammy, inflicts: Sick, text: Bless you.}
""")


def who(ov=1, dv=1, *cards, **more):
    return {"ov": ov, "dv": dv, "cards": list(cards), **more}


def scenario(rules=None, cards=CARDS, **cast):
    characters = [{"name": name, **sheet} for name, sheet in cast.items()]
    return {"system": "edge", "house_rules": rules or {}, "cards": cards, "characters": characters}


def demo():
    return yaml.safe_load(
        files("dustup").joinpath("games/edge/demo.yaml").read_text(encoding="utf-8")
    )


def start(data):
    typed = msgspec.convert(data, EdgeScenario)
    assert EDGE.check(typed) == []
    return LocalGame(GAMES.systems["edge"], typed)


class Table:
    def __init__(self, rules=None, **cast):
        self._start(scenario(rules, **cast))

    @classmethod
    def of(cls, sheet):
        table = cls.__new__(cls)
        table._start(sheet)
        return table

    def _start(self, sheet):
        self.sheet = sheet
        self.game = start(self.sheet)
        self.wait = self.game.wait
        self.items = []

    def do(self, actor, do, **fields):
        """As a GM acting for them. Gives the new history as one text."""
        return self.gm(do, **{"as": actor}, **fields)

    def gm(self, do, **fields):
        return self.send(GM, do, **fields)

    def send(self, seat, do, **fields):
        items = self.game.apply({"do": do, **fields}, self.viewer(seat))
        self.items += items
        return "\n".join(item.entry.text for item in items)

    def refused(self, send, *args, **fields):
        before = self.game.engine.state.contents()
        with pytest.raises(Refusal) as caught:
            send(*args, **fields)
        assert self.game.engine.state.contents() == before
        return caught.value

    def viewer(self, seat):
        return self.game.player(seat) if isinstance(seat, str) else seat

    def view(self, seat=GM):
        return self.game.view(self.viewer(seat))

    def seen(self, seat):
        """Every byte that this seat can get."""
        history = self.game.history(self.viewer(seat))
        return msgspec.json.encode([self.view(seat), history]).decode()

    def news(self, name):
        """What commands have put on every page of this player's."""
        return [item.entry.text for item in self.items if NEWS + self[name].id in item.entry.to]

    def __getitem__(self, name):
        return self.view().characters[name]

    def statuses(self):
        return " ".join(each.status for each in self.view().characters.values())

    def number(self, name, card):
        return next(copy.number for copy in self[name].copies if copy.name == card)

    def fight(self, beater, victim, *allies, **reveals):
        """Attack, and make the moves: each reveals their listed cards, then passes."""
        story = [self.do(beater, "attack", victim=victim, allies=list(allies))]
        story += [self.do(ally, "join") for ally in allies]
        cards = {name: list(names) for name, names in reveals.items()}
        while (fight := self.view(beater).fight) and fight.stage == "moves":
            (mover,) = fight.waiting_for
            if cards.get(mover):
                story.append(self.do(mover, "reveal", card=cards[mover].pop(0)))
            else:
                story.append(self.do(mover, "pass"))
        return "\n".join(story)

    def knock_out(self, beater, victim):
        self.fight(beater, victim)
        self.gm("finalize", character=victim)
