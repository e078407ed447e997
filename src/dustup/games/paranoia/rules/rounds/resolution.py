"""P25, P29 and P30: from the dice to what they do. The draft and publishing both come here."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.games.paranoia.rules.model import kit, rolls
from dustup.games.paranoia.rules.model.body import Body, escalated, hit, hit_outside
from dustup.games.paranoia.rules.model.ladder import STEPS, Step
from dustup.games.paranoia.rules.model.lookup import armour_of
from dustup.games.paranoia.rules.model.outcomes import Harm, Payment, Result
from dustup.games.paranoia.rules.model.state import Declaration, Draft, ParanoiaState, Round, Throw


def harm(state: ParanoiaState, character: str, body: Body, step: Step, limb: str = "") -> Harm:
    house_rules = state.house_rules.get()
    if house_rules.wounds_escalate:
        step = escalated(body, step)
    after = (hit if state.places[character] else hit_outside)(body, step, limb)
    cost = house_rules.death_cost if body.alive and not after.alive else 0
    return Harm(character, step, after, cost, in_vain=not body.alive and after == body)


def _term(label: str, number: int) -> str:
    return f" {'+' if number > 0 else '-'} {label} {abs(number)}" if number else ""


class Check:
    """A roll before its die: everything that the die will be measured against."""

    def __init__(
        self, state: ParanoiaState, character: str, roll: Declaration, modifier: int, spent: int
    ) -> None:
        skills = state.sheets.for_part(character, "skills").skills
        self.weapon = kit.weapon_called(state, roll.weapon) if roll.target else None
        if self.weapon:
            found = kit.attack_skill(state, character, self.weapon)
            self.damage = rolls.read_damage(self.weapon.damage)
            self.armour = rolls.protection(armour_of(state, roll.target), self.weapon)
            self.after_cap = state.house_rules.get().armour_order == "after_cap"
        else:
            found = kit.rating_in(state, character, roll.skill)
        field = None
        if roll.skill and not (found or self.weapon):  # P43
            field = rolls.skill_named(kit.field_ratings(state, character), roll.skill)
        self.hidden = kit.is_hidden(state, roll.skill) if field else roll.hidden and not found
        skill, base = found or field or (roll.skill or "Rating", roll.rating)
        if found and skill not in skills:  # P39
            skill += f" (as {state.specialties[fold(skill)].skill})"
        self.rating = base + modifier + spent
        terms = _term("modifier", modifier) + _term("Perversity", spent)
        self.sum = f"{skill} {base}" + (f"{terms} = {self.rating}" if terms else "")

    def outcome(self, die: int) -> str:
        if self.weapon is None:
            return "success" if rolls.succeeds(self.rating, die) else "failure"
        step = rolls.shot(self.rating, die, self.damage, self.armour, self.after_cap)
        return "miss" if step is None else step.word

    def roll_sum(self, die: int) -> str:
        margin = rolls.margin(self.rating, die)
        verdict = f"margin {margin}" if margin >= 0 else f"over by {-margin}"
        return f"{self.sum} against die {die}: {verdict} (P31)"

    def damage_sum(self, die: int) -> str:
        step = STEPS.get(self.outcome(die))
        if self.weapon is None or step is None:
            return ""
        damage = self.damage
        boosts = f" + boosts {rolls.margin(self.rating, die) // damage.boost}"
        armour, cap = _term("armour", -self.armour), f", at most {damage.greatest.label}"
        terms = (
            f"{boosts}{cap}, then{armour}" if self.after_cap and armour else armour + boosts + cap
        )
        return f"{self.weapon.damage}: {damage.least.label}{terms} = {step.label} (P33)"


def _result(
    state: ParanoiaState,
    character: str,
    roll: Declaration,
    throw: Throw,
    spent: int,
    body: Body | None,
    limb: str,
) -> Result:
    """`body` is the target's, where earlier rolls of the round have changed it."""
    check = Check(state, character, roll, throw.modifier, spent)
    outcome = throw.ruling or check.outcome(throw.die)
    harmed = None
    if outcome in STEPS:
        harmed = harm(state, roll.target, body or state.bodies[roll.target], STEPS[outcome], limb)
    return Result(
        character,
        roll,
        throw,
        check.rating,
        outcome,
        check.roll_sum(throw.die),
        check.damage_sum(throw.die),
        rolls.is_witnessed(throw.die, state.tension[state.places[character]]),
        harmed,
        hidden=check.hidden,
    )


def results_of(
    state: ParanoiaState,
    character: str,
    roll: Declaration,
    throw: Throw,
    spent: int = 0,
    bodies: Mapping[str, Body] = {},
    limbs: Mapping[str, str] = {},
) -> list[Result]:
    """P42: a hit with an area weapon has a further result for each other target."""

    def on(aimed: Declaration) -> Result:
        body, limb = bodies.get(aimed.target), limbs.get(aimed.target, "")
        return _result(state, character, aimed, throw, spent, body, limb)

    first = on(roll)
    others = (on(replace(roll, target=each, also=())) for each in roll.also if first.harm)
    return [first, *(replace(each, witnessed=False, further=True) for each in others)]


def cannot_defend(state: ParanoiaState, spender: str, body: Body, roll: Declaration) -> bool:
    """P29, under `lock_covers_defence`. P14: the dead spend on anyone."""
    aimed = spender in roll.targets and not roll.secret
    return aimed and body.alive and body.locked and state.house_rules.get().lock_covers_defence


def spends_on(
    state: ParanoiaState, round_: Round, target: str, bodies: Mapping[str, Body] = {}
) -> list[Payment]:
    """Every spend on this character's roll. `bodies` are as earlier rolls have left them."""
    roll = round_.declarations.get(target)
    payments = []
    for spender in state.scenes[round_.scene].members:
        if points := state.purse(spender).spends.get(target):
            void, body = "", bodies.get(spender) or state.bodies[spender]
            # One wording for both, or a void spend would give a secret roll away.
            if roll is None or not roll.skill or (roll.secret and spender != target):
                void = f"{state.name(target)} made no open roll (P30)"
            elif spender == target and body.locked:
                void = f"{state.name(target)} was locked before the roll (P29)"
            elif cannot_defend(state, spender, body, roll):
                void = f"{state.name(spender)} was locked, and was a target of the attack (P29)"
            payments.append(Payment(spender, target, points, void))
    return payments


def net(payments: Iterable[Payment]) -> int:
    """P27: each point moves the rating by 1."""
    return sum(payment.points for payment in payments if not payment.void)


def resolve(
    state: ParanoiaState, round_: Round, draft: Draft
) -> tuple[tuple[Result, ...], tuple[Payment, ...]]:
    """P25: every declared roll happens, in order, whatever has become of its maker or target."""
    members = state.scenes[round_.scene].members
    bodies = {each: state.bodies[each] for each in members}
    limbs = dict(draft.limbs)
    results: list[Result] = []
    payments: dict[str, list[Payment]] = {}
    for character in draft.order:
        roll, throw = round_.declarations[character], draft.throws[character]
        payments[character] = spends_on(state, round_, character, bodies)
        made = results_of(state, character, roll, throw, net(payments[character]), bodies, limbs)
        for done in filter(None, (each.harm for each in made)):
            bodies[done.character] = done.body
            if done.step is Step.MAIMED:
                limbs.pop(done.character, None)
        results += made
    # In the scene's order, not the rolls', which would show who rolled in secret.
    settled = (payments.get(each) or spends_on(state, round_, each) for each in members)
    return tuple(results), tuple(payment for some in settled for payment in some)
