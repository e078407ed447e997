"""What a player is told that their command did. It reads only what their own seat may see."""

from typing import Any

from dustup.core.codes import read_code
from dustup.core.names import fold, listed
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.player import player_view
from dustup.games.edge.rules.views.scans import scan_tag

_FIXED = {
    "pass": "You passed.",
    "join": "You joined the attack.",
    "decline": "You stayed out of it.",
    "go_on": "You went on without them.",
    "finalize": "You agreed to finalize the fight.",
    "confirm_take": "You let the card go.",
    "refuse_take": "You kept the card.",
    "call_gm": "You called a GM.",
    "help": "You called a GM. No other player is told.",
    "message": "You wrote to the GMs.",
    "read": "You found a handout. It is in your Library.",
}


def receipt(command: dict[str, Any], state: EdgeState, own: str) -> str:
    def name(field: str) -> str:
        """The command was accepted, so its sender has this tag's code, or else typed the name."""
        return scan_tag(state, read_code(command[field])).name or str(command[field])

    match command["do"]:
        case "reveal":
            return f"You revealed {command['card']}."
        case "attack":
            return f"You attacked {name('victim')}."
        case "give":
            return f"You gave {command['card']} to {name('to')}."
        case "play":
            is_self = name("target") == player_view(state, own).you.name
            return f"You played {command['card']} on {'yourself' if is_self else name('target')}."
        case "choose" if command.get("weapon") or command.get("armour"):
            return "You chose what they are caught with."
        case "choose":
            return f"You popped {listed(command.get('pop') or ()) or 'nobody'}."
        case "take":
            hand, number = player_view(state, own).hand, read_code(str(command["number"]))
            taken = next((card.name for card in hand if card.number == number), None)
            return f"You took {taken}." if taken else "You asked for the card back."
        case "pay":
            fields, paid = player_view(state, own).you.fields, command["field"]
            left = next(value for label, value in fields.items() if fold(label) == fold(paid))
            return f"You paid {name('to')} {int(command['amount']):,} {paid}. You have {left:,}."
    return _FIXED.get(command["do"], "")
