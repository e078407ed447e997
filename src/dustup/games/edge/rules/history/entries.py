"""Each event in words, addressed as "Who sees what" says. The state is that just before it."""

from msgspec.structs import replace

from dustup.core.dispatch import Handlers
from dustup.core.documents import reads_alike
from dustup.core.history import EVERYONE, GMS, Entry, addressed, as_news
from dustup.core.names import listed
from dustup.games.edge.rules.history import cards, fights, messages
from dustup.games.edge.rules.history.personal import news, numbered, personal
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.staff import KLINIK_READER
from dustup.games.edge.rules.model.state import EdgeState

HISTORY: Handlers[list[Entry]] = Handlers("event")
HISTORY.update(fights.HISTORY | cards.HISTORY | messages.HISTORY)
_SHEET_WORDS = {"ov": "OV", "dv": "DV", "immune": "immunities", "public": "what everyone knows"}


@HISTORY
def _status_set(state: EdgeState, event: e.StatusSet) -> list[Entry]:
    states = {"active": "is back in play", "dead": "is dead", "reserve": "is in reserve"}
    if event.back_at is None:
        text = states[event.status]
    else:
        left = event.back_at - event.at - event.late
        minutes = f"{round(left / 60_000, 2):g}"
        text = f"is out for {minutes} minute{'' if minutes == '1' else 's'} (E19)"
        if event.late and left <= 0:
            text = "has already sat out their time (E19)"
    entry = personal(state, f"{state.name(event.who)} {text}.", event.who, klinik=True)
    entry = addressed(entry, state.name(event.who), f"{state.name(event.who)} is", "You are")
    # While they are out, their page shows nothing else. An old figure beside it would mislead.
    return [entry if event.status == "out" else as_news(entry, state.audience(event.who))]


@HISTORY
def _lent(state: EdgeState, event: e.Lent) -> list[Entry]:
    own, temporary = state.name(event.to), state.name(event.temporary)
    what = f"{own}'s player now plays"
    entry = personal(state, f"{what} {temporary} (E20).", event.to, event.temporary, klinik=True)
    return [addressed(entry, own, what, "You now play")]


@HISTORY
def _returned(state: EdgeState, event: e.Returned) -> list[Entry]:
    temporary, name = state.characters[event.temporary], state.name(event.temporary)
    text = f"{state.name(temporary.borrower)}'s player hands back {name}'s tag and cards (E20)."
    held = listed([numbered(state, copy.number) for copy in temporary.hand])
    things = f"its tag and its cards: {held}" if held else "its tag"
    klinik = state.house_rules.get().klinik
    told = f"You no longer play {name} (E20). Go to {klinik}, and hand back {things}."
    return [
        Entry(text, (KLINIK_READER,), "personal", private=True),
        as_news(Entry(told, (temporary.borrower,), "personal", gm=False, private=True)),
    ]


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
        entry = replace(news(state, text, event.who), gm=False)
        return [addressed(entry, event.record.name, f"{old.name}'s sheet", "your sheet")]
    return []


@HISTORY
def _rules_set(state: EdgeState, event: e.RulesSet) -> list[Entry]:
    return [as_news(Entry("The house rules have changed.", (EVERYONE,), "notice", gm=False))]


@HISTORY
def _silent(
    state: EdgeState,
    event: e.Afflicted | e.Began | e.Used | e.Arrived | e.Left | e.CardDropped | e.Revised,
) -> list[Entry]:
    return []
