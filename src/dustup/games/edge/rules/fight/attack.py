"""Starting a fight, alone or as a gang (E6, E22, E30, E31)."""

from collections.abc import Iterator, Sequence

from dustup.core.codes import keyed_id
from dustup.core.events import Event
from dustup.core.names import listed
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.klinik.temporary import overdue
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.combatant import can_gang_up, is_surprising
from dustup.games.edge.rules.model.commands import Attack, Decline, GoOn, Join
from dustup.games.edge.rules.model.events import Answered, Attacked, GangFailed, MovesBegan
from dustup.games.edge.rules.model.fight import Fight
from dustup.games.edge.rules.model.state import EdgeState


def attack(state: EdgeState, command: Attack, call: Call) -> Iterator[Event]:
    """E6: both must be active. E22: allies are named whatever their status."""
    lookup.active_self(state, call, "E6")
    victim = lookup.outsider(state, call, command.victim, "E6")
    allies = tuple(lookup.outsider(state, call, ally, "E22", ally=True) for ally in command.allies)
    if victim == call.actor:
        raise Refusal("wrong_target", "E6", "You cannot attack yourself: name someone else.")
    if len({call.actor, victim, *allies}) < 2 + len(allies):
        message = "Name each ally once, and neither yourself nor your victim."
        raise Refusal("wrong_target", "E22", message)
    lookup.available(state, victim, "E6")
    # Time stands still in a pause, so it alone would not tell one fight from the next.
    before = state.attacks.get(f"{call.actor}/{victim}") or 0
    fight = keyed_id(state.key, "fight", call.actor, victim, call.now, before)
    yield Attacked(fight, call.row, call.now, victim, call.actor, allies)
    if not allies:
        yield from _begin_moves(state, fight, victim, [call.actor], call.now)


def answer(state: EdgeState, command: Join | Decline, call: Call) -> Iterator[Event]:
    """E22: anyone can decline, but joining takes being active."""
    with state.untraced_reads():
        fight = _invitation(state, command, call)
    if isinstance(command, Join):
        lookup.active_self(state, call, "E22")
        yield Answered(fight.id, call.now, call.actor, "joined")
        yield from _once_all_have_answered(state, fight, call.now, joined=call.actor)
    else:
        yield Answered(fight.id, call.now, call.actor, "declined")
        yield from _once_all_have_answered(state, fight, call.now, gone=[call.actor])


def go_on(state: EdgeState, command: GoOn, call: Call) -> Iterator[Event]:
    fight = lookup.fight_of(state, call.actor, command.turn, "E22")
    if fight.stage != "gathering" or fight.leader.id != call.actor:
        message = "Only a leader who is waiting for allies can go on without them."
        raise Refusal("not_now", "E22", message)
    silent = fight.waiting_for
    named = [lookup.among(state, silent, typed, "E22") for typed in command.without]
    gone = [ally.id for ally in silent if ally in named or not named]
    yield from (Answered(fight.id, call.now, ally, "left behind") for ally in gone)
    yield from _once_all_have_answered(state, fight, call.now, gone=gone)


def invitations(state: EdgeState, who: str) -> list[Fight]:
    return [state.fights[fight] for fight in state.invitations.of(who)]


def _invitation(state: EdgeState, command: Join | Decline, call: Call) -> Fight:
    fights = invitations(state, call.actor)
    if command.turn is not None:
        fights = [fight for fight in fights if fight.turn == command.turn]
        lookup.check_turn(fights[0] if fights else None, command.turn)
    if not fights:
        raise Refusal("not_invited", "E22", "Nobody is waiting for your answer: a leader must ask.")
    leaders = [fight.leader for fight in fights]
    if command.leader is not None:
        return fights[leaders.index(lookup.among(state, leaders, command.leader, "E22"))]
    if len(fights) > 1:
        names = listed([leader.name for leader in leaders], "or")
        raise Refusal("which_fight", "E22", f"Several have asked you: name the leader, {names}.")
    return fights[0]


def _once_all_have_answered(
    state: EdgeState, fight: Fight, now: int, joined: str = "", gone: Sequence[str] = ()
) -> Iterator[Event]:
    beaters = [beater for beater in fight.beaters if beater.id not in gone]
    if all(beater.joined or beater.id == joined for beater in beaters):
        yield from _begin_moves(state, fight.id, fight.victim.id, [b.id for b in beaters], now)


def _begin_moves(
    state: EdgeState, fight: str, victim_id: str, beater_ids: list[str], now: int
) -> Iterator[Event]:
    victim = state.combatant(victim_id)
    beaters = {who: state.combatant(who) for who in beater_ids}
    if len(beaters) > 1 and not can_gang_up(beaters.values(), victim):
        yield GangFailed(fight)
        for ally in beater_ids[1:]:
            del beaters[ally]
            yield from overdue(state, ally, now)
    # E30, E31: settled now, and the victim is surprised only if every beater is surprising.
    surprising = tuple(who for who, beater in beaters.items() if is_surprising(beater, victim))
    yield MovesBegan(fight, surprising, surprised=len(surprising) == len(beaters))
