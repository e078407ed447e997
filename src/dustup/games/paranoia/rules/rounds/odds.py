"""A declared roll's exact chances: the round's own `Check`, over every face of the die."""

from fractions import Fraction

from msgspec.structs import replace

from dustup.games.paranoia.rules.model.ladder import STEPS
from dustup.games.paranoia.rules.model.rolls import (
    FACES,
    SIDES,
    chances,
    is_witnessed,
    success_chance,
)
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round
from dustup.games.paranoia.rules.rounds.resolution import Check, net, spends_on
from dustup.games.paranoia.rules.views.types import OddsView


def _steps(check: Check) -> dict[str, str]:
    found = chances(map(check.outcome, FACES))
    return {step: str(found[step]) for step in ("miss", *STEPS) if step in found}


def odds(state: ParanoiaState, round_: Round, character: str) -> OddsView:
    """As things stand: an earlier roll of the round may yet void a spend, or escalate a wound."""
    roll, draft = round_.declarations[character], state.drafts.get(round_.scene)
    spent = net(spends_on(state, round_, character))
    modifier = draft.throws[character].modifier if draft else 0
    check, tension = Check(state, character, roll, modifier, spent), state.tension[round_.scene]
    others = {
        state.name(each): Check(state, character, replace(roll, target=each), modifier, spent)
        for each in roll.also
    }
    return OddsView(
        character=state.name(character),
        rating=check.rating,
        sum=check.sum,
        success=str(success_chance(check.rating)),
        witnessed=str(Fraction(sum(is_witnessed(die, tension) for die in FACES), SIDES)),
        steps=_steps(check),
        also={name: _steps(each) for name, each in others.items()},
    )
