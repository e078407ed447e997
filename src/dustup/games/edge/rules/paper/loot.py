"""A slip's loot is what its losers had at the time, and it passes on through each later defeat."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.fields.model import Adjusted, FieldRecord, Paid
from dustup.core.fields.rules import count_of
from dustup.core.names import fold
from dustup.games.edge.rules.klinik.counters import loot_fields
from dustup.games.edge.rules.model.cards import Copy, is_loot
from dustup.games.edge.rules.model.events import CardMoved, Moment, Share
from dustup.games.edge.rules.model.state import STREET, EdgeState
from dustup.games.edge.rules.paper.past import Fall, Past, Placing


class Loot:
    """Who had what at one moment. The strangers are temporary characters with other players now."""

    def __init__(
        self, state: EdgeState, past: Past, when: Moment, strangers: Container[str]
    ) -> None:
        self._state, self._past, self._when, self._strangers = state, past, when, strangers
        self._placed_since = {
            move.number for move in past.moves if isinstance(move, Placing) and move.when > when
        }
        # Untraced, or a slip would depend on every card. Those that it uses are read again.
        with state.untraced_reads():
            now = dict(state.holders.items())
            lootable = {n for n in now if is_loot(state.card(state.copy(n).card))}
            self._later = [
                fall if fall.heir in state.cast else fall._replace(heir=STREET)
                for fall in past.falls_after(when)
                if fall.loser in state.cast
            ]
        then = _holders([move for move in past.moves if move.when <= when], lootable)
        expected = _holders(past.moves, lootable)
        # A card is not where it is expected if a GM has changed whether it can be stolen.
        self.holders = {
            n: then.get(n) if n in self._placed_since or expected.get(n) == holder else holder
            for n, holder in now.items()
        }

    def hand(self, who: str) -> list[Copy]:
        return [self._state.copy(n) for n, holder in sorted(self.holders.items()) if holder == who]

    def cards(self, heirs: Mapping[str, str], gone: Container[str]) -> Iterator[CardMoved]:
        """A card that someone has moved by hand since stays where it is."""
        state = self._state
        for loser, heir in heirs.items():
            for copy in self.hand(loser):
                number = copy.number
                stays = number in gone or number in self._placed_since
                if stays or not is_loot(state.card(copy.card)):
                    continue
                holder = state.holders[number]
                for fall in self._onward(Fall(self._when, loser, heir)):
                    if fall.heir != holder:
                        told = holder == fall.loser and self._may_be_told(fall)
                        move = CardMoved(number, fall.when[0], fall.heir, "looted")
                        yield move if told else replace(move, how="moved")  # which names nobody
                    holder = fall.heir

    def _onward(self, fall: Fall) -> Iterator[Fall]:
        yield fall
        for later in self._later:
            if later.loser == fall.heir:
                self._state.characters.get(later.loser)  # so that undoing that takes this too
                yield (fall := later)

    def _may_be_told(self, fall: Fall) -> bool:
        unsure = self._strangers if fall.when == self._when else self._state.temporaries
        return fall.loser not in unsure and fall.heir not in unsure

    def shares(self, heirs: Mapping[str, str]) -> dict[str, list[Share]]:
        """By counter, what this slip loots, and by how much that changes each later looting."""
        return {f.name: list(self._shares(f, heirs)) for f in loot_fields(self._state)}

    def _shares(self, field: FieldRecord, heirs: Mapping[str, str]) -> Iterator[Share]:
        since = [
            share
            for share in self._past.shares
            if share.when > self._when and fold(share.field) == fold(field.name)
        ]
        gained, made = _gains(since), []
        for loser, heir in heirs.items():
            had = count_of(self._state, loser, field) - gained[loser]
            if heir and had > 0:  # with no looter, a counter stays where it is
                made.append(Share(self._when, field.name, loser, heir, had))
        for when, loser, heir in self._later:
            if heir and (more := _gains(made)[loser]):
                self._state.characters.get(loser)  # so that undoing that takes this too
                lost = sum(
                    s.amount for s in since if s.looted and (s.when, s.payer) == (when, loser)
                )
                made.append(Share(when, field.name, loser, heir, max(more, -lost)))
        return iter(made)

    def overdrawn(self, shares: Sequence[Share]) -> list[str]:
        """Those who have spent what these shares of one counter would take from them."""
        return [who for who, by in _gains(shares).items() if self._count(who, shares[0]) + by < 0]

    def counters(self, shares: Sequence[Share]) -> Iterator[Event]:
        """The events for the shares of one counter."""
        falls = [Fall(share.when, share.payer, share.payee) for share in shares]
        if not all(fall.when == self._when and self._may_be_told(fall) for fall in falls):
            for who, by in _gains(shares).items():
                if by:
                    total = self._count(who, shares[0]) + by
                    yield Adjusted(who, shares[0].field, by, total, "Loot from a paper result")
            return
        for done, share in enumerate(shares, 1):
            gains, ends = _gains(shares[:done]), (share.payer, share.payee)
            left, total = (self._count(who, share) + gains[who] for who in ends)
            yield Paid(*ends, share.field, share.amount, left, total, looted=True)

    def _count(self, who: str, share: Share) -> int:
        return count_of(self._state, who, self._state.fields[fold(share.field)])


def _gains(shares: Iterable[Share]) -> Counter[str]:
    gains = Counter[str]()
    for share in shares:
        gains[share.payer] -= share.amount
        gains[share.payee] += share.amount
    return gains


def _holders(moves: Iterable[Placing | Fall], lootable: Container[str]) -> dict[str, str]:
    holders: dict[str, str] = {}
    hands: defaultdict[str, set[str]] = defaultdict(set)  # of loot alone
    for move in moves:
        if isinstance(move, Placing):
            numbers, to = [move.number], move.holder
        else:
            numbers, to = list(hands[move.loser]), move.heir
        for number in numbers:
            hands[holders.get(number, STREET)].discard(number)
            holders[number] = to
            if number in lootable:
                hands[to].add(number)
    return holders
