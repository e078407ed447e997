"""The cards that a corrected scenario moves, adds and takes away, followed copy by copy.

A card that leaves one row and joins another is the same copy. If play has taken that copy
elsewhere, no second one is made.
"""

from collections import Counter
from collections.abc import Container
from itertools import chain

from dustup.core.names import fold
from dustup.games.edge.rules.gm.records import EdgeRecords
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import Copy

Counts = dict[str, Counter[str]]  # by folded card, how many each character's row lists


class Hands:
    """`had` and `owners` are brought up to date with all that is not in conflict."""

    def __init__(
        self, records: EdgeRecords, had: Counts, owners: dict[str, str], staying: Container[str]
    ) -> None:
        self._records, self._state = records, records.state
        self._all, self._owners = had, owners
        self._staying = staying  # those who have left the file, but keep all that they hold
        self._copies: dict[str, list[Copy]] = {}
        hands = (each.hand for each in self._state.characters.rows.values())
        for copy in chain(*hands, self._state.street.rows.values()):
            self._copies.setdefault(copy.card, []).append(copy)

    def merge(self, card: str, wanted: Counter[str]) -> None:
        self._card, self._wanted = card, wanted
        self._records.has("cards", fold(card))  # a new copy depends on its card
        self._had = had = self._all.setdefault(fold(card), Counter())
        copies = sorted(self._copies.get(fold(card), ()), key=lambda copy: -copy.used)
        self._hands: dict[str, list[str]] = {}
        for copy in copies:
            self._hands.setdefault(self._state.holders[copy.number], []).append(copy.number)
        self._accept_play()
        spare: list[str] = []  # copies that their rows give up, and that are still there
        away: list[tuple[str, str]] = []  # rows that give up a copy that is not, with its place
        for who, count in (had - wanted).items():
            own = [copy.number for copy in copies if self._owners.get(copy.number) == who]
            held = [number for number in own if self._state.holders[number] == who]
            free = [] if who in self._staying else held[: max(0, len(held) - wanted[who])][:count]
            places = [self._state.holders[n] for n in own if n not in held or who in self._staying]
            missing = count - len(free)
            spare += free
            away += [(who, p) for p in [*map(self._state.name, places), *[""] * missing][:missing]]
        for who, count in (wanted - had).items():
            self._gain(who, count, spare, away)
        for number in spare:
            self._records.say(f"{self._state.name(self._owners[number])} loses {card}")
            had[self._owners.pop(number)] -= 1
            self._records.emit(e.Discarded(number, "removed"))
        for who, place in away:
            self._lose_absent(who, place)

    def _accept_play(self) -> None:
        """The file may only be catching up with a move or a deal that has already been made."""
        had, wanted = self._had, self._wanted
        for who in wanted - had:
            for number in self._hands.get(who, ()):
                owner = self._owners.get(number, "")
                given_up = had[owner] > wanted[owner] if owner else self._holds(who) == wanted[who]
                if given_up and had[who] < wanted[who]:
                    self._settle(number, who)

    def _settle(self, number: str, who: str) -> None:
        if owner := self._owners.get(number):
            self._had[owner] -= 1
        self._had[who] += 1
        self._owners[number] = who

    def _holds(self, who: str) -> int:
        return sum(c.card == fold(self._card) for c in self._state.characters[who].hand)

    def _gain(self, who: str, count: int, spare: list[str], away: list[tuple[str, str]]) -> None:
        records, name, card = self._records, self._state.name(who), self._card
        for _ in range(count):
            holds, wanted = self._holds(who), self._wanted[who]
            if spare:
                number = spare.pop()
                records.say(f"{card} moves from {self._state.name(self._owners[number])} to {name}")
                records.emit(e.CardMoved(number, records.now, who, "moved"))
                self._settle(number, who)
            elif holds == wanted:
                self._had[who] = wanted
                self._owners.update(dict.fromkeys(self._hands.get(who, ()), who))
                return
            elif away:
                source, place = away.pop(0)
                move = f"{card} is to move from {self._state.name(source)} to {name}"
                self._clash(f"{move}, but that copy {_where(place)}")
            elif holds == self._had[who]:
                records.say(f"{name} gains {card}")
                number = records.mint.number(who, card)
                records.emit(e.Dealt(number, card, who, records.now))
                self._settle(number, who)
            else:
                self._clash(f"{name} is to hold {wanted} of {card}, but has {holds}")
                return

    def _lose_absent(self, who: str, place: str) -> None:
        if who in self._staying:
            return
        if place or self._holds(who) > self._wanted[who]:
            name = self._state.name(who)
            self._clash(f"{name} is to lose {self._card}, but that copy {_where(place)}")
        else:
            self._had[who] -= 1

    def _clash(self, text: str) -> None:
        self._records.say(f"{text}, so this is left as it is", conflict=True)


def _where(place: str) -> str:
    return f"is now with {place}" if place else "is no longer in play"
