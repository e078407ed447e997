"""Paranoia's steps towards the first scene."""

from typing import cast

from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.routes import Preparation, Step


def steps(game: Preparation) -> list[Step]:
    issue = "Then issue them in the Weapons column of the cast."
    scenes = cast(GmView, game.view).scenes
    return [
        Step("Write the weapons", bool(game.scenario.weapons), "table?of=weapons", issue),
        Step("Open the first scene", bool(scenes), "scenes", late=True),
    ]
