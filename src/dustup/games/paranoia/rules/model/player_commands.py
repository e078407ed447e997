"""The commands for a player's whole purse, and for their portrait."""

from dustup.core.commands import Name
from dustup.core.records.commands import Numbers
from dustup.games.paranoia.rules.model.commands import PLAYERS, Explained, RoundCommand


class Spends(RoundCommand, frozen=True, tag="spends"):
    """Set several spends at once, as `points` by character: all of them or none. Others stay."""

    roles = PLAYERS
    points: Numbers


class ChoosePortrait(Explained, frozen=True, tag="choose_portrait"):
    """Show a `picture` that you uploaded as your face. With none, show the GM's choice again."""

    roles = PLAYERS
    outlasts_practice = True
    picture: Name | None = None
