"""What Klinik staff and GMs can do now."""

from collections.abc import Iterator, Sequence
from typing import get_args

from dustup.core.actions import Action, Field, optional
from dustup.core.records.forms import add_boxes, remove_forms
from dustup.games.edge.rules.klinik.temporary import can_borrow
from dustup.games.edge.rules.model import gm_commands
from dustup.games.edge.rules.model.cards import BUILT_IN
from dustup.games.edge.rules.model.fight import Fight
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeCharacterRecord
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.player import fight_view
from dustup.games.edge.rules.views.player_actions import answering, finalizing
from dustup.games.edge.rules.views.types import ClaimView, DeskCall, LetterView

_WHY = optional("reason", "line", "Why?")
_WHO = Field("character", "name", "Character")
_NUMBER = Field("number", "name", "Card number")
_VALUE = Field(
    "value", "line", "New value", False, hint="Separate the names in a list with commas."
)
_TO = Field("to", "name", "To", False, hint="Leave empty for the street.")
_TO_SEVERAL = Field("to", "names", "To", False, hint=_TO.hint)


def for_klinik(state: EdgeState, queue: Sequence[Fight], reserve: list[str]) -> Iterator[Action]:
    kill_by = state.house_rules.get().kill_by
    card = optional("card", "line", "Which card, if they have several")
    for fight in queue:
        yield finalizing(fight, f"Finalize {_title(fight)}")
        # E21: offered for everyone who could hold a kill card, so that it says nothing of who does.
        for fighter in fight.fighters:
            for foe in fight.killable_by(fighter.id, kill_by):
                given = {"character": fighter.name, "target": foe.name, "turn": fight.turn}
                label = f"{fighter.name} plays a kill card on {foe.name}"
                yield Action("kill", label, given, (card,), open=True)
        for foe in fight.killable_by("", kill_by) if kill_by == "anyone" else ():
            who = Field("character", "name", "Their name or tag code")
            label = f"Someone else plays a kill card on {foe.name}"
            yield Action("kill", label, {"target": foe.name, "turn": fight.turn}, (who, card), True)
    borrowers = tuple(state.name(who) for who in state.absent if can_borrow(state, who))
    if borrowers and reserve:
        fields = (
            Field("character", "one", "Temporary character", choices=tuple(reserve)),
            Field("to", "one", "For the player of", choices=borrowers),
        )
        yield Action("lend", "Lend a temporary character", fields=fields)


def for_gm(state: EdgeState, fights: Sequence[Fight]) -> Iterator[Action]:
    for fight in fights:
        given = {"character": fight.victim.name, "turn": fight.turn}
        if fight_view(state, fight).calls:
            yield Action("dismiss_call", f"Dismiss the call from {_title(fight)}", given)
        yield Action("void", f"Void {_title(fight)}", given, (_WHY,))
    yield from state.remember("corrections", None, lambda: list(_correcting(state)))


def _correcting(state: EdgeState) -> Iterator[Action]:
    cards = tuple(card.name for card in (BUILT_IN | dict(state.cards.items())).values())
    for do, label, *fields in _corrections(cards):
        yield Action(do, label, fields=tuple(fields), open=True)
    boxes = (*add_boxes(EdgeCharacterRecord, cards=cards), _WHY)
    yield Action("add_character", "Add a character", fields=boxes, open=True)
    boxes = (*add_boxes(CardRecord, cards=cards), optional("to", "name", "Deal one to"), _WHY)
    yield Action("add_card", "Add a card", fields=boxes, open=True)
    yield from remove_forms(
        characters=(sheet.record.name for sheet in state.cast.values()),
        cards=(card.name for card in state.cards.values()),
    )


def for_talking(claims: Sequence[ClaimView], letters: Sequence[LetterView]) -> Iterator[Action]:
    for claim in claims:
        yield from answering(claim)
    for letter in letters:
        reply = optional("text", "prose", "Reply")
        yield Action("answer", f"Answer {letter.by}", {"message": letter.id}, (reply,))
    fields = (Field("to", "names", "Characters or groups"), Field("text", "prose", "Message"))
    yield Action("message", "Send a message", fields=fields, open=True)


def answering_at_desk(call: DeskCall) -> Action:
    return Action("answer", f"{call.by}'s call is dealt with", {"message": call.id})


def _title(fight: Fight) -> str:
    return f"{fight.leader.name}'s fight with {fight.victim.name}"


def _one(name: str, label: str, words: object) -> Field:
    return Field(name, "one", label, choices=get_args(words))


def _corrections(cards: tuple[str, ...]) -> list[tuple[str, str, *tuple[Field, ...]]]:
    card = Field("card", "one", "Card", choices=cards)
    return [
        (
            "paper_result",
            "Enter a paper fight",
            Field("beater", "name", "Beater"),
            Field("victim", "name", "Victim"),
            optional("allies", "names", "Allies"),
            optional("popped", "names", "Popped"),
            optional("killed", "names", "Killed"),
            optional("looter", "name", "Looter, if not the first surviving beater"),
            optional("spent", "names", "Numbers of the cards that lost a use"),
            Field("minutes_ago", "number", "Minutes ago", False, least=0, default=0),
            optional("skip_conflicts", "flag", "Skip whatever conflicts, and enter the rest"),
            _WHY,
        ),
        (
            "edit",
            "Edit a sheet",
            _WHO,
            _one("field", "Field", gm_commands.SheetField),
            _VALUE,
            _WHY,
        ),
        (
            "set_status",
            "Change a status",
            _WHO,
            _one("status", "Status", gm_commands.Standing),
            Field("minutes", "number", "Minutes, if out", False, least=0),
            _WHY,
        ),
        ("deal", "Deal new copies of a card", card, _TO_SEVERAL, _WHY),
        ("move_card", "Move a card", _NUMBER, _TO, _WHY),
        ("remove_card", "Remove a card", _NUMBER, _WHY),
        ("set_uses", "Set uses left", _NUMBER, Field("left", "number", "Uses left", least=1), _WHY),
        (
            "edit_card",
            "Edit a card",
            card,
            _one("field", "Field", gm_commands.CardField),
            _VALUE,
            _WHY,
        ),
        (
            "edit_rule",
            "Change a house rule",
            _one("field", "Rule", gm_commands.RuleField),
            Field("value", "line", "New value"),
            _WHY,
        ),
    ]
