"""How Paranoia is simulated, and what must hold after every step."""

from collections.abc import Iterable
from random import Random
from typing import Any, cast

from dustup.core.events import Event
from dustup.engine.game import Engine
from dustup.games.paranoia import markers
from dustup.games.paranoia.importing import IMPORTER
from dustup.games.paranoia.pages.routes import PAGES
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.audience import NOTES, OOC
from dustup.games.paranoia.rules.model.outcomes import Harm
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.simulate.simulation import HOUR, Accounts, Simulation
from dustup.simulate.violation import require


class PerversityAccounts(Accounts):
    def __init__(self) -> None:
        self.perversity: dict[str, int] = {}

    def enter(self, event: Event) -> None:
        match event:
            case events.SheetWritten(sheet=sheet) if sheet.perversity is not None:
                self.perversity[event.character] = sheet.perversity
            case events.Removed(table="characters"):
                del self.perversity[event.key]
            case events.Awarded():
                self._charge(event.character, -event.points)
            case events.Harmed():
                self._deaths([event.harm])
            case events.Ambushed():
                self._deaths(each.harm for each in (event.result, *event.further))
            case events.Published():
                self._deaths(result.harm for result in event.results)
                for payment in event.payments:
                    self._charge(payment.spender, 0 if payment.void else abs(payment.points))

    def _deaths(self, harms: Iterable[Harm | None]) -> None:
        for harm in filter(None, harms):
            self._charge(harm.character, harm.cost)

    def _charge(self, character: str, points: int) -> None:
        self.perversity[character] = max(0, self.perversity[character] - points)

    def check(self, engine: Engine) -> None:
        state = cast(ParanoiaState, engine.state)
        require(dict(state.perversity.items()) == self.perversity, "Perversity", "not conserved")
        for scene, now in state.rounds.items():
            require(state.scenes[scene].open, "stuck", now)
            require((now.phase == "rolled") == (scene in state.drafts), "stuck", now)
            if now.phase == "open":
                require(now.waiting and any(scene in name for name in state.timers), "stuck", now)
                require(all(state.places[who] == scene for who in now.waiting), "stuck", now)


def _aim(command: dict[str, Any], sender: str, engine: Engine, rng: Random) -> None:
    """Edits are mostly of the sender's own posts, and moves bring someone late into a round."""
    state = cast(ParanoiaState, engine.state)
    if command["do"] == "move":
        heard = [scene for scene, now in state.rounds.items() if now.declarations]
        late = [(who, to) for to in heard for who, at in state.places.items() if at != to]
        if late and rng.random() < 0.8:
            who, scene = rng.choice(late)
            command |= {"character": state.name(who), "scene": scene, "out": False}
    elif command["do"] == "post" and rng.random() < 0.4:
        names = [each.name for each in state.cast.values() if not (sender and each.npc)]
        readers = (rng.sample(names, min(len(names), rng.randint(1, 2))) for _ in range(2))
        command["asides"] = [{"to": to, "text": "Psst."} for to in readers]
    elif command["do"] == "treason" and state.sightings and rng.random() < 0.5:
        command.pop("post", None)
        command["roll"] = rng.choice(list(state.sightings))
    elif command["do"] == "add_character" and "gear" in command:
        # A bot fills lists from the cast, and a GM who typed an unmet NPC's name would tell it.
        command["gear"] = [f"Spanner {n}" for n, _ in enumerate(command["gear"], 1)]
    elif command["do"] == "check" and len(command["character"]) > 1:
        command.pop("die", None)
    elif command["do"] in ("edit_post", "withdraw_post"):
        posts = state.posts.items()
        refs = [ref for ref, stub in posts if stub.author == sender or rng.random() < 0.1]
        command["post"] = rng.choice(refs or ["none"])


def _guess_pages(engine: Engine, rng: Random) -> list[str]:
    state = cast(ParanoiaState, engine.state)
    posts, scenes = list(state.posts), list(state.scenes)
    guesses = [f"post?ref={ref}" for ref in rng.sample(posts, min(3, len(posts)))]
    return guesses + [f"?thread={thread}" for thread in (NOTES, rng.choice(scenes or [OOC]))]


SIMULATION = Simulation(
    IMPORTER,
    pages=PAGES,
    accounts=PerversityAccounts,
    span=12 * HOUR,
    weights=dict.fromkeys(["roll", "publish", "open_round"], 30)
    | {"declare": 15, "open_scene": 15, "arrive": 15, "spend": 6}
    | {"set_roll": 6, "check": 3, "dice": 3, "dismiss": 6, "debrief": 2, "use": 0.5, "give": 0.5}
    | {"post": 8, "move": 25, "edit_post": 4}
    | dict.fromkeys(["add_character", "end_scene", "away"], 0.3),
    tallied=(
        "publish",
        "move",
        "edit_post",
        "withdraw_post",
        "introduce",
        "check",
        "dice",
        "set_roll",
        "use",
        "give",
        "dismiss",
        "debrief",
    ),
    house_rules={
        "wounds_escalate": (True, False),
        "spend_cap": (None, 5),
        "lock_covers_defence": (True, False),
        "show_tension": (True, False),
    },
    aim=_aim,
    guess_pages=_guess_pages,
    mark_scenario=markers.mark_scenario,
    mark_command=markers.mark_command,
    follower=markers.StoryFollower,
)
