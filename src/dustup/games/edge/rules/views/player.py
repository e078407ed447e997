"""What a player sees. Each view is built from what may be seen, and reads nothing else."""

from typing import Any

from msgspec.structs import replace

from dustup.core.actions import Action
from dustup.core.documents import for_players
from dustup.core.fields.rules import own_fields
from dustup.core.names import fold
from dustup.core.pictures import picture_id
from dustup.core.records.cells import other_fields
from dustup.games.edge.rules.fight.attack import invitations
from dustup.games.edge.rules.fight.moves import awaited
from dustup.games.edge.rules.fight.showdown import Shown, gear_choices
from dustup.games.edge.rules.history.sums import ending, notes, outcome, remarks, who_is_popped
from dustup.games.edge.rules.klinik.aftermath import awaited_to_finalize
from dustup.games.edge.rules.messages import calls_from
from dustup.games.edge.rules.model.cards import (
    NOT_AUTOMATIC,
    ONE_AT_A_TIME,
    as_shown,
    is_automatic,
    is_potion,
    is_unplayed,
    rules_of,
    text_of,
    uses_left,
    values_of,
)
from dustup.games.edge.rules.model.fight import Fight
from dustup.games.edge.rules.model.labels import gear_labels, labelled
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import Character, EdgeState
from dustup.games.edge.rules.views import player_actions
from dustup.games.edge.rules.views import types as v

_PROMPTS = {
    "active": "You are free to roam. Scan a tag to attack, give or play a card.",
    "out": "You are out. The Klinik may lend you a temporary character meanwhile.",
    "dead": "You are dead. The Klinik may lend you a temporary character.",
    "reserve": "Nobody is playing this temporary character.",
}
_YOUR_MOVE = {
    "moves": "Your turn: reveal a card, or pass.",
    "gear": "Choose what your victim is caught with.",
    "pop": "Choose which beaters you pop.",
}


def player_view(state: EdgeState, own: str) -> v.PlayerView:
    who = state.loans.get(own) or own
    me = state.characters[who]
    # A fight's moves change none of these.
    you, hand, cards = state.remember(
        ("hand", who), me.hand, lambda: (v.Summary(**summary(state, me)), *_hand(state, me))
    )
    fight = state.fights[me.fight] if me.fight else None
    asked = invitations(state, who)
    actions: list[Action] = []
    choices: list[v.CardView] = []
    if fight:
        actions += player_actions.when_fighting(state, fight, who, cards)
        mine = fight.stage in _YOUR_MOVE and fight.waiting_for[0].id == who
        prompt = _YOUR_MOVE[fight.stage] if mine else awaited(state, fight)
        if mine and fight.stage == "gear":
            choices = _gear(state, fight)
        self_service = fight.stage == "klinik" and state.house_rules.get().self_service_klinik
        if self_service and not fight.may_finalize(who):
            prompt = awaited_to_finalize(fight)
    elif asked:
        prompt = f"{asked[0].leader.name} asks you to join in against {asked[0].victim.name}."
    else:
        prompt = state.house_rules.get().naming_klinik(_PROMPTS[me.status])
    for invitation in asked:
        actions += player_actions.when_invited(invitation, free=me.status == "active")
    if me.status == "active":
        actions += player_actions.when_free(state, me, cards)
    claims = [claim_view(state, copy.number) for copy in me.hand if copy.number in state.claims]
    for claim in claims:
        actions += player_actions.answering(claim, free=me.status == "active")
    actions += player_actions.to_gms(fight or next(iter(asked), None))
    last = me.last_result
    return v.PlayerView(
        you=replace(you, status=me.status, back_at=me.back_at),
        own=None if who == own else v.Summary(**summary(state, state.characters[own])),
        hand=hand,
        prompt=prompt,
        fight=fight_view(state, fight) if fight else None,
        invitations=[v.InvitationView(f.leader.name, f.victim.name) for f in asked],
        choices=choices,
        last_result=last if isinstance(last, str) else ending(last),
        house_rules=state.house_rules.get(),
        claims=claims,
        unanswered=len(state.waiting(own)),
        actions=actions,
    )


def claim_view(state: EdgeState, number: str) -> v.ClaimView:
    card, by = state.card(state.copy(number).card), state.claims[number].by
    return v.ClaimView(number, card.shown, state.name(by), state.name(state.holders[number]))


def summary(state: EdgeState, character: Character, *, for_gm: bool = False) -> dict[str, Any]:
    """The fields of a `Summary`."""
    sheet = state.cast[character.id]
    record, cards = sheet.record, [state.card(copy.card) for copy in character.hand]
    return {
        "name": record.name,
        "tag": sheet.tag,
        "status": character.status,
        "cards": [card.name if for_gm else card.shown for card in cards],
        "ov": record.ov,
        "dv": record.dv,
        "traits": record.traits,
        "immune": record.immune if for_gm else tuple(map(state.shown, record.immune)),
        "pronouns": record.pronouns,
        "public": record.public if for_gm else for_players(state, record.public),
        "secret": record.secret if for_gm else for_players(state, record.secret),
        "portrait": picture_id(state.key, record.portrait),
        "temporary": record.temporary,
        "back_at": character.back_at,
        "fields": other_fields(record, v.GmSummary.__struct_fields__, for_gm=for_gm)
        | own_fields(state, character.id),
    }


def fight_view(state: EdgeState, fight: Fight) -> v.FightView:
    """The same for its fighters, the Klinik and the GM."""
    return state.remember(("fight", fight.victim.id), fight, lambda: _fight(state, fight))


def _fight(state: EdgeState, fight: Fight) -> v.FightView:
    movers = fight.movers
    passed = [movers[(fight.moves - 1 - n) % len(movers)] for n in range(fight.passes)]
    fighters = [
        v.FighterView(
            fighter.name,
            "victim" if place == 0 else "leader" if place == 1 else "ally",
            fighter.joined,
            [_revealed(state, fight, shown, by_victim=place == 0) for shown in fighter.shown],
            any(fighter is each for each in passed),
            "dead"
            if fighter.id in fight.killed
            else "popped"
            if fighter.id in fight.popped
            else "",
        )
        for place, fighter in enumerate(fight.fighters)
    ]
    showdown = None
    if result := fight.showdown:
        popped = fight.names(fight.popped) if fight.stage == "klinik" else None
        text, upshot = outcome(result, popped), who_is_popped(result, popped)
        showdown = v.ShowdownView(text, result.ov, result.victim.value, notes(result), upshot)
    return v.FightView(
        id=fight.id,
        turn=fight.turn,
        stage=fight.stage,
        victim=fight.victim.name,
        leader=fight.leader.name,
        fighters=fighters,
        waiting_for=[fighter.name for fighter in fight.waiting_for],
        surprised=fight.surprised,
        showdown=showdown,
        calls=[v.CallView(call.by, call.reason, call.at) for call in calls_from(state, fight)],
        began_at=fight.began_at,
        moved_at=fight.moved_at,
        remarks=remarks(fight),
    )


def _revealed(state: EdgeState, fight: Fight, shown: Shown, *, by_victim: bool) -> v.CardView:
    card = state.card(fold(shown.card))
    if by_victim and card.foe_ov < 0 and len(fight.beaters) > 1:
        return replace(_shown(state, card), aimed_at=shown.target or fight.leader.name)
    return _shown(state, card)


def _shown(state: EdgeState, card: CardRecord) -> v.CardView:
    """Someone else's card: what it does in a fight, but not what comes with it."""
    text = (card.playable and card.target_text) or card.text  # its first player's text is theirs
    return v.CardView(card.shown, card.kind, values_of(card), for_players(state, text))


def _gear(state: EdgeState, fight: Fight) -> list[v.CardView]:
    victim = state.combatant(fight.victim.id)
    kinds = (gear_labels(state, gear_choices(victim, kind)) for kind in ONE_AT_A_TIME)
    pairs = (pair for labels in kinds for pair in labels.items())
    cards = [replace(state.card(fold(name)), shown_as=label) for label, name in pairs]
    # E34: the leader is choosing the least help, and a card that is not automatic gives none.
    return [
        _shown(state, card)
        if is_automatic(card)
        else replace(_shown(state, card), says=f"DV {card.dv}" if card.dv < 0 else NOT_AUTOMATIC)
        for card in cards
    ]


def _hand(state: EdgeState, me: Character) -> tuple[list[v.CardView], dict[str, CardRecord]]:
    """Every copy, each followed by what is attached to it; and the cards in force, by label."""
    held = labelled(state, me.id)
    cards = {each.label: each.card for each in held if not is_unplayed(each.card, each.copy)}
    # No cure takes what is attached.
    loose = {c.card for c in me.hand if not is_unplayed(state.card(c.card), c)}
    hand = []
    for label, card, copy, attached in held:
        text = for_players(state, card.text if attached else text_of(card, copy))
        face = label, card.kind, rules_of(as_shown(card, state.shown)), text
        heals = label in cards and fold(card.cures) in loose and not is_potion(card)
        if attached:
            hand.append(v.CardView(*face, attached_to=state.card(copy.card).shown, heals=heals))
        else:
            left, kills = uses_left(card, copy), card.effect == "kill"
            hand.append(
                v.CardView(*face, copy.number, left, until=copy.until, kills=kills, heals=heals)
            )
    return hand, cards
