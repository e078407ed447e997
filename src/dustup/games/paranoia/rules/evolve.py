"""What each event does to the state. It calls no rule, so an old log gives the same game."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.state import Table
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
    DEPARTURE,
    RETURN,
    Identity,
    ParanoiaState,
    Scene,
    Sheet,
)
from dustup.games.paranoia.rules.replay.bodies import (
    apply_harm,
    apply_result,
    mark,
    note_check,
    note_death,
    set_body,
)
from dustup.games.paranoia.rules.replay.questions import evolve_questions
from dustup.games.paranoia.rules.replay.rounds import evolve_round
from dustup.games.paranoia.rules.replay.rows import all_but, change_round, put, without

R = TypeVar("R", WeaponRecord, ArmourRecord, GearRecord, SpecialtyRecord)


def evolve(state: ParanoiaState, event: Event) -> None:
    match event:
        case ev.Posted():
            state.posts[event.post] = event.stub
            if event.stub.thread == NOTES:
                state.notes[event.post] = event.stub
            if event.stub.voice and (speaker := state.names.get(fold(event.stub.voice))):
                state.voices[event.post] = speaker
            _meet(state, event.stub.to, _named_in(state, event.post))
            evolve_questions(state, event)
        case ev.Asked() | ev.QuestionDismissed():
            evolve_questions(state, event)
        case ev.PostWithdrawn():
            state.withdrawn[event.post] = True
            if event.post in state.posts and not event.stub.declared:
                _meet(state, event.stub.to, _named_in(state, event.post), -1)
        case ev.Introduced():
            _meet(state, event.to or (PLAYERS,), (event.character,))
        case ev.HandedOver():
            _hand_over(state, event)
            evolve_questions(state, event)
        case ev.PortraitChosen():
            put(state.portraits, event.character, event.picture or None)
        case ev.Ledgered():
            put(state.ledger, event.entry, event.charge)
        case ev.RulesSet():
            state.title.set(event.title)
            state.house_rules.set(event.house_rules)
        case ev.Stocked():
            _stock(state.weapons, event.weapons)
            _stock(state.armour, event.armour)
            _stock(state.gear, event.gear)
            _stock(state.specialties, event.specialties)
        case ev.UsesCounted(character, thing, spent):
            counted = None if spent is None else (spent, *event.others) if spent else ()
            used = state.used.get(character, thing) or {}
            state.used.change_parts(character, used | {thing: counted})
        case ev.Checked():
            note_check(state, event)
        case ev.Settled():
            state.sightings.discard(event.sighting)
        case ev.SheetWritten() if event.only:
            _carry(state, event)
        case ev.SheetWritten():
            _write_sheet(state, event.character, event.sheet)
        case ev.Imported():
            _remember(state, event)
        case ev.Renamed():
            relabelling.rename(state, event)
        case ev.Removed():
            relabelling.remove(state, event)
        case ev.Revised():
            pass  # a later upload finds it in the log
        case ev.SceneOpened():
            state.scenes[event.scene] = Scene(event.scene, event.name, (), False)
            state.tension[event.scene] = event.tension
            state.rounds_played[event.scene] = 0
            _enter(state, event.scene, event.members, event.whole_party)
        case ev.Entered():
            _enter(state, event.scene, (event.character,), event.whole_party)
        case ev.Left():
            _leave(state, event.character)
            mark(state, event, () if event.keeps_round else (event.character,))
        case ev.SceneEnded():
            scene = state.scenes[event.scene]
            mark(state, event, scene.members)
            for character in scene.members:
                state.places[character] = ""
            state.scenes[scene.id] = replace(scene, members=(), open=False)
        case ev.TensionSet():
            state.tension[event.scene] = event.tension
        case ev.PublicitySet(scene=id_, default=True):
            put(state.publicity, id_, WHOLE_PARTY if state.scenes[id_].had_whole_party else None)
        case ev.PublicitySet():
            state.publicity[event.scene] = ALL_OF_IT if event.public else NONE_OF_IT
        case ev.StandingSet():
            put(state.standing, event.character, event.declaration)
        case ev.AbsenceSet(character, absence):
            put(state.absences, character, absence)
            dated = absence if absence and absence.by_calendar else None
            timed = None if dated else absence
            put(state.timers, DEPARTURE + character, timed.start if timed else None)
            put(state.timers, RETURN + character, timed.until if timed else None)
            state.set_date(DEPARTURE + character, dated.start if dated else None)
            state.set_date(RETURN + character, dated.until if dated else None)
        case ev.Ambushed():
            for result in (event.result, *event.further):
                apply_result(state, event.scene, result)
        case ev.Harmed():
            apply_harm(state, event.harm)
        case ev.Mended():
            note_death(state, event.character, event.body)
            set_body(state, event.character, event.body)
        case ev.Applauded():
            state.applause[event.character] = (
                *(state.applause.get(event.character) or ()),
                event.by,
            )
        case ev.CloneScheduled():
            put(state.clones_due, event.character, event.rounds)
        case ev.CloneArrived(character):
            sheet = state.sheets.for_part(character, "clones")
            state.sheets.change_parts(character, replace(sheet, clones=(sheet.clones or 1) - 1))
            set_body(state, character, Body(state.bodies[character].clone + 1))
        case ev.Awarded():
            state.perversity[event.character] += event.points
        case ev.Remarked() | ev.Given() | ev.DiceRolled() | ev.Misled() | ev.PostEdited():
            pass  # these are history alone
        case _:
            evolve_round(state, event)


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
    if round_ is None:
        return
    if event.declaration and character in round_.declarations:
        round_ = state.rounds[round_.scene] = replace(
            round_, inherited=(*round_.inherited, character)
        )
    if (round_.token, round_.phase) == (event.waited_for, "open"):
        change_round(state, round_, waiting=(*without(round_.waiting, character), character))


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
    if old and old.portrait != new.portrait:  # the later choice stands
        state.portraits.discard(character)
    if old != new:
        state.cast[character] = new
    if not new.npc and (old is None or old.npc):
        _join_party(state, character)
    if sheet.perversity is not None:
        state.perversity[character] = sheet.perversity
    if old:
        _drop_counts(state, character, sheet)
    state.sheets[character] = replace(sheet, perversity=None)


def _carry(state: ParanoiaState, event: ev.SheetWritten) -> None:
    """The rest of the event's sheet may have been undone since, so it is not used."""
    kind, _, key = event.only.partition("/")
    sheet = state.sheets.for_part(event.character, event.only)
    wanted = [name for name in getattr(event.sheet, kind) if fold(name) == key]
    things = []
    for name in getattr(sheet, kind):
        if fold(name) != key:
            things.append(name)
        elif wanted:
            things.append(wanted.pop(0))
    sheet = replace(sheet, **{kind: (*things, *wanted)})
    with state.untraced_reads():
        _drop_counts(state, event.character, sheet)
    state.sheets.change_parts(event.character, sheet)


def _drop_counts(state: ParanoiaState, character: str, sheet: Sheet) -> None:
    """A count leaves the sheet with its copy, and the least used copies are those that go."""
    before, after = (
        Counter(f"weapons/{fold(name)}" for name in each.weapons)
        + Counter(f"gear/{fold(name)}" for name in each.gear)
        for each in (state.sheets[character], sheet)
    )
    if (fewer := before - after) and (used := state.used.get(character)):
        kept = {
            key: spent[: after[key]] if spent and key in fewer else spent
            for key, spent in used.items()
            if after[key] or key not in fewer
        }
        state.used.change_parts(character, kept)


def _join_party(state: ParanoiaState, character: str) -> None:
    """A scene without the new player no longer has the whole party."""
    for scene in list(state.scenes.values()):
        if scene.open and scene.whole_party and character not in scene.members:
            state.scenes[scene.id] = replace(scene, whole_party=False)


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
        state.visits[character] = (*without(state.visits[character], id_), id_)


def _leave(state: ParanoiaState, character: str) -> None:
    scene = state.scenes[state.places[character]]
    members = without(scene.members, character)
    whole_party = scene.whole_party and state.cast[character].npc
    state.scenes[scene.id] = replace(scene, members=members, whole_party=whole_party)
    state.places[character] = ""
    if round_ := state.rounds.get(scene.id):
        # A forfeit stays, in case they come back.
        declarations = all_but(round_.declarations, character)
        change_round(
            state, round_, declarations=declarations, waiting=without(round_.waiting, character)
        )
        state.purses.discard(character)
        for spender in members:
            if character in (purse := state.purse(spender)).spends:
                state.purses[spender] = replace(purse, spends=all_but(purse.spends, character))
