"""Entering a fight that was played on paper. It is judged by how things stood at its own time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.codes import read_code
from dustup.core.events import Event
from dustup.core.names import listed
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.klinik.aftermath import heirs
from dustup.games.edge.rules.klinik.temporary import fall, milliseconds
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import Copy, uses_left
from dustup.games.edge.rules.model.combatant import Combatant, can_gang_up
from dustup.games.edge.rules.model.events import (
    Corrected,
    Discarded,
    FoughtOnPaper,
    Slip,
    StatusSet,
)
from dustup.games.edge.rules.model.gm_commands import PaperResult
from dustup.games.edge.rules.model.identities import NUMBER_LENGTH
from dustup.games.edge.rules.model.spending import spend_copy
from dustup.games.edge.rules.model.state import STREET, EdgeState
from dustup.games.edge.rules.paper.loot import Loot
from dustup.games.edge.rules.paper.past import Past, Spell

_EARLIER = "enter any earlier slip first"
_WORDS = {"fighting": "in another fight", "reserve": "in reserve"}


class _Then:
    """The game at the time of a slip."""

    def __init__(self, state: EdgeState, call: Call, ago: int, fighters: list[str]) -> None:
        self.state, self.past = state, Past(call.standing())
        _, wall = max(self.past.latest, (call.now, call.now + state.offset))
        self.when = call.before(ago), wall - ago
        self.back_at = self.when[0] + milliseconds(state.house_rules.get().minutes_out)
        self.borrowers = {w: self.spell(w).borrower for w in fighters if w in state.temporaries}
        strangers = {w for w, by in self.borrowers.items() if state.characters[w].borrower != by}
        self.loot = Loot(state, self.past, self.when, strangers)

    def spell(self, who: str) -> Spell:
        # Someone can be out past their time, while their temporary character fights (E20).
        if self.state.characters[who].status == "out" and not self.has_moved_on(who):
            return Spell(self.when, "out")
        return self.past.spell(who, self.when, temporary=who in self.state.temporaries)

    def has_moved_on(self, who: str) -> bool:
        """Whether something later has settled the status that they have now."""
        return bool(self.past.spells_after(who, self.when))

    def combatant(self, who: str) -> Combatant:
        return self.state.holding(who, self.hand(who))

    def hand(self, who: str) -> list[Copy]:
        """With cards dealt since, which is how a GM makes up for one that the game lacked."""
        now = self.state.characters[who].hand
        return [*self.loot.hand(who), *(c for c in now if self.loot.holders[c.number] is None)]

    def holder(self, number: str) -> str | None:
        holder = self.loot.holders.get(number)
        return self.state.holders.get(number) if holder is None else holder

    def clash(self, who: str, *, popped: bool, killed: bool) -> str:
        name, status = self.state.name(who), self.spell(who).status
        if status != "active":
            return f"{name} was {_WORDS.get(status, status)} at that time"
        deeds = [deed for deed in self.past.deeds[who] if popped and deed.when > self.when]
        later = self.past.spells_after(who, self.when)
        if killed:
            fate = "dead"
        elif who in self.borrowers:
            fate, ends = "handed back", [s.when for s in later if s.status == "reserve"]
            deeds = [deed for deed in deeds if not ends or deed.when <= ends[0]]
        else:
            fate, deeds = "out", [deed for deed in deeds if deed.when[0] < self.back_at]
        if deeds:
            return f"{name} {deeds[0].words} since, when this slip would have them {fate}"
        if killed and any(spell.borrower for spell in later):
            return f"{name} has been lent again since, when this slip would have them dead"
        return ""

    def bystanders(self, spent: list[str]) -> dict[str, str]:
        """Where anyone may kill, who held each kill card on the slip, if they could play it."""
        state = self.state
        if state.house_rules.get().kill_by != "anyone":
            return {}
        return {
            number: holder
            for number in spent
            if (holder := self.holder(number))
            and holder in state.cast
            and self.spell(holder).status == "active"
            and state.card(state.copy(number).card).effect == "kill"
        }


def paper_result(state: EdgeState, command: PaperResult, call: Call) -> Iterator[Event]:
    fighters, popped, killed, looter = _read_slip(state, command)
    then = _Then(state, call, milliseconds(command.minutes_ago), fighters)
    spent = _numbers(command.spent)
    clashes = _clashes(then, fighters, popped, killed, spent)
    loot = {
        loser: STREET if heir in clashes else heir
        for loser, heir in heirs(fighters, popped, looter).items()
        if loser not in clashes
    }
    shares = then.loot.shares(loot)
    for counter, each in list(shares.items()):
        if short := listed(map(state.name, then.loot.overdrawn(each))):
            clashes[f"counter {counter}"] = f"{counter} that it loots has since left {short}"
            del shares[counter]
    if clashes and not command.skip_conflicts:
        hint = "Check the slip and its time, undo what is wrong, or skip the conflicts"
        message = f"This conflicts with the game: {'; '.join(clashes.values())}. {hint}."
        raise Refusal("conflict", "", message)

    spent = [number for number in spent if number not in clashes]
    doomed = [who for who in loot if who in killed]
    spent += _kill_cards(then, fighters, doomed, spent)
    if command.reason:
        yield Corrected("Entered a paper fight", command.reason)
    fought = tuple(who for who in fighters if who not in clashes)
    moved = tuple(share for each in shares.values() for share in each)
    slip = Slip(then.when, fought, loot, then.back_at, tuple(doomed), then.borrowers, moved)
    yield FoughtOnPaper(fighters[0], tuple(fighters[1:]), (*loot,), (*clashes.values(),), slip)
    for each in shares.values():
        yield from then.loot.counters(each)
    uses = [
        event
        for number, times in Counter(spent).items()
        # The copy is given as it stands before its last use.
        for event in spend_copy(state, _used(state.copy(number), times - 1))
    ]
    yield from uses
    yield from then.loot.cards(loot, {each.number for each in uses if isinstance(each, Discarded)})
    for loser in loot:
        if not then.has_moved_on(loser):
            yield from fall(state, loser, loser in killed, then.when[0], call.now)
        elif loser in killed:  # a temporary character, which has been handed back
            yield StatusSet(loser, then.when[0], "dead")


def _clashes(
    then: _Then, fighters: list[str], popped: list[str], killed: set[str], spent: list[str]
) -> dict[str, str]:
    """The conflicts in words, by the character or the card that each is about."""
    state = then.state
    clashes = {
        who: clash
        for who in fighters
        if (clash := then.clash(who, popped=who in popped, killed=who in killed))
    }
    bystanders = then.bystanders(spent) if killed else {}
    for number in spent:
        if (holder := state.holders.get(number)) is None:
            clashes[number] = f"no card in play has the number {number}"
        elif number not in bystanders and then.holder(number) not in fighters:
            clashes[number] = f"card no. {number} was not with one of them ({_EARLIER})"
        elif holder and state.characters[holder].fight:
            clashes[number] = f"card no. {number} is in a fight now (finish that first)"
    victim, *beaters = map(then.combatant, fighters)
    if len(beaters) > 1 and not can_gang_up(beaters, victim):
        clashes["gang"] = f"none of the beaters had a Gang Up that works on {victim.name} (E22)"
    return clashes


def _numbers(typed: Iterable[str]) -> list[str]:
    """Each card's number, once. Several may be on one line, and one may have a space in it."""
    numbers = []
    for piece in re.split("[,;/]", ",".join(typed)):
        words = [read_code(word) for word in piece.split()]
        numbers += words if all(len(w) == NUMBER_LENGTH for w in words) else [read_code(piece)]
    return list(dict.fromkeys(numbers))


def _used(copy: Copy, times: int) -> Copy:
    return replace(copy, used=copy.used + times)


def _kill_cards(then: _Then, fighters: list[str], doomed: list[str], spent: list[str]) -> list[str]:
    """E21: each death takes a use of an opponent's kill card. Gives those not yet in `spent`."""
    state, played = then.state, list[str]()
    for who in doomed:
        target = then.combatant(who)
        foes = fighters[1:] if who == fighters[0] else fighters[:1]
        if state.house_rules.get().kill_by == "anyone":
            others = dict.fromkeys([*fighters, *then.bystanders(spent).values()])
            foes = [each for each in others if each != who]
        copies = [
            copy
            for foe in foes
            for copy in then.hand(foe)
            if (card := state.card(copy.card)).effect == "kill"
            and uses_left(card, _used(copy, played.count(copy.number))) != 0
            and target.is_affected_by(then.combatant(foe).cards_named(card.name))
        ]
        if not copies:
            cause = f"No opponent of {target.name} has a kill card left that works on them"
            hint = f"{_EARLIER}, enter them as popped, or deal the card first"
            raise Refusal("no_card", "E21", f"{cause}: {hint}.")
        unclaimed = set(spent) - set(played)
        played.append(max(copies, key=lambda c: (c.number in unclaimed, c.used)).number)
    return list((Counter(played) - Counter(spent)).elements())


def _read_slip(state: EdgeState, slip: PaperResult) -> tuple[list[str], list[str], set[str], str]:
    """The fighters (the victim first), the popped, the killed and the looter."""
    fighters = [lookup.find(state, name) for name in (slip.victim, slip.beater, *slip.allies)]
    killed = {lookup.find(state, name) for name in slip.killed}
    popped = killed | {lookup.find(state, name) for name in slip.popped}
    looter = lookup.find(state, slip.looter) if slip.looter else ""
    if len(set(fighters)) < len(fighters):
        raise Refusal("wrong_target", "E6", "Name each fighter once.")
    if not popped <= set(fighters):
        raise Refusal("wrong_target", "E13", "Only those who fought can be popped: check the slip.")
    if looter and (looter not in fighters or looter in popped):
        raise Refusal("wrong_target", "E25", "The looter must be a survivor: check the slip.")
    return fighters, [who for who in fighters if who in popped], killed, looter
