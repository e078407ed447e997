"""A fight in words, from the attack to its end."""

from collections.abc import Sequence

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
    who_is_popped,
)
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import values_of
from dustup.games.edge.rules.model.staff import KLINIK_READER
from dustup.games.edge.rules.model.state import EdgeState

HISTORY: Handlers[list[Entry]] = Handlers("event")


def _in_fight(state: EdgeState, fight: str, text: str, kind: str = "fight") -> list[Entry]:
    return [Entry(text, (*state.fights[fight].audience, KLINIK_READER), kind)]


def _act(state: EdgeState, fight: str, who: str, does: str, do: str, rest: str) -> list[Entry]:
    """A move, which its maker reads in the second person."""
    [entry] = _in_fight(state, fight, f"{who} {does}{rest}", "move")
    return [addressed(entry, who, f"{who} {does}", f"You {do}")]


def _with_you(names: Sequence[str], reader: str, you: str = "you") -> str:
    """The names as a list, which begins with the reader if they are among them."""
    others = [name for name in names if name != reader]
    return listed([you, *others] if reader in names else others)


def _ending(state: EdgeState, fight: str, text: str) -> list[Entry]:
    """With nobody popped, the fight leaves their pages at once, so its result is news."""
    [entry] = _in_fight(state, fight, text, "result")
    return [as_news(entry, state.fights[fight].audience)]


@HISTORY
def _attacked(state: EdgeState, event: e.Attacked) -> list[Entry]:
    leader, victim = state.name(event.leader), state.name(event.victim)
    fighters = (*state.audience(event.victim), *state.audience(event.leader), KLINIK_READER)
    asked = [reader for ally in event.allies for reader in state.audience(ally)]
    allies = [state.name(ally) for ally in event.allies]
    attack, asks = f"{leader} attacks {victim}", ", and asks" if allies else ""
    rest = f"{asks} {listed(allies)} to join (E22)." if allies else " (E6)."
    entry = Entry(attack + rest, (*fighters, *asked), "fight")
    entry = addressed(entry, leader, attack + asks, f"You attack {victim}{asks.removesuffix('s')}")
    entry = addressed(entry, victim, attack, f"{leader} attacks you")
    for ally in allies:
        entry = addressed(entry, ally, f"asks {listed(allies)}", f"asks {_with_you(allies, ally)}")
    return [entry]


@HISTORY
def _answered(state: EdgeState, event: e.Answered) -> list[Entry]:
    fight = state.fights[event.fight]
    ally, leader = fight.fighter(event.ally).name, fight.leader.name
    who, does, do, whom, end = {
        "joined": (ally, "joins", "join", leader, " (E22)."),
        "declined": (ally, "will not join", "will not join", leader, " (E22)."),
        "left behind": (leader, "goes on without", "go on without", ally, "."),
    }[event.answer]
    readers = *fight.audience, *state.audience(event.ally), KLINIK_READER
    entry = Entry(f"{who} {does} {whom}{end}", readers, "fight")
    entry = addressed(entry, who, f"{who} {does}", f"You {do}")
    return [addressed(entry, whom, f"{does} {whom}", f"{does} you")]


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
    what = f"{victim} is surprised, and has"
    [entry] = _in_fight(state, event.fight, f"{what} no turns (E31, E33).")
    return [addressed(entry, victim, what, "You are surprised, and have")]


@HISTORY
def _revealed(state: EdgeState, event: e.Revealed) -> list[Entry]:
    fight = state.fights[event.fight]
    card = state.card(fold(event.card))
    values = values_of(card)
    at = f" at {fight.fighter(event.target).name}" if event.target else ""
    if event.by == fight.victim.id and card.foe_ov < 0 and len(fight.beaters) > 1:
        at = at or f" at {fight.leader.name}"  # E24
    rest = f" {card.shown}{at}: {values}." if values else f" {card.shown}{at}."
    return _act(state, fight.id, fight.fighter(event.by).name, "reveals", "reveal", rest)


@HISTORY
def _passed(state: EdgeState, event: e.Passed) -> list[Entry]:
    name = state.fights[event.fight].fighter(event.by).name
    return _act(state, event.fight, name, "passes", "pass", ".")


@HISTORY
def _escaped(state: EdgeState, event: e.Escaped) -> list[Entry]:
    name = state.fights[event.fight].victim.name
    [entry] = _ending(state, event.fight, f"{name} escapes, and nobody is popped (E14).")
    return [addressed(entry, name, f"{name} escapes", "You escape")]


@HISTORY
def _gear_asked(state: EdgeState, event: e.GearAsked) -> list[Entry]:
    fight = state.fights[event.fight]
    leader, victim = fight.leader.name, fight.victim.name
    [entry] = _in_fight(state, fight.id, f"{leader} chooses what {victim} is caught with (E34).")
    entry = addressed(entry, leader, f"{leader} chooses", "You choose")
    return [addressed(entry, victim, f"what {victim} is", "what you are")]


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
        [entry] = _in_fight(state, fight.id, f"{text}.", "result")
        popped = fight.names(event.popped)
        for name in popped:
            yours = f"{_with_you(popped, name, 'You')} are popped"
            entry = addressed(entry, name, who_is_popped(fight.showdown, popped), yours)
        return [entry]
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
    name = state.name(event.by)
    [entry] = _in_fight(state, event.fight, f"{name} is ready to finalize (E16).")
    return [addressed(entry, name, f"{name} is", "You are")]


@HISTORY
def _fight_ended(state: EdgeState, event: e.FightEnded) -> list[Entry]:
    fight = state.fights[event.fight]
    if not fight.popped:
        return []
    leader, victim = fight.leader.name, fight.victim.name
    [entry] = _in_fight(state, fight.id, f"{leader}'s fight with {victim} is finalized (E16).")
    entry = addressed(entry, leader, f"{leader}'s", "Your")
    return [addressed(entry, victim, f"with {victim}", "with you")]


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
    beaters, victim = [state.name(each) for each in event.beaters], state.name(event.victim)
    popped = [state.name(each) for each in event.popped]

    def worded(reader: str = "") -> str:
        attack = f"{_with_you(beaters, reader)} attacked {_with_you([victim], reader)}"
        return f"On paper, {attack}. Popped: {_with_you(popped, reader) or 'nobody'}."

    borrowers = event.slip.borrowers if event.slip else {}  # who may not have them now
    fighters = (event.victim, *event.beaters)
    readers = [reader for who in fighters if (reader := borrowers.get(who, who))]
    skipped = [Entry(f"Left as it was: {conflict}.", kind="gm") for conflict in event.skipped]
    entry = Entry(worded(), (*readers, KLINIK_READER), "result")
    for name in victim, *beaters:
        entry = addressed(entry, name, entry.text, worded(name))
    return [as_news(entry, readers), *skipped]
