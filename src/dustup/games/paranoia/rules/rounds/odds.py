"""A declared roll's exact chances: the round's own `Check`, over every face of the die."""

from fractions import Fraction

from dustup.games.paranoia.rules.model.ladder import STEPS
from dustup.games.paranoia.rules.model.rolls import FACES, SIDES, chances, is_witnessed, succeeds
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round
from dustup.games.paranoia.rules.rounds.resolution import Check, net, spends_on
from dustup.games.paranoia.rules.views.types import OddsView


def odds(state: ParanoiaState, round_: Round, character: str) -> OddsView:
    """As things stand: an earlier roll of the round may yet void a spend, or escalate a wound."""
    roll, draft = round_.declarations[character], state.drafts.get(round_.scene)
    spent = net(spends_on(state, round_, character, state.bodies[character].locked))
    check = Check(state, character, roll, draft.throws[character].modifier if draft else 0, spent)
    tension = state.tension[round_.scene]
    steps = chances(map(check.outcome, FACES))
    return OddsView(
        character=state.name(character),
        rating=check.rating,
        sum=check.sum,
        success=str(Fraction(sum(succeeds(check.rating, die) for die in FACES), SIDES)),
        witnessed=str(Fraction(sum(is_witnessed(die, tension) for die in FACES), SIDES)),
        steps={step: str(steps[step]) for step in ("miss", *STEPS) if step in steps},
    )
