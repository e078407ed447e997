"""The offers for the GM's own rolls, for gear, and for what a GM sends for a player."""

from collections.abc import Iterator
from typing import Any

from dustup.core.actions import Action, Field, optional
from dustup.core.commands import MAX_NUMBER
from dustup.core.records.forms import add_boxes
from dustup.games.paranoia.rules.gm.reroll import can_be_rerolled
from dustup.games.paranoia.rules.gm.team import is_ready_made
from dustup.games.paranoia.rules.model.kit import field_ratings, ratings_of
from dustup.games.paranoia.rules.model.lookup import open_scenes
from dustup.games.paranoia.rules.model.rolls import SIDES
from dustup.games.paranoia.rules.model.scenario import GearRecord, SpecialtyRecord
from dustup.games.paranoia.rules.model.sheets import known_gear
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round
from dustup.games.paranoia.rules.rounds.declarations import targets
from dustup.games.paranoia.rules.rounds.perversity import bar_to_spending, is_done
from dustup.games.paranoia.rules.views.forms import REASON, in_round, named, one_of
from dustup.games.paranoia.rules.views.player_actions import (
    applause,
    handling,
    roll_boxes,
    standing_orders,
)

_ANY_NUMBER: dict[str, Any] = {"least": -MAX_NUMBER, "most": MAX_NUMBER}
_USUAL_DICE = ("d20", "2d6", "d100")


def roll_actions(state: ParanoiaState) -> list[Action]:
    actions: list[Action] = []
    for round_ in state.rounds.values():
        actions += *_set_rolls(state, round_), *_spending(state, round_)
    for more in (_checks, _dice, _gear, _debriefing, _rerolls):
        actions += more(state)
    for character in state.cast:
        actions += _for_character(state, character)
    return actions


def _set_rolls(state: ParanoiaState, round_: Round) -> Iterator[Action]:
    for character, made in round_.declarations.items() if round_.phase != "rolled" else ():
        name, given = state.name(character), in_round(round_)
        given["character"] = name
        victims = [] if state.bodies[character].snafu_now else targets(state, character)
        secret = optional("secret", "flag", "Keep the roll secret", default=made.secret or None)
        fields = field_ratings(state, character)
        for what, boxes in roll_boxes(state, character, victims, fields).items():
            yield Action("set_roll", f"Give {name} {what}", given, (*boxes, secret))
        if made.skill:
            yield Action("set_roll", f"Take away {name}'s roll", given)


def _spending(state: ParanoiaState, round_: Round) -> Iterator[Action]:
    members = state.scenes[round_.scene].members
    target = one_of("target", "On whose roll", named(state, members))
    hint = "Above 0 helps the roll, below 0 hinders it, and 0 withdraws."
    for spender in members:
        if not bar_to_spending(state, round_, spender):
            name, most = state.name(spender), state.perversity[spender]
            given = in_round(round_) | {"as": name}
            points = Field("points", "number", "Points", least=-most, most=most, hint=hint)
            # Open, since each target has a limit of its own.
            yield Action("spend", f"Spend for {name}", given, (target, points), open=True)
            if not is_done(state, round_, spender):
                yield Action("done", f"{name} is done spending", given)


def _checks(state: ParanoiaState) -> Iterator[Action]:
    """They are open, since one form serves everyone, and not everyone has every skill."""
    names = named(state, state.cast)
    rated = (ratings(state, each) for ratings in (ratings_of, field_ratings) for each in state.cast)
    skills = tuple({name: None for some in rated for name in some})
    who = Field("character", "many", "Who rolls", choices=names)
    skill = one_of("skill", "Skill", skills)
    rating = Field("rating", "number", "Rating", **_ANY_NUMBER)
    rest = (
        optional("seen_by", "one", "Seen by", choices=("scene", "player", "gm"), default="player"),
        optional("modifier", "number", "Modifier", **_ANY_NUMBER),
        optional("die", "number", "Die", least=1, most=SIDES),
    )
    opponent = (
        one_of("against", "Against", names),
        optional("against_skill", "one", "The opponent's skill", choices=skills),
        optional("against_die", "number", "The opponent's die", least=1, most=SIDES),
    )
    yield Action("check", "Check a skill", fields=(who, skill, *rest), open=True)
    yield Action("check", "Check a rating", fields=(who, rating, *rest), open=True)
    yield Action("check", "Roll an opposed check", {}, (who, skill, *opponent, *rest), open=True)


def _dice(state: ParanoiaState) -> Iterator[Action]:
    dice = Field("dice", "name", "Dice", choices=_USUAL_DICE, hint="Such as d20, 2d6 or 3d6+2.")
    seen_by = optional("seen_by", "one", "Seen by", choices=("scene", "gm"), default="gm")
    yield Action("dice", "Roll dice", fields=(dice,), open=True)
    for scene in open_scenes(state):
        yield Action("dice", "Roll dice", {"scene": scene.id}, (dice, seen_by), open=True)


def _gear(state: ParanoiaState) -> Iterator[Action]:
    anyone = one_of("character", "Who", named(state, state.cast))
    gear = one_of("gear", "Gear", known_gear(state).values())
    yield Action("equip", "Give gear", fields=(anyone, gear))
    yield Action("unequip", "Take gear", fields=(anyone, gear), open=True)
    yield Action("add_gear", "Add gear", fields=add_boxes(GearRecord), open=True)
    yield Action("add_specialty", "Add a specialty", fields=add_boxes(SpecialtyRecord), open=True)


def _rerolls(state: ParanoiaState) -> Iterator[Action]:
    """Only for those who look ready-made, so that no tap overwrites a GM's own writing."""
    ready = (each for each, sheet in state.sheets.items() if is_ready_made(sheet))
    if names := named(state, (each for each in ready if can_be_rerolled(state, each))):
        yield Action("reroll", "Reroll", fields=(one_of("character", "Who", names),))


def _debriefing(state: ParanoiaState) -> Iterator[Action]:
    if state.sightings:
        rolls = Field("roll", "many", "Witnessed rolls", choices=tuple(state.sightings))
        yield Action("dismiss", "Dismiss witnessed rolls", fields=(rolls,))
    players = named(state, (id_ for id_, each in state.cast.items() if not each.npc))
    if players:
        boxes = (
            optional("perversity", "numbers", "Perversity", choices=players, **_ANY_NUMBER),
            optional("treason", "numbers", "Treason points", choices=players, **_ANY_NUMBER),
        )
        again = optional("again", "flag", "Again: add to what this debriefing has given")
        yield Action("debrief", "Award and fine", fields=(*boxes, REASON, again), open=True)


def _for_character(state: ParanoiaState, character: str) -> Iterator[Action]:
    given = {"as": state.name(character)}
    yield from handling(state, character, **given)
    yield from applause(state, character, **given)
    if not state.cast[character].npc:
        victims = targets(state, character) if state.places[character] else []
        yield from standing_orders(state, character, victims, **given)
