"""P14 and P27 to P29: awarding Perversity, and spending it on rolls."""

from collections.abc import Iterator

from dustup.core.commands import MAX_NUMBER
from dustup.core.events import Event
from dustup.core.refusal import Malformed, Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.lookup import characters_named, member_named, round_of
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round
from dustup.games.paranoia.rules.rounds.resolution import cannot_defend


def _npc() -> Refusal:
    return Refusal("npc", "P27", "NPCs have no Perversity: give their roll a modifier instead.")


def bar_to_spending(state: ParanoiaState, round_: Round, spender: str) -> Refusal | None:
    """P14: death is no bar."""
    if state.cast[spender].npc:
        return _npc()
    if round_.phase == "rolled":
        return Refusal("rolled", "P28", "The dice are rolled: spend in the next round.")
    if spender in round_.forfeited:
        message = "You forfeited this round, and your spends stand: ask the GM to admit you."
        return Refusal("forfeited", "P21", message)
    return None


def unspent(state: ParanoiaState, spender: str, but_for: str = "") -> int:
    """P28: spends count by their size, whatever their sign."""
    spends = state.purse(spender).spends
    promised = sum(abs(points) for target, points in spends.items() if target != but_for)
    return max(0, state.perversity[spender] - promised)


def limit(
    state: ParanoiaState, spender: str, target: str, left: int | None = None
) -> tuple[int, Refusal]:
    """The size of the largest spend on this target, and the refusal for a larger one.

    `left` is the Perversity that is free for it, by default whatever their other spends leave.
    """
    if target == spender and state.bodies[spender].locked:
        return 0, Refusal("locked", "P29", "You are locked: spend on someone else's roll.")
    # An attack that they have not heard of is no ground for a refusal, which would tell of it.
    round_ = state.round_of(spender)
    roll = round_.declarations.get(target) if round_ else None
    heard = round_ and roll and spender in round_.audiences[target]
    if roll and heard and cannot_defend(state, spender, state.bodies[spender], roll):
        message = "You are locked, and that attack is aimed at you: spend on another roll."
        return 0, Refusal("locked", "P29", message)
    left = unspent(state, spender, but_for=target) if left is None else left
    cap = state.house_rules.get().spend_cap
    if cap is not None and cap < left:
        return cap, Refusal("over_cap", "P28", f"One spend is at most {cap} here: spend less.")
    message = f"You have {left} Perversity for this: spend less, or withdraw another spend."
    return min(left, MAX_NUMBER), Refusal("too_few_points", "P28", message)


def _spending_round(state: ParanoiaState, command: commands.RoundCommand, call: Call) -> Round:
    round_ = round_of(state, call.actor, command)
    if refusal := bar_to_spending(state, round_, call.actor):
        raise refusal
    return round_


def spend(state: ParanoiaState, command: commands.Spend, call: Call) -> Iterator[Event]:
    round_ = _spending_round(state, command, call)
    if command.target and command.points is not None and not command.each:
        target = member_named(state, round_.scene, command.target, call, "P28")
        most, refusal = limit(state, call.actor, target)
        if abs(command.points) > most:
            raise refusal
        yield events.Spent(call.actor, target, command.points)
    elif command.each and not command.target and command.points is None:
        yield from _several(state, round_, command, call)
    else:
        raise Malformed("A spend needs a 'target' and its 'points', or else 'each'.")


def _several(
    state: ParanoiaState, round_: Round, command: commands.Spend, call: Call
) -> Iterator[Event]:
    """Points that one spend gives up are free for another."""
    had = state.purse(call.actor).spends
    asked = {
        member_named(state, round_.scene, name, call, "P28"): points
        for name, points in command.each.items()
    }
    changed = {target: points for target, points in asked.items() if points != had.get(target, 0)}
    if not changed:
        raise Refusal("no_change", "", "Your spends are already so: help or hinder someone first.")
    total, held = sum(map(abs, (had | changed).values())), state.perversity[call.actor]
    for target, points in changed.items():
        most, refusal = limit(state, call.actor, target, left=MAX_NUMBER)
        if abs(points) > most:
            raise refusal
        if points and total > held:
            message = f"These spends come to {total}, and you have {held} Perversity: spend less."
            raise Refusal("too_few_points", "P28", message)
    for target, points in changed.items():
        yield events.Spent(call.actor, target, points)


def done(state: ParanoiaState, command: commands.Done, call: Call) -> Iterator[Event]:
    _spending_round(state, command, call)
    yield events.Finished(call.actor)


def is_done(state: ParanoiaState, round_: Round, character: str) -> bool:
    """A later declaration is worth another look, so it undoes "done"."""
    purse = state.purse(character)
    return purse.done and purse.heard == round_.heard


def had_no_chance(state: ParanoiaState, round_: Round, character: str) -> bool:
    """P28: players spend having heard the others. This one has not acted since the last did."""
    last = next(reversed(round_.declarations), character)
    return (
        bar_to_spending(state, round_, character) is None
        and state.perversity[character] > 0
        and state.purse(character).heard < round_.heard
        and (last != character or round_.last_set == round_.heard > 0)
    )


def awarded(state: ParanoiaState, character: str, points: int) -> Event:
    """P27: the GM awards or takes points, to no less than 0."""
    if state.cast[character].npc:
        raise _npc()
    held = state.perversity[character]
    return events.Awarded(character, max(-held, min(points, MAX_NUMBER - held)))


def award(state: ParanoiaState, command: commands.Award, call: Call) -> Iterator[Event]:
    for character in characters_named(state, command.character):
        yield awarded(state, character, command.points)
