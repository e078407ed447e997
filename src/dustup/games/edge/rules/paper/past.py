"""What has happened, by the time at which it happened, which is not the log's order for slips."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from dustup.core.events import Event
from dustup.core.fields.model import Adjusted, Paid
from dustup.core.system import Step
from dustup.games.edge.rules.klinik.aftermath import heirs
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.events import Moment, Share
from dustup.games.edge.rules.views.types import Status

ALWAYS: Moment = (-(2**63), 0)
BY_TIME = attrgetter("when")


class Spell(NamedTuple):
    """Someone has this status from then on. Being `out` ends by itself, at `back_at`."""

    when: Moment
    status: Status
    back_at: int | None = None
    borrower: str = ""


class Deed(NamedTuple):
    """Something that someone who was out or dead would not have done."""

    when: Moment
    words: str


class Placing(NamedTuple):
    """A card comes to someone in any way but as loot."""

    when: Moment
    number: str
    holder: str


class Fall(NamedTuple):
    """Someone is popped, and whatever loot they have goes to their heir."""

    when: Moment
    loser: str
    heir: str


class Past:
    """Each list is in the order of time, and within one moment in that of the log."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.spells: defaultdict[str, list[Spell]] = defaultdict(list)
        self.deeds: defaultdict[str, list[Deed]] = defaultdict(list)
        self.moves: list[Placing | Fall] = []
        self.shares: list[Share] = []
        self.latest = ALWAYS
        self._holders: dict[str, str] = {}
        self._borrowers: dict[str, str] = {}
        self._fighters: dict[str, list[str]] = {}
        self._popped: dict[str, tuple[str, ...]] = {}
        for step in steps:
            self._read(step.events, (step.at, step.wall))
        lists: list[list[Any]] = [self.moves, self.shares, *self.spells.values()]
        lists += self.deeds.values()
        for each in lists:
            each.sort(key=BY_TIME)

    def spell(self, who: str, when: Moment, *, temporary: bool) -> Spell:
        first = Spell(ALWAYS, "reserve" if temporary else "active")
        spell = [first, *(each for each in self.spells[who] if each.when <= when)][-1]
        served = spell.back_at is not None and spell.back_at <= when[0]
        return Spell(spell.when, "active") if served else spell

    def spells_after(self, who: str, when: Moment) -> list[Spell]:
        return [spell for spell in self.spells[who] if spell.when > when]

    def falls_after(self, when: Moment) -> list[Fall]:
        return [move for move in self.moves if isinstance(move, Fall) and move.when > when]

    def _read(self, events: Sequence[Event], when: Moment) -> None:
        self.latest = max(self.latest, when)
        fought = next((each for each in events if isinstance(each, e.FoughtOnPaper)), None)
        by_gm = any(isinstance(each, e.Corrected | e.Revised) for each in events)
        if fought:
            self._slip(fought.slip or _undated(fought, events, when), fought.popped)
        for event in events:
            if not fought:
                self._fight(event, when)
                self._status(event, when, by_gm=by_gm)
                self._goods(event, when)
            if isinstance(event, e.CardMoved):
                self._holders[event.number] = event.to

    def _slip(self, slip: e.Slip, popped: Sequence[str]) -> None:
        for who in slip.fought:
            self.deeds[who].append(Deed(slip.when, "has fought on paper"))
        for who in popped:
            spell = Spell(slip.when, "out", slip.back_at)
            if who in slip.killed or who in slip.borrowers:
                spell = Spell(slip.when, "dead" if who in slip.killed else "reserve")
            self.spells[who].append(spell)
        self.moves += [Fall(slip.when, loser, heir) for loser, heir in slip.heirs.items()]
        self.shares += slip.shares

    def _become(self, who: str, when: Moment, status: Status) -> None:
        self.spells[who].append(Spell(when, status, borrower=self._borrowers.get(who, "")))

    def _fight(self, event: Event, when: Moment) -> None:
        entering: Sequence[str] = ()
        leaving: Sequence[str] = ()
        match event:
            case e.Attacked():
                entering = event.victim, event.leader
                self._fighters[event.fight] = [*entering, *event.allies]
            case e.Answered(answer="joined"):
                entering = [event.ally]
            case e.Answered():
                self._fighters[event.fight].remove(event.ally)
            case e.GangFailed():
                leaving = self._fighters[event.fight][2:]
                del self._fighters[event.fight][2:]
            case e.Decided():
                self._popped[event.fight] = event.popped
            case e.FightEnded():
                leaving = self._fighters.pop(event.fight)
                loot = heirs(leaving, self._popped.pop(event.fight, ()), event.looter)
                self.moves += [Fall(when, loser, heir) for loser, heir in loot.items()]
        for who in entering:
            self._become(who, when, "fighting")
            self.deeds[who].append(Deed(when, "has been in a fight"))
        for who in leaving:
            self._become(who, when, "active")

    def _status(self, event: Event, when: Moment, *, by_gm: bool) -> None:
        match event:
            # Coming back is left out: after a late slip, it is logged later than it happened.
            case e.StatusSet() if by_gm or event.status != "active":
                self.spells[event.who].append(Spell(when, event.status, event.back_at))
                if by_gm:
                    self.deeds[event.who].append(Deed(when, "has had their status set by a GM"))
            case e.Lent():
                self._borrowers[event.temporary] = event.to
                self._become(event.temporary, when, "active")
            case e.Returned() if self.spells[event.temporary][-1].status != "dead":
                self.spells[event.temporary].append(Spell(when, "reserve"))

    def _goods(self, event: Event, when: Moment) -> None:
        match event:
            case e.Began() | e.Arrived():
                for each in event.cast if isinstance(event, e.Began) else [event.identity]:
                    for number in each.numbers:
                        self._place(ALWAYS, number, each.id)
            case e.Dealt():
                self._place(when, event.number, event.to)
            case e.CardMoved() if event.how != "looted":
                if event.how == "given":
                    self.deeds[self._holders[event.number]].append(Deed(when, "has given a card"))
                elif event.how == "taken":
                    self.deeds[event.to].append(Deed(when, "has taken a card"))
                self._place(when, event.number, event.to)
            case e.Played():
                self.deeds[event.by].append(Deed(when, "has played a card"))
            case Paid():
                self.shares.append(_share(event, when))
                if not event.looted:
                    self.deeds[event.payer].append(Deed(when, "has paid someone"))
            case Adjusted():
                self.shares.append(Share(when, event.field, "", event.character, event.by, False))

    def _place(self, when: Moment, number: str, holder: str) -> None:
        self._holders[number] = holder
        self.moves.append(Placing(when, number, holder))


def _share(paid: Paid, when: Moment) -> Share:
    return Share(when, paid.field, paid.payer, paid.payee, paid.amount, paid.looted)


def _undated(fought: e.FoughtOnPaper, events: Sequence[Event], entered: Moment) -> e.Slip:
    """Stored games have results with no `slip`. What followed from each tells the same."""
    fell = [each for each in events if isinstance(each, e.StatusSet) and each.who in fought.popped]
    when = (fell[0].at, 0) if fell and fell[0].at < entered[0] else entered
    fighters = (fought.victim, *fought.beaters)
    return e.Slip(
        when,
        fighters,
        heirs(fighters, fought.popped),
        next((each.back_at for each in fell if each.back_at is not None), when[0]),
        tuple(each.who for each in fell if each.status == "dead"),
        {each.temporary: "" for each in events if isinstance(each, e.Returned)},
        tuple(_share(each, when) for each in events if isinstance(each, Paid)),
    )
