"""How Edge is simulated, and what must hold after every step."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import cast

import msgspec
from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.roles import Role, Viewer
from dustup.engine.game import Engine
from dustup.engine.log import Row
from dustup.games.edge.importing import IMPORTER
from dustup.games.edge.pages.routes import PAGES
from dustup.games.edge.rules.model import events
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeScenario
from dustup.games.edge.rules.model.state import EdgeState
from dustup.simulate.secrets import Secrets
from dustup.simulate.simulation import MINUTE, Accounts, Simulation
from dustup.simulate.violation import require

_MOVES = {"go_on", "pass", "choose"}
# These corrections can hand a marked card to anyone, and so end its secrecy.
_HANDS_ON = {"deal", "move_card", "add_character", "add_card", "edit", "edit_card"}


class CardAccounts(Accounts):
    def __init__(self) -> None:
        self.cards: Counter[str] = Counter()

    def enter(self, event: Event) -> None:
        match event:
            case events.Began():
                self.cards.update(number for each in event.cast for number in each.numbers)
            case events.Arrived():
                self.cards.update(event.identity.numbers)
            case events.Dealt():
                self.cards[event.number] += 1
            case events.Discarded():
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


def _mark_scenario(scenario: EdgeScenario, secrets: Secrets) -> EdgeScenario:
    """Each character gets an immunity to nothing, and a card that no rule ever shows."""
    characters, cards = [], list(scenario.cards)
    for each in scenario.characters:
        trait, card = secrets.plant_for(each.name), secrets.plant_for(each.name)
        cards.append(CardRecord(name=card, kind="condition"))
        characters.append(replace(each, immune=(*each.immune, trait), cards=(*each.cards, card)))
    return replace(scenario, characters=tuple(characters), cards=tuple(cards))


def _follow_secrets(row: Row[Event], log: Sequence[Row[Event]], secrets: Secrets) -> None:
    for event in row.events:
        if isinstance(event, events.Lent):
            secrets.share(event.temporary, event.to)
    if row.command and row.command["do"] in _HANDS_ON and row.command.get("field") != "name":
        secrets.release(msgspec.json.encode((row.command, row.events)))
        moved = {event.number for event in row.events if isinstance(event, events.CardMoved)}
        began = next(event for event in log[0].events if isinstance(event, events.Began))
        for identity, record in zip(began.cast, began.scenario.characters, strict=True):
            for number, card in zip(identity.numbers, record.cards, strict=True):
                if number in moved:
                    secrets.release(card.encode())


def _scans(engine: Engine, rng: Random) -> list[str]:
    tags = [member.tag for member in engine.system.cast(engine.state) if member.tag]
    return [f"?tag={tag}" for tag in rng.sample(tags, 2)]


SIMULATION = Simulation(
    IMPORTER,
    pages=PAGES,
    guess_pages=_scans,
    accounts=CardAccounts,
    span=10 * MINUTE,
    weights=dict.fromkeys(["pass", "join", "choose", "finalize"], 30)
    | {"reveal": 15, "lend": 15, "attack": 6, "kill": 6, "add_character": 0.3},
    tallied=("finalize",),
    house_rules={"tie": ("both", "beater", "nobody"), "self_service_klinik": (True, False)},
    mark_scenario=_mark_scenario,
    follow_secrets=_follow_secrets,
)
