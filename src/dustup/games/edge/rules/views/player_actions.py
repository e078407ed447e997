"""What a player can do now. The first action is the one that they are most likely to want."""

from collections.abc import Iterator
from itertools import combinations
from typing import get_args

from msgspec.structs import replace

from dustup.core.actions import Action, Field, optional
from dustup.core.names import listed
from dustup.games.edge.rules.conditions import unplayed
from dustup.games.edge.rules.fight.moves import why_not_reveal
from dustup.games.edge.rules.fight.showdown import gear_choices
from dustup.games.edge.rules.klinik.aftermath import looters
from dustup.games.edge.rules.model.cards import ONE_AT_A_TIME, can_be_given, can_be_played
from dustup.games.edge.rules.model.commands import CallReason
from dustup.games.edge.rules.model.fight import Fight
from dustup.games.edge.rules.model.labels import gear_labels, labelled
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import Character, EdgeState
from dustup.games.edge.rules.views.types import ClaimView

Cards = dict[str, CardRecord]  # those in force, by label

_MOST_LISTED = 4  # beaters, up to which every way of popping them gets its own button
_THEIR_TAG = "Their tag code"

_ATTACK = Action(
    "attack",
    "Attack",
    fields=(
        Field("victim", "name", "Victim's tag code"),
        Field("allies", "names", "Allies' tag codes", False, hint="One of you needs Gang Up."),
    ),
    open=True,
)
_TAKE = Action(
    "take", "Take a card that you were handed", {}, (Field("number", "name", "Card number"),), True
)
_CALL = Action("call_gm", "Call a GM over", {"reason": "help"}, open=True)
_HELP = Action(
    "help", "Ask for help, out of character", {}, (optional("text", "line", "What about?"),), True
)
_MESSAGE = Action("message", "Write to the GMs", {}, (Field("text", "prose", "Message"),), True)
_WHY = (Field("reason", "one", "Why?", choices=get_args(CallReason)),)


def when_free(state: EdgeState, me: Character, cards: Cards) -> Iterator[Action]:
    yield _ATTACK
    if names := tuple([label for label, card in cards.items() if can_be_given(card)]):
        fields = [Field("card", "one", "Card", choices=names), Field("to", "name", _THEIR_TAG)]
        numbers = tuple([c.number for c in me.hand if can_be_given(state.card(c.card))])
        if len(numbers) > len(names):
            fields.append(Field("number", "one", "Which copy", False, numbers))
        yield Action("give", "Give a card", {}, tuple(fields), open=True)
    playable = [label for label, c in cards.items() if can_be_played(c) and not c.playable]
    if waiting := unplayed(state, me.id):
        playable += [each.label for each in labelled(state, me.id) if each.copy in waiting]
    if state.house_rules.get().kill_by == "anyone":
        playable += [label for label, card in cards.items() if card.effect == "kill"]
    if playable:
        card = Field("card", "one", "Card", choices=tuple(dict.fromkeys(playable)))
        target = Field("target", "name", _THEIR_TAG)
        yield Action("play", "Play a card on someone", {}, (card, target), open=True)
    yield _TAKE


def to_gms(fight: Fight | None) -> tuple[Action, ...]:
    """`fight` is their own, or else one that they are asked to join."""
    call = Action("call_gm", "Call a GM", {"turn": fight.turn}, _WHY, True) if fight else _CALL
    return _HELP, _MESSAGE, call


def answering(claim: ClaimView, *, free: bool = True) -> Iterator[Action]:
    given = {"number": claim.number, "to": claim.by}
    if free:
        yield Action("confirm_take", f"Let {claim.by} have {claim.name}", given, open=True)
    yield Action("refuse_take", f"Keep {claim.name} from {claim.by}", given)


def when_invited(fight: Fight, *, free: bool) -> Iterator[Action]:
    leader = fight.leader.name
    given = {"leader": leader, "turn": fight.turn}
    if free:
        yield Action("join", f"Join {leader} against {fight.victim.name}", given)
    yield Action("decline", f"Stay out of {leader}'s fight", given)


def when_fighting(state: EdgeState, fight: Fight, who: str, cards: Cards) -> Iterator[Action]:
    turn = {"turn": fight.turn}
    if fight.stage == "klinik":
        yield from _at_klinik(state, fight, who, cards)
    elif fight.stage == "gathering":
        if who == fight.leader.id:
            for ally in fight.waiting_for:
                yield Action("go_on", f"Go on without {ally.name}", turn | {"without": [ally.name]})
    elif fight.waiting_for[0].id == who:
        if fight.stage == "moves":
            yield Action("pass", "Pass", turn)
            yield from _reveals(state, fight, who, cards)
        elif fight.stage == "gear":
            yield _gear(state, fight)
        else:
            yield from _pops(fight)


def finalizing(fight: Fight, label: str) -> Action:
    names = tuple(fighter.name for fighter in looters(fight))
    looter = Field("looter", "one", "Who takes the loot?", False, names, default="".join(names[:1]))
    given = {"character": fight.victim.name, "turn": fight.turn}
    return Action("finalize", label, given, (looter,) if len(names) > 1 else ())


def _reveals(state: EdgeState, fight: Fight, who: str, cards: Cards) -> Iterator[Action]:
    fighter, beaters = fight.fighter(who), tuple([beater.name for beater in fight.beaters])
    for label, card in cards.items():
        if why_not_reveal(fight, fighter, card, state.characters[who].hand):
            continue
        by_victim = fighter is fight.victim
        verb = "Escape with" if by_victim and card.effect == "escape" else "Reveal"
        aim: tuple[Field, ...] = ()
        if by_victim and card.foe_ov < 0 and len(beaters) > 1:
            aim = (Field("target", "one", "Against", False, beaters, default=beaters[0]),)
        yield Action("reveal", f"{verb} {label}", {"card": label, "turn": fight.turn}, aim)


def _gear(state: EdgeState, fight: Fight) -> Action:
    victim = state.combatant(fight.victim.id)
    fields = tuple(
        Field(kind, "one", f"{victim.name}'s {kind}", choices=tuple(gear_labels(state, names)))
        for kind in ONE_AT_A_TIME
        if (names := gear_choices(victim, kind))
    )
    return Action(
        "choose", f"Choose what {victim.name} is caught with", {"turn": fight.turn}, fields
    )


def _pops(fight: Fight) -> Iterator[Action]:
    result = fight.showdown
    assert result
    names, dv, turn = result.choosable, result.victim.value, fight.turn
    if len(names) > _MOST_LISTED:
        field = Field("pop", "many", "Beaters", choices=names, hint=f"OVs of up to {dv} in all.")
        yield Action("choose", "Pop these", {"turn": turn}, (field,), open=result.cost(names) > dv)
    for size in range(len(names) if len(names) <= _MOST_LISTED else 0, -1, -1):
        for some in combinations(names, size):
            if result.cost(some) <= dv:
                label = f"Pop {listed(some) or 'nobody'}"
                yield Action("choose", label, {"pop": list(some), "turn": turn})


def _at_klinik(state: EdgeState, fight: Fight, who: str, cards: Cards) -> Iterator[Action]:
    if state.house_rules.get().self_service_klinik and fight.may_finalize(who):
        action = finalizing(fight, "Finalize the fight")
        yield replace(action, fields=()) if who == fight.victim.id else action
    for label in [label for label, card in cards.items() if card.effect == "kill"]:
        for foe in fight.killable_by(who, state.house_rules.get().kill_by):
            given = {"card": label, "target": foe.name, "turn": fight.turn}
            yield Action("play", f"Kill {foe.name} with {label}", given)
