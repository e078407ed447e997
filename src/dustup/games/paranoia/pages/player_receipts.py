"""What a player is told of each thing that they do, and a GM who does it for them."""

from collections.abc import Callable
from typing import Any

from dustup.core.names import listed
from dustup.games.paranoia.rules.views.types import GmView, PlayerView

Sent = dict[str, Any]
Wording = Callable[[Sent, PlayerView | GmView], str]


def _did(what: str, then: str = "") -> Wording:
    """`what` can name the command's fields."""

    def wording(sent: Sent, _view: PlayerView | GmView) -> str:
        done = what.format_map({"thing": sent.get("gear") or sent.get("weapon"), **sent})
        return f"You {done} for {sent['as']}." if sent.get("as") else f"You {done}. {then}".strip()

    return wording


def _posted(sent: Sent, view: PlayerView | GmView) -> str:
    if sent.get("to") is not None:
        gm = ["the GM"] if isinstance(view, PlayerView) else []
        return f"You sent a private note to {listed([*sent['to'], *gm])}."
    return "You posted out of character." if sent.get("ooc") else "You posted in the scene."


def _spent(sent: Sent, view: PlayerView | GmView) -> str:
    if not isinstance(view, PlayerView):
        return _did("set the spends")(sent, view)
    spends = [
        f"{'help' if points > 0 else 'hinder'} {name} by {abs(points)}"
        for name, points in view.spends.items()
        if points
    ]
    said = f"have {len(spends)} spends" if len(spends) > 2 else listed(spends) or "spend nothing"
    return f"You {said}. You have {view.unspent} left."


def _away(sent: Sent, view: PlayerView | GmView) -> str:
    return _did("booked an absence" if sent["days"] else "ended the absence")(sent, view)


def _portrait(sent: Sent, view: PlayerView | GmView) -> str:
    return _did("chose a portrait" if sent.get("picture") else "removed the portrait")(sent, view)


RECEIPTS: dict[str, Wording] = {
    "post": _posted,
    "edit_post": _did("saved the new wording"),
    "withdraw_post": _did("withdrew those words"),
    "declare": _did("declared", "You can change it until the round closes."),
    "spend": _spent,
    "done": _did("finished spending", "The GM need not wait."),
    "standing": _did("left a standing declaration"),
    "drop_standing": _did("withdrew the standing declaration"),
    "away": _away,
    "applaud": _did("applauded {character}"),
    "use": _did("used {thing}"),
    "give": _did("handed {thing} to {to}"),
    "pay": _did("paid {to} {amount} {field}"),
    "read": _did("found a handout", "It is in your Library."),
    "choose_portrait": _portrait,
}
