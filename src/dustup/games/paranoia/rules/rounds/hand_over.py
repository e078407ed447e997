"""What an earlier player's plans come to when a new player takes the character."""

from collections.abc import Sequence

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events as ev


def handed_over(character: str, since: Sequence[Event]) -> ev.HandedOver:
    """Whatever the new player has set since is their own, and stays."""
    standing = absence = declaration = True
    for event in since:
        if isinstance(event, ev.StandingSet) and event.character == character:
            standing = False
        elif isinstance(event, ev.AbsenceSet) and event.character == character:
            absence = False
        elif isinstance(event, ev.Declared) and event.character == character:
            declaration = event.standing and standing
    return ev.HandedOver(character, standing, absence, declaration)
