"""The cast and the armoury: from the scenario, added in play, and back out as a scenario."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.commands import MAX_LIST
from dustup.core.events import Event
from dustup.core.handouts.fields import with_counters
from dustup.core.names import fold, listed
from dustup.core.records.edit import Editor
from dustup.core.refusal import Refusal
from dustup.core.scenario import Record
from dustup.core.state import Table
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.checks import check_rules
from dustup.games.paranoia.rules.model.lookup import (
    armour_named,
    character_named,
    fresh_id,
    weapon_named,
)
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, ParanoiaScenario, WeaponRecord
from dustup.games.paranoia.rules.model.state import ParanoiaState, Sheet

STARTING_PERVERSITY = 25  # P27
STARTING_CLONES = 6  # P16

R = TypeVar("R", bound=Record)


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
    named = {fresh_id(state, state.places, "character", fold(each.name)): each for each in sheets}
    for character, sheet in named.items():
        yield events.SheetWritten(character, filled_in(sheet))
    yield events.Imported(named)


def begin(state: ParanoiaState, scenario: ParanoiaScenario) -> Iterator[Event]:
    yield events.RulesSet(scenario.title, scenario.house_rules)
    yield events.Stocked(scenario.weapons, scenario.armour)
    yield events.Imported({}, scenario.weapons, scenario.armour, scenario.house_rules)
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
    )


def editor(state: ParanoiaState) -> Editor:
    return Editor({"weapons": state.weapons, "armour": state.armour}, check_rules, "bad_sheet")


def check_name_is_free(state: ParanoiaState, name: str) -> None:
    if fold(name) in state.names:
        raise Refusal("name_taken", "", f"There is already a '{name}': choose another name.")


def add_character(
    state: ParanoiaState, command: commands.AddCharacter, call: Call
) -> Iterator[Event]:
    sheet = editor(state).added(Sheet, command)
    check_name_is_free(state, sheet.name)
    yield from enrol(state, [sheet])
    yield events.Remarked(f"{sheet.name} joins the cast{' as an NPC' if sheet.npc else ''}.")


def _check_new(table: Table[R], name: str) -> None:
    if fold(name) in table:
        raise Refusal("name_taken", "", f"The armoury already has '{name}': edit it instead.")


def add_weapon(state: ParanoiaState, command: commands.AddWeapon, call: Call) -> Iterator[Event]:
    weapon = editor(state).added(WeaponRecord, command)
    _check_new(state.weapons, weapon.name)
    yield events.Stocked(weapons=(weapon,))
    yield events.Imported(weapons=(weapon,))
    yield events.Remarked(f"The armoury gains {weapon.name}, {weapon.damage}.")


def add_armour(state: ParanoiaState, command: commands.AddArmour, call: Call) -> Iterator[Event]:
    armour = editor(state).added(ArmourRecord, command)
    _check_new(state.armour, armour.name)
    yield events.Stocked(armour=(armour,))
    yield events.Imported(armour=(armour,))
    yield events.Remarked(f"The armoury gains {armour.name}, rating {armour.rating}.")


def _kit(state: ParanoiaState, command: commands.KitCommand) -> tuple[str, str, str]:
    """The character, and the weapon and armour as the armoury spells them."""
    if not (command.weapon or command.armour):
        raise Refusal("no_kit", "", "Name a 'weapon', some 'armour', or both.")
    return (
        character_named(state, command.character),
        weapon_named(state, command.weapon).name if command.weapon else "",
        armour_named(state, command.armour).name if command.armour else "",
    )


def equip(state: ParanoiaState, command: commands.Equip, call: Call) -> Iterator[Event]:
    character, weapon, armour = _kit(state, command)
    sheet = state.sheets[character]
    weapons = (*sheet.weapons, weapon) if weapon else sheet.weapons
    if len(weapons) > MAX_LIST:
        raise Refusal("too_many", "", f"Nobody can hold over {MAX_LIST} weapons: take one first.")
    new = replace(sheet, weapons=weapons, armour=armour or sheet.armour)
    yield events.SheetWritten(character, new)
    given = listed(filter(None, (weapon, armour)))
    yield events.Remarked(f"{sheet.name} is issued {given}.", character)


def unequip(state: ParanoiaState, command: commands.Unequip, call: Call) -> Iterator[Event]:
    character, weapon, armour = _kit(state, command)
    sheet = state.sheets[character]
    weapons, held = list(sheet.weapons), [fold(name) for name in sheet.weapons]
    if (weapon and fold(weapon) not in held) or (armour and fold(armour) != fold(sheet.armour)):
        raise Refusal("not_held", "", f"{sheet.name} does not have that: look at their sheet.")
    if weapon:
        del weapons[held.index(fold(weapon))]
    new = replace(sheet, weapons=tuple(weapons), armour="" if armour else sheet.armour)
    yield events.SheetWritten(character, new)
    taken = listed(filter(None, (weapon, armour)))
    yield events.Remarked(f"{sheet.name} loses {taken}.", character)
