"""What can be wrong in an Edge scenario."""

from collections.abc import Iterator, Mapping, Sequence

from dustup.core.base.checks import check_base_tables
from dustup.core.checks import Catalogue, Path, who
from dustup.core.commands import MAX_LIST
from dustup.core.names import fold
from dustup.core.records.checks import check_scenario, oversized
from dustup.core.scenario import Problem
from dustup.games.edge.rules.model.cards import BUILT_IN, EQUIPMENT
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeScenario

MAX_COPIES = 100_000


def check(scenario: EdgeScenario) -> list[Problem]:
    problems = oversized(scenario)
    copies = sum(len(each.cards) for each in scenario.characters)
    if copies <= MAX_COPIES < (total := copies + sum(min(c.spare, 1000) for c in scenario.cards)):
        message = f"With the spare copies there are {total:,} cards: keep it to {MAX_COPIES:,}."
        problems.append(Problem(("cards",), message))
    if copies > MAX_COPIES:
        message = f"The cast holds {copies:,} cards in all: keep it to {MAX_COPIES:,}."
        problems.append(Problem(("characters",), message))
    if problems:
        return problems
    problems += check_scenario(scenario, cards=BUILT_IN.values())
    return [*problems, *_cards(scenario.cards), *check_base_tables(scenario)]


def check_deck(cards: Mapping[str, CardRecord]) -> list[Problem]:
    """The cards of a running game, without reading its cast."""
    deck = EdgeScenario(system="edge", characters=(), cards=tuple(cards.values()))
    return [problem for problem in check(deck) if problem.path[0] == "cards"]


def _cards(rows: Sequence[CardRecord]) -> Iterator[Problem]:
    """What the rules ask of each card, and of those that it names."""
    cards = Catalogue("cards", (*BUILT_IN.values(), *rows))
    for index, card in enumerate(rows):
        yield from _card(("cards", index), card)
        yield from _attachments(("cards", index, "attached"), card, cards)
        yield from _conditions(("cards", index), card, cards)


def _card(path: Path, card: CardRecord) -> Iterator[Problem]:
    name = who(card)
    if card.kind != "ability" and fold(card.name) in BUILT_IN:
        message = f"{name} is a built-in ability (E2): make its kind 'ability', or rename it."
        yield Problem((*path, "kind"), message)
    for field, does in (("lasts", "wear off"), ("playable", "pass to a target")):
        if getattr(card, field) and card.kind != "condition":
            hint = "leave that out, or let it inflict a condition that does"
            yield Problem((*path, field), f"{name} is no condition, so it cannot {does}: {hint}.")
    if card.playable and (card.inflicts or card.cures or card.effect == "kill"):
        message = f"{name} passes to its target, so it cannot also inflict, cure or kill (E37)"
        yield Problem((*path, "playable"), f"{message}: split it into two cards.")
    if card.kind == "whammy":
        if card.automatic:
            message = f"{name} is a whammy, so it cannot be automatic: leave that out."
            yield Problem((*path, "automatic"), message)
        for field, value in (("ov", card.ov), ("dv", card.dv)):
            if value < 0:
                hint = f"to lower the opponent's value, use foe_{field}"
                message = f"{name} is a whammy, so it cannot carry a burden (E12): {hint}."
                yield Problem((*path, field), message)


def _attachments(path: Path, card: CardRecord, cards: Catalogue[CardRecord]) -> Iterator[Problem]:
    if card.attached and card.kind not in EQUIPMENT:
        hint = "make it a weapon, armour or gear"
        yield Problem(path, f"{who(card)} is not equipment, so nothing attaches (E3): {hint}.")
    subject = f"{who(card)} has the attachment"
    for index, name in enumerate(card.attached[:MAX_LIST]):
        if (other := cards.get(name)) is None:
            continue
        if other.kind not in ("condition", "ability"):
            cause = f"which is of kind {other.kind}: attach only conditions and abilities (E3)"
        elif other.effect == "kill":
            cause = "which is a kill card: give it to a character instead"
        elif other.playable:
            cause = "which is played on people: give it to a character instead"
        elif other.uses is not None:
            cause = f"which has uses: take them off, or give them to {who(card)}"
        else:
            continue
        yield Problem((*path, index), f"{subject} '{who(other)}', {cause}.")


def _conditions(path: Path, card: CardRecord, cards: Catalogue[CardRecord]) -> Iterator[Problem]:
    if card.inflicts and card.cures:
        message = f"{who(card)} both inflicts and cures (E36): split it into two cards."
        yield Problem((*path, "cures"), message)
    for field, name in (("inflicts", card.inflicts), ("cures", card.cures)):
        if name and (other := cards.get(name)) and other.kind != "condition":
            cause = f"which is of kind {other.kind}: name a condition (E36)"
            yield Problem((*path, field), f"{who(card)} {field} '{who(other)}', {cause}.")
