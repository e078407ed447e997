"""Fields, groups and handouts in a simulated game: their markers, and the counters' accounts.

Who may read what is worked out from the log's events, and never asked of the rules.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from dustup.core.base.model import Prepared
from dustup.core.base.state import BaseState
from dustup.core.events import Event
from dustup.core.fields.model import Adjusted, FieldRecord, Paid
from dustup.core.fields.rules import count_of
from dustup.core.groups.model import GroupRecord, GroupSet
from dustup.core.handouts.model import (
    FOR_GMS,
    CameDue,
    Handout,
    HandoutRecord,
    HandoutSet,
    Released,
    Scanned,
    Unsealed,
)
from dustup.core.history import EVERYONE
from dustup.core.names import fold
from dustup.core.stages.rules import stage_of
from dustup.engine.game import Engine
from dustup.engine.log import Row
from dustup.simulate.secrets import ANYONE, Secrets, markers
from dustup.simulate.simulation import Simulation
from dustup.simulate.violation import Violation

WEIGHTS = {"hold": 0.1, "end": 0.1, "release": 3, "adjust": 2, "pay": 2, "read": 0.5, "open": 2}
WEIGHTS["link_mentions"] = 0.2
WEIGHTS |= {f"{do}_{row}": 0.4 for do in ("add", "edit") for row in ("field", "group", "handout")}
TALLIED = ("release", "read", "open", "adjust", "pay")

_COINS, _MOTIVE, _START = "Coins", "Motive", 20


def mark_scenario(scenario: Any, secrets: Secrets, simulation: Simulation) -> Any:
    """Everyone gets a counter and a private field, and there is a handout of each kind."""
    if not hasattr(scenario, "handouts"):
        return scenario
    cast = tuple(
        replace(row, extra=row.extra | {_COINS: str(_START), _MOTIVE: secrets.plant_for(row.name)})
        for row in scenario.characters
    )
    coins = FieldRecord(name=_COINS, seen_by="player", counter=True, **simulation.counter_flags)
    motive = FieldRecord(name=_MOTIVE, seen_by="player")
    cell = GroupRecord(name=secrets.plant(), members=tuple(row.name for row in cast[:3]))
    ways: list[dict[str, Any]] = [{"to": (cell.name,)}, {"to": (cast[3].name,)}, {}]
    ways += [{"to": (cell.name,), "after": f"{n * simulation.span // 1000}s"} for n in (1, 6)]
    ways += [{"on_scan": True}, {"on_scan": True, "to": (cell.name,)}]
    sealed = {"open_when": "you see a purple headband"}
    ways += [sealed | {"to": ("everyone",)}, sealed | {"to": (cell.name,), "after": "1s"}]
    ways += [{"to": (FOR_GMS,)}, {"to": ("everyone",), "shown_as": "You remember"}]
    handouts = (
        HandoutRecord(name=secrets.plant(), text=secrets.plant(), location=secrets.plant(), **way)
        for way in ways
    )
    pluck = FieldRecord(name="Pluck", seen_by="player", counter=True, changed_by="player")
    return replace(
        scenario,
        characters=cast,
        fields=(*scenario.fields, coins, motive, pluck),
        groups=(*scenario.groups, cell),
        handouts=(*scenario.handouts, *handouts),
    )


def aim(command: dict[str, Any], engine: Engine, rng: Random) -> None:
    """Fills in what a bot cannot make up, and leaves the two marked fields as they are."""
    state, do = engine.state, command["do"]
    if not isinstance(state, BaseState):
        return
    if do == "read" and state.handouts:
        command["code"] = rng.choice(list(state.handouts.values())).code
    elif do == "end":
        command.pop("reveal", None)  # it would leave no secret to look for
    elif do in ("add_group", "edit_group") and "members" in command:
        command["members"] = [state.name(engine.system.find(state, n)) for n in command["members"]]
    elif do in ("add_handout", "edit_handout"):
        command["to"] = rng.sample([*state.names, *state.group_names], rng.randint(0, 2))
        command["after"] = rng.choice(["", "", "5m", "2h"])
    box = "name" if do == "remove" else "field"
    if do in ("set_field", "edit_field", "remove") and command[box] in (_COINS, _MOTIVE):
        command[box] = "Nothing"


def way_back(engine: Engine) -> dict[str, Any] | None:
    """The GM's command that lets play go on, if it is stopped."""
    if stage_of(engine.state) == "playing":
        return None
    ends = [r.seq for r in engine.log.standing() if r.command and r.command["do"] == "end"]
    return {"do": "undo", "row": ends[0], "reason": "Not yet."} if ends else {"do": "start"}


class Readers:
    """Follows every event, undone ones too: whoever has once been shown a marker has seen it."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._handouts: dict[str, list[Handout]] = defaultdict(list)  # each version
        self._members: dict[str, set[str]] = defaultdict(set)
        self._given: dict[str, set[str]] = defaultdict(set)
        self._opened: set[str] = set()
        self._unsealed: dict[str, set[str]] = defaultdict(set)
        self._followed = 0

    def follow(self, log: Sequence[Row[Event]]) -> None:
        for row in log[self._followed :]:
            for event in row.events:
                self._enter(event)
        self._followed = len(log)

    def sealed_for(self, character: str) -> set[bytes]:
        """The markers of the packets, which go into this character's envelope under a seal."""
        groups = (group for group, members in self._members.items() if character in members)
        keys = {EVERYONE, character, *groups}
        written = (each for versions in self._handouts.values() for each in versions)
        sealed = (each.record for each in written if keys & {*each.to})
        return markers(" ".join(_words(each) for each in sealed if each.after or each.open_when))

    def _enter(self, event: Event) -> None:
        match event:
            case Prepared():
                for each in *map(GroupSet, event.groups), *map(HandoutSet, event.handouts):
                    self._enter(each)
            case GroupSet(group):
                self._members[group.id].update(group.members)
                if group.record.open:
                    self._secrets.tell(msgspec.json.encode(group.record), self._members[group.id])
            case HandoutSet(handout):
                self._handouts[handout.id].append(handout)
                if handout.record.to and not (handout.record.after or handout.record.on_scan):
                    self._opened.add(handout.id)
            case CameDue() | Released(to=()):
                self._opened.add(event.handout)
            case Released():
                self._given[event.handout].update(event.to)
            case Scanned():
                self._given[event.handout].add(event.by)
            case Unsealed():
                self._unsealed[event.handout].add(event.by)
            case _:
                return
        for id_, versions in self._handouts.items():
            keys = {key for each in versions for key in each.to} if id_ in self._opened else set()
            keys |= self._given[id_].union(*(self._members.get(key, ()) for key in keys))
            if all(each.record.open_when for each in versions):
                keys = set()
            keys |= self._unsealed[id_]
            words = " ".join(_words(each.record) for each in versions if not each.for_gms)
            self._secrets.tell(words, (ANYONE if key == EVERYONE else key for key in keys))


def _words(record: HandoutRecord) -> str:
    return f"{record.shown_as or record.name} {record.text}"


class CounterAccounts:
    """Each of the first cast has what they began with, plus what came, less what went."""

    def __init__(self) -> None:
        self._first: set[str] | None = None
        self._flow: Counter[str] = Counter()

    def restart(self) -> None:
        self._flow.clear()

    def enter(self, event: Event) -> None:
        if isinstance(event, Adjusted) and event.field == _COINS:
            self._flow[event.character] += event.by
        elif isinstance(event, Paid) and event.field == _COINS:
            self._flow[event.payer] -= event.amount
            self._flow[event.payee] += event.amount

    def check(self, engine: Engine) -> None:
        state = engine.state
        if not isinstance(state, BaseState) or fold(_COINS) not in state.fields:
            return
        present = set(state.names.values())
        self._first = self._first or present
        coins = state.fields[fold(_COINS)]
        for who in self._first & present:
            has, due = count_of(state, who, coins), _START + self._flow[who]
            if not has == due >= 0:
                raise Violation(f"counters: {state.name(who)} has {has}, and not {due}")
