"""The names by which players choose cards. Different cards can be shown under one name."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dustup.core.names import did_you_mean, fold, listed
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.model.cards import Copy
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import EdgeState


class Labelled(NamedTuple):
    label: str
    card: CardRecord
    copy: Copy  # its own, or that of the equipment to which it is attached
    attached: bool = False

    @property
    def is_numbered(self) -> bool:
        return self.label != self.card.shown


def labelled(state: EdgeState, who: str) -> list[Labelled]:
    """Every copy in a hand, each followed by what is attached to it.

    Look-alikes go by their numbers, whether or not they are the same card underneath.
    """
    hand = []
    for copy in state.characters[who].hand:
        card = state.card(copy.card)
        parts = (state.card(fold(name)) for name in card.attached)
        hand += [
            Labelled(card.shown, card, copy),
            *(Labelled(p.shown, p, copy, True) for p in parts),
        ]
    if not (masks := {fold(each.label) for each in hand if each.card.shown_as}):
        return hand
    counts = Counter(fold(each.label) for each in hand)
    labels = [
        f"{each.label} (no. {each.copy.number})"
        if fold(each.label) in masks and counts[fold(each.label)] > 1
        else each.label
        for each in hand
    ]
    apart = told_apart(labels)  # a card and its attachments have one number
    return [
        each._replace(label=unique) if label != each.label else each
        for each, label, unique in zip(hand, labels, apart, strict=True)
    ]


def told_apart(names: Sequence[str]) -> list[str]:
    """Gives "Sword" and "Sword (2)"."""
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[fold(name)] += 1
        labels.append(name if seen[fold(name)] == 1 else f"{name} ({seen[fold(name)]})")
    return labels


def gear_labels(state: EdgeState, names: Sequence[str]) -> dict[str, str]:
    """From label to name, for someone else's cards, whose numbers are not to be told."""
    return dict(zip(told_apart([state.shown(name) for name in names]), names, strict=True))


def chosen(state: EdgeState, call: Call, typed: str, rule: str, number: str = "") -> Labelled:
    """One of the sender's own cards. Only a GM can go by a name that players are not shown."""
    hand, key = labelled(state, call.actor), fold(typed)
    found = [each for each in hand if fold(each.label) == key]
    if not found and call.trusted:
        found = [each for each in hand if fold(each.card.name) == key]
    if not found and (alike := [each for each in hand if fold(each.card.shown) == key]):
        found = [each for each in alike if each.copy.number == number]
        if not found:
            labels = listed([each.label for each in alike], "or")
            raise Refusal("which_card", rule, f"You have several of those: name {labels}.")
    if not found:
        hint = did_you_mean(typed, [each.label for each in hand]) or "look at your cards."
        raise Refusal("no_card", rule, f"You have no card called '{typed}': {hint}")
    return max(found, key=lambda each: (not each.attached, each.copy.used))  # E4, E10
