"""What a character carries and can roll, as their sheet shows it."""

from dustup.core.documents import for_players
from dustup.games.paranoia.rules.model import kit
from dustup.games.paranoia.rules.model.rolls import skill_named
from dustup.games.paranoia.rules.model.scenario import WeaponRecord
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.views import types as shown


def weapon_view(state: ParanoiaState, character: str, weapon: WeaponRecord) -> shown.WeaponView:
    skill = kit.attack_skill(state, character, weapon)
    return shown.WeaponView(
        name=weapon.name,
        damage=weapon.damage,
        type=weapon.type,
        skill=weapon.skill,
        ap=weapon.ap,
        area=weapon.area,
        uses_left=kit.uses_left(state, character, "weapons", weapon.name),
        rating=skill[1] if skill else None,
        uses_each=kit.uses_each(state, character, "weapons", weapon.name),
    )


def gear_views(state: ParanoiaState, character: str) -> list[shown.GearView]:
    things = (kit.gear_called(state, name) for name in state.sheets[character].gear)
    return [
        shown.GearView(
            name,
            for_players(state, gear.text),
            kit.copies(state, character, "gear", name),
            kit.uses_left(state, character, "gear", name),
            kit.uses_each(state, character, "gear", name),
        )
        for name, gear in {each.name: each for each in things}.items()
    ]


def specialty_views(state: ParanoiaState, character: str) -> list[shown.SpecialtyView]:
    """Only those that they can roll."""
    skills = state.sheets[character].skills
    return [
        shown.SpecialtyView(rated[0], each.skill, rated[1], bool(skill_named(skills, each.name)))
        for each in state.specialties.values()
        if (rated := kit.rating_in(state, character, each.name))
    ]
