"""How Edge is simulated, and what must hold after every step."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.roles import Role, Viewer
from dustup.core.stages.rules import is_stopped
from dustup.core.system import Member
from dustup.engine.game import Engine
from dustup.engine.log import Row
from dustup.games.edge.importing import IMPORTER
from dustup.games.edge.pages.routes import PAGES
from dustup.games.edge.rules.model import events
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeScenario
from dustup.games.edge.rules.model.state import STREET, WEARS_OFF, EdgeState
from dustup.games.edge.rules.views.print_kit import kit
from dustup.simulate.secrets import Secrets
from dustup.simulate.simulation import MINUTE, Accounts, Follower, Simulation
from dustup.simulate.violation import require

_MOVES = {"go_on", "pass", "choose"}
# These corrections can hand a marked card to anyone, and so end its secrecy.
_HANDS_ON = {"deal", "move_card", "add_character", "add_card", "edit", "edit_card"}
_CONDITION = CardRecord(
    name="Debt", kind="condition", dv=-1, playable=True, lasts="8m", target_text="Pay up.", spare=2
)


class CardAccounts(Accounts):
    def __init__(self) -> None:
        self.cards: Counter[str] = Counter()
        self._holders: dict[str, str] = {}
        self._borrowers: dict[str, str] = {}
        self._known: set[tuple[str, str]] = set()  # each number, with each player who has held it
        self._asked: dict[str, str] = {}
        self._due: dict[str, int] = {}
        self._letters: set[str] = set()

    def enter(self, event: Event) -> None:
        match event:
            case events.Began():
                for each in event.cast:
                    self._make(each.id, *each.numbers)
            case events.Arrived():
                self._make(event.identity.id, *event.identity.numbers)
            case events.Dealt():
                self._make(event.to, event.number)
            case events.Discarded():
                self.cards[event.number] -= 1
                self._due.pop(event.number, None)
            case events.CardMoved():
                self._move(event)
            case events.Lent():
                self._borrowers[event.temporary] = event.to
                held = [n for n, holder in self._holders.items() if holder == event.temporary]
                self._known.update((number, event.to) for number in held if self.cards[number])
            case events.Returned():
                del self._borrowers[event.temporary]
            case events.TakeAsked():
                self._asked[event.number] = event.by
            case events.TakeRefused():
                del self._asked[event.number]
            case events.Afflicted(until=int(until)):
                self._due[event.number] = until
            case events.WroteToGms():
                self._letters.add(event.id)
            case events.MessagesDismissed() | events.DealtWith():
                self._letters -= set(event.ids)

    def _make(self, holder: str, *numbers: str) -> None:
        self.cards.update(numbers)
        for number in numbers:
            self._hold(holder, number)

    def _hold(self, holder: str, number: str) -> None:
        self._holders[number] = holder
        self._known.add((number, self._borrowers.get(holder, holder)))

    def _move(self, move: events.CardMoved) -> None:
        known = (move.number, self._borrowers.get(move.to, move.to)) in self._known
        require(move.how != "taken" or not known, "cards", f"taken back unconfirmed: {move}")
        asked = self._asked.pop(move.number, None) == move.to
        require(move.how != "confirmed" or asked, "cards", f"confirmed unasked: {move}")
        self._hold(move.to, move.number)
        if move.to == STREET:
            self._due.pop(move.number, None)

    def check(self, engine: Engine) -> None:
        state = cast(EdgeState, engine.state)
        timers = {n: due for n, due in state.timers.items() if n.startswith(WEARS_OFF)}
        require(timers == {WEARS_OFF + n: due for n, due in self._due.items()}, "cards", timers)
        for number, claim in list(state.claims.items()):
            require(number in state.holders and claim.by in state.cast, "stuck", claim)
        waiting = {each.id for player in list(state.letters) for each in state.waiting(player)}
        require(waiting == self._letters, "lost", "a message to the GMs")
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
            if is_stopped(state):
                continue  # no player can move until the GM lets play go on
            # An ally may have nobody to answer for them, so a gathering rests on its leader.
            for fighter in [fight.leader] if fight.stage == "gathering" else fight.waiting_for:
                actions = engine.view(Viewer(Role.PLAYER, fighter.id)).actions
                require(_MOVES & {action.do for action in actions}, "stuck", fight)


def _mark_scenario(scenario: EdgeScenario, secrets: Secrets) -> EdgeScenario:
    """Each character gets an immunity to nothing, a card that no rule ever shows, and a debt."""
    characters, cards = [], [*scenario.cards, _CONDITION]
    for each in scenario.characters:
        trait, card = secrets.plant_for(each.name), secrets.plant_for(each.name)
        cards.append(CardRecord(name=card, kind="condition"))
        hand = (*each.cards, card, _CONDITION.name)
        characters.append(replace(each, immune=(*each.immune, trait), cards=hand))
    return replace(scenario, characters=tuple(characters), cards=tuple(cards))


def _aim(command: dict[str, Any], sender: str, engine: Engine, rng: Random) -> None:
    """Numbers are on paper, so no view lists those that can be taken."""
    if command["do"] == "take":
        state = cast(EdgeState, engine.state)
        before = [n for n, players in state.past_holders.rows.items() if sender in players]
        numbers = before if before and rng.random() < 0.5 else list(state.holders.rows)
        command["number"] = rng.choice(numbers or [command["number"]])
    elif command["do"] == "paper_result" and rng.random() < 0.9:
        _write_slip(command, rng)


def _write_slip(command: dict[str, Any], rng: Random) -> None:
    """A slip that makes sense in itself, entered late."""
    fighters = [command["beater"], command["victim"]]
    for field in ("allies", "killed", "looter", "spent"):
        command.pop(field, None)
    command["killed" if rng.random() < 0.1 else "popped"] = rng.sample(fighters, 1)
    command["popped"] = [who for who in command.get("popped", ()) if who in fighters]
    command["minutes_ago"] = rng.choice([0, 2, 10, 20, 40, 90]) * rng.random()


def _mark_command(
    command: dict[str, Any], sender: str, members: Sequence[Member], secrets: Secrets
) -> None:
    if command["do"] == "help" and "text" in command:
        command["text"] = secrets.confide(*filter(None, [sender]))
    if command["do"] == "message":
        to = [member.id for member in members if member.tag in command.get("to", ())]
        command["text"] = secrets.confide(*([sender] if sender else to))


class _Cards(Follower):
    def follow(self, row: Row[Event], log: Sequence[Row[Event]]) -> None:
        for event in row.events:
            if isinstance(event, events.Lent):
                self.secrets.share(event.temporary, event.to)
        if row.command and row.command["do"] in _HANDS_ON and row.command.get("field") != "name":
            self.secrets.release(msgspec.json.encode((row.command, row.events)))
            moved = {event.number for event in row.events if isinstance(event, events.CardMoved)}
            began = next(event for event in log[0].events if isinstance(event, events.Began))
            for identity, record in zip(began.cast, began.scenario.characters, strict=True):
                for number, card in zip(identity.numbers, record.cards, strict=True):
                    if number in moved:
                        self.secrets.release(card.encode())


def _envelopes(engine: Engine) -> dict[str, object]:
    printed = kit(cast(EdgeState, engine.state))
    return {each.id: (each, printed.for_everyone) for each in printed.characters}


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
    | {"reveal": 15, "lend": 15, "attack": 6, "kill": 6, "add_character": 0.3}
    | {"confirm_take": 8, "refuse_take": 4, "dismiss_call": 4, "call_gm": 0.5, "message": 0.5}
    | {"help": 0.5, "answer": 4, "paper_result": 20},
    tallied=("finalize", "paper_result", "answer"),
    counter_flags={"loot": True},
    house_rules={
        "tie": ("both", "beater", "nobody"),
        "self_service_klinik": (True, False),
        "kill_by": ("opponents", "anyone"),
    },
    aim=_aim,
    mark_command=_mark_command,
    mark_scenario=_mark_scenario,
    follower=_Cards,
    envelopes=_envelopes,
)
