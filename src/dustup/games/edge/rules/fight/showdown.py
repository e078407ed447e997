"""The sums and the result (E10-E13, E23, E24, E28, E29, E32): pure functions of frozen values."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.names import fold
from dustup.games.edge.rules.model.cards import ONE_AT_A_TIME, can_be_revealed, is_automatic
from dustup.games.edge.rules.model.combatant import Combatant, Held


class Shown(Struct, frozen=True, omit_defaults=True):
    card: str
    target: str = ""  # the beater whose OV it lowers; by default the leader (E24)


class Side(Struct, frozen=True):
    """One fighter, with their reveals in order."""

    who: Combatant
    shown: tuple[Shown, ...] = ()
    surprising: bool = False


class Term(Struct, frozen=True, omit_defaults=True):
    card: str
    value: int
    cancelled: str = ""  # why it does not count, with the clause


class Total(Struct, frozen=True, omit_defaults=True):
    name: str
    base: int
    terms: tuple[Term, ...]
    value: int
    surprising: bool = False

    @property
    def unfloored(self) -> int:
        return _add_up(self.base, self.terms)


class Showdown(Struct, frozen=True, omit_defaults=True):
    beaters: tuple[Total, ...]
    victim: Total
    rule: str
    popped: tuple[str, ...] = ()  # names, before any choice by the victim
    choosable: tuple[str, ...] = ()  # the beaters that a gang's victim can afford, singly (E23)

    @property
    def ov(self) -> int:
        return sum(beater.value for beater in self.beaters)

    def cost(self, names: Sequence[str]) -> int:
        return sum(beater.value for beater in self.beaters if beater.name in names)


def showdown(victim: Side, beaters: Sequence[Side], tie: str = "both") -> Showdown:
    """Fix the values. A surprised victim is what `caught` gives."""
    defence = _total(victim, victim.who.dv, _defence(victim, beaters))
    totals = tuple(_total(b, b.who.ov, _offence(b, victim, b is beaters[0])) for b in beaters)
    ov, dv = sum(total.value for total in totals), defence.value
    victim_falls = ov > dv or (ov == dv and tie == "both")
    popped: tuple[str, ...] = (defence.name,) if victim_falls else ()
    if len(totals) > 1:
        choosable = tuple(t.name for t in totals if t.value <= dv and not t.surprising)
        return Showdown(totals, defence, "E23", popped, choosable)
    if ov < dv or (ov == dv and tie != "nobody"):
        if totals[0].surprising:
            return Showdown(totals, defence, "E32", popped)
        popped += (totals[0].name,)
    return Showdown(totals, defence, "E13", popped)


def gear_choices(victim: Combatant, kind: str) -> tuple[str, ...]:
    """E34: the names that the leader picks from; none unless there are several."""
    names = tuple(card.name for card in victim.cards() if card.kind == kind)
    return names if len(names) > 1 else ()


def caught(victim: Combatant, chosen: Sequence[str] = ()) -> Side:
    """E33, E34: a surprised victim. Gear that the leader passes over is not even a burden."""
    passed_over = {n for kind in ONE_AT_A_TIME for n in gear_choices(victim, kind)} - {*chosen}
    who = replace(victim, held=tuple(h for h in victim.held if h.card.name not in passed_over))
    helps = [c for c in who.cards() if is_automatic(c) and can_be_revealed(c, by_victim=True)]
    return Side(who, tuple(Shown(card.name) for card in helps))


def _add_up(base: int, terms: Sequence[Term]) -> int:
    return base + sum([term.value for term in terms if not term.cancelled])


def _total(side: Side, base: int, terms: Iterator[Term]) -> Total:
    listed = tuple(terms)
    return Total(side.who.name, base, listed, max(0, _add_up(base, listed)), side.surprising)  # E12


def _offence(beater: Side, victim: Side, leads: bool) -> Iterator[Term]:
    who = beater.who
    for _, copies, replaced in _revealed(beater):
        if (card := copies[0].card).ov > 0:
            yield Term(card.shown, card.ov, replaced or _no_bonus(copies, victim.who))
    yield from _burdens(who, "ov")
    for shown, copies, replaced in _revealed(victim):
        aimed_here = shown.target == who.name if shown.target else leads
        if (card := copies[0].card).foe_ov < 0 and aimed_here:
            shielded = f"{who.name} is surprising (E32)" if beater.surprising else ""
            yield Term(card.shown, card.foe_ov, replaced or shielded or _no_harm(copies, who))


def _defence(victim: Side, beaters: Sequence[Side]) -> Iterator[Term]:
    for _, copies, replaced in _revealed(victim):
        if (card := copies[0].card).dv > 0:
            # E29: against a gang, it counts if it would against any one of them.
            reasons = [_no_bonus(copies, beater.who) for beater in beaters]
            cancelled = " and ".join(reasons) if all(reasons) else ""
            yield Term(card.shown, card.dv, replaced or cancelled)
    yield from _burdens(victim.who, "dv")
    for beater in beaters:
        for _, copies, replaced in _revealed(beater):
            if (card := copies[0].card).foe_dv < 0:
                yield Term(card.shown, card.foe_dv, replaced or _no_harm(copies, victim.who))


def _revealed(side: Side) -> Iterator[tuple[Shown, list[Held], str]]:
    """E10: each reveal, the copies that it can be, and whether a later one has replaced it."""
    found = [(shown, c) for shown in side.shown if (c := side.who.cards_named(shown.card))]
    last = {copies[0].card.kind: copies[0].card for _, copies in found}
    for shown, copies in found:
        card = copies[0].card
        replaced = card.kind in ONE_AT_A_TIME and last[card.kind] is not card
        loose = [held for held in copies if not held.attached_to]
        why = f"{last[card.kind].shown} has replaced it (E10)" if replaced else ""
        yield shown, loose or copies, why


def _burdens(who: Combatant, value: str) -> Iterator[Term]:
    """E12, E28: once a name, revealed or not. One that its holder is immune to stays hidden."""
    for card in who.cards():
        if (weight := getattr(card, value)) < 0 and who.is_affected_by(who.cards_named(card.name)):
            yield Term(card.shown, weight)


def _wrong_foe(copies: Sequence[Held], foe: Combatant) -> str:
    against = copies[0].card.against
    return (
        f"{foe.name} is not {against} (E11)" if against and fold(against) not in foe.traits else ""
    )


def _no_harm(copies: Sequence[Held], foe: Combatant) -> str:
    """Why a card does not lower this opponent's value, or "" if it does."""
    immune = "" if foe.is_affected_by(copies) else f"{foe.name} is immune to it (E28)"
    return _wrong_foe(copies, foe) or immune


def _no_bonus(copies: Sequence[Held], foe: Combatant) -> str:
    """Why a bonus does not count against this opponent, or "" if it does."""
    # E29: immunity to a whammy's name alone leaves the holder their bonus.
    indirect = copies[0].card.kind == "whammy" and foe.immune.isdisjoint(copies[0].traits)
    works = indirect or foe.is_affected_by(copies)
    return _wrong_foe(copies, foe) or ("" if works else f"{foe.name} is immune to it (E29)")
