"""Entering a fight that was played on paper. What has happened since is never overwritten."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.codes import read_code
from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.klinik.aftermath import heirs, loot_of
from dustup.games.edge.rules.klinik.counters import looted
from dustup.games.edge.rules.klinik.temporary import fall, milliseconds
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import Copy, uses_left
from dustup.games.edge.rules.model.combatant import can_gang_up
from dustup.games.edge.rules.model.events import CardMoved, Corrected, Discarded, FoughtOnPaper
from dustup.games.edge.rules.model.gm_commands import PaperResult
from dustup.games.edge.rules.model.identities import NUMBER_LENGTH
from dustup.games.edge.rules.model.spending import spend_copy
from dustup.games.edge.rules.model.state import STREET, EdgeState


def paper_result(state: EdgeState, command: PaperResult, call: Call) -> Iterator[Event]:
    fighters, popped, killed, looter = _read_slip(state, command)
    then = call.before(milliseconds(command.minutes_ago))
    loot = heirs(fighters, popped, looter)
    spent = _numbers(command.spent)

    clashes = {
        who: clash
        for who in fighters
        if (who in popped or who in loot.values())
        and (clash := _clash(state, who, then if who in popped else None))
    }
    bystanders = _bystanders(state, spent) if killed else {}
    for number in spent:
        holder = state.holders.get(number)
        if number in bystanders:
            continue
        if holder not in fighters or state.characters[holder].fight:
            clashes[number] = f"card no. {number} is not with one of them, or is in another fight"
    victim, *beaters = map(state.combatant, fighters)
    if len(beaters) > 1 and not can_gang_up(beaters, victim):
        clashes["gang"] = f"none of the beaters has a Gang Up that works on {victim.name} (E22)"
    if clashes and not command.skip_conflicts:
        hint = "Check the slip, undo what came since, or skip the conflicts to enter the rest"
        message = f"This conflicts with the game: {'; '.join(clashes.values())}. {hint}."
        raise Refusal("conflict", "", message)

    losers = [who for who in popped if who not in clashes]
    spent = [number for number in spent if number not in clashes]
    doomed = [who for who in losers if who in killed]
    spent += _kill_cards(state, fighters, doomed, spent)
    if command.reason:
        yield Corrected("Entered a paper result", command.reason)
    yield FoughtOnPaper(fighters[0], tuple(fighters[1:]), tuple(losers), tuple(clashes.values()))
    kept = {loser: loot[loser] for loser in losers if loot[loser] not in clashes}
    yield from looted(state, kept)
    uses = [
        event
        for number, times in Counter(spent).items()
        # The copy is given as it stands before its last use.
        for event in spend_copy(state, _used(state.copy(number), times - 1))
    ]
    yield from uses
    gone = {event.number for event in uses if isinstance(event, Discarded)}
    for loser in losers:
        heir = STREET if loot[loser] in clashes else loot[loser]
        for copy in loot_of(state, loser):
            if copy.number not in gone:
                yield CardMoved(copy.number, then, heir, "looted")
    for loser in losers:
        yield from fall(state, loser, loser in killed, then, call.now)


def _numbers(typed: Iterable[str]) -> list[str]:
    """Each card's number, once. Several may be on one line, and one may have a space in it."""
    numbers = []
    for piece in re.split("[,;/]", ",".join(typed)):
        words = [read_code(word) for word in piece.split()]
        numbers += words if all(len(w) == NUMBER_LENGTH for w in words) else [read_code(piece)]
    return list(dict.fromkeys(numbers))


def _bystanders(state: EdgeState, spent: list[str]) -> dict[str, str]:
    """Where anyone may kill, who holds each kill card on the slip, if they are free to play it."""
    if state.house_rules.get().kill_by != "anyone":
        return {}
    return {
        number: holder
        for number in spent
        if (holder := state.holders.get(number))
        and state.characters[holder].status == "active"
        and state.card(state.copy(number).card).effect == "kill"
    }


def _used(copy: Copy, times: int) -> Copy:
    return replace(copy, used=copy.used + times)


def _kill_cards(
    state: EdgeState, fighters: list[str], doomed: list[str], spent: list[str]
) -> list[str]:
    """E21: each death takes a use of an opponent's kill card. Gives those not yet in `spent`."""
    played: list[str] = []
    for who in doomed:
        target = state.combatant(who)
        foes = fighters[1:] if who == fighters[0] else fighters[:1]
        if state.house_rules.get().kill_by == "anyone":
            others = dict.fromkeys([*fighters, *_bystanders(state, spent).values()])
            foes = [each for each in others if each != who]
        copies = [
            copy
            for foe in foes
            for copy in state.characters[foe].hand
            if (card := state.card(copy.card)).effect == "kill"
            and uses_left(card, _used(copy, played.count(copy.number))) != 0
            and target.is_affected_by(state.combatant(foe).cards_named(card.name))
        ]
        if not copies:
            cause = f"No opponent of {target.name} has a kill card left that works on them"
            raise Refusal(
                "no_card", "E21", f"{cause}: enter them as popped, or deal the card first."
            )
        unclaimed = set(spent) - set(played)
        played.append(max(copies, key=lambda c: (c.number in unclaimed, c.used)).number)
    return list((Counter(played) - Counter(spent)).elements())


def _read_slip(state: EdgeState, slip: PaperResult) -> tuple[list[str], list[str], set[str], str]:
    """The fighters (the victim first), the popped, the killed and the looter."""
    fighters = [lookup.find(state, name) for name in (slip.victim, slip.beater, *slip.allies)]
    killed = {lookup.find(state, name) for name in slip.killed}
    popped = killed | {lookup.find(state, name) for name in slip.popped}
    looter = lookup.find(state, slip.looter) if slip.looter else ""
    if len(set(fighters)) < len(fighters):
        raise Refusal("wrong_target", "E6", "Name each fighter once.")
    if not popped <= set(fighters):
        raise Refusal("wrong_target", "E13", "Only those who fought can be popped: check the slip.")
    if looter and (looter not in fighters or looter in popped):
        raise Refusal("wrong_target", "E25", "The looter must be a survivor: check the slip.")
    return fighters, [who for who in fighters if who in popped], killed, looter


def _clash(state: EdgeState, who: str, since: int | None) -> str:
    character = state.characters[who]
    if character.status != "active":
        return f"{state.name(who)} is {character.status.replace('reserve', 'in reserve')} now"
    if since is not None and character.changed_at is not None and character.changed_at > since:
        return f"{state.name(who)} has fought, come back, or gained or lost a card since"
    return ""
