"""P23, P30 and P35: who is told what when dice land."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dustup.core.history import Entry, as_news
from dustup.core.pictures import pictures_in
from dustup.games.paranoia.rules.history.wording import full_sum, injury_line, own_sum, result_line
from dustup.games.paranoia.rules.model.audience import to_gm, to_one, to_scene, to_witnesses
from dustup.games.paranoia.rules.model.events import Published
from dustup.games.paranoia.rules.model.ladder import STEPS, Step
from dustup.games.paranoia.rules.model.outcomes import Harm, Payment, Result
from dustup.games.paranoia.rules.model.state import ParanoiaState, Scene
from dustup.games.paranoia.rules.replay.bodies import roll_ref
from dustup.games.paranoia.rules.rounds.resolution import harm as harm_to

GM_VOICE = "GM"


def _of_harm(state: ParanoiaState, entry: Entry, harm: Harm | None) -> Entry:
    """An injury is news to its victim, and a vaporization calls for applause."""
    if not harm or harm.in_vain or harm.step is Step.OKAY:
        return entry
    if harm.step is Step.VAPORIZED:
        entry = replace(entry, data={"applause": state.name(harm.character)})
    return as_news(entry, [harm.character])


def injury(state: ParanoiaState, harm: Harm) -> Entry:
    entry = to_witnesses(state, harm.character, injury_line(state, harm), "injury")
    return _of_harm(state, entry, harm)


def death_cost(state: ParanoiaState, harm: Harm) -> Iterator[Entry]:
    if harm.cost and not state.cast[harm.character].npc:
        name = state.name(harm.character)
        text = f"Death costs {name} {harm.cost} Perversity, or all that is left (P13)."
        yield to_one(state, harm.character, text, "spend")


def _sums(state: ParanoiaState, scene: Scene, result: Result, ref: str) -> Iterator[Entry]:
    """The maker sees their die and sum. The GM sees the damage, the reason and Tension too."""
    name, throw = state.name(result.character), result.throw
    secretly = f"In secret: {result_line(state, result)} " if result.declaration.secret else ""
    if result.further:
        if secretly:
            yield replace(to_one(state, result.character, secretly.strip(), "roll"), gm=False)
        if result.damage or secretly:
            victim = state.name(result.declaration.target)
            damage = f"The damage to {victim}: {result.damage}." if result.damage else ""
            yield replace(to_gm(f"{secretly}{damage}".strip(), scene.id), kind="roll")
        return
    ruled = " The GM ruled on the result (P24)." if throw.ruling else ""
    sum_ = own_sum(result.declaration.skill, result.sum, result.hidden)
    own = to_one(state, result.character, f"{secretly}{sum_}{ruled}", "roll")
    yield replace(own, gm=False)
    text = f"{secretly}{name}'s roll: {full_sum(result)}."
    if result.witnessed:
        text += f" At Tension {state.tension[scene.id]}, it may have been witnessed (P35)."
    if throw.reason:
        text += f" Overruled (P24): {throw.reason}"
    yield replace(to_gm(text, scene.id), kind="roll", ref=ref)


def _hit(result: Result) -> tuple[str, str]:
    return result.character, result.declaration.target


def _as_seen(
    state: ParanoiaState, scene: Scene, made: Sequence[Result]
) -> dict[tuple[str, str], Harm]:
    """Each hit's harm, as if the secret hits had landed last, in the order of their victims.

    An injury's place among the rolls would point to its maker, and so would an open hit that
    found its target dead or wounded already. The bodies end the same in any order.
    """

    def place(result: Result) -> tuple[int, int]:
        roll = result.declaration
        return (scene.members.index(roll.target), STEPS[result.outcome]) if roll.secret else (-1, 0)

    limbs: dict[str, list[str]] = {}
    for harm in (result.harm for result in made):
        if harm and harm.step is Step.MAIMED and not harm.in_vain:
            limbs.setdefault(harm.character, []).append(harm.body.limbs[-1])
    bodies = {each: state.bodies[each] for each in scene.members}
    seen = {}
    for result in sorted((result for result in made if result.harm), key=place):
        target = result.declaration.target
        lost = limbs.get(target) or [""]
        harm = harm_to(state, target, bodies[target], STEPS[result.outcome], lost[0])
        if harm.step is Step.MAIMED:
            del lost[0]
        seen[_hit(result)], bodies[target] = harm, harm.body
    return seen


def results(
    state: ParanoiaState, scene: Scene, made: Sequence[Result], inherited: Sequence[str] = ()
) -> Iterator[Entry]:
    """A secret roll that an earlier player declared is kept from the new one too."""
    seen = _as_seen(state, scene, made)
    unexplained = dict(seen)
    witnessed = state.witnessed.rows.get(scene.id, 0)
    for result in made:
        witnessed += result.witnessed
        ref = roll_ref(scene.id, witnessed) if result.witnessed else ""
        if not result.declaration.secret:
            told = replace(result, harm=unexplained.pop(_hit(result), None))
            entry = to_scene(state, scene, result_line(state, told), "result")
            yield _of_harm(state, entry, told.harm)
        kept = result.declaration.secret and result.character in inherited
        yield from (each for each in _sums(state, scene, result, ref) if each.gm or not kept)
    for harm in unexplained.values():
        if harm.step is not Step.OKAY and not harm.in_vain:
            yield injury(state, harm)
    for harm in seen.values():
        yield from death_cost(state, harm)


def _receipt(state: ParanoiaState, payment: Payment) -> Entry:
    spender, target = state.name(payment.spender), state.name(payment.target)
    fate = f"is void and free: {payment.void}" if payment.void else "is charged (P30)"
    text = f"{spender}'s spend of {payment.points:+} on {target} {fate}."
    return to_one(state, payment.spender, text, "spend")


def published(state: ParanoiaState, event: Published) -> Iterator[Entry]:
    scene, number = state.scenes[event.scene], state.rounds[event.scene].number
    yield from results(state, scene, event.results, state.rounds[event.scene].inherited)
    yield from (_receipt(state, payment) for payment in event.payments)
    if event.narration.strip():
        entry = replace(to_scene(state, scene, event.narration, "narration"), author=GM_VOICE)
        pictures = pictures_in(state.key, event.narration)
        yield replace(entry, data={"pictures": pictures}) if pictures else entry
    notice = f"The results of round {number} are in."
    yield to_scene(state, scene, f"Round {number} is over (P24).", "round", notice)
