"""What a GM or the desk is told of their own acts."""

from collections.abc import Callable
from typing import Any

from dustup.web.http.receipts import few

Command = dict[str, Any]


def _to(command: Command) -> str:
    return few(command.get("to") or "the street")


def _saying(sentence: str) -> Callable[[Command, Any], str]:
    return lambda command, _view: sentence.format_map(command | {"to": _to(command)})


STAFF_RECEIPTS = {
    do: _saying(sentence)
    for do, sentence in {
        "finalize": "You finalized the fight.",
        "lend": "You lent {character} to {to}'s player.",
        "void": "You voided the fight.",
        "dismiss_call": "You dealt with the call.",
        "answer": "You dealt with it.",
        "message": "You wrote to {to}.",
        "paper_result": "You entered {beater}'s fight with {victim}.",
        "edit": "You changed {character}'s sheet.",
        "set_status": "You made {character} {status}.",
        "deal": "You dealt {card} to {to}.",
        "move_card": "You moved card no. {number} to {to}.",
        "remove_card": "You took card no. {number} out of the game.",
        "set_uses": "You left card no. {number} with {left} to use.",
        "edit_card": "You changed every copy of {card}.",
        "edit_rule": "You changed the house rule.",
        "add_character": "You added {name} to the cast.",
        "add_card": "You added the card {name}.",
        "remove": "You removed {name}.",
    }.items()
}
