"""What events do to bodies and to Perversity, and the rolls that were witnessed."""

from collections.abc import Iterable

from dustup.games.paranoia.rules import format_1
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.outcomes import Harm, Result
from dustup.games.paranoia.rules.model.state import (
    Death,
    Declaration,
    ParanoiaState,
    Sighting,
)


def set_body(state: ParanoiaState, character: str, body: Body) -> None:
    if body.alive and not state.bodies[character].alive:
        state.clones_due.discard(character)
        state.applause.discard(character)
    state.bodies[character] = body


def mark(
    state: ParanoiaState,
    event: ev.RoundOpened | ev.Published | ev.Left | ev.SceneEnded,
    characters: Iterable[str],
) -> None:
    bodies = event.bodies
    if bodies is None:
        bodies = {each: format_1.body_after(event, state.bodies[each]) for each in characters}
    for character, body in bodies.items():
        if body != state.bodies[character]:
            state.bodies[character] = body


def pay(state: ParanoiaState, character: str, points: int) -> None:
    """P13 and P30: down to no less than 0."""
    if points:
        state.perversity[character] = max(0, state.perversity[character] - points)


def note_death(state: ParanoiaState, character: str, body: Body, *cause: str) -> None:
    """Call it before the body changes. A death that the GM edits away never happened."""
    if body.status != (was := state.bodies[character]).status:
        deaths = state.deaths.get(character) or ()
        if was.alive:
            deaths += (Death(was.clone, body.status, state.places[character], *cause),)
        elif body.alive:
            deaths = deaths[:-1]
        state.deaths[character] = deaths


def apply_harm(state: ParanoiaState, harm: Harm, *cause: str) -> None:
    note_death(state, harm.character, harm.body, *cause)
    state.bodies[harm.character] = harm.body
    pay(state, harm.character, harm.cost)


def roll_ref(scene: str, count: int) -> str:
    """Ties a scene's nth witnessed roll to the GM's entry for it."""
    return f"roll-{scene}-{count}"


def check_ref(event: ev.Checked) -> str:
    """Likewise for a check, if any of its rolls was witnessed."""
    seen = [each.sighting for each in (*event.rolls, event.against) if each and each.sighting]
    return f"check-{seen[0]}" if seen else ""


def apply_result(state: ParanoiaState, scene: str, result: Result) -> None:
    who, roll = result.character, result.declaration
    if result.harm:
        apply_harm(state, result.harm, who, roll.weapon)
    if result.witnessed:
        round_ = state.round_of(who)
        targets = tuple(state.name(each) for each in (roll.target, *roll.also) if each)
        state.witnessed[scene] = count = (state.witnessed.get(scene) or 0) + 1
        state.sightings[f"{scene}-{count}"] = Sighting(
            who,
            scene,
            round_.number if round_ else 0,
            state.name(who),
            targets,
            roll,
            result.throw.die,
            result.outcome,
            roll_ref(scene, count),
        )


def note_check(state: ParanoiaState, event: ev.Checked) -> None:
    """It writes nothing that a player's view or another command reads."""
    for made in (*event.rolls, event.against):
        if made and made.sighting:
            who, roll = (
                made.character,
                Declaration("", skill=made.skill, secret=event.seen_by != "scene"),
            )
            place, name = state.places[who], state.name(who)
            seen = Sighting(
                who, place, None, name, (), roll, made.die, made.outcome, check_ref(event)
            )
            state.sightings[made.sighting] = seen
