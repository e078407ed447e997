"""What can be wrong in an Edge scenario."""

from collections.abc import Iterator

from dustup.core import checks
from dustup.core.checks import Catalogue, Path, check_names, check_number, check_text, who
from dustup.core.commands import MAX_LIST, MAX_NAME
from dustup.core.names import fold
from dustup.core.scenario import Problem
from dustup.games.edge.rules.model.cards import BUILT_IN, EQUIPMENT
from dustup.games.edge.rules.model.scenario import (
    CardRecord,
    EdgeCharacterRecord,
    EdgeScenario,
)

MAX_COPIES = 100_000


def check(scenario: EdgeScenario) -> list[Problem]:
    problems = checks.check_size({"characters": scenario.characters, "cards": scenario.cards})
    if (copies := sum(len(each.cards) for each in scenario.characters)) > MAX_COPIES:
        message = f"The cast holds {copies:,} cards in all: keep it to {MAX_COPIES:,}."
        problems.append(Problem(("characters",), message))
    if problems:
        return problems
    cards = Catalogue("cards", (*BUILT_IN.values(), *scenario.cards))
    minutes = scenario.house_rules.minutes_out
    problems += check_number(("house_rules", "minutes_out"), "minutes_out", minutes, least=0)
    problems += checks.check_cast(scenario.title, scenario.characters)
    problems += checks.check_table("cards", scenario.cards)
    for index, character in enumerate(scenario.characters):
        problems += _character(("characters", index), character, cards)
    for index, card in enumerate(scenario.cards):
        problems += _card(("cards", index), card)
        problems += _attachments(("cards", index, "attached"), card, cards)
        problems += _conditions(("cards", index), card, cards)
    return problems


def _values(path: Path, row: EdgeCharacterRecord | CardRecord) -> Iterator[Problem]:
    yield from check_number((*path, "ov"), f"{who(row)}'s ov", row.ov)
    yield from check_number((*path, "dv"), f"{who(row)}'s dv", row.dv)
    yield from check_names((*path, "traits"), row.traits)
    yield from check_names((*path, "immune"), row.immune)


def _character(
    path: Path, character: EdgeCharacterRecord, cards: Catalogue[CardRecord]
) -> Iterator[Problem]:
    yield from _values(path, character)
    yield from check_names((*path, "cards"), character.cards)
    subject = f"{who(character)} holds"
    for index, name in enumerate(character.cards[:MAX_LIST]):
        yield from cards.missing((*path, "cards", index), subject, name)


def _card(path: Path, card: CardRecord) -> Iterator[Problem]:
    name = who(card)
    yield from _values(path, card)
    yield from check_number((*path, "uses"), f"{name}'s number of uses", card.uses, least=1)
    yield from check_text((*path, "against"), card.against, MAX_NAME)
    yield from check_text((*path, "text"), card.text)
    for field, value in (("foe_ov", card.foe_ov), ("foe_dv", card.foe_dv)):
        if value > 0:
            message = f"{name}'s {field} can only lower a value: did you mean -{value}?"
            yield Problem((*path, field), message)
        else:
            yield from check_number((*path, field), f"{name}'s {field}", value, most=0)
    if card.kind != "ability" and fold(card.name) in BUILT_IN:
        message = f"{name} is a built-in ability (E2): make its kind 'ability', or rename it."
        yield Problem((*path, "kind"), message)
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
    yield from check_names(path, card.attached)
    subject = f"{who(card)} has the attachment"
    for index, name in enumerate(card.attached[:MAX_LIST]):
        yield from cards.missing((*path, index), subject, name)
        if (other := cards.get(name)) is None:
            continue
        if other.kind not in ("condition", "ability"):
            cause = f"which is of kind {other.kind}: attach only conditions and abilities (E3)"
        elif other.effect == "kill":
            cause = "which is a kill card: give it to a character instead"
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
        if not name:
            continue
        subject = f"{who(card)} {field}"
        yield from cards.missing((*path, field), subject, name)
        if (other := cards.get(name)) and other.kind != "condition":
            cause = f"which is of kind {other.kind}: name a condition (E36)"
            yield Problem((*path, field), f"{subject} '{who(other)}', {cause}.")
