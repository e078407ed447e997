"""The cast and the armoury: from the scenario, added in play, and back out as a scenario."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.commands import MAX_LIST
from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.refusal import Refusal
from dustup.core.scenario import Problem, Record, record_from
from dustup.core.state import Table
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.checks import check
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

# A scenario needs a cast, so this stands in while a weapon or a house rule is checked.
_SOMEONE = Sheet(name="Someone")


def filled_in(sheet: Sheet) -> Sheet:
    """P16 and P27: what a character starts with, where the sheet does not say."""
    perversity, clones = (0, 1) if sheet.npc else (STARTING_PERVERSITY, STARTING_CLONES)
    return replace(
        sheet,
        perversity=perversity if sheet.perversity is None else sheet.perversity,
        clones=sheet.clones or clones,
    )


def sheet_now(state: ParanoiaState, character: str) -> Sheet:
    return replace(state.sheets[character], perversity=state.perversity[character])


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


def refuse_problems(problems: list[Problem]) -> None:
    if problems:
        more = f" There are {len(problems) - 5} more." if len(problems) > 5 else ""
        raise Refusal("bad_sheet", "", " ".join(each.message for each in problems[:5]) + more)


def check_parts(**parts: object) -> None:
    """Hold some parts of a scenario to the checks that a whole one must pass."""
    empty = ParanoiaScenario(system="paranoia", characters=(_SOMEONE,))
    refuse_problems(check(replace(empty, **parts)))


def checked_sheet(state: ParanoiaState, sheet: Sheet, character: str = "") -> Sheet:
    """The sheet with its kit spelt as in the armoury. Only the kit that it names is looked at."""
    if state.names.get(fold(sheet.name)) not in (None, character):
        raise Refusal("name_taken", "", f"There is already a '{sheet.name}': choose another name.")
    weapons = [weapon_named(state, name) for name in sheet.weapons]
    armour = (armour_named(state, sheet.armour),) if sheet.armour else ()
    sheet = replace(
        sheet, weapons=tuple(each.name for each in weapons), armour=armour[0].name if armour else ""
    )
    rack = {each.name: each for each in weapons}
    check_parts(characters=(sheet,), weapons=tuple(rack.values()), armour=armour)
    return sheet


def add_character(
    state: ParanoiaState, command: commands.AddCharacter, call: Call
) -> Iterator[Event]:
    sheet = checked_sheet(state, record_from(Sheet, command))
    yield from enrol(state, [sheet])
    yield events.Remarked(f"{sheet.name} joins the cast{' as an NPC' if sheet.npc else ''}.")


def _check_new(table: Table[R], name: str) -> None:
    if fold(name) in table:
        raise Refusal("name_taken", "", f"The armoury already has '{name}': edit it instead.")


def add_weapon(state: ParanoiaState, command: commands.AddWeapon, call: Call) -> Iterator[Event]:
    weapon = replace(record_from(WeaponRecord, command), damage=command.damage.strip().upper())
    _check_new(state.weapons, weapon.name)
    check_parts(weapons=(weapon,))
    yield events.Stocked(weapons=(weapon,))
    yield events.Imported(weapons=(weapon,))
    yield events.Remarked(f"The armoury gains {weapon.name}, {weapon.damage}.")


def add_armour(state: ParanoiaState, command: commands.AddArmour, call: Call) -> Iterator[Event]:
    armour = record_from(ArmourRecord, command)
    _check_new(state.armour, armour.name)
    check_parts(armour=(armour,))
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
