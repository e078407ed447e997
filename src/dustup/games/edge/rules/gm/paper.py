"""Entering a fight that was played on paper. What has happened since is never overwritten."""

from collections.abc import Iterator

from dustup.core.codes import read_code
from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.klinik.aftermath import heirs, loot_of
from dustup.games.edge.rules.klinik.temporary import fall, milliseconds
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.events import CardMoved, Corrected, Discarded, FoughtOnPaper
from dustup.games.edge.rules.model.gm_commands import PaperResult
from dustup.games.edge.rules.model.spending import spend_copy
from dustup.games.edge.rules.model.state import STREET, EdgeState


def paper_result(state: EdgeState, command: PaperResult, call: Call) -> Iterator[Event]:
    fighters, popped, killed, looter = _read_slip(state, command)
    then = call.now - milliseconds(command.minutes_ago)
    loot = heirs(fighters, popped, looter)
    spent = list(dict.fromkeys(map(read_code, command.spent)))

    clashes = {
        who: clash
        for who in fighters
        if (who in popped or who in loot.values())
        and (clash := _clash(state, who, then if who in popped else None))
    }
    for number in spent:
        holder = state.holders.get(number)
        if holder not in fighters or state.characters[holder].fight:
            clashes[number] = f"card no. {number} is not with one of them, or is in another fight"
    if clashes and not command.skip_conflicts:
        hint = "Undo what came since, or skip the conflicts to enter the rest"
        message = f"This conflicts with the game: {'; '.join(clashes.values())}. {hint}."
        raise Refusal("conflict", "", message)

    if command.reason:
        yield Corrected("Entered a paper result", command.reason)
    yield FoughtOnPaper(fighters[0], tuple(fighters[1:]), tuple(popped), tuple(clashes.values()))
    uses = [e for n in spent if n not in clashes for e in spend_copy(state, state.copy(n))]
    yield from uses
    gone = {event.number for event in uses if isinstance(event, Discarded)}
    losers = [who for who in popped if who not in clashes]
    for loser in losers:
        heir = STREET if loot[loser] in clashes else loot[loser]
        for copy in loot_of(state, loser):
            if copy.number not in gone:
                yield CardMoved(copy.number, then, heir, "looted")
    for loser in losers:
        yield from fall(state, loser, loser in killed, then, call.now)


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
