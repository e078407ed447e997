"""What the notices of a round may still say, by the time that they are sent."""

from dustup.core.roles import Role, Viewer
from dustup.games.paranoia.rules.model.audience import is_public_now
from dustup.games.paranoia.rules.model.state import REMINDER, ParanoiaState, Round

# Never reword these: notices that are waiting in a stored outbox are known by their text.
CLOSES_SOON = "The round closes soon, and is waiting for you."
WAITING = "The round is waiting for your declaration."


def _open_round(state: ParanoiaState, viewer: Viewer) -> Round | None:
    """The one that this viewer would take "the round" to mean."""
    rounds = [each for _, each in state.rounds.items() if each.phase == "open"]
    if viewer.role is Role.PLAYER:
        rounds = [each for each in rounds if each.scene == state.places.get(viewer.character)]
    elif viewer.role is not Role.GM:
        rounds = [each for each in rounds if is_public_now(state, state.scenes[each.scene])]
    return rounds[0] if len(rounds) == 1 else None


def next_deadline(state: ParanoiaState, viewer: Viewer) -> tuple[str, int] | None:
    round_ = _open_round(state, viewer)
    return (f"Round {round_.number}", round_.deadline) if round_ else None


def reminder_stands(state: ParanoiaState, viewer: Viewer, text: str) -> bool:
    round_ = _open_round(state, viewer)
    if round_ is None or viewer.character not in round_.waiting:
        return False
    # With a reminder still to come, this one was for another deadline.
    return text == WAITING or REMINDER + round_.scene not in state.timers
