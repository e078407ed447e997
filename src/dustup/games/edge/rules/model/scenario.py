"""What a GM writes before an Edge game."""

from typing import Literal

from msgspec import Struct

from dustup.core.scenario import CharacterRecord, Record

Kind = Literal["weapon", "armour", "gear", "condition", "ability", "whammy"]

GANG_UP = "Gang Up"
SURPRISE = "Surprise"


class HouseRules(Struct, frozen=True, omit_defaults=True):
    tie: Literal["both", "beater", "nobody"] = "both"
    minutes_out: int | float = 15
    self_service_klinik: bool = False


class CardRecord(Record, frozen=True, kw_only=True):
    kind: Kind
    ov: int = 0
    dv: int = 0
    foe_ov: int = 0
    foe_dv: int = 0
    against: str = ""
    traits: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    attached: tuple[str, ...] = ()
    automatic: bool | None = None  # None leaves it to E33
    uses: int | None = None  # None leaves it to E4
    stealable: bool = True
    effect: Literal["escape", "kill"] | None = None
    inflicts: str = ""
    cures: str = ""
    text: str = ""


class EdgeCharacterRecord(CharacterRecord, frozen=True, kw_only=True):
    ov: int
    dv: int
    traits: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    temporary: bool = False


class EdgeScenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    system: Literal["edge"]
    title: str = ""
    house_rules: HouseRules = HouseRules()
    characters: tuple[EdgeCharacterRecord, ...]
    cards: tuple[CardRecord, ...] = ()
