"""How Paranoia is simulated, and what must hold after every step."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from dustup.core.events import Event
from dustup.core.system import Member
from dustup.engine.game import Engine
from dustup.games.paranoia.importing import IMPORTER
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.simulate.secrets import Secrets
from dustup.simulate.simulation import HOUR, Accounts, Simulation
from dustup.simulate.violation import require


class PerversityAccounts(Accounts):
    def __init__(self) -> None:
        self.perversity: dict[str, int] = {}

    def enter(self, event: Event) -> None:
        match event:
            case events.SheetWritten(sheet=sheet) if sheet.perversity is not None:
                self.perversity[event.character] = sheet.perversity
            case events.Awarded():
                self._charge(event.character, -event.points)
            case events.Harmed():
                self._deaths([event.harm])
            case events.Ambushed():
                self._deaths([event.result.harm])
            case events.Published():
                self._deaths(result.harm for result in event.results)
                for payment in event.payments:
                    self._charge(payment.spender, 0 if payment.void else abs(payment.points))

    def _deaths(self, harms: Iterable[events.Harm | None]) -> None:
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


def _mark_command(
    command: dict[str, Any], sender: str, members: Sequence[Member], secrets: Secrets
) -> None:
    if command["do"] in ("declare", "standing") and sender:
        command["gm_text"] = secrets.plant(sender)
    elif command["do"] == "treason":
        command["text"] = secrets.plant()
    elif command["do"] == "post" and "to" in command:
        to = [member.id for member in members if member.name in command["to"]]
        command["text"] = secrets.plant(*to, *filter(None, [sender]))


SIMULATION = Simulation(
    IMPORTER,
    accounts=PerversityAccounts,
    span=12 * HOUR,
    weights=dict.fromkeys(["roll", "publish", "open_round"], 30)
    | {"declare": 15, "open_scene": 15, "arrive": 15, "spend": 6}
    | dict.fromkeys(["add_character", "end_scene", "away"], 0.3),
    tallied=("publish",),
    house_rules={"wounds_escalate": (True, False), "spend_cap": (None, 5)},
    mark_command=_mark_command,
)
