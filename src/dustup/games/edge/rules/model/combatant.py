"""A character with all that they hold, as one frozen value: immunity and abilities (E26-E30)."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from dustup.core.names import fold
from dustup.games.edge.rules.model.cards import BUILT_IN
from dustup.games.edge.rules.model.scenario import (
    GANG_UP,
    SURPRISE,
    CardRecord,
    EdgeCharacterRecord,
)

Catalogue = Callable[[str], CardRecord]  # from a folded name to the card


class Held(Struct, frozen=True):
    """A card that someone has, loose or attached (E3)."""

    card: CardRecord
    key: str  # its name, folded
    traits: frozenset[str]  # of its effect, folded
    attached_to: str = ""


class Combatant(Struct, frozen=True):
    name: str
    ov: int
    dv: int
    traits: frozenset[str]
    immune: frozenset[str]
    held: tuple[Held, ...]

    def cards_named(self, name: str) -> list[Held]:
        key = fold(name)
        return [held for held in self.held if held.key == key]

    def cards(self) -> list[CardRecord]:
        """Each card that they have, once."""
        return list({held.key: held.card for held in self.held}.values())

    def is_immune_to(self, held: Held) -> bool:
        """E28: immune to its name, or to any trait of its effect."""
        return held.key in self.immune or not self.immune.isdisjoint(held.traits)

    def is_affected_by(self, copies: Iterable[Held]) -> bool:
        """E28: one working copy is enough."""
        return not all(map(self.is_immune_to, copies))


def folded(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(fold, names))


def catalogue_of(cards: Iterable[CardRecord]) -> Catalogue:
    return (BUILT_IN | {fold(card.name): card for card in cards}).__getitem__


def combatant(
    sheet: EdgeCharacterRecord, catalogue: Catalogue, hand: Iterable[str] | None = None
) -> Combatant:
    """The character with these cards in hand: by default, those on their sheet."""
    traits = folded(sheet.traits)
    if hand is None:
        hand = [name for name in sheet.cards if not catalogue(fold(name)).playable]  # E37
    held = tuple(_held(hand, catalogue, traits))
    # E26: on their own, or through any card that they have.
    immune = folded(sheet.immune).union(*[map(fold, each.card.immune) for each in held])
    return Combatant(sheet.name, sheet.ov, sheet.dv, traits, immune, held)


def _held(hand: Iterable[str], catalogue: Catalogue, holder: frozenset[str]) -> Iterator[Held]:
    """E27: an ability adds its holder's traits, and an attached card its equipment's instead."""
    for key in map(fold, hand):
        card = catalogue(key)
        traits = folded(card.traits)
        yield Held(card, key, traits | holder if card.kind == "ability" else traits)
        for inner in map(fold, card.attached):
            attached = catalogue(inner)
            yield Held(attached, inner, folded(attached.traits) | traits, card.name)


def can_gang_up(beaters: Iterable[Combatant], victim: Combatant) -> bool:
    """E22: one of them has a Gang Up that works on the victim."""
    return any(victim.is_affected_by(beater.cards_named(GANG_UP)) for beater in beaters)


def is_surprising(beater: Combatant, victim: Combatant) -> bool:
    """E30: Surprise works unless the victim is immune to every copy of it."""
    return victim.is_affected_by(beater.cards_named(SURPRISE))
