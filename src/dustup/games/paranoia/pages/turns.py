"""When a player's tab says that the round is waiting for them."""

from dustup.games.paranoia.rules.views.types import PlayerView
from dustup.web.http.routes import Turn


def turn(view: PlayerView) -> Turn | None:
    current = view.scene.round if view.scene else None
    if current and current.phase == "open" and view.you.name in current.waiting:
        return Turn("Your turn", current.token)
    return None
