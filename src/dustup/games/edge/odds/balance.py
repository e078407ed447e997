"""The Edge balance report: what a GM should know about a cast before the night."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.names import did_you_mean, fold, listed
from dustup.games.edge.odds.fighter import Fighter
from dustup.games.edge.odds.gangs import smallest_gang
from dustup.games.edge.odds.matchups import Cast, Matchups, Progress, duel
from dustup.games.edge.rules.model.cards import BUILT_IN, can_be_played, values_of
from dustup.games.edge.rules.model.combatant import combatant, folded
from dustup.games.edge.rules.model.scenario import GANG_UP, CardRecord, EdgeCharacterRecord

POPS = ("victim", "both")
# Each result's mark in a map, and what it means.
MARKS = {
    "victim": ("V", "the victim is popped"),
    "both": ("X", "both are popped"),
    "nobody": ("·", "nobody is popped"),
    "beater": ("b", "the beater is popped"),
}


class Standing(Struct, frozen=True):
    name: str
    temporary: bool
    pops: int  # how many victims they pop
    popped_by: int  # how many beaters pop them


class Unbeatable(Struct, frozen=True):
    name: str
    gang: tuple[str, ...]  # empty if no gang of up to three will do
    escapes: bool

    @property
    def text(self) -> str:
        found = f"A gang of {listed(self.gang)} can do it." if self.gang else ""
        escapes = " Holds an escape card, which only Surprise gets round." if self.escapes else ""
        return (found or "No gang of up to three can do it either.") + escapes


class Remark(Struct, frozen=True):
    name: str
    text: str


class Balance(Struct, frozen=True):
    title: str
    tie: str
    matchups: Matchups
    standings: list[Standing]  # strongest first
    unbeatable: list[Unbeatable]
    harmless: list[str]
    idle_cards: list[Remark]
    idle_immunities: list[Remark]


def balance(scenario: object, progress: Progress = lambda done, steps: None) -> Balance:
    cast = Cast(scenario)
    size = len(cast.fighters)
    matchups = cast.matchups(lambda done, _: progress(done, 2 * size))
    standings = _standings(cast, matchups)
    unbeaten = {each.name for each in standings if not each.popped_by}
    unbeatable = []
    telling: set[str] = set()
    for at, (sheet, fighter) in enumerate(
        zip(cast.scenario.characters, cast.fighters, strict=True)
    ):
        if fighter.name in unbeaten:
            gang = smallest_gang(fighter, cast.fighters, cast.tie)
            unbeatable.append(Unbeatable(fighter.name, gang, fighter.escapes))
        untold = {held.key for held in fighter.who.held} - telling
        telling |= {key for key in untold if _changes_a_result(key, sheet, fighter, cast)}
        progress(size + at + 1, 2 * size)
    return Balance(
        cast.scenario.title or "An untitled game of Edge",
        cast.tie,
        matchups,
        standings,
        unbeatable,
        [each.name for each in standings if not each.pops],
        list(_idle_cards(cast, telling)),
        list(_idle_immunities(cast)),
    )


def _standings(cast: Cast, matchups: Matchups) -> list[Standing]:
    pops = {
        name: [v for v, result in row.items() if result in POPS] for name, row in matchups.items()
    }
    falls = Counter(victim for victims in pops.values() for victim in victims)
    standings = [
        Standing(sheet.name, sheet.temporary, len(pops[sheet.name]), falls[sheet.name])
        for sheet in cast.scenario.characters
    ]
    return sorted(standings, key=lambda each: each.popped_by - each.pops)


def _changes_a_result(key: str, sheet: EdgeCharacterRecord, holder: Fighter, cast: Cast) -> bool:
    """Whether any fight of this holder's would end otherwise with no copy of the card."""

    def catalogue(name: str) -> CardRecord:
        card = cast.catalogue(name)
        return replace(card, attached=tuple(each for each in card.attached if fold(each) != key))

    without = Fighter(combatant(sheet, catalogue, [c for c in sheet.cards if fold(c) != key]))
    seen, tie = without.look != holder.look, cast.tie
    for alike in cast.by_look.values():
        # A fight can end otherwise only if one side plays otherwise.
        beating = seen or without.attack_on(alike[0]) != holder.attack_on(alike[0])
        beaten = seen or without.defence_against(alike[0]) != holder.defence_against(alike[0])
        if (beating or beaten) and any(
            (beating and duel(without, other, tie) != duel(holder, other, tie))
            or (beaten and duel(other, without, tie) != duel(other, holder, tie))
            for other in alike
            if other is not holder
        ):
            return True
    return False


def _idle_cards(cast: Cast, telling: set[str]) -> Iterator[Remark]:
    """Those that look as if they should matter come first. Gang Up never acts in a duel."""
    held = {held.key: held.card for fighter in cast.fighters for held in fighter.who.held}
    cards = held | {fold(card.name): card for card in cast.scenario.cards}
    inflicted = folded(card.inflicts for card in cards.values())
    for key, card in sorted(cards.items(), key=lambda pair: (not values_of(pair[1]), pair[0])):
        if key in telling or key == fold(GANG_UP):
            continue
        if key not in held:
            text = "Nobody holds it" + ("; it is inflicted." if key in inflicted else ".")
        elif values := values_of(card):
            text = f"{values}, yet no holder's fights would end otherwise without it."
        elif card.immune or card.attached or card.effect == "escape" or key in BUILT_IN:
            text = "No holder's fights would end otherwise without it."
        elif card.effect == "kill" or can_be_played(card):
            text = "It is played outside the showdown."
        else:
            text = "It has no values."
        yield Remark(card.name, text)


def _idle_immunities(cast: Cast) -> Iterator[Remark]:
    scenario = cast.scenario
    records: list[EdgeCharacterRecord | CardRecord] = [*scenario.characters, *scenario.cards]
    names = [card.name for card in (*scenario.cards, *BUILT_IN.values())]
    names += {trait for record in records for trait in record.traits}
    known = folded(names)
    for record in records:
        for immunity in record.immune:
            if fold(immunity) not in known:
                hint = did_you_mean(immunity, names) or "add it, or take the immunity out."
                text = f"Immune to '{immunity}', which is no trait or card: {hint}"
                yield Remark(record.name, text)
