"""What an earlier player's plans come to when a new player takes the character."""

from collections.abc import Sequence

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.rounds.absence import going_on_without


def handed_over(state: ParanoiaState, character: str, since: Sequence[Event]) -> ev.HandedOver:
    """Whatever the new player has set since is their own, and stays."""
    standing = absence = declaration = True
    for event in since:
        if isinstance(event, ev.StandingSet) and event.character == character:
            standing = False
        elif isinstance(event, ev.AbsenceSet) and event.character == character:
            absence = False
        elif isinstance(event, ev.Declared) and event.character == character:
            declaration = event.standing and standing
    was_away = absence and character in state.absences
    round_ = going_on_without(state, character) if was_away else None
    return ev.HandedOver(character, standing, absence, declaration, round_.token if round_ else "")
