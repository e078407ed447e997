"""P39 to P41: what a character can roll, what they carry, and how much of it is left."""

from contextlib import suppress
from typing import Literal

from dustup.core.fields.rules import with_counters
from dustup.core.names import did_you_mean, fold
from dustup.core.records import values
from dustup.core.refusal import Refusal
from dustup.games.paranoia.rules.model.rolls import skill_named
from dustup.games.paranoia.rules.model.scenario import (
    UNARMED,
    VIOLENCE,
    GearRecord,
    WeaponRecord,
    unarmed,
)
from dustup.games.paranoia.rules.model.state import ParanoiaState, use_key

Carried = Literal["weapons", "gear"]  # as a sheet and a scenario call them


def rating_in(state: ParanoiaState, character: str, name: str) -> tuple[str, int] | None:
    """P39: a skill or specialty as it is spelt, with its own rating or else its skill's."""
    skills = state.sheets.for_part(character, "skills").skills
    if own := skill_named(skills, name):
        return own
    specialty = state.specialties.get(fold(name))
    if specialty and (general := skill_named(skills, specialty.skill)):
        return specialty.name, general[1]
    return None


def ratings_of(state: ParanoiaState, character: str) -> dict[str, int]:
    """All that they can roll: what is on the sheet, then the specialties that fall back."""
    names = (*state.sheets[character].skills, *(each.name for each in state.specialties.values()))
    return dict(filter(None, (rating_in(state, character, name) for name in names)))


def field_ratings(state: ParanoiaState, character: str) -> dict[str, int]:
    """P43: their own columns that hold a whole number, which only a GM can have them roll."""
    sheet = with_counters(state, character, state.sheets.for_part(character, "extra"))
    found = {}
    for column, text in sheet.extra.items():
        if text[-1:].isdecimal():
            with suppress(values.Unreadable):
                found[column] = values.whole(text)
    return found


def is_hidden(state: ParanoiaState, column: str) -> bool:
    field = state.fields.get(fold(column))
    return field is None or field.seen_by == "gm"


def attack_skill(
    state: ParanoiaState, character: str, weapon: WeaponRecord
) -> tuple[str, int] | None:
    """P32: the weapon's skill, or else Violence."""
    return rating_in(state, character, weapon.skill) or rating_in(state, character, VIOLENCE)


def weapon_called(state: ParanoiaState, name: str) -> WeaponRecord:
    """Any name that a sheet or a declaration holds. Only Unarmed can be without a row."""
    return state.weapons.get(fold(name)) or unarmed(state.house_rules.get())


def weapons_of(state: ParanoiaState, character: str) -> list[WeaponRecord]:
    """Those on the sheet, once for each copy."""
    return [weapon_called(state, name) for name in state.sheets[character].weapons]


def arms_of(state: ParanoiaState, character: str) -> list[WeaponRecord]:
    """P40: what they can attack with, once each."""
    held = (*weapons_of(state, character), weapon_called(state, UNARMED))
    return list({weapon.name: weapon for weapon in held}.values())


def gear_called(state: ParanoiaState, name: str) -> GearRecord:
    """Gear with no row is only its name."""
    return state.gear.get(fold(name)) or GearRecord(name=name)


def held(state: ParanoiaState, character: str, kind: Carried) -> tuple[str, ...]:
    sheet = state.sheets[character]
    return sheet.weapons if kind == "weapons" else sheet.gear


def copies(state: ParanoiaState, character: str, kind: Carried, name: str) -> int:
    sheet = state.sheets.for_part(character, use_key(kind, name))
    return sum(fold(each) == fold(name) for each in getattr(sheet, kind))


def uses_of(state: ParanoiaState, kind: Carried, name: str) -> int | None:
    """Those of a new one, or None if it lasts. Nobody runs out of fists."""
    if kind == "gear":
        return gear_called(state, name).uses
    return None if fold(name) == fold(UNARMED) else weapon_called(state, name).uses


def uses_spent(state: ParanoiaState, character: str, kind: Carried, name: str) -> list[int]:
    """Of each of their copies, the most used first."""
    key = use_key(kind, name)
    counted = (state.used.get(character, key) or {}).get(key) or ()
    return [*counted, *[0] * (copies(state, character, kind, name) - len(counted))]


def uses_each(state: ParanoiaState, character: str, kind: Carried, name: str) -> list[int]:
    """What is left in each copy, which is one at least, even if the GM has lowered its number."""
    uses = uses_of(state, kind, name)
    return [max(1, uses - n) for n in uses_spent(state, character, kind, name)] if uses else []


def uses_left(state: ParanoiaState, character: str, kind: Carried, name: str) -> int | None:
    """In all their copies."""
    lasts = uses_of(state, kind, name) is None
    return None if lasts else sum(uses_each(state, character, kind, name))


def not_held(state: ParanoiaState, character: str, kind: Carried, name: str) -> Refusal:
    """It tells of nothing but their own sheet."""
    who, code = state.name(character), "no_weapon" if kind == "weapons" else "not_held"
    if (state.used.get(character) or {}).get(use_key(kind, name), 0) is None:
        message = f"{who} has used up their {name}: the GM can issue another."
        return Refusal("used_up", "P41", message)
    thing = "a weapon" if kind == "weapons" else "some gear"
    hint = did_you_mean(name, held(state, character, kind)) or f"choose {thing} on the sheet."
    return Refusal(code, "P19" if kind == "weapons" else "P41", f"{who} holds no '{name}': {hint}")
