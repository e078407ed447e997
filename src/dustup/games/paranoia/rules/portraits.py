"""A character's face: the picture that their player chose, or else the one on their sheet."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.core.pictures import picture_id
from dustup.core.system import Call
from dustup.games.paranoia.rules.model.events import PortraitChosen
from dustup.games.paranoia.rules.model.player_commands import ChoosePortrait
from dustup.games.paranoia.rules.model.state import ParanoiaState


def choose_portrait(state: ParanoiaState, command: ChoosePortrait, call: Call) -> Iterator[Event]:
    yield PortraitChosen(call.actor, command.picture or "")


def portrait_of(state: ParanoiaState, character: str) -> str:
    """A picture's id. A chosen name is among the player's own, so it reaches nobody else's."""
    if chosen := state.portraits.get(character):
        return picture_id(state.key, chosen, character)
    return picture_id(state.key, state.cast[character].portrait)
