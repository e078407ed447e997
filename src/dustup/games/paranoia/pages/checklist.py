"""Paranoia's steps towards the first scene."""

from typing import cast

from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.routes import ChecklistItem, Preparation


def steps(game: Preparation) -> list[ChecklistItem]:
    issue = "Then issue them in the Weapons column of the cast."
    send = "First send each player their link, and start the game."
    opened = any(each.kind == "scene" for each in cast(GmView, game.view).threads)
    return [
        ChecklistItem("Write the weapons", bool(game.scenario.weapons), "table?of=weapons", issue),
        ChecklistItem("Open the first scene", opened, "scenes", send, late=True),
    ]
