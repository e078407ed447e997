"""P23, P30 and P35: who is told what when dice land."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dustup.rules.core.history import Entry
from dustup.rules.paranoia.audience import to_gm, to_one, to_scene, to_witnesses
from dustup.rules.paranoia.events import Harm, Payment, Published, Result
from dustup.rules.paranoia.ladder import Step
from dustup.rules.paranoia.state import ParanoiaState, Scene
from dustup.rules.paranoia.wording import full_sum, injury_line, result_line

GM_VOICE = "GM"


def _with_applause(state: ParanoiaState, entry: Entry, harm: Harm | None) -> Entry:
    if harm and harm.step is Step.VAPORIZED and not harm.in_vain:
        return replace(entry, data={"applause": state.name(harm.character)})
    return entry


def injury(state: ParanoiaState, harm: Harm) -> Entry:
    entry = to_witnesses(state, harm.character, injury_line(state, harm), "injury")
    return _with_applause(state, entry, harm)


def death_cost(state: ParanoiaState, harm: Harm) -> Iterator[Entry]:
    if harm.cost and not state.cast[harm.character].npc:
        name = state.name(harm.character)
        text = f"Death costs {name} {harm.cost} Perversity, or all that is left (P13)."
        yield to_one(state, harm.character, text, "spend")


def _sums(state: ParanoiaState, scene: Scene, result: Result) -> Iterator[Entry]:
    """The maker sees their die and sum. The GM sees the damage, the reason and Tension too."""
    name, throw = state.name(result.character), result.throw
    secretly = f"In secret: {result_line(state, result)} " if result.declaration.secret else ""
    ruled = " The GM ruled on the result (P24)." if throw.ruling else ""
    own = to_one(state, result.character, f"{secretly}Your roll: {result.sum}.{ruled}", "roll")
    yield replace(own, gm=False)
    text = f"{secretly}{name}'s roll: {full_sum(result)}."
    if result.witnessed:
        text += f" At Tension {state.tension[scene.id]}, it may have been witnessed (P35)."
    if throw.reason:
        text += f" Overruled (P24): {throw.reason}"
    yield replace(to_gm(text, scene.id), kind="roll")


def results(state: ParanoiaState, scene: Scene, made: Sequence[Result]) -> Iterator[Entry]:
    unexplained = []
    for result in made:
        harm = result.harm
        if not result.declaration.secret:
            entry = to_scene(state, scene, result_line(state, result), "result")
            yield _with_applause(state, entry, harm)
        elif harm and harm.step is not Step.OKAY and not harm.in_vain:
            unexplained.append(harm)
        yield from _sums(state, scene, result)
    # Last, and in the scene's order: an injury's place among the rolls would name its maker.
    for harm in sorted(unexplained, key=lambda h: (scene.members.index(h.character), h.step)):
        yield injury(state, harm)
    harms = [result.harm for result in made if result.harm]
    for harm in harms:
        yield from death_cost(state, harm)


def _receipt(state: ParanoiaState, payment: Payment) -> Entry:
    spender, target = state.name(payment.spender), state.name(payment.target)
    fate = f"is void and free: {payment.void}" if payment.void else "is charged (P30)"
    text = f"{spender}'s spend of {payment.points:+} on {target} {fate}."
    return to_one(state, payment.spender, text, "spend")


def published(state: ParanoiaState, event: Published) -> Iterator[Entry]:
    scene, number = state.scenes[event.scene], state.rounds[event.scene].number
    yield from results(state, scene, event.results)
    yield from (_receipt(state, payment) for payment in event.payments)
    if event.narration.strip():
        yield replace(to_scene(state, scene, event.narration, "narration"), author=GM_VOICE)
    notice = f"The results of round {number} are in."
    yield to_scene(state, scene, f"Round {number} is over (P24).", "round", notice)
