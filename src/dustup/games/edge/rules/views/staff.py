"""What the Klinik, the GM, the wall and the public see."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from dustup.core.documents import for_players
from dustup.core.fields.rules import public_fields, with_counters
from dustup.core.names import listed
from dustup.core.pictures import picture_id
from dustup.games.edge.rules.klinik.aftermath import heirs, loot_of
from dustup.games.edge.rules.messages import all_waiting, desk_id
from dustup.games.edge.rules.model.cards import Copy, uses_left
from dustup.games.edge.rules.model.fight import Fight
from dustup.games.edge.rules.model.state import EdgeState, Sheet
from dustup.games.edge.rules.views import staff_actions
from dustup.games.edge.rules.views import types as v
from dustup.games.edge.rules.views.player import claim_view, fight_view, summary


def klinik_view(state: EdgeState) -> v.KlinikView:
    fights = _by_urgency(state)
    going_on = [fight_view(state, fight) for fight in fights if fight.stage != "klinik"]
    view = v.KlinikView(fights=going_on, **_desk(state, fights))
    for player, letter in state.remember("letters", None, lambda: all_waiting(state)):
        if letter.call:
            # Outside a fight, the reason can hold a player's words or a card's number.
            reason = letter.text if letter.fight else "help"
            view.calls.append(
                v.DeskCall(desk_id(state, player, letter), letter.by, reason, letter.at)
            )
            if not letter.own_words:
                view.actions.append(staff_actions.answering_at_desk(view.calls[-1]))
    return view


def gm_view(state: EdgeState) -> v.GmView:
    fights = _by_urgency(state)
    street = state.remember("street", None, lambda: _copies(state, state.street.values()))
    view = v.GmView(
        fights=[fight_view(state, fight) for fight in fights],
        characters={each.name: each for each in map(partial(_kept_dossier, state), state.cast)},
        street=[copy.name for copy in street],
        street_copies=street,
        cards=list(state.cards.values()),
        claims=[claim_view(state, number) for number in state.claims],
        letters=state.remember("the GM's letters", None, lambda: _letters(state)),
        **_desk(state, fights),
    )
    view.actions += staff_actions.for_gm(state, fights)
    view.actions += staff_actions.for_talking(view.claims, view.letters)
    return view


def _letters(state: EdgeState) -> list[v.LetterView]:
    return [
        v.LetterView(each.id, state.name(player), each.by, each.text, each.at, each.call)
        for player, each in all_waiting(state)
    ]


def wall_view(state: EdgeState) -> v.WallView:
    out = [v.Countdown(a.name, a.back_at) for a in _absent(state) if a.back_at is not None]
    return v.WallView(out=out, klinik_name=state.house_rules.get().klinik_name)


def public_view(state: EdgeState) -> v.PublicView:
    return v.PublicView(
        cast=[
            v.Billing(
                s.record.name,
                for_players(state, s.record.public),
                picture_id(state.key, s.record.portrait),
                fields=public_fields(state, s.id),
            )
            for s in state.cast.values()
        ]
    )


def _by_urgency(state: EdgeState) -> list[Fight]:
    fights = state.fights.values()
    return sorted(fights, key=lambda f: (not fight_view(state, f).calls, f.moved_at, f.id))


def _desk(state: EdgeState, fights: list[Fight]) -> dict[str, Any]:
    """The fields that the Klinik and the GM share."""
    queue = sorted((f for f in fights if f.stage == "klinik"), key=lambda fight: fight.moved_at)
    reserve = [state.name(t) for t in state.temporaries if state.characters[t].status == "reserve"]
    return {
        "queue": [_queued(state, fight) for fight in queue],
        "absent": _absent(state),
        "reserve": reserve,
        "house_rules": state.house_rules.get(),
        "actions": list(staff_actions.for_klinik(state, queue, reserve)),
    }


def _queued(state: EdgeState, fight: Fight) -> v.Queued:
    hand_over = [
        v.HandOver(
            copy.number, state.shown(copy.name), state.name(loser), heir and state.name(heir)
        )
        for loser, heir in heirs([fighter.id for fighter in fight.fighters], fight.popped).items()
        for copy in _copies(state, loot_of(state, loser))
    ]
    living = fight.names(tuple(who for who in fight.popped if who not in fight.killed))
    card = "another kill card" if fight.failed_kills else "a kill card"
    prompt = f"Ask before finalizing: does anyone play {card} on {listed(living, 'or')}?"
    return v.Queued(fight_view(state, fight), hand_over, prompt if living else "")


def _absent(state: EdgeState) -> list[v.Absence]:
    absent = [
        v.Absence(state.name(who), state.characters[who].back_at, _playing(state, who))
        for who in state.absent
    ]
    return sorted(absent, key=lambda each: (each.back_at is None, each.back_at or 0, each.name))


def _playing(state: EdgeState, who: str) -> str:
    temporary = state.loans.get(who)
    return state.name(temporary) if temporary else ""


def _copies(state: EdgeState, copies: Iterable[Copy]) -> list[v.CopyView]:
    pairs = [(state.card(copy.card), copy) for copy in copies]
    return [v.CopyView(c.number, card.name, uses_left(card, c), c.until) for card, c in pairs]


def _kept_dossier(state: EdgeState, who: str) -> v.GmSummary:
    """A GM's view is made again after every move, and a move changes few characters."""
    return state.remember(("dossier", who), None, lambda: _dossier(state, state.cast[who]))


def _dossier(state: EdgeState, sheet: Sheet) -> v.GmSummary:
    character = state.characters[sheet.id]
    return v.GmSummary(
        **summary(state, character, for_gm=True),
        id=sheet.id,
        player=sheet.record.player,
        gm_notes=sheet.record.gm_notes,
        extra=with_counters(state, sheet.id, sheet.record).extra,
        copies=_copies(state, character.hand),
        playing=_playing(state, sheet.id),
        lent_to=character.borrower and state.name(character.borrower),
    )


def attack_row(state: EdgeState, fight: str) -> int | None:
    """The row of the log that began this fight, which voiding it undoes."""
    found = state.fights.get(fight)
    return found.row if found else None
