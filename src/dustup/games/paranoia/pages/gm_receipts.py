"""What a GM is told of each thing that they do."""

from collections.abc import Callable
from typing import Any

from dustup.web.http.receipts import few

# Each is filled in from the command.
_WORDINGS = {
    "open_scene": "You opened {name}.",
    "end_scene": "You ended the scene.",
    "move": "You moved {character}.",
    "set_tension": "You set the Tension to {tension}.",
    "set_public": "You changed what the public archive holds.",
    "introduce": "You introduced {character}.",
    "open_round": "You opened a round.",
    "close_round": "You closed the round.",
    "extend": "You put the deadline back.",
    "admit": "You admitted {character}.",
    "allow": "You allowed {character} a roll.",
    "set_roll": "You ruled on {character}'s roll.",
    "roll": "You rolled. Only GMs see the draft.",
    "overrule": "You overruled {character}'s roll.",
    "name_limb": "You named {character}'s lost limb.",
    "publish": "You published the round.",
    "check": "You rolled for {character}.",
    "dice": "You rolled {dice}.",
    "ambush": "You had {attacker} ambush {target}.",
    "hurt": "You hurt {character}.",
    "treat": "You treated {character}.",
    "mislead": "You misled {character}.",
    "arrive": "You sent in {character}'s next clone.",
    "schedule_clone": "You changed when {character}'s clone is due.",
    "grant_clones": "You gave {character} more clones.",
    "award": "You changed the Perversity of {character}.",
    "equip": "You issued it to {character}.",
    "unequip": "You took it from {character}.",
    "treason": "You charged {character}.",
    "pardon": "You struck out the charge.",
    "dismiss": "You let that pass.",
    "debrief": "You gave the awards and fines.",
    "dismiss_question": "You marked it as needing no answer.",
    "edit": "You saved the change.",
    "remove": "You removed {name}.",
    **{
        f"add_{kind}": "You added {name}."
        for kind in ("character", "weapon", "armour", "gear", "specialty")
    },
}


def _word(command: dict[str, Any], _view: object) -> str:
    named = {"character": few(command.get("character", ""))}
    return _WORDINGS[command["do"]].format_map(command | named)


RECEIPTS: dict[str, Callable[[dict[str, Any], Any], str]] = dict.fromkeys(_WORDINGS, _word)
