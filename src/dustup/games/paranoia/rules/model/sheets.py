"""The cast and the armoury: from the scenario, added in play, and back out as a scenario."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.commands import MAX_LIST
from dustup.core.events import Event
from dustup.core.fields.rules import with_counters
from dustup.core.names import did_you_mean, fold, listed
from dustup.core.records.editor import Editor, Rows
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.checks import check_rules
from dustup.games.paranoia.rules.model.lookup import (
    armour_named,
    character_named,
    newcomer_id,
    weapon_named,
)
from dustup.games.paranoia.rules.model.scenario import (
    UNARMED,
    ParanoiaScenario,
    WeaponRecord,
    unarmed,
)
from dustup.games.paranoia.rules.model.state import ParanoiaState, Sheet

STARTING_PERVERSITY = 25  # P27
STARTING_CLONES = 6  # P16


def filled_in(sheet: Sheet) -> Sheet:
    """P16 and P27: what a character starts with, where the sheet does not say."""
    perversity, clones = (0, 1) if sheet.npc else (STARTING_PERVERSITY, STARTING_CLONES)
    return replace(
        sheet,
        perversity=perversity if sheet.perversity is None else sheet.perversity,
        clones=sheet.clones or clones,
    )


def sheet_now(state: ParanoiaState, character: str) -> Sheet:
    sheet = with_counters(state, character, state.sheets[character])
    return replace(sheet, perversity=state.perversity[character])


def enrol(state: ParanoiaState, sheets: Iterable[Sheet]) -> Iterator[Event]:
    named = {newcomer_id(state, each.name): each for each in sheets}
    for character, sheet in named.items():
        yield events.SheetWritten(character, filled_in(sheet))
    yield events.Imported(named)


def begin(state: ParanoiaState, scenario: ParanoiaScenario) -> Iterator[Event]:
    yield events.RulesSet(scenario.title, scenario.house_rules)
    arms, rest = (scenario.weapons, scenario.armour), (scenario.gear, scenario.specialties)
    yield events.Stocked(*arms, *rest)
    yield events.Imported({}, *arms, scenario.house_rules, *rest)
    yield from enrol(state, scenario.characters)


def _exported(state: ParanoiaState, character: str) -> Sheet:
    """A number that the GM left blank stays blank until play changes it."""
    first, now = state.first_sheets[character], sheet_now(state, character)
    start = filled_in(replace(first, npc=now.npc))
    return replace(
        now,
        perversity=first.perversity if now.perversity == start.perversity else now.perversity,
        clones=first.clones if now.clones == start.clones else now.clones,
    )


def export(state: ParanoiaState) -> ParanoiaScenario:
    return ParanoiaScenario(
        system="paranoia",
        title=state.title.get(),
        house_rules=state.house_rules.get(),
        characters=tuple(_exported(state, character) for character in state.cast),
        weapons=tuple(state.weapons.values()),
        armour=tuple(state.armour.values()),
        gear=tuple(state.gear.values()),
        specialties=tuple(state.specialties.values()),
    )


class _Weapons:
    """Those that a sheet can list: the armoury's, and Unarmed."""

    def __init__(self, state: ParanoiaState) -> None:
        self._state = state
        self.values = state.weapons.values

    def get(self, key: str, /) -> WeaponRecord | None:
        built_in = unarmed(self._state.house_rules.get()) if key == fold(UNARMED) else None
        return self._state.weapons.get(key) or built_in


def editor(state: ParanoiaState) -> Editor:
    tables: dict[str, Rows] = {"weapons": _Weapons(state), "armour": state.armour}
    return Editor(tables, check_rules, "bad_sheet")


def _owner(state: ParanoiaState, command: commands.KitCommand) -> str:
    if not (command.weapon or command.armour or command.gear):
        raise Refusal("no_kit", "", "Name a 'weapon', some 'armour' or some 'gear'.")
    character = character_named(state, command.character)
    if fold(command.weapon or "") == fold(UNARMED):
        raise Refusal("no_kit", "P40", "Everyone always has Unarmed: choose another weapon.")
    return character


def known_gear(state: ParanoiaState) -> dict[str, str]:
    """By folded name: the armoury's, and what someone carries though it has no row (P41)."""
    carried = {fold(name): name for sheet in state.sheets.values() for name in sheet.gear}
    return carried | {key: each.name for key, each in state.gear.items()}


def _gear_to_issue(state: ParanoiaState, name: str) -> str:
    if row := state.gear.get(fold(name)):  # so that an undo rests on no other sheet
        return row.name
    known = known_gear(state)
    if fold(name) not in known:
        hint = did_you_mean(name, known.values()) or "add it to the armoury first."
        raise Refusal("unknown_name", "", f"There is no gear called '{name}': {hint}")
    return known[fold(name)]


def equip(state: ParanoiaState, command: commands.Equip, call: Call) -> Iterator[Event]:
    character = _owner(state, command)
    sheet = state.sheets[character]
    weapon = (weapon_named(state, command.weapon).name,) if command.weapon else ()
    armour = armour_named(state, command.armour).name if command.armour else ""
    gear = (_gear_to_issue(state, command.gear),) if command.gear else ()
    new = replace(
        sheet, weapons=sheet.weapons + weapon, armour=armour or sheet.armour, gear=sheet.gear + gear
    )
    if max(len(new.weapons), len(new.gear)) > MAX_LIST:
        message = f"Nobody can hold over {MAX_LIST} weapons or pieces of gear: take one first."
        raise Refusal("too_many", "", message)
    yield events.SheetWritten(character, new)
    given = listed(filter(None, (*weapon, armour, *gear)))
    yield events.Remarked(f"{sheet.name} is issued {given}.", character, news=True)


def unequip(state: ParanoiaState, command: commands.Unequip, call: Call) -> Iterator[Event]:
    character = _owner(state, command)
    sheet, taken = state.sheets[character], []

    def without(things: tuple[str, ...], name: str | None) -> tuple[str, ...]:
        if not name:
            return things
        held = [fold(each) for each in things]
        if fold(name) not in held:
            raise Refusal("not_held", "", f"{sheet.name} does not have that: look at their sheet.")
        at = held.index(fold(name))
        taken.append(things[at])
        return things[:at] + things[at + 1 :]

    weapons = without(sheet.weapons, command.weapon and weapon_named(state, command.weapon).name)
    worn = without((sheet.armour,), command.armour and armour_named(state, command.armour).name)
    gear = without(sheet.gear, command.gear)
    yield events.SheetWritten(
        character, replace(sheet, weapons=weapons, armour="".join(worn), gear=gear)
    )
    yield events.Remarked(f"{sheet.name} loses {listed(taken)}.", character, news=True)
