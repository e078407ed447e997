"""What each character can do in a fight, found by putting their cards to the rules' showdown."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from operator import sub

from dustup.games.edge.odds.best_play import Card, Score, Stance, Swing, stance_of
from dustup.games.edge.rules.fight.showdown import (
    Shown,
    Side,
    caught,
    gear_choices,
    showdown,
)
from dustup.games.edge.rules.model.cards import ONE_AT_A_TIME, can_be_revealed
from dustup.games.edge.rules.model.combatant import Combatant, folded, is_surprising
from dustup.games.edge.rules.model.scenario import SURPRISE

# Who is popped, from the beater's worst result to their best. A score is a place in this.
RESULTS = ("beater", "nobody", "both", "victim")
NOBODY, BOTH = RESULTS.index("nobody"), RESULTS.index("both")

# All that a hand can tell of an opponent: some traits, some immunities, and whether they surprise.
Outline = tuple[frozenset[str], frozenset[str], bool]
Attack = tuple[Stance, bool]  # and whether it is a surprise
Defence = tuple[tuple[Stance, ...], bool]  # and whether an escape card can be played

_NONE: frozenset[str] = frozenset()
_BLANK: Outline = (_NONE, _NONE, False)


def _dummy(name: str, outline: Outline = _BLANK, value: int = 0) -> Side:
    traits, immune, surprising = outline
    return Side(Combatant(name, value, value, traits, immune, ()), (), surprising)


@lru_cache(maxsize=32)
def scorer(tie: str, surprising: bool) -> Score:
    """The rules' verdict on a swing. For a gang it says only whether the victim is popped."""
    outline = (_NONE, _NONE, surprising)

    @lru_cache(maxsize=16384)
    def score(swing: Swing) -> int:
        beaters = [_dummy("beater", outline, ov) for ov in swing[:-1]]
        popped = showdown(_dummy("victim", value=-swing[-1]), beaters, tie).popped
        return BOTH if len(popped) == 2 else RESULTS.index(popped[0]) if popped else NOBODY

    return score


def _swing(victim: Side, beaters: Sequence[Side]) -> Swing:
    result = showdown(victim, beaters)
    return (*[each.unfloored for each in result.beaters], -result.victim.unfloored)


class Fighter:
    """A character's stances. Opponents with the same outline share one, which makes this quick."""

    def __init__(self, who: Combatant) -> None:
        self.who = who
        self.name = who.name
        cards = who.cards()
        self.escapes = any(card.effect == "escape" for card in cards)
        self._attacks = [card for card in cards if can_be_revealed(card, by_victim=False)]
        # An escape card ends the fight (E14), so it adds nothing to a showdown.
        self._defences = [
            card
            for card in cards
            if can_be_revealed(card, by_victim=True) and card.effect != "escape"
        ]
        self._against = folded(card.against for card in cards)
        self._effects = _NONE.union(*({held.key, *held.traits} for held in who.held))
        self._beating: dict[Outline, Stance] = {}
        self._defending: dict[tuple[Outline, ...], list[Stance]] = {}
        # All that an opponent's play depends on. Even a large cast has few different ones.
        self.look = who.traits, who.immune, frozenset(c.traits for c in who.cards_named(SURPRISE))
        self._attacks_on: dict[object, Attack] = {}
        self._defences_against: dict[object, Defence] = {}

    def attack_on(self, victim: "Fighter") -> Attack:
        if (found := self._attacks_on.get(victim.look)) is None:
            found = self.beating(victim), is_surprising(self.who, victim.who)
            self._attacks_on[victim.look] = found
        return found

    def defence_against(self, beater: "Fighter") -> Defence:
        if (found := self._defences_against.get(beater.look)) is None:
            surprised = is_surprising(beater.who, self.who)
            stances = self.defending((self.outline(beater, surprised),))
            found = tuple(stances), self.escapes and not surprised
            self._defences_against[beater.look] = found
        return found

    def outline(self, foe: "Fighter", surprising: bool = False) -> Outline:
        return foe.who.traits & self._against, foe.who.immune & self._effects, surprising

    def beating(self, victim: "Fighter") -> Stance:
        outline = self.outline(victim)
        if outline not in self._beating:
            self._beating[outline] = self._attack(_dummy("victim", outline))
        return self._beating[outline]

    def defending(self, beaters: tuple[Outline, ...]) -> list[Stance]:
        """One stance; or, when surprised, one for each choice that the leader has (E34)."""
        if beaters not in self._defending:
            sides = [_dummy(str(place), outline) for place, outline in enumerate(beaters)]
            surprised = all(side.surprising for side in sides)
            self._defending[beaters] = self._caught(sides) if surprised else [self._defence(sides)]
        return self._defending[beaters]

    def _attack(self, victim: Side) -> Stance:
        def swing(*shown: Shown) -> Swing:
            return _swing(victim, [Side(self.who, shown)])

        bare = swing()
        slots = [
            tuple((_less(swing(Shown(c.name)), bare),) for c in self._attacks if c.kind == kind)
            for kind in ONE_AT_A_TIME
        ]
        always = [Shown(card.name) for card in self._attacks if card.kind not in ONE_AT_A_TIME]
        return stance_of(swing(*always), slots, beating=True)

    def _defence(self, beaters: list[Side]) -> Stance:
        def swing(*shown: Shown) -> Swing:
            return _swing(Side(self.who, shown), beaters)

        bare, always = swing(), []
        slots: dict[tuple[str, str], list[Card]] = {}
        for card in self._defences:
            targets = beaters if card.foe_ov else beaters[:1]
            if card.kind in ONE_AT_A_TIME or len(targets) > 1:
                aims = {_less(swing(Shown(card.name, t.who.name)), bare) for t in targets}
                slot = (card.kind, "" if card.kind in ONE_AT_A_TIME else card.name)
                slots.setdefault(slot, []).append(tuple(aims))
            else:
                always.append(Shown(card.name))
        return stance_of(swing(*always), map(tuple, slots.values()), beating=False)

    def _caught(self, beaters: list[Side]) -> list[Stance]:
        choices = product(*(gear_choices(self.who, kind) or ("",) for kind in ONE_AT_A_TIME))
        swings = {_swing(caught(self.who, chosen), beaters) for chosen in choices}
        return [stance_of(swing, (), beating=False) for swing in swings]


def _less(one: Swing, other: Swing) -> Swing:
    return tuple(map(sub, one, other))
