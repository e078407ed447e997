"""What becomes of cards outside a fight, in words."""

from msgspec.structs import replace

from dustup.core.dispatch import Handlers
from dustup.core.documents import for_players
from dustup.core.history import GMS, Entry, addressed, as_news
from dustup.core.names import fold
from dustup.games.edge.rules.history.personal import news, news_for, numbered, personal
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.cards import BUILT_IN
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.print_kit import face_of

HISTORY: Handlers[list[Entry]] = Handlers("event")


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
    told = news(state, f"{text} {truth}".strip(), event.target)
    yours = f"{state.name(event.by)} plays {card.shown} on you"
    if event.by == event.target:
        yours = f"You play {card.shown} on yourself"
    told = addressed(told, target, told.text, f"{yours} (E36). {to_you}".strip())
    which = [Entry(f"That {card.shown} is {card.name}.", kind="gm")] if card.shown_as else []
    if event.by == event.target:
        return [told, *which]
    # The player reads the same either way: an immunity is its owner's secret.
    by, own = state.name(event.by), replace(personal(state, text, event.by), gm=False)
    return [addressed(own, by, f"{by} plays", "You play"), told, *which]


@HISTORY
def _discarded(state: EdgeState, event: e.Discarded) -> list[Entry]:
    holder, card = state.holders[event.number], numbered(state, event.number)
    name = state.name(holder)
    if event.why == "resisted":  # its player must not learn that
        return [Entry(f"{card} leaves the game (E37).", kind="gm")]
    if event.why == "used up":
        entry = personal(state, f"{name}'s {card} is used up (E4).", holder)
        return [addressed(entry, name, f"{name}'s", "Your")]
    texts = {
        "cured": (f"{name} is cured of {card} (E36).", f"You are cured of {card}."),
        "wore off": (f"{name}'s {card} has worn off (E38).", f"Your {card} has worn off."),
        "removed": (f"A GM takes {card} from {name}.", f"A GM takes {card} from you."),
    }[event.why]
    return [news_for(state, holder, *texts)]


@HISTORY
def _dealt(state: EdgeState, event: e.Dealt) -> list[Entry]:
    if not event.to and event.at is None:  # a spare copy
        return []
    card = f"{state.shown(event.card)} (no. {event.number})"
    text = f"{card} comes to {state.name(event.to)}."
    return [news_for(state, event.to, text, f"{card} comes to you.")]


@HISTORY
def _card_moved(state: EdgeState, event: e.CardMoved) -> list[Entry]:
    holder, card = state.holders[event.number], numbered(state, event.number)
    old, new = state.name(holder), state.name(event.to)
    if event.how == "played":
        entry = personal(state, f"{card} comes to {new} (E37).", event.to)
        return [addressed(entry, new, f"comes to {new}", "comes to you")]
    if event.how == "moved":  # neither learns who the other is
        ends = (
            (holder, f"A GM takes {card} from {old}.", f"A GM takes {card} from you."),
            (event.to, f"A GM hands {new} {card}.", f"A GM hands you {card}."),
        )
        return [news_for(state, *end) for end in ends if end[0]]
    text = {
        "given": f"{old} gives {card} to {new} (E35).",
        "taken": f"{new} has scanned {card}, and takes it over from {old} (E35).",
        "looted": f"{old}'s {card} goes to {new} ({'E17' if event.to else 'E18'}).",
        "confirmed": f"It is confirmed that {new} takes {card} over from {old} (E35).",
    }[event.how]
    entry = personal(state, text, holder, event.to, klinik=event.how == "looted")
    if event.how == "taken":
        call = {"do": "call_gm", "reason": "dispute", "number": event.number}
        entry = replace(entry, data={"label": "I did not hand it over: call a GM", "command": call})
    yours = {
        "given": {old: f"You give {card} to {new}.", new: f"{old} gives you {card}."},
        "taken": {
            old: f"{new} has scanned {card}, and takes it over from you.",
            new: f"You take {card} over from {old}.",
        },
        "looted": {old: f"Your {card} goes to {new}.", new: f"{old}'s {card} goes to you."},
        "confirmed": {old: f"{new} takes {card} over from you.", new: f"{card} is yours again."},
    }[event.how]
    for name, instead in yours.items():
        entry = addressed(entry, name, text, instead)
    unaware = {"given": [event.to], "taken": [holder]}.get(event.how, [holder, event.to])
    return [as_news(entry, [reader for who in unaware for reader in state.audience(who)])]


@HISTORY
def _take_asked(state: EdgeState, event: e.TakeAsked) -> list[Entry]:
    holder, card = state.holders[event.number], numbered(state, event.number)
    asker = state.name(event.by)
    own = f"{asker} has held {card} before, so its holder or a GM must confirm this take (E35)."
    text = f"{asker} asks to take {card} back from {state.name(holder)} (E35)."
    entry = replace(personal(state, text, holder), data={"label": "Answer", "link": "#claims"})
    entry = addressed(entry, state.name(holder), f"back from {state.name(holder)}", "back from you")
    asked = replace(news(state, own, event.by), gm=False)  # it does not say who has the card now
    return [
        addressed(asked, asker, f"{asker} has", "You have"),
        as_news(entry, state.audience(holder) or [GMS]),
    ]


@HISTORY
def _take_refused(state: EdgeState, event: e.TakeRefused) -> list[Entry]:
    claim, card = state.claims[event.number], numbered(state, event.number)
    text = f"{state.name(claim.by)}'s request for {card} is refused (E35)."
    readers = (claim.player, *state.audience(state.holders[event.number]))
    entry, asker = Entry(text, readers, "personal", private=True), state.name(claim.by)
    return [as_news(addressed(entry, asker, f"{asker}'s", "Your"), [claim.player])]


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
            entries.append(replace(news(state, text, each.id), gm=False))
    return entries
