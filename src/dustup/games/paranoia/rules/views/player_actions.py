"""What a character can do now. Each offer rests on the same checks as its command."""

from collections.abc import Iterable, Iterator
from typing import Any

from dustup.core.actions import Action, Field, optional
from dustup.core.groups.members import groups_of
from dustup.games.paranoia.rules.model.audience import known_to
from dustup.games.paranoia.rules.model.commands import MAX_DAYS
from dustup.games.paranoia.rules.model.kit import ratings_of
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round
from dustup.games.paranoia.rules.rounds.absence import planned
from dustup.games.paranoia.rules.rounds.declarations import (
    bar_to_attacking,
    bar_to_rolling,
    bar_to_words,
    targets,
    usable_weapons,
)
from dustup.games.paranoia.rules.rounds.perversity import bar_to_spending, is_done, limit
from dustup.games.paranoia.rules.scenes.gear import bar_to_giving
from dustup.games.paranoia.rules.scenes.injuries import can_applaud
from dustup.games.paranoia.rules.views.forms import (
    EDIT_POST,
    TEXT,
    WITHDRAW_POST,
    in_round,
    named,
    one_of,
    possible,
)

_WORDS = Field("text", "prose", "What the others see you do")
_GM_TEXT = optional("gm_text", "prose", "For the GM alone")
_SECRET = optional("secret", "flag", "Keep the roll secret", hint="Others see only your words.")


def attack_boxes(
    state: ParanoiaState, character: str, victims: list[str], target: str = "attack"
) -> dict[str, tuple[Field, ...]]:
    """An area attack is offered apart, since no other can have more targets."""
    names, found = named(state, victims), {}
    also = optional("also", "many", "Also caught in it", choices=names)
    for what, area in ("an attack", False), ("an area attack", True):
        if len(names) > area and (weapons := tuple(usable_weapons(state, character, area=area))):
            weapon = Field("weapon", "one", "Weapon", choices=weapons, default=weapons[0])
            found[what] = (one_of(target, "Target", names), weapon, *[also] * area)
    return found


def roll_boxes(
    state: ParanoiaState, character: str, victims: list[str], more: Iterable[str] = ()
) -> dict[str, tuple[Field, ...]]:
    """Each kind of roll that they could make, with its fields. `more` goes after their skills."""
    skill = one_of("skill", "Skill", dict.fromkeys((*ratings_of(state, character), *more)))
    return attack_boxes(state, character, victims) | (
        {"a skill roll": (skill,)} if skill.choices else {}
    )


def _intentions(
    state: ParanoiaState,
    character: str,
    do: str,
    label: str,
    given: dict[str, Any],
    victims: list[str],
    may_roll: bool,
) -> list[Action]:
    actions = [Action(do, f"{label} words only", given, (_WORDS, _GM_TEXT))]
    if may_roll:
        for what, boxes in roll_boxes(state, character, victims).items():
            actions.append(
                Action(do, f"{label} {what}", given, (_WORDS, *boxes, _SECRET, _GM_TEXT))
            )
    return actions


def declarations(
    state: ParanoiaState, round_: Round, character: str, label: str = "Declare", **given: str
) -> list[Action]:
    if bar_to_words(state, round_, character):
        return []
    body = state.bodies[character]
    victims = [] if bar_to_attacking(body) else targets(state, character)
    may_roll = not bar_to_rolling(body, character in round_.allowed)
    return _intentions(
        state, character, "declare", label, in_round(round_) | given, victims, may_roll
    )


def _spends(state: ParanoiaState, round_: Round, spender: str) -> Iterator[Action]:
    if bar_to_spending(state, round_, spender):
        return
    for target in state.scenes[round_.scene].members:
        most, _ = limit(state, spender, target)
        name, spent = state.name(target), state.purse(spender).spends.get(target, 0)
        given = in_round(round_) | {"target": name}
        if most:
            hint = "Above 0 helps the roll, below 0 hinders it, and 0 withdraws."
            points = Field("points", "number", "Points", True, (), -most, most, spent, hint)
            yield Action("spend", f"Spend on {name}", given, (points,))
        elif spent:
            yield Action("spend", f"Withdraw the spend on {name}", given | {"points": 0})
    if not is_done(state, round_, spender):
        yield Action("done", "Done spending", in_round(round_))


def handling(state: ParanoiaState, character: str, **given: str) -> list[Action]:
    """P41. With `given`, it is the GM who acts for them, and who can do so even for the dead."""
    if not (given or state.bodies[character].standing):
        return []
    sheet = state.sheets[character]
    gear = one_of("gear", "Gear", dict.fromkeys(sheet.gear))
    spare = (
        each for each in dict.fromkeys(sheet.weapons) if not bar_to_giving(state, character, each)
    )
    to = one_of(
        "to", "To", named(state, targets(state, character) if state.places[character] else ())
    )
    return possible(
        [
            Action("use", "Use gear", given, (gear,)),
            Action("give", "Hand over gear", given, (gear, to)),
            Action("give", "Hand over a weapon", given, (one_of("weapon", "Weapon", spare), to)),
        ]
    )


def applause(state: ParanoiaState, character: str, **given: str) -> Iterator[Action]:
    scene = state.scenes.get(state.places[character])
    for victim in scene.members if scene else ():
        if can_applaud(state, character, victim):
            name = state.name(victim)
            yield Action("applaud", f"Applaud {name}'s vaporization", {"character": name, **given})


def standing_orders(
    state: ParanoiaState, character: str, others: list[str], **given: str
) -> Iterator[Action]:
    yield from _intentions(
        state, character, "standing", "Standing declaration:", given, others, True
    )
    if character in state.standing:
        yield Action("drop_standing", "Withdraw the standing declaration", given)


def _plans(state: ParanoiaState, character: str, others: list[str]) -> Iterator[Action]:
    yield from standing_orders(state, character, others)
    yield from absences(state, character, "I am back")


def absences(state: ParanoiaState, character: str, back: str, **given: str) -> Iterator[Action]:
    days = Field("days", "number", "Days away", least=1, most=MAX_DAYS)
    starts = optional("starts_in", "number", "Days until you leave", least=0, most=MAX_DAYS)
    yield Action("away", "Plan an absence", given, (days, starts))
    if planned(state, character):
        yield Action("away", back, {**given, "days": 0})


def player_actions(state: ParanoiaState, character: str) -> Iterator[Action]:
    if round_ := state.round_of(character):
        yield from declarations(state, round_, character)
        yield from _spends(state, round_, character)
    yield from applause(state, character)
    yield from handling(state, character)
    if scene := state.scenes.get(state.places[character]):
        yield Action("post", "Post", {"scene": scene.id}, (TEXT,))
    others = [each for each in known_to(state, character) if each != character]
    groups = tuple(group.name for group in groups_of(state, character))
    to = optional("to", "many", "To the GM, and to", choices=(*named(state, others), *groups))
    yield Action("post", "Post out of character", {"ooc": True}, (TEXT,))
    yield Action("post", "Send a private note", {"to": []}, (TEXT, to) if to.choices else (TEXT,))
    yield EDIT_POST
    yield WITHDRAW_POST
    if not state.cast[character].npc:
        yield from _plans(state, character, others)
