"""Messages and calls for a GM, in words."""

from msgspec.structs import replace

from dustup.core.dispatch import Handlers
from dustup.core.history import GMS, Entry, addressed, as_news
from dustup.core.names import listed
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.staff import KLINIK_READER
from dustup.games.edge.rules.model.state import EdgeState

HISTORY: Handlers[list[Entry]] = Handlers("event")


@HISTORY
def _wrote_to_gms(state: EdgeState, event: e.WroteToGms) -> list[Entry]:
    name = state.name(event.by)
    verb, whom = ("call", "a GM") if event.call else ("write", "to the GMs")
    stop = "." if event.call and not event.own_words else ""
    text = f"{name} {verb}s {whom}: {event.text}{stop}"
    data = {"label": "Answer", "link": "messages"}
    if event.fight:
        # The caller can be an ally who has not joined, and so is not yet in the fight's audience.
        readers = (*state.fights[event.fight].audience, event.player, KLINIK_READER)
        entry = Entry(text, readers, "call", data=data)
    else:
        entry = Entry(text, (event.player,), "message", data=data, private=True)
    return [as_news(addressed(entry, name, f"{name} {verb}s", f"You {verb}"), [GMS])]


@HISTORY
def _dealt_with(state: EdgeState, event: e.DealtWith) -> list[Entry]:
    who = state.house_rules.get().klinik_heading if event.by_desk else "A GM"
    name = state.name(event.player)
    what = f"what {name}'s player sent"
    entry = Entry(f"{who} has dealt with {what}.", (event.player,), "message", private=True)
    return [addressed(entry, name, what, "what you sent")]


@HISTORY
def _messages_dismissed(state: EdgeState, event: e.MessagesDismissed) -> list[Entry]:
    if event.handed_over:
        name = state.name(event.player)
        text = f"{name} has a new player. The earlier one's messages are now only in the log."
        return [as_news(Entry(text, kind="gm"), [GMS])]
    return _dealt_with(state, e.DealtWith(event.player, event.ids))


@HISTORY
def _gm_wrote(state: EdgeState, event: e.GmWrote) -> list[Entry]:
    # Each reads it alone, and is not told who else got it.
    each = []
    for who in event.to:
        label = f"A GM writes to {state.name(who)}"
        entry = Entry(f"{label}: {event.text}", state.audience(who), "message")
        each.append(addressed(entry, state.name(who), label, "A GM writes to you"))
    whole = Entry(f"To {listed(map(state.name, event.to))}: {event.text}", kind="message")
    whole = replace(whole, data={"gm_words": True})
    return [whole, *(as_news(replace(entry, gm=False, private=True)) for entry in each)]
