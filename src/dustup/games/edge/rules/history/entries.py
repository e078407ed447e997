"""Each event in words, addressed as "Who sees what" says. The state is that just before it."""

from dustup.core.dispatch import Handlers
from dustup.core.history import EVERYONE, KLINIK, Entry
from dustup.core.names import fold, listed
from dustup.games.edge.rules.history.sums import notes, outcome
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import values_of
from dustup.games.edge.rules.model.state import EdgeState

HISTORY: Handlers[list[Entry]] = Handlers("event")


def _in_fight(state: EdgeState, fight: str, text: str, kind: str = "fight") -> list[Entry]:
    return [Entry(text, (*state.fights[fight].audience, KLINIK), kind)]


def _personal(state: EdgeState, text: str, *people: str, klinik: bool = False) -> Entry:
    readers = dict.fromkeys(reader for who in people for reader in state.audience(who))
    return Entry(text, (*readers, KLINIK) if klinik else (*readers,), "personal", private=True)


def _numbered(state: EdgeState, number: str) -> str:
    return f"{state.card(state.copy(number).card).name} (no. {number})"


@HISTORY
def _attacked(state: EdgeState, event: e.Attacked) -> list[Entry]:
    leader, victim = state.name(event.leader), state.name(event.victim)
    fighters = (*state.audience(event.victim), *state.audience(event.leader), KLINIK)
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
    return [Entry(text, (*fight.audience, *state.audience(event.ally), KLINIK), "fight")]


@HISTORY
def _gang_failed(state: EdgeState, event: e.GangFailed) -> list[Entry]:
    fight = state.fights[event.fight]
    text = f"No Gang Up works on {fight.victim.name}, so {fight.leader.name} fights alone (E22)."
    return _in_fight(state, fight.id, text)


@HISTORY
def _moves_began(state: EdgeState, event: e.MovesBegan) -> list[Entry]:
    if not event.surprised:
        return []
    victim = state.fights[event.fight].victim.name
    return _in_fight(state, event.fight, f"{victim} is surprised, and has no turns (E31, E33).")


@HISTORY
def _revealed(state: EdgeState, event: e.Revealed) -> list[Entry]:
    fight = state.fights[event.fight]
    values = values_of(state.card(fold(event.card)))
    at = f" at {fight.fighter(event.target).name}" if event.target else ""
    text = f"{fight.fighter(event.by).name} reveals {event.card}{at}"
    return _in_fight(state, fight.id, f"{text}: {values}." if values else f"{text}.", "move")


@HISTORY
def _passed(state: EdgeState, event: e.Passed) -> list[Entry]:
    name = state.fights[event.fight].fighter(event.by).name
    return _in_fight(state, event.fight, f"{name} passes.", "move")


@HISTORY
def _escaped(state: EdgeState, event: e.Escaped) -> list[Entry]:
    text = f"{state.fights[event.fight].victim.name} escapes, and nobody is popped (E14)."
    return _in_fight(state, event.fight, text, "result")


@HISTORY
def _gear_asked(state: EdgeState, event: e.GearAsked) -> list[Entry]:
    fight = state.fights[event.fight]
    text = f"{fight.leader.name} chooses what {fight.victim.name} is caught with (E34)."
    return _in_fight(state, fight.id, text)


@HISTORY
def _values_fixed(state: EdgeState, event: e.ValuesFixed) -> list[Entry]:
    lines = notes(event.showdown)
    if event.showdown.choosable:
        lines.append(f"{outcome(event.showdown, None)}.")
    return [entry for line in lines for entry in _in_fight(state, event.fight, line)]


@HISTORY
def _decided(state: EdgeState, event: e.Decided) -> list[Entry]:
    fight = state.fights[event.fight]
    assert fight.showdown
    text = outcome(fight.showdown, fight.names(event.popped))
    return _in_fight(state, fight.id, f"{text}.", "result")


@HISTORY
def _kill_played(state: EdgeState, event: e.KillPlayed) -> list[Entry]:
    by, target = state.name(event.by), state.name(event.target)
    end = "is dead for good (E21)" if event.works else "is immune to it (E28)"
    text = f"{by} plays {event.card} on {target}, who {end}."
    return _in_fight(state, event.fight, text, "result")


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
    return [Entry(text, (*readers, KLINIK), "call")]


@HISTORY
def _calls_dismissed(state: EdgeState, event: e.CallsDismissed) -> list[Entry]:
    return _in_fight(state, event.fight, "A GM has dealt with the call.", "call")


@HISTORY
def _fought_on_paper(state: EdgeState, event: e.FoughtOnPaper) -> list[Entry]:
    beaters, victim = listed(map(state.name, event.beaters)), state.name(event.victim)
    popped = listed(map(state.name, event.popped)) or "nobody"
    readers = [reader for who in (event.victim, *event.beaters) for reader in state.audience(who)]
    text = f"On paper, {beaters} attacked {victim}. Popped: {popped}."
    skipped = [Entry(f"Left as it was: {conflict}.", kind="gm") for conflict in event.skipped]
    return [Entry(text, (*readers, KLINIK), "result"), *skipped]


@HISTORY
def _status_set(state: EdgeState, event: e.StatusSet) -> list[Entry]:
    news = {"active": "is back in play", "dead": "is dead", "reserve": "is in reserve"}
    if event.back_at is None:
        text = news[event.status]
    else:
        minutes = f"{round((event.back_at - event.at) / 60_000, 2):g}"
        text = f"is out for {minutes} minute{'' if minutes == '1' else 's'} (E19)"
    return [_personal(state, f"{state.name(event.who)} {text}.", event.who, klinik=True)]


@HISTORY
def _lent(state: EdgeState, event: e.Lent) -> list[Entry]:
    text = f"{state.name(event.to)}'s player now plays {state.name(event.temporary)} (E20)."
    return [_personal(state, text, event.to, event.temporary, klinik=True)]


@HISTORY
def _returned(state: EdgeState, event: e.Returned) -> list[Entry]:
    borrower = state.name(state.characters[event.temporary].borrower)
    text = f"{borrower}'s player hands back {state.name(event.temporary)} (E20)."
    return [_personal(state, text, event.temporary, klinik=True)]


@HISTORY
def _played(state: EdgeState, event: e.Played) -> list[Entry]:
    text = f"{state.name(event.by)} plays {event.card} on {state.name(event.target)} (E36)."
    effect = f"{text} {state.card(fold(event.card)).text}".strip()
    if event.by == event.target:
        return [_personal(state, effect, event.by)]
    # The player reads the same either way: an immunity is its owner's secret.
    own = Entry(text, state.audience(event.by), "personal", gm=False, private=True)
    if event.works:
        return [own, _personal(state, effect, event.target)]
    return [own, Entry(f"{text} It does nothing: they are immune (E28).", kind="gm")]


@HISTORY
def _discarded(state: EdgeState, event: e.Discarded) -> list[Entry]:
    holder, card = state.holders[event.number], _numbered(state, event.number)
    name = state.name(holder)
    text = {
        "used up": f"{name}'s {card} is used up (E4).",
        "cured": f"{name} is cured of {card} (E36).",
        "removed": f"A GM takes {card} from {name}.",
    }[event.why]
    return [_personal(state, text, holder)]


@HISTORY
def _dealt(state: EdgeState, event: e.Dealt) -> list[Entry]:
    text = f"{event.card} (no. {event.number}) comes to {state.name(event.to)}."
    return [_personal(state, text, event.to)]


@HISTORY
def _card_moved(state: EdgeState, event: e.CardMoved) -> list[Entry]:
    holder, card = state.holders[event.number], _numbered(state, event.number)
    old, new = state.name(holder), state.name(event.to)
    if event.how == "moved":  # neither learns who the other is
        ends = ((holder, f"A GM takes {card} from {old}."), (event.to, f"A GM hands {new} {card}."))
        return [_personal(state, text, who) for who, text in ends if who]
    text = {
        "given": f"{old} gives {card} to {new} (E35).",
        "taken": f"{new} has scanned {card}, and takes it over from {old} (E35).",
        "looted": f"{old}'s {card} goes to {new} ({'E17' if event.to else 'E18'}).",
    }[event.how]
    return [_personal(state, text, holder, event.to, klinik=event.how == "looted")]


@HISTORY
def _corrected(state: EdgeState, event: e.Corrected) -> list[Entry]:
    # A reason can hold a secret, so only GMs read it.
    return [Entry(f"{event.what}: {event.reason}" if event.reason else f"{event.what}.", kind="gm")]


@HISTORY
def _sheet_set(state: EdgeState, event: e.SheetSet) -> list[Entry]:
    old = state.cast[event.who].record
    seen = ("name", "ov", "dv", "traits", "immune", "public", "secret")
    if changed := [name for name in seen if getattr(old, name) != getattr(event.record, name)]:
        text = f"A GM has changed {old.name}'s sheet: {listed(changed)}."
        return [Entry(text, state.audience(event.who), "personal", gm=False, private=True)]
    return []


@HISTORY
def _rules_set(state: EdgeState, event: e.RulesSet) -> list[Entry]:
    return [Entry("The house rules have changed.", (EVERYONE,), "notice", gm=False)]


@HISTORY
def _silent(
    state: EdgeState,
    event: e.Began | e.Used | e.Arrived | e.Left | e.CardSet | e.CardDropped | e.Revised,
) -> list[Entry]:
    return []
