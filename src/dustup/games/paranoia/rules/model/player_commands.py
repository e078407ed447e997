"""The command for a player's portrait."""

from dustup.core.commands import Name
from dustup.games.paranoia.rules.model.commands import PLAYERS, Explained


class ChoosePortrait(Explained, frozen=True, tag="choose_portrait"):
    """Show a `picture` that you uploaded as your face. With none, show the GM's choice again."""

    roles = PLAYERS
    outlasts_practice = True
    picture: Name | None = None
