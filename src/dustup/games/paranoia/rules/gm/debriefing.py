"""P35: what was witnessed waits for the GM, who settles everyone's account at the debriefing."""

from collections.abc import Iterator

from dustup.core.codes import keyed_id
from dustup.core.events import Event
from dustup.core.names import listed
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model import roll_commands as commands
from dustup.games.paranoia.rules.model.lookup import character_named, sighting_named
from dustup.games.paranoia.rules.model.state import Charge, ParanoiaState
from dustup.games.paranoia.rules.rounds.perversity import awarded


def dismiss(state: ParanoiaState, command: commands.Dismiss, call: Call) -> Iterator[Event]:
    ids = (command.roll,) if isinstance(command.roll, str) else command.roll
    if not ids:
        raise Refusal("no_roll", "P35", "Choose the witnessed rolls to dismiss.")
    for each in dict.fromkeys(ids):
        sighting_named(state, each)
        yield events.Settled(each)


def _by_character(state: ParanoiaState, numbers: dict[str, int]) -> dict[str, int]:
    return {character_named(state, name): points for name, points in numbers.items() if points}


def _already_given(
    state: ParanoiaState, awards: dict[str, int], charges: dict[str, int], call: Call
) -> list[str]:
    """What debriefings since the last round gave to these characters. Two GMs may share the job."""
    given: list[str] = []
    for step in call.standing():
        debriefed = step.command and step.command["do"] == "debrief"
        for event in step.events:
            match event:
                case events.Published():
                    given.clear()
                case events.Awarded(character, points) if debriefed and character in awards:
                    given.append(f"{state.name(character)} {points:+} Perversity")
                case events.Ledgered(_, Charge() as had) if debriefed and had.character in charges:
                    given.append(f"{state.name(had.character)} {had.points:+} treason")
    return given


def debrief(state: ParanoiaState, command: commands.Debrief, call: Call) -> Iterator[Event]:
    awards = _by_character(state, command.perversity)
    charges = _by_character(state, command.treason)
    if not (awards or charges):
        message = "No points are filled in: give someone Perversity or treason points."
        raise Refusal("no_points", "P27", message)
    paid = [awarded(state, character, points) for character, points in awards.items()]
    if not command.again and (given := _already_given(state, awards, charges, call)):
        message = (
            f"This debriefing has already given {listed(given)}. To give more, choose 'again'."
        )
        raise Refusal("already_given", "P27", message)
    yield from paid
    for character, points in charges.items():
        entry = keyed_id(state.key, "debriefing", call.row, character)
        text = command.reason.strip() or "At the debriefing"
        yield events.Ledgered(entry, Charge(character, text, points))
