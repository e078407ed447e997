"""A fight in words, from the attack to its end."""

from dustup.core.dispatch import Handlers
from dustup.core.history import Entry, addressed, as_news
from dustup.core.names import fold, listed
from dustup.games.edge.rules.history.sums import (
    ambush,
    caught_with,
    gang_failed,
    kill_failed,
    notes,
    outcome,
)
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import values_of
from dustup.games.edge.rules.model.staff import KLINIK_READER
from dustup.games.edge.rules.model.state import EdgeState

HISTORY: Handlers[list[Entry]] = Handlers("event")


def _in_fight(state: EdgeState, fight: str, text: str, kind: str = "fight") -> list[Entry]:
    return [Entry(text, (*state.fights[fight].audience, KLINIK_READER), kind)]


def _ending(state: EdgeState, fight: str, text: str) -> list[Entry]:
    """With nobody popped, the fight leaves their pages at once, so its result is news."""
    [entry] = _in_fight(state, fight, text, "result")
    return [as_news(entry, state.fights[fight].audience)]


@HISTORY
def _attacked(state: EdgeState, event: e.Attacked) -> list[Entry]:
    leader, victim = state.name(event.leader), state.name(event.victim)
    fighters = (*state.audience(event.victim), *state.audience(event.leader), KLINIK_READER)
    if not event.allies:
        return [Entry(f"{leader} attacks {victim} (E6).", fighters, "fight")]
    asked = [reader for ally in event.allies for reader in state.audience(ally)]
    text = f"{leader} attacks {victim}, and asks {listed(map(state.name, event.allies))} to join"
    return [Entry(f"{text} (E22).", (*fighters, *asked), "fight")]


@HISTORY
def _answered(state: EdgeState, event: e.Answered) -> list[Entry]:
    fight = state.fights[event.fight]
    ally, leader = fight.fighter(event.ally).name, fight.leader.name
    text = {
        "joined": f"{ally} joins {leader} (E22).",
        "declined": f"{ally} will not join {leader} (E22).",
        "left behind": f"{leader} goes on without {ally}.",
    }[event.answer]
    return [Entry(text, (*fight.audience, *state.audience(event.ally), KLINIK_READER), "fight")]


@HISTORY
def _gang_failed(state: EdgeState, event: e.GangFailed) -> list[Entry]:
    fight = state.fights[event.fight]
    allies = [reader for ally in fight.beaters[1:] for reader in ally.audience]
    # Those who stay in the fight read it there.
    return [as_news(entry, allies) for entry in _in_fight(state, fight.id, gang_failed(fight))]


@HISTORY
def _moves_began(state: EdgeState, event: e.MovesBegan) -> list[Entry]:
    if not event.surprised:
        return []
    victim = state.fights[event.fight].victim.name
    return _in_fight(state, event.fight, f"{victim} is surprised, and has no turns (E31, E33).")


@HISTORY
def _revealed(state: EdgeState, event: e.Revealed) -> list[Entry]:
    fight = state.fights[event.fight]
    card = state.card(fold(event.card))
    values = values_of(card)
    at = f" at {fight.fighter(event.target).name}" if event.target else ""
    if event.by == fight.victim.id and card.foe_ov < 0 and len(fight.beaters) > 1:
        at = at or f" at {fight.leader.name}"  # E24
    text = f"{fight.fighter(event.by).name} reveals {card.shown}{at}"
    return _in_fight(state, fight.id, f"{text}: {values}." if values else f"{text}.", "move")


@HISTORY
def _passed(state: EdgeState, event: e.Passed) -> list[Entry]:
    name = state.fights[event.fight].fighter(event.by).name
    return _in_fight(state, event.fight, f"{name} passes.", "move")


@HISTORY
def _escaped(state: EdgeState, event: e.Escaped) -> list[Entry]:
    name = state.fights[event.fight].victim.name
    [entry] = _ending(state, event.fight, f"{name} escapes, and nobody is popped (E14).")
    return [addressed(entry, name, f"{name} escapes", "You escape")]


@HISTORY
def _gear_asked(state: EdgeState, event: e.GearAsked) -> list[Entry]:
    fight = state.fights[event.fight]
    text = f"{fight.leader.name} chooses what {fight.victim.name} is caught with (E34)."
    return _in_fight(state, fight.id, text)


@HISTORY
def _values_fixed(state: EdgeState, event: e.ValuesFixed) -> list[Entry]:
    lines = caught_with(state.fights[event.fight].victim.name, event.chosen) + notes(event.showdown)
    if event.showdown.choosable:
        lines.append(f"{outcome(event.showdown, None)}.")
    return [entry for line in lines for entry in _in_fight(state, event.fight, line)]


@HISTORY
def _decided(state: EdgeState, event: e.Decided) -> list[Entry]:
    fight = state.fights[event.fight]
    assert fight.showdown
    text = outcome(fight.showdown, fight.names(event.popped))
    if event.popped:
        return _in_fight(state, fight.id, f"{text}.", "result")
    story = ambush(fight.showdown, fight.chosen)
    told = [as_news(Entry(story, fight.audience, "fight", gm=False))] if story else []
    return [*told, *_ending(state, fight.id, f"{text}.")]


@HISTORY
def _kill_played(state: EdgeState, event: e.KillPlayed) -> list[Entry]:
    by, target = state.name(event.by), state.name(event.target)
    card = state.shown(event.card)
    text = f"{by} plays {card} on {target}, who is dead for good (E21)."
    text = text if event.works else kill_failed(by, target, card)
    concerned = (*state.audience(event.by), *state.audience(event.target))
    readers = (*state.fights[event.fight].audience, *concerned, KLINIK_READER)  # a bystander's too
    entry = Entry(text, tuple(dict.fromkeys(readers)), "result")
    if event.works:
        entry = addressed(entry, by, f"{by} plays", "You play")
        entry = addressed(entry, target, f"on {target}, who is", "on you. You are")
    return [as_news(entry, concerned)]


@HISTORY
def _readied(state: EdgeState, event: e.Readied) -> list[Entry]:
    return _in_fight(state, event.fight, f"{state.name(event.by)} is ready to finalize (E16).")


@HISTORY
def _fight_ended(state: EdgeState, event: e.FightEnded) -> list[Entry]:
    fight = state.fights[event.fight]
    if not fight.popped:
        return []
    text = f"{fight.leader.name}'s fight with {fight.victim.name} is finalized (E16)."
    return _in_fight(state, fight.id, text)


@HISTORY
def _called(state: EdgeState, event: e.Called) -> list[Entry]:
    text = f"{state.name(event.by)} calls a GM: {event.reason}."
    # The caller can be an ally who has not joined, and so is not yet in the fight's audience.
    readers = dict.fromkeys((*state.fights[event.fight].audience, *state.audience(event.by)))
    return [Entry(text, (*readers, KLINIK_READER), "call")]


@HISTORY
def _calls_dismissed(state: EdgeState, event: e.CallsDismissed) -> list[Entry]:
    return _in_fight(state, event.fight, "A GM has dealt with the call.", "call")


@HISTORY
def _fought_on_paper(state: EdgeState, event: e.FoughtOnPaper) -> list[Entry]:
    beaters, victim = listed(map(state.name, event.beaters)), state.name(event.victim)
    popped = listed(map(state.name, event.popped)) or "nobody"
    borrowers = event.slip.borrowers if event.slip else {}  # who may not have them now
    fighters = (event.victim, *event.beaters)
    readers = [reader for who in fighters if (reader := borrowers.get(who, who))]
    text = f"On paper, {beaters} attacked {victim}. Popped: {popped}."
    skipped = [Entry(f"Left as it was: {conflict}.", kind="gm") for conflict in event.skipped]
    return [as_news(Entry(text, (*readers, KLINIK_READER), "result"), readers), *skipped]
