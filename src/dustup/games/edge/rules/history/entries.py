"""Each event in words, addressed as "Who sees what" says. The state is that just before it."""

from msgspec.structs import replace

from dustup.core.dispatch import Handlers
from dustup.core.documents import for_players, reads_alike
from dustup.core.history import EVERYONE, GMS, Entry, addressed, as_news
from dustup.core.names import fold, listed
from dustup.games.edge.rules.history import messages
from dustup.games.edge.rules.history.sums import (
    ambush,
    caught_with,
    gang_failed,
    kill_failed,
    notes,
    outcome,
)
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import BUILT_IN, values_of
from dustup.games.edge.rules.model.staff import KLINIK_READER
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.print_kit import face_of

HISTORY: Handlers[list[Entry]] = Handlers("event")
HISTORY.update(messages.HISTORY)
_SHEET_WORDS = {"ov": "OV", "dv": "DV", "immune": "immunities", "public": "what everyone knows"}


def _in_fight(state: EdgeState, fight: str, text: str, kind: str = "fight") -> list[Entry]:
    return [Entry(text, (*state.fights[fight].audience, KLINIK_READER), kind)]


def _ending(state: EdgeState, fight: str, text: str) -> list[Entry]:
    """With nobody popped, the fight leaves their pages at once, so its result is news."""
    [entry] = _in_fight(state, fight, text, "result")
    return [as_news(entry, state.fights[fight].audience)]


def _personal(state: EdgeState, text: str, *people: str, klinik: bool = False) -> Entry:
    readers = dict.fromkeys(reader for who in people for reader in state.audience(who))
    return Entry(
        text, (*readers, KLINIK_READER) if klinik else (*readers,), "personal", private=True
    )


def _news(state: EdgeState, text: str, *people: str) -> Entry:
    return as_news(_personal(state, text, *people))


def _news_for(state: EdgeState, who: str, text: str, yours: str) -> Entry:
    return addressed(_news(state, text, who), state.name(who), text, yours)


def _numbered(state: EdgeState, number: str) -> str:
    return f"{state.card(state.copy(number).card).shown} (no. {number})"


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


@HISTORY
def _status_set(state: EdgeState, event: e.StatusSet) -> list[Entry]:
    news = {"active": "is back in play", "dead": "is dead", "reserve": "is in reserve"}
    if event.back_at is None:
        text = news[event.status]
    else:
        left = event.back_at - event.at - event.late
        minutes = f"{round(left / 60_000, 2):g}"
        text = f"is out for {minutes} minute{'' if minutes == '1' else 's'} (E19)"
        if event.late and left <= 0:
            text = "has already sat out their time (E19)"
    entry = _personal(state, f"{state.name(event.who)} {text}.", event.who, klinik=True)
    entry = addressed(entry, state.name(event.who), f"{state.name(event.who)} is", "You are")
    # While they are out, their page shows nothing else. An old figure beside it would mislead.
    return [entry if event.status == "out" else as_news(entry, state.audience(event.who))]


@HISTORY
def _lent(state: EdgeState, event: e.Lent) -> list[Entry]:
    text = f"{state.name(event.to)}'s player now plays {state.name(event.temporary)} (E20)."
    return [_personal(state, text, event.to, event.temporary, klinik=True)]


@HISTORY
def _returned(state: EdgeState, event: e.Returned) -> list[Entry]:
    temporary, name = state.characters[event.temporary], state.name(event.temporary)
    text = f"{state.name(temporary.borrower)}'s player hands back {name}'s tag and cards (E20)."
    cards = listed([_numbered(state, copy.number) for copy in temporary.hand])
    things = f"its tag and its cards: {cards}" if cards else "its tag"
    klinik = state.house_rules.get().klinik
    told = f"You no longer play {name} (E20). Go to {klinik}, and hand back {things}."
    return [
        Entry(text, (KLINIK_READER,), "personal", private=True),
        as_news(Entry(told, (temporary.borrower,), "personal", gm=False, private=True)),
    ]


@HISTORY
def _played(state: EdgeState, event: e.Played) -> list[Entry]:
    card, target = state.card(fold(event.card)), state.name(event.target)
    text = f"{state.name(event.by)} plays {card.shown} on {target} (E36)."
    says = for_players(state, card.target_text or card.text)
    resisted, lacking = state.shown(event.resisted) or "it", state.shown(event.lacking)
    if not event.works or event.resisted:
        truth = f"It does nothing: {target} is immune to {resisted} (E28)."
        to_you = f"It does nothing: you are immune to {resisted} (E28)."
    elif event.lacking:
        truth = f"{says} It cures nothing: {target} does not have {lacking}.".strip()
        to_you = f"{says} It cures nothing: you do not have {lacking}.".strip()
    else:
        truth = to_you = says
    told = _news(state, f"{text} {truth}".strip(), event.target)
    yours = f"{state.name(event.by)} plays {card.shown} on you"
    if event.by == event.target:
        yours = f"You play {card.shown} on yourself"
    told = addressed(told, target, told.text, f"{yours} (E36). {to_you}".strip())
    which = [Entry(f"That {card.shown} is {card.name}.", kind="gm")] if card.shown_as else []
    if event.by == event.target:
        return [told, *which]
    # The player reads the same either way: an immunity is its owner's secret.
    return [Entry(text, state.audience(event.by), "personal", gm=False, private=True), told, *which]


@HISTORY
def _discarded(state: EdgeState, event: e.Discarded) -> list[Entry]:
    holder, card = state.holders[event.number], _numbered(state, event.number)
    name = state.name(holder)
    if event.why == "resisted":  # its player must not learn that
        return [Entry(f"{card} leaves the game (E37).", kind="gm")]
    if event.why == "used up":
        return [_personal(state, f"{name}'s {card} is used up (E4).", holder)]
    texts = {
        "cured": (f"{name} is cured of {card} (E36).", f"You are cured of {card}."),
        "wore off": (f"{name}'s {card} has worn off (E38).", f"Your {card} has worn off."),
        "removed": (f"A GM takes {card} from {name}.", f"A GM takes {card} from you."),
    }[event.why]
    return [_news_for(state, holder, *texts)]


@HISTORY
def _dealt(state: EdgeState, event: e.Dealt) -> list[Entry]:
    if not event.to and event.at is None:  # a spare copy
        return []
    card = f"{state.shown(event.card)} (no. {event.number})"
    text = f"{card} comes to {state.name(event.to)}."
    return [_news_for(state, event.to, text, f"{card} comes to you.")]


@HISTORY
def _card_moved(state: EdgeState, event: e.CardMoved) -> list[Entry]:
    holder, card = state.holders[event.number], _numbered(state, event.number)
    old, new = state.name(holder), state.name(event.to)
    if event.how == "played":
        return [_personal(state, f"{card} comes to {new} (E37).", event.to)]
    if event.how == "moved":  # neither learns who the other is
        ends = (
            (holder, f"A GM takes {card} from {old}.", f"A GM takes {card} from you."),
            (event.to, f"A GM hands {new} {card}.", f"A GM hands you {card}."),
        )
        return [_news_for(state, *end) for end in ends if end[0]]
    text = {
        "given": f"{old} gives {card} to {new} (E35).",
        "taken": f"{new} has scanned {card}, and takes it over from {old} (E35).",
        "looted": f"{old}'s {card} goes to {new} ({'E17' if event.to else 'E18'}).",
        "confirmed": f"It is confirmed that {new} takes {card} over from {old} (E35).",
    }[event.how]
    entry = _personal(state, text, holder, event.to, klinik=event.how == "looted")
    if event.how == "taken":
        call = {"do": "call_gm", "reason": "dispute", "number": event.number}
        entry = replace(entry, data={"label": "I did not hand it over: call a GM", "command": call})
    yours = {
        "given": {new: f"{old} gives you {card}."},
        "taken": {old: f"{new} has scanned {card}, and takes it over from you."},
        "looted": {old: f"Your {card} goes to {new}.", new: f"{old}'s {card} goes to you."},
        "confirmed": {old: f"{new} takes {card} over from you.", new: f"{card} is yours again."},
    }[event.how]
    for name, instead in yours.items():
        entry = addressed(entry, name, text, instead)
    unaware = {"given": [event.to], "taken": [holder]}.get(event.how, [holder, event.to])
    return [as_news(entry, [reader for who in unaware for reader in state.audience(who)])]


@HISTORY
def _take_asked(state: EdgeState, event: e.TakeAsked) -> list[Entry]:
    holder, card = state.holders[event.number], _numbered(state, event.number)
    asker = state.name(event.by)
    own = f"{asker} has held {card} before, so its holder or a GM must confirm this take (E35)."
    text = f"{asker} asks to take {card} back from {state.name(holder)} (E35)."
    entry = replace(_personal(state, text, holder), data={"label": "Answer", "link": "#claims"})
    entry = addressed(entry, state.name(holder), f"back from {state.name(holder)}", "back from you")
    asked = replace(_news(state, own, event.by), gm=False)  # it does not say who has the card now
    return [
        addressed(asked, asker, f"{asker} has", "You have"),
        as_news(entry, state.audience(holder) or [GMS]),
    ]


@HISTORY
def _take_refused(state: EdgeState, event: e.TakeRefused) -> list[Entry]:
    claim, card = state.claims[event.number], _numbered(state, event.number)
    text = f"{state.name(claim.by)}'s request for {card} is refused (E35)."
    readers = (claim.player, *state.audience(state.holders[event.number]))
    entry, asker = Entry(text, readers, "personal", private=True), state.name(claim.by)
    return [as_news(addressed(entry, asker, f"{asker}'s", "Your"), [claim.player])]


@HISTORY
def _corrected(state: EdgeState, event: e.Corrected) -> list[Entry]:
    # A reason can hold a secret, so only GMs read it.
    entry = Entry(f"{event.what}: {event.reason}" if event.reason else f"{event.what}.", kind="gm")
    return [as_news(entry, [GMS]) if event.to_do else entry]


@HISTORY
def _sheet_set(state: EdgeState, event: e.SheetSet) -> list[Entry]:
    if event.follows_rename:  # which can be of a name that its player never sees
        return []
    old = state.cast[event.who].record
    seen = ("name", "pronouns", "ov", "dv", "traits", "immune", "public", "secret", "portrait")
    if changed := [n for n in seen if not reads_alike(getattr(old, n), getattr(event.record, n))]:
        words = listed([_SHEET_WORDS.get(name, name) for name in changed])
        text = f"A GM has changed {old.name}'s sheet: {words}."
        entry = replace(_news(state, text, event.who), gm=False)
        return [addressed(entry, event.record.name, f"{old.name}'s sheet", "your sheet")]
    return []


@HISTORY
def _renamed(state: EdgeState, event: e.Renamed) -> list[Entry]:
    """Those who hold a card are told, since their paper copy has the old name."""
    entries = []
    for key, name in event.names.items() if event.table == "cards" else ():
        holders = (c.id for c in state.characters.values() if any(x.card == key for x in c.hand))
        text = f"Your card {state.card(key).name} is now called {name}."
        readers = tuple(dict.fromkeys(r for who in holders for r in state.audience(who)))
        if readers and not state.card(key).shown_as:
            entries.append(as_news(Entry(text, readers, "personal", gm=False, private=True)))
    return entries


@HISTORY
def _card_set(state: EdgeState, event: e.CardSet) -> list[Entry]:
    """Each holder is told if their own copy reads differently. Its other text is no news."""
    key, entries = fold(event.card.name), []
    if event.follows_rename or (key not in state.cards and key not in BUILT_IN):
        return []
    for each in state.characters.values():
        copies = (copy for copy in each.hand if copy.card == key)
        old, new = state.card(key), event.card
        if any(face_of(state, old, copy) != face_of(state, new, copy) for copy in copies):
            text = f"A GM has changed your card {event.card.shown}."
            entries.append(replace(_news(state, text, each.id), gm=False))
    return entries


@HISTORY
def _rules_set(state: EdgeState, event: e.RulesSet) -> list[Entry]:
    return [as_news(Entry("The house rules have changed.", (EVERYONE,), "notice", gm=False))]


@HISTORY
def _silent(
    state: EdgeState,
    event: e.Afflicted | e.Began | e.Used | e.Arrived | e.Left | e.CardDropped | e.Revised,
) -> list[Entry]:
    return []
