"""What must hold in each system after every step. The accounts are kept from the events alone."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol, cast

from dustup.core.events import Event
from dustup.core.roles import Role, Viewer
from dustup.engine.game import Engine
from dustup.games.edge.rules.model import events as edge
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.paranoia.rules.model import events as paranoia
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.simulate.violation import require

_MOVES = {"go_on", "pass", "choose"}


class Accounts(Protocol):
    def enter(self, event: Event) -> None: ...
    def check(self, engine: Engine) -> None: ...


class EdgeAccounts:
    def __init__(self) -> None:
        self.cards: Counter[str] = Counter()

    def enter(self, event: Event) -> None:
        match event:
            case edge.Began():
                self.cards.update(number for each in event.cast for number in each.numbers)
            case edge.Arrived():
                self.cards.update(event.identity.numbers)
            case edge.Dealt():
                self.cards[event.number] += 1
            case edge.Discarded():
                self.cards[event.number] -= 1

    def check(self, engine: Engine) -> None:
        state = cast(EdgeState, engine.state)
        held = Counter(copy.number for each in state.characters.values() for copy in each.hand)
        held.update(iter(state.street))
        require(held == self.cards and set(held.values()) <= {1}, "cards", "not conserved")
        for each in list(state.characters.values()):
            fighting = each.status in ("fighting", "popped")
            require(
                each.status == "dead" or fighting == (each.fight in state.fights), "stuck", each
            )
            due_back = each.id in state.timers or each.id in state.loans
            require(each.status != "out" or due_back, "stuck", each)
        for fight in list(state.fights.values()):
            require(fight.waiting_for or fight.stage == "klinik", "stuck", fight)
            # An ally may have nobody to answer for them, so a gathering rests on its leader.
            for fighter in [fight.leader] if fight.stage == "gathering" else fight.waiting_for:
                actions = engine.view(Viewer(Role.PLAYER, fighter.id)).actions
                require(_MOVES & {action.do for action in actions}, "stuck", fight)


class ParanoiaAccounts:
    def __init__(self) -> None:
        self.perversity: dict[str, int] = {}

    def enter(self, event: Event) -> None:
        match event:
            case paranoia.SheetWritten(sheet=sheet) if sheet.perversity is not None:
                self.perversity[event.character] = sheet.perversity
            case paranoia.Awarded():
                self._charge(event.character, -event.points)
            case paranoia.Harmed():
                self._deaths([event.harm])
            case paranoia.Ambushed():
                self._deaths([event.result.harm])
            case paranoia.Published():
                self._deaths(result.harm for result in event.results)
                for payment in event.payments:
                    self._charge(payment.spender, 0 if payment.void else abs(payment.points))

    def _deaths(self, harms: Iterable[paranoia.Harm | None]) -> None:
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


ACCOUNTS: dict[str, type[EdgeAccounts | ParanoiaAccounts]] = {
    "edge": EdgeAccounts,
    "paranoia": ParanoiaAccounts,
}
