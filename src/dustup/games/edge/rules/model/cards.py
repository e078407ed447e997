"""Cards and their copies (E2, E4)."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.names import fold, listed
from dustup.games.edge.rules.model.scenario import GANG_UP, SURPRISE, CardRecord

EQUIPMENT = frozenset({"weapon", "armour", "gear"})
ONE_AT_A_TIME = ("weapon", "armour")  # E10
NOT_AUTOMATIC = "no help when surprised"

BUILT_IN = {
    fold(name): CardRecord(name=name, kind="ability", text=text)
    for name, text in (
        (GANG_UP, "You can attack together with others."),
        (SURPRISE, "When you attack, your victim gets no turns and you cannot be popped."),
    )
}


class Copy(Struct, frozen=True, omit_defaults=True):
    """One paper card. Its number is also its id."""

    number: str
    card: str  # the card's name, folded
    used: int = 0
    afflicts: bool = False  # it was played or inflicted on its holder
    until: int | None = None  # when it wears off


def uses(card: CardRecord) -> int | None:
    """E4: whammies and kill cards have one use unless they say otherwise; others have no limit."""
    if card.uses is None and (card.kind == "whammy" or card.effect == "kill"):
        return 1
    return card.uses


def uses_left(card: CardRecord, copy: Copy) -> int | None:
    limit = uses(card)
    return None if limit is None else max(0, limit - copy.used)


def most_used(hand: Iterable[Copy], name: str) -> Copy | None:
    """E4: the copy that is spent or given first."""
    key = fold(name)
    return max((c for c in hand if c.card == key), key=lambda copy: copy.used, default=None)


def is_unplayed(card: CardRecord, copy: Copy) -> bool:
    """E37: a condition that waits to be played on someone, and does nothing to its holder."""
    return card.playable and not copy.afflicts


def text_of(card: CardRecord, copy: Copy) -> str:
    return (copy.afflicts and card.target_text) or card.text


def is_automatic(card: CardRecord) -> bool:
    """E33: weapons and armour are, and other cards are not, unless marked otherwise."""
    return card.kind in ONE_AT_A_TIME if card.automatic is None else card.automatic


def is_loot(card: CardRecord) -> bool:
    """E17: equipment changes hands, unless it cannot be stolen."""
    return card.kind in EQUIPMENT and card.stealable


def can_be_given(card: CardRecord) -> bool:
    """E35: whatever could be looted, and whammies."""
    return is_loot(card) or card.kind == "whammy"


def is_potion(card: CardRecord) -> bool:
    """E36: equipment whose effect is unknown until it is played on someone."""
    return card.kind in EQUIPMENT and bool(card.target_text)


def can_be_played(card: CardRecord) -> bool:
    """E36: whammies, abilities, potions, and what inflicts, cures or passes. Nothing built in."""
    if card.effect == "kill" or fold(card.name) in BUILT_IN:
        return False
    has_effect = card.playable or is_potion(card) or bool(card.inflicts or card.cures)
    return has_effect or card.kind in ("whammy", "ability")


def can_be_revealed(card: CardRecord, *, by_victim: bool) -> bool:
    """E8, E14: it must help its holder's side, whether or not it will count in the end."""
    if by_victim:
        return card.dv > 0 or card.foe_ov < 0 or card.effect == "escape"
    return card.ov > 0 or card.foe_dv < 0


def values_of(card: CardRecord) -> str:
    """Gives "OV +2, foe's DV -1 against Astral"."""
    values = (
        ("OV", card.ov),
        ("DV", card.dv),
        ("foe's OV", card.foe_ov),
        ("foe's DV", card.foe_dv),
    )
    line = ", ".join([f"{label} {value:+}" for label, value in values if value])
    return f"{line} against {card.against}" if line and card.against else line


def as_shown(card: CardRecord, shown: Callable[[str], str]) -> CardRecord:
    """For `rules_of`: with other cards under their players' names, and a potion's effect hidden."""
    inflicts, cures = ("", "") if is_potion(card) else (card.inflicts, card.cures)
    return replace(
        card,
        inflicts=inflicts and shown(inflicts),
        cures=cures and shown(cures),
        immune=tuple(map(shown, card.immune)),
        attached=tuple(map(shown, card.attached)),
    )


def rules_of(card: CardRecord) -> str:
    """Everything that a card does, in a line."""
    parts = (
        values_of(card),
        card.effect and f"{card.effect} card",
        card.inflicts and f"inflicts {card.inflicts}",
        card.cures and f"cures {card.cures}",
        card.playable and "a condition that is played on someone",
        card.lasts and f"wears off after {card.lasts}",
        card.traits and f"is {listed(card.traits)}",
        card.immune and f"makes you immune to {listed(card.immune)}",
        card.attached and f"comes with {listed(card.attached)}",
        card.automatic and "counts even when you are surprised",
        card.automatic is False and card.kind in ONE_AT_A_TIME and NOT_AUTOMATIC,
        not card.stealable and "cannot be stolen",
    )
    return "; ".join([part for part in parts if part])
