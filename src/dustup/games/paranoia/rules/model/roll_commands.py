"""The commands for the GM's own rolls, for gear, for the debriefing and for questions."""

from typing import Literal

from dustup.core.commands import Name, Names, Number
from dustup.core.records.commands import Numbers
from dustup.games.paranoia.rules.model.commands import (
    PLAYERS,
    Explained,
    RoundCommand,
    SceneCommand,
)


class Check(Explained, frozen=True, tag="check"):
    """Roll a `skill` or a `rating` for one character or several, at any time.

    `skill` can name a numeric field. With `against` it is opposed, and the greater margin wins.
    """

    character: Names | Name
    skill: Name | None = None
    rating: Number | None = None
    modifier: Number = 0
    die: Number | None = None
    seen_by: Literal["scene", "player", "gm"] = "player"
    against: Name | None = None
    against_skill: Name | None = None
    against_die: Number | None = None


class RollDice(SceneCommand, frozen=True, tag="dice"):
    """Roll plain dice, such as `2d6` or `d20+3`."""

    dice: Name
    seen_by: Literal["scene", "gm"] = "gm"


class SetRoll(RoundCommand, frozen=True, tag="set_roll"):
    """Give a declaration a roll, or change it. With no skill, attack or `secret`, take it away.

    Without `secret`, the roll is as secret as the declaration was.
    """

    character: Name
    skill: Name | None = None
    attack: Name | None = None
    weapon: Name | None = None
    also: Names = ()
    secret: bool | None = None


class Reroll(Explained, frozen=True, tag="reroll"):
    """Roll a player character a new name, skills, texts and fields. Their seat and kit stay."""

    outlasts_practice = True
    character: Name


class Use(Explained, frozen=True, tag="use"):
    """Use a piece of your gear. If its uses are counted, that spends one."""

    roles = PLAYERS
    gear: Name


class Give(Explained, frozen=True, tag="give"):
    """Hand a `weapon` or a piece of `gear` to someone in your scene."""

    roles = PLAYERS
    to: Name
    weapon: Name | None = None
    gear: Name | None = None


class Dismiss(Explained, frozen=True, tag="dismiss"):
    """Drop one witnessed roll or several, by their ids, without a charge."""

    roll: Names | Name


class Debrief(Explained, frozen=True, tag="debrief"):
    """Give or take `perversity`, and write `treason` points, for several characters by name.

    Without `again`, it is refused for someone who has had theirs since a round was last published.
    """

    perversity: Numbers = {}
    treason: Numbers = {}
    again: bool = False


class DismissQuestion(Explained, frozen=True, tag="dismiss_question"):
    """Say that a player's question, named by its id, needs no answer."""

    question: Name
