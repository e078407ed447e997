"""What each event does to the state. It calls no rule, so an old log gives the same game."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.state import Table
from dustup.games.paranoia.rules import format_1
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model import relabelling
from dustup.games.paranoia.rules.model.audience import (
    ALL_OF_IT,
    NONE_OF_IT,
    NOTES,
    PLAYERS,
    WHOLE_PARTY,
)
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.scenario import (
    ArmourRecord,
    GearRecord,
    SpecialtyRecord,
    WeaponRecord,
)
from dustup.games.paranoia.rules.model.state import (
    DEADLINE,
    DEPARTURE,
    REMINDER,
    RETURN,
    Death,
    Declaration,
    Identity,
    ParanoiaState,
    Purse,
    Round,
    Scene,
    Sheet,
    Sighting,
)

T = TypeVar("T")
R = TypeVar("R", WeaponRecord, ArmourRecord, GearRecord, SpecialtyRecord)


def evolve(state: ParanoiaState, event: Event) -> None:
    match event:
        case ev.Posted():
            state.posts[event.post] = event.stub
            if event.stub.voice and (speaker := state.names.get(fold(event.stub.voice))):
                state.voices[event.post] = speaker
            _meet(state, event.stub.to, _named_in(state, event.post))
        case ev.PostWithdrawn():
            state.withdrawn[event.post] = True
            if event.post in state.posts:
                _meet(state, event.stub.to, _named_in(state, event.post), -1)
        case ev.Introduced():
            _meet(state, event.to or (PLAYERS,), (event.character,))
        case ev.HandedOver():
            _hand_over(state, event)
        case ev.Ledgered():
            _put(state.ledger, event.entry, event.charge)
        case ev.RulesSet():
            state.title.set(event.title)
            state.house_rules.set(event.house_rules)
        case ev.Stocked():
            _stock(state.weapons, event.weapons)
            _stock(state.armour, event.armour)
            _stock(state.gear, event.gear)
            _stock(state.specialties, event.specialties)
        case ev.UsesCounted(character, thing, spent):
            state.used[character] = (state.used.get(character) or {}) | {thing: spent}
        case ev.Checked():
            _check(state, event)
        case ev.Settled():
            state.sightings.discard(event.sighting)
        case ev.SheetWritten():
            _write_sheet(state, event.character, event.sheet)
        case ev.Imported():
            _remember(state, event)
        case ev.Renamed():
            relabelling.rename(state, event)
        case ev.Removed():
            relabelling.remove(state, event)
        case ev.Revised():
            state.first_rules.set(event.scenario.house_rules)  # so it rests on the upload before
        case ev.SceneOpened():
            state.scenes[event.scene] = Scene(event.scene, event.name, (), False)
            state.tension[event.scene] = event.tension
            state.rounds_played[event.scene] = 0
            _enter(state, event.scene, event.members, event.whole_party)
        case ev.Entered():
            _enter(state, event.scene, (event.character,), event.whole_party)
        case ev.Left():
            _leave(state, event.character)
            _mark(state, event, () if event.keeps_round else (event.character,))
        case ev.SceneEnded():
            scene = state.scenes[event.scene]
            _mark(state, event, scene.members)
            for character in scene.members:
                state.places[character] = ""
            state.scenes[scene.id] = replace(scene, members=(), open=False)
        case ev.TensionSet():
            state.tension[event.scene] = event.tension
        case ev.PublicitySet(scene=id_, default=True):
            _put(state.publicity, id_, WHOLE_PARTY if state.scenes[id_].had_whole_party else None)
        case ev.PublicitySet():
            state.publicity[event.scene] = ALL_OF_IT if event.public else NONE_OF_IT
        case ev.StandingSet():
            _put(state.standing, event.character, event.declaration)
        case ev.AbsenceSet(character, absence):
            _put(state.absences, character, absence)
            dated = absence if absence and absence.by_calendar else None
            timed = None if dated else absence
            _put(state.timers, DEPARTURE + character, timed.start if timed else None)
            _put(state.timers, RETURN + character, timed.until if timed else None)
            state.set_date(DEPARTURE + character, dated.start if dated else None)
            state.set_date(RETURN + character, dated.until if dated else None)
        case ev.Ambushed():
            for result in (event.result, *event.further):
                _apply(state, event.scene, result)
        case ev.Harmed():
            _harm(state, event.harm)
        case ev.Mended():
            _note_death(state, event.character, event.body)
            _set_body(state, event.character, event.body)
        case ev.Applauded():
            state.applause[event.character] = (
                *(state.applause.get(event.character) or ()),
                event.by,
            )
        case ev.CloneScheduled():
            _put(state.clones_due, event.character, event.rounds)
        case ev.CloneArrived(character):
            sheet = state.sheets[character]
            state.sheets[character] = replace(sheet, clones=(sheet.clones or 1) - 1)
            _set_body(state, character, Body(state.bodies[character].clone + 1))
        case ev.Awarded():
            state.perversity[event.character] += event.points
        case ev.Remarked() | ev.Given() | ev.DiceRolled() | ev.Misled() | ev.PostEdited():
            pass  # these are history alone
        case _:
            _evolve_round(state, event)


def _evolve_round(state: ParanoiaState, event: Event) -> None:
    match event:
        case ev.RoundOpened(scene):
            state.rounds[scene] = Round(scene, event.number, event.token, 0, event.waiting)
            _set_deadline(state, scene, event.deadline, event.reminder)
            _mark(state, event, state.scenes[scene].members)
        case ev.DeadlineSet():
            _set_deadline(state, event.scene, event.deadline, event.reminder)
        case ev.Reminded():
            _change(state, state.rounds[event.scene], reminded=True)
        case ev.Declared(character):
            round_ = state.rounds[state.places[character]]
            declarations = _except(round_.declarations, character) | {character: event.declaration}
            _change(
                state,
                round_,
                declarations=declarations,
                waiting=_without(round_.waiting, character),
                heard=round_.heard + 1,
                audiences=round_.audiences | {character: state.scenes[round_.scene].members},
                inherited=_without(round_.inherited, character),
            )
        case ev.RollSet(character):
            round_ = state.rounds[state.places[character]]
            heard = round_.heard + event.newly_open
            _change(
                state,
                round_,
                declarations=round_.declarations | {character: event.declaration},
                heard=heard,
                last_set=heard if event.newly_open else round_.last_set,
            )
        case ev.Excused(character):
            round_ = state.rounds[state.places[character]]
            _change(state, round_, waiting=_without(round_.waiting, character))
        case ev.Admitted(character):
            round_ = state.rounds[state.places[character]]
            waiting, forfeited = (*round_.waiting, character), _without(round_.forfeited, character)
            _change(state, round_, phase="open", waiting=waiting, forfeited=forfeited)
        case ev.Allowed(character):
            round_ = state.rounds[state.places[character]]
            _change(state, round_, allowed=(*_without(round_.allowed, character), character))
        case ev.RoundClosed(scene):
            round_ = state.rounds[scene]
            forfeited = round_.forfeited + event.forfeited
            _change(state, round_, phase="closed", waiting=(), forfeited=forfeited)
            state.timers.discard(DEADLINE + scene)
            state.timers.discard(REMINDER + scene)
        case ev.Spent(character, target, points):
            spends = _except(state.purse(character).spends, target)
            spends |= {target: points} if points else {}
            state.purses[character] = Purse(spends, state.rounds[state.places[character]].heard)
        case ev.Finished(character):
            heard = state.rounds[state.places[character]].heard
            state.purses[character] = Purse(state.purse(character).spends, heard, done=True)
        case ev.Drafted(scene):
            if scene not in state.drafts:
                _change(state, state.rounds[scene], phase="rolled")
            state.drafts[scene] = event.draft
        case ev.Published():
            _publish(state, event)
        case _:
            raise KeyError(type(event))


def _put(table: Table[T], key: str, value: T | None) -> None:
    if value is None:
        table.discard(key)
    else:
        table[key] = value


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(each for each in items if each != item)


def _except(mapping: dict[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in mapping.items() if each != key}


def _change(state: ParanoiaState, round_: Round, **changes: object) -> None:
    state.rounds[round_.scene] = replace(round_, **changes)


def _meet(
    state: ParanoiaState, readers: Iterable[str], shown: tuple[str, ...], times: int = 1
) -> None:
    for key in readers if shown else ():
        met = state.met.get(key) or {}
        state.met[key] = met | {each: met.get(each, 0) + times for each in shown}


def _named_in(state: ParanoiaState, post: str) -> tuple[str, ...]:
    """Whoever signs a post, and a note's recipients, who are listed to one another."""
    stub = state.posts[post]
    signed = stub.author or state.voices.get(post)
    listed = stub.to if stub.thread == NOTES or stub.aside_to else ()
    return (*([signed] if signed else []), *listed)


def _hand_over(state: ParanoiaState, event: ev.HandedOver) -> None:
    """This is never undone, so it holds even if the character's arrival is."""
    character = event.character
    if event.standing:
        state.standing.discard(character)
    if event.absence:
        evolve(state, ev.AbsenceSet(character, None))
    round_ = state.rounds.get(state.places.get(character) or "")
    if event.declaration and round_ and character in round_.declarations:
        _change(state, round_, inherited=(*round_.inherited, character))


def _stock(table: Table[R], records: Iterable[R]) -> None:
    for record in records:
        table[fold(record.name)] = record


def _remember(state: ParanoiaState, event: ev.Imported) -> None:
    for character, sheet in event.sheets.items():
        state.first_sheets[character] = sheet
    _stock(state.first_weapons, event.weapons)
    _stock(state.first_armour, event.armour)
    _stock(state.tables["first_gear"], event.gear)
    _stock(state.tables["first_specialties"], event.specialties)
    if event.house_rules is not None:
        state.first_rules.set(event.house_rules)


def _write_sheet(state: ParanoiaState, character: str, sheet: Sheet) -> None:
    old, new = (
        state.cast.get(character),
        Identity(sheet.name, sheet.npc, sheet.player, sheet.public, sheet.portrait),
    )
    if old is None:
        state.bodies[character] = Body()
        state.places[character] = ""
        state.visits[character] = ()
    if old is None or old.name != new.name:
        if old and state.names[fold(old.name)] == character:  # two can change places
            state.names.discard(fold(old.name))
            state.former_names[character] = (*(state.former_names.get(character) or ()), old.name)
        state.names[fold(new.name)] = character
    if old != new:
        state.cast[character] = new
    if not new.npc and (old is None or old.npc):
        _join_party(state, character)
    if sheet.perversity is not None:
        state.perversity[character] = sheet.perversity
    if old:
        _drop_counts(state, character, sheet)
    state.sheets[character] = replace(sheet, perversity=None)


def _drop_counts(state: ParanoiaState, character: str, sheet: Sheet) -> None:
    """The count of a thing's uses leaves the sheet with its last copy."""
    before, after = (
        {f"weapons/{fold(name)}" for name in each.weapons}
        | {f"gear/{fold(name)}" for name in each.gear}
        for each in (state.sheets[character], sheet)
    )
    if before - after and (used := state.used.get(character)):
        state.used[character] = {key: n for key, n in used.items() if key not in before - after}


def _join_party(state: ParanoiaState, character: str) -> None:
    """A scene without the new player no longer has the whole party."""
    for scene in list(state.scenes.values()):
        if scene.open and scene.whole_party and character not in scene.members:
            state.scenes[scene.id] = replace(scene, whole_party=False)


def _set_body(state: ParanoiaState, character: str, body: Body) -> None:
    if body.alive and not state.bodies[character].alive:
        state.clones_due.discard(character)
        state.applause.discard(character)
    state.bodies[character] = body


def _mark(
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


def _enter(state: ParanoiaState, id_: str, newcomers: tuple[str, ...], whole_party: bool) -> None:
    scene = state.scenes[id_]
    members, ever = scene.members + newcomers, scene.had_whole_party or whole_party
    state.scenes[id_] = replace(
        scene, members=members, whole_party=whole_party, had_whole_party=ever
    )
    archive = (ALL_OF_IT + id_, *([WHOLE_PARTY + id_] if whole_party else []))
    _meet(state, (*members, *archive), members)
    if whole_party and id_ not in state.publicity:
        state.publicity[id_] = WHOLE_PARTY
    for character in newcomers:
        state.places[character] = id_
        state.visits[character] = (*_without(state.visits[character], id_), id_)


def _leave(state: ParanoiaState, character: str) -> None:
    scene = state.scenes[state.places[character]]
    members = _without(scene.members, character)
    whole_party = scene.whole_party and state.cast[character].npc
    state.scenes[scene.id] = replace(scene, members=members, whole_party=whole_party)
    state.places[character] = ""
    if round_ := state.rounds.get(scene.id):
        # A forfeit stays, in case they come back.
        declarations = _except(round_.declarations, character)
        _change(
            state, round_, declarations=declarations, waiting=_without(round_.waiting, character)
        )
        state.purses.discard(character)
        for spender in members:
            if character in (purse := state.purse(spender)).spends:
                state.purses[spender] = replace(purse, spends=_except(purse.spends, character))


def _set_deadline(state: ParanoiaState, scene: str, deadline: int, reminder: int | None) -> None:
    _change(state, state.rounds[scene], deadline=deadline)
    state.timers[DEADLINE + scene] = deadline + 1  # P21: at exactly a day it is still open
    _put(state.timers, REMINDER + scene, reminder)


def _pay(state: ParanoiaState, character: str, points: int) -> None:
    """P13 and P30: down to no less than 0."""
    if points:
        state.perversity[character] = max(0, state.perversity[character] - points)


def _note_death(state: ParanoiaState, character: str, body: Body, *cause: str) -> None:
    """Call it before the body changes. A death that the GM edits away never happened."""
    if body.status != (was := state.bodies[character]).status:
        deaths = state.deaths.get(character) or ()
        if was.alive:
            deaths += (Death(was.clone, body.status, state.places[character], *cause),)
        elif body.alive:
            deaths = deaths[:-1]
        state.deaths[character] = deaths


def _harm(state: ParanoiaState, harm: ev.Harm, *cause: str) -> None:
    _note_death(state, harm.character, harm.body, *cause)
    state.bodies[harm.character] = harm.body
    _pay(state, harm.character, harm.cost)


def _apply(state: ParanoiaState, scene: str, result: ev.Result) -> None:
    who, roll = result.character, result.declaration
    if result.harm:
        _harm(state, result.harm, who, roll.weapon)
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
        )


def _check(state: ParanoiaState, event: ev.Checked) -> None:
    """It writes nothing that a player's view or another command reads."""
    for made in (*event.rolls, event.against):
        if made and made.sighting:
            who, roll = (
                made.character,
                Declaration("", skill=made.skill, secret=event.seen_by != "scene"),
            )
            seen = Sighting(who, state.places[who], None, state.name(who), (), roll, made.die)
            state.sightings[made.sighting] = seen


def _publish(state: ParanoiaState, event: ev.Published) -> None:
    members = state.scenes[event.scene].members
    for result in event.results:
        _apply(state, event.scene, result)
    for payment in event.payments:
        _pay(state, payment.spender, 0 if payment.void else abs(payment.points))
    _mark(state, event, members)
    for character in members:
        state.purses.discard(character)
        if (state.clones_due.get(character) or 0) > 1:
            state.clones_due[character] -= 1
    state.rounds_played[event.scene] += 1
    state.rounds.discard(event.scene)
    state.drafts.discard(event.scene)
