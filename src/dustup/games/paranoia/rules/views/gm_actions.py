"""What the GM can do now. Each offer rests on the same checks as its command."""

from collections.abc import Iterable, Iterator

from dustup.core.actions import Action, Field, optional
from dustup.core.commands import MAX_NUMBER
from dustup.core.records.forms import add_boxes, remove_forms
from dustup.games.paranoia.rules.model.audience import publicity_of
from dustup.games.paranoia.rules.model.commands import MAX_COUNT, MAX_HOURS
from dustup.games.paranoia.rules.model.ladder import STEPS
from dustup.games.paranoia.rules.model.lookup import open_scenes
from dustup.games.paranoia.rules.model.rolls import MAX_TENSION, SIDES
from dustup.games.paranoia.rules.model.scenario import VIOLENCE, ArmourRecord, WeaponRecord
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round, Scene, Sheet
from dustup.games.paranoia.rules.questions import waiting
from dustup.games.paranoia.rules.rounds.declarations import can_be_allowed, targets
from dustup.games.paranoia.rules.rounds.drafts import rollers, rulings, to_be_maimed
from dustup.games.paranoia.rules.rounds.phases import can_be_admitted
from dustup.games.paranoia.rules.scenes.clones import bar_to_arriving, bar_to_cloning
from dustup.games.paranoia.rules.scenes.injuries import can_ambush
from dustup.games.paranoia.rules.scenes.places import MAX_MEMBERS, can_leave, in_no_scene
from dustup.games.paranoia.rules.views.forms import (
    EDIT_POST,
    REASON,
    TEXT,
    WITHDRAW_POST,
    in_round,
    named,
    one_of,
    possible,
)
from dustup.games.paranoia.rules.views.player_actions import absences, attack_boxes, declarations
from dustup.games.paranoia.rules.views.roll_actions import roll_actions

_ANY_NUMBER = {"least": -MAX_NUMBER, "most": MAX_NUMBER}
_DIE = optional("die", "number", "Die", least=1, most=SIDES)
_MODIFIER = optional("modifier", "number", "Modifier", **_ANY_NUMBER)
_NAME = Field("name", "line", "Name")


def gm_actions(state: ParanoiaState) -> list[Action]:
    actions: list[Action] = []
    for scene in open_scenes(state):
        round_ = state.rounds.get(scene.id)
        actions += _in_round(state, scene, round_) if round_ else _between_rounds(state, scene)
        actions += _in_scene(state, scene)
    for more in (_new_scene, _on_publicity, _on_story, _on_bodies, _on_kit, _on_cast):
        actions += more(state)
    return possible(actions + roll_actions(state))


def _who(state: ParanoiaState, characters: Iterable[str]) -> Field:
    return one_of("character", "Who", named(state, characters))


def _voice(state: ParanoiaState) -> Field:
    npcs = (each.name for each in state.cast.values() if each.npc)
    return optional("voice", "name", "In the voice of", choices=("The Computer", *npcs))


def _between_rounds(state: ParanoiaState, scene: Scene) -> Iterator[Action]:
    given = {"scene": scene.id}
    yield Action("open_round", "Open a round", given)
    for attacker in scene.members:
        if can_ambush(state.bodies[attacker]):
            name = state.name(attacker)
            secret = optional("secret", "flag", "Keep the attacker secret")
            for aim in attack_boxes(state, attacker, targets(state, attacker), "target").values():
                label = f"{'Area ambush' if aim[-1].name == 'also' else 'Ambush'} by {name}"
                fields = (*aim, _DIE, _MODIFIER, secret)
                yield Action("ambush", label, given | {"attacker": name}, fields)
    yield Action("end_scene", "End the scene", given)


def _roll(state: ParanoiaState, round_: Round) -> Action:
    choices = named(state, rollers(round_))
    hint = "Leave a die blank to have it rolled."
    fields = (
        optional("dice", "numbers", "Dice", choices=choices, least=1, most=SIDES, hint=hint),
        optional("modifiers", "numbers", "Modifiers", choices=choices, **_ANY_NUMBER),
        optional("order", "many", "Who goes first", choices=choices),
    )
    return Action("roll", "Roll the dice", in_round(round_), fields if choices else ())


def _in_round(state: ParanoiaState, scene: Scene, round_: Round) -> Iterator[Action]:
    given = in_round(round_)
    if round_.phase == "open":
        hours = Field("hours", "number", "More hours", least=1, most=MAX_HOURS, default=24)
        yield Action("close_round", "Close the round now", given)
        yield Action("extend", "Extend the deadline", given, (hours,))
    elif round_.phase == "closed":
        yield _roll(state, round_)
    else:
        narration = optional("narration", "prose", "Narration")
        yield Action("publish", "Publish", given, (narration, _voice(state)))
        for character in rollers(round_):
            name, results = state.name(character), rulings(round_.declarations[character])
            fields = (optional("result", "one", "Result", choices=results), _DIE, _MODIFIER, REASON)
            yield Action("overrule", f"Overrule {name}'s roll", given | {"character": name}, fields)
    late = _who(state, (each for each in scene.members if can_be_admitted(state, round_, each)))
    yield Action("admit", "Admit a late player", given, (late,))
    down = (each for each in scene.members if can_be_allowed(state, round_, each))
    yield Action("allow", "Allow a Down character a roll", given, (_who(state, down),))
    for member in scene.members:
        # A player's own declaration is never offered to be written over.
        if state.cast[member].npc or member in round_.waiting:
            name = state.name(member)
            yield from declarations(state, round_, member, f"{name}: declare", **{"as": name})


def _in_scene(state: ParanoiaState, scene: Scene) -> Iterator[Action]:
    given, now = {"scene": scene.id}, state.tension[scene.id]
    tension = Field("tension", "number", "Tension", least=0, most=MAX_TENSION, default=now)
    free = [each for each in state.cast if can_leave(state, each)]
    outside = _who(state, (each for each in free if state.places[each] != scene.id))
    inside = _who(state, (each for each in free if state.places[each] == scene.id))
    yield Action("post", "Post", given, (TEXT, _voice(state)))
    yield Action("set_tension", "Set the Tension", given, (tension,))
    if len(scene.members) < MAX_MEMBERS:
        yield Action("move", "Bring someone in", given, (outside,))
    yield Action("move", "Take someone out", given | {"out": True}, (inside,))


def _new_scene(state: ParanoiaState) -> Iterator[Action]:
    free = named(state, in_no_scene(state))
    hint = "Choose nobody to bring the player characters who are in no scene."
    cast = (
        (optional("characters", "many", "Who is there", choices=free, hint=hint),) if free else ()
    )
    tension = optional("tension", "number", "Tension", least=0, most=MAX_TENSION)
    # Open, since its name may be taken or its cast too large.
    yield Action("open_scene", "Open a scene", fields=(_NAME, *cast, tension), open=True)


def _on_publicity(state: ParanoiaState) -> Iterator[Action]:
    for scene in state.scenes.values():
        now = publicity_of(state, scene.id)
        for publicity, label, given in (
            ("all", f"Make {scene.name} public", {"public": True}),
            ("default", f"Put {scene.name} back to the default", {"default": True}),
            ("none", f"Make {scene.name} private", {"public": False}),
        ):
            if publicity != now:
                yield Action("set_public", label, {"scene": scene.id, **given})


def _on_story(state: ParanoiaState) -> Iterator[Action]:
    voice = _voice(state)
    groups = (group.record.name for group in state.groups.values() if group.members)
    to = Field("to", "many", "To", choices=(*named(state, state.cast), *groups))
    yield Action("post", "Post out of character", {"ooc": True}, (TEXT,))
    if to.choices:
        yield Action("post", "Send a private note", {"to": []}, (TEXT, to, voice))
    yield EDIT_POST
    yield WITHDRAW_POST
    question = one_of("question", "Question", waiting(state))
    yield Action("dismiss_question", "Needs no answer", fields=(question,))
    npcs = _who(state, (id_ for id_, each in state.cast.items() if each.npc))
    players = named(state, (id_ for id_, each in state.cast.items() if not each.npc))
    hint = "Choose nobody to introduce them to everyone, and in the public archive."
    told = (optional("to", "many", "To", choices=players, hint=hint),) if players else ()
    yield Action("introduce", "Introduce an NPC", fields=(npcs, *told))
    charge = (
        _who(state, state.cast),
        Field("text", "line", "The treason"),
        optional("points", "number", "Treason points", default=1, **_ANY_NUMBER),
        optional("post", "line", "The post that shows it"),
    )
    yield Action("treason", "Write in the treason ledger", fields=charge, open=True)
    entry = one_of("entry", "Entry", state.ledger)
    yield Action("pardon", "Strike from the treason ledger", fields=(entry,))


def _on_bodies(state: ParanoiaState) -> Iterator[Action]:
    bodies, anyone = state.bodies.items(), _who(state, state.cast)
    limb = optional("limb", "line", "The limb, if Maimed")
    yield Action("hurt", "Hurt someone", fields=(anyone, one_of("step", "Step", STEPS), limb))
    wounded = _who(state, (each for each, body in bodies if body.wounded))
    down = _who(state, (each for each, body in bodies if body.down))
    yield Action("treat", "Treat a wound", {"injury": "wounded"}, (wounded,))
    yield Action("treat", "Get someone up", {"injury": "down"}, (down,))
    yield Action("mislead", "Tell a Down player something unreliable", fields=(down, TEXT))
    maimed = {each for round_ in state.rounds.values() for each in to_be_maimed(state, round_)}
    lost = _who(state, (each for each, body in bodies if body.limbs or each in maimed))
    yield Action("name_limb", "Name a lost limb", fields=(lost, Field("limb", "line", "Limb")))
    dead = [each for each, body in bodies if not body.alive and not bar_to_cloning(state, each)]
    here = _who(state, (each for each in dead if not bar_to_arriving(state, each)))
    hint = "Leave it blank for the next scene."
    rounds = optional(
        "rounds", "number", "After how many rounds", least=1, most=MAX_COUNT, hint=hint
    )
    clones = Field("clones", "number", "How many", least=1, most=MAX_COUNT, default=1)
    yield Action("arrive", "A clone arrives", fields=(here,))
    yield Action("schedule_clone", "Schedule a clone", fields=(_who(state, dead), rounds))
    due = _who(state, state.clones_due)
    yield Action("schedule_clone", "Call off a clone", {"cancel": True}, (due,))
    yield Action("grant_clones", "Grant clones", fields=(anyone, clones))
    players = named(state, (id_ for id_, each in state.cast.items() if not each.npc))
    points = Field("points", "number", "Points", least=-MAX_NUMBER, most=MAX_NUMBER)
    if players:
        who = Field("character", "many", "Who", choices=players)
        yield Action("award", "Award or take Perversity", fields=(who, points, REASON))


def _on_kit(state: ParanoiaState) -> Iterator[Action]:
    anyone = _who(state, state.cast)
    weapon = one_of("weapon", "Weapon", (each.name for each in state.weapons.values()))
    armour = one_of("armour", "Armour", (each.name for each in state.armour.values()))
    yield Action("equip", "Give a weapon", fields=(anyone, weapon))
    yield Action("equip", "Give armour", fields=(anyone, armour))
    # Open, since one form serves everyone and they may not have the thing.
    yield Action("unequip", "Take a weapon", fields=(anyone, weapon), open=True)
    yield Action("unequip", "Take armour", fields=(anyone, armour), open=True)
    yield Action("add_weapon", "Add a weapon", fields=add_boxes(WeaponRecord), open=True)
    yield Action("add_armour", "Add armour", fields=add_boxes(ArmourRecord), open=True)


def _on_cast(state: ParanoiaState) -> Iterator[Action]:
    for character, each in state.cast.items():
        if not each.npc:
            yield from absences(state, character, f"{each.name} is back", **{"as": each.name})
    skills = {VIOLENCE: None} | {name: None for s in state.sheets.values() for name in s.skills}
    weapons = tuple(each.name for each in state.weapons.values())
    armour = tuple(each.name for each in state.armour.values())
    gear = tuple(each.name for each in state.gear.values())
    specialties = tuple(each.name for each in state.specialties.values())
    skills |= dict.fromkeys(specialties)
    sheet = add_boxes(Sheet, skills=skills, weapons=weapons, armour=armour)
    # Open, since a name may be taken or a skill spelt two ways.
    yield Action("add_character", "Add a character or an NPC", fields=sheet, open=True)
    people = (each.name for each in state.cast.values())
    yield from remove_forms(
        characters=people, weapons=weapons, armour=armour, gear=gear, specialties=specialties
    )
    change = (
        Field("field", "line", "Which value", hint="Such as secret, perversity or skills.Stealth."),
        optional("expect", "prose", "What it is now"),
        optional("value", "prose", "What it should be"),
        REASON,
    )
    for label, owner in (
        ("Edit a character", (_who(state, state.cast),)),
        ("Edit a weapon", (one_of("weapon", "Weapon", weapons),)),
        ("Edit armour", (one_of("armour", "Armour", armour),)),
        ("Edit gear", (one_of("gear", "Gear", gear),)),
        ("Edit a specialty", (one_of("specialty", "Specialty", specialties),)),
        ("Edit a house rule or the title", ()),
    ):
        yield Action("edit", label, fields=(*owner, *change), open=True)
