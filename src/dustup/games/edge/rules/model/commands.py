"""The commands of play: a fight, the Klinik, and cards outside a fight."""

from typing import Literal

from dustup.core.commands import Command, Line, Name, Names, Reason
from dustup.core.roles import Role
from dustup.games.edge.rules.model.staff import KLINIK

CallReason = Literal["not here", "stalling", "dispute"]

_PLAYER = frozenset({Role.PLAYER})
_BOTH = frozenset({Role.PLAYER, Role.GM})
_DESK = frozenset({Role.GM, KLINIK})


class InFight(Command, frozen=True, kw_only=True):
    """With `turn`, as an action gives it, the command is refused once the fight has moved on."""

    turn: Name | None = None


class Attack(Command, frozen=True, tag="attack"):
    """Start a fight (E6), with allies if you name any (E22). Players name people by tag code."""

    roles = _PLAYER
    victim: Name
    allies: Names = ()


class Join(InFight, frozen=True, tag="join"):
    """Join a gang (E22). Name its leader if several have asked you."""

    roles = _PLAYER
    leader: Name | None = None


class Decline(InFight, frozen=True, tag="decline"):
    """Stay out of a gang (E22). Name its leader if several have asked you."""

    roles = _PLAYER
    leader: Name | None = None


class GoOn(InFight, frozen=True, tag="go_on"):
    """As leader, stop waiting for these allies: by default, all who have not answered."""

    roles = _PLAYER
    without: Names = ()


class Reveal(InFight, frozen=True, tag="reveal"):
    """Show a card on your turn (E8). `target` is the beater whose OV it lowers (E24)."""

    roles = _PLAYER
    card: Name
    target: Name | None = None


class Pass(InFight, frozen=True, tag="pass"):
    """Show nothing this turn (E7)."""

    roles = _PLAYER


class Choose(InFight, frozen=True, tag="choose"):
    """Choose the beaters to pop (E23), or a surprised victim's weapon and armour (E34)."""

    roles = _PLAYER
    pop: Names | None = None
    weapon: Name | None = None
    armour: Name | None = None


class CallGm(InFight, frozen=True, tag="call_gm"):
    """Ask a GM to come to your fight, to one that you are asked to join, or else to you.

    `number` is a card that was taken from you, and that you did not hand over.
    """

    roles = _PLAYER
    reason: Literal[CallReason, "help"]
    number: Name | None = None


class Help(Command, frozen=True, tag="help"):
    """Out of character, ask for a GM at any time. No other player is told."""

    roles = _PLAYER
    text: Line = ""


class Answer(Command, frozen=True, tag="answer"):
    """Deal with the message or call that has this `id`. A GM can send a reply as `text`."""

    roles = _DESK
    message: Name
    text: Line = ""


class Message(Command, frozen=True, tag="message"):
    """A player writes to the GMs. A GM writes to the characters and groups in `to`."""

    roles = _BOTH
    text: Reason
    to: Names = ()


class Play(InFight, frozen=True, tag="play"):
    """Play a card on someone (E36), or a kill card on a popped opponent (E21)."""

    roles = _PLAYER
    card: Name
    target: Name


class Give(Command, frozen=True, tag="give"):
    """Hand over equipment or a whammy (E35): the copy with this `number`, or the most worn."""

    roles = _PLAYER
    card: Name
    to: Name
    number: Name | None = None


class Take(Command, frozen=True, tag="take"):
    """Claim the paper card that someone handed you, by its number (E35)."""

    roles = _PLAYER
    number: Name


class AnswerTake(Command, frozen=True, kw_only=True):
    """With `to`, it is refused unless that is who is asking for the card."""

    roles = _BOTH
    number: Name
    to: Name | None = None


class ConfirmTake(AnswerTake, frozen=True, tag="confirm_take"):
    """As its holder or a GM, let a card go back to a player who has held it before (E35)."""


class RefuseTake(AnswerTake, frozen=True, tag="refuse_take"):
    """As its holder or a GM, keep a card from a player who has held it before (E35)."""


class Finalize(InFight, frozen=True, tag="finalize"):
    """Settle the fight that this character is in (E16). Players need `self_service_klinik`."""

    roles = _DESK | _PLAYER
    character: Name | None = None
    looter: Name | None = None


class Kill(InFight, frozen=True, tag="kill"):
    """At the Klinik, play this character's kill card for them (E21)."""

    roles = _DESK
    character: Name
    target: Name
    card: Name | None = None


class Lend(Command, frozen=True, tag="lend"):
    """Lend a temporary character to the player of one who is out or dead (E20)."""

    roles = _DESK
    character: Name
    to: Name


class DismissCall(InFight, frozen=True, tag="dismiss_call"):
    """Clear the calls for a GM from the fight that this character is in.

    If it has none, this clears their player's messages to the GMs, or only that `message`.
    """

    character: Name
    message: Name | None = None


class Void(InFight, frozen=True, tag="void"):
    """Take back the fight that this character is in, and restore what it spent."""

    character: Name
    reason: Line = ""


PLAY_COMMANDS: tuple[type[Command], ...] = (
    *(Attack, Join, Decline, GoOn, Reveal, Pass, Choose, CallGm, Play, Give, Take),
    *(Finalize, Kill, Lend, DismissCall, Void, ConfirmTake, RefuseTake, Message, Help, Answer),
)
