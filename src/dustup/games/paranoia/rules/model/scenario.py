"""What a GM writes before a Paranoia game."""

from typing import Literal

from msgspec import Struct

from dustup.core.scenario import CharacterRecord, Record

VIOLENCE = "Violence"


class HouseRules(Struct, frozen=True, omit_defaults=True):
    wounds_escalate: bool = False
    death_cost: int = 20
    round_hours: int | float = 24
    spend_cap: int | None = None
    armour_order: Literal["before_cap", "after_cap"] = "before_cap"


class WeaponRecord(Record, frozen=True, kw_only=True):
    damage: str
    type: str = ""
    skill: str = VIOLENCE
    ap: bool = False


class ArmourRecord(Record, frozen=True, kw_only=True):
    rating: int
    type: str = ""
    hardened: bool = False


class ParanoiaCharacterRecord(CharacterRecord, frozen=True, kw_only=True):
    skills: dict[str, int] = {}
    weapons: tuple[str, ...] = ()
    armour: str = ""
    perversity: int | None = None  # None leaves it to P27
    clones: int | None = None  # None leaves it to P16
    npc: bool = False


class ParanoiaScenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    system: Literal["paranoia"]
    title: str = ""
    house_rules: HouseRules = HouseRules()
    characters: tuple[ParanoiaCharacterRecord, ...]
    weapons: tuple[WeaponRecord, ...] = ()
    armour: tuple[ArmourRecord, ...] = ()
