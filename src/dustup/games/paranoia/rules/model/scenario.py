"""What a GM writes before a Paranoia game."""

from typing import Annotated, Literal

from msgspec import Struct

from dustup.core.fields.model import FieldRecord
from dustup.core.groups.model import GroupRecord
from dustup.core.handouts.model import HandoutRecord
from dustup.core.records.fields import Column
from dustup.core.scenario import CharacterRecord, Record

VIOLENCE = "Violence"
UNARMED = "Unarmed"

_TYPE_HELP = "Such as energy or impact. Armour with no type counts against all."

_GmNotes = Annotated[
    str,
    Column(
        label="What it really does",
        heading="GM notes",
        help="Only the GMs can read this.",
        headers="gm note, gms notes, gm only, notes gm, referee notes, what it really does",
        prose=True,
    ),
]


class HouseRules(Struct, frozen=True, omit_defaults=True):
    wounds_escalate: bool = False
    death_cost: Annotated[int, Column(least=0)] = 20
    round_hours: int | float = 24
    spend_cap: Annotated[int | None, Column(least=0)] = None
    armour_order: Annotated[
        Literal["before_cap", "after_cap"],
        Column(words=(("before_cap", "Armour counts first"), ("after_cap", "Armour counts last"))),
    ] = "before_cap"
    unarmed_damage: Annotated[str, Column(capitals=True)] = "O5K"
    lock_covers_defence: bool = False
    show_tension: bool = False


class WeaponRecord(Record, frozen=True, kw_only=True):
    name: Annotated[str, Column(headers="weapon name / weapon, weapons, item")]
    damage: Annotated[
        str,
        Column(
            help="Least step, boost and greatest step, such as W3K.",
            headers="damage code, dmg / code",
            capitals=True,
        ),
    ]
    type: Annotated[
        str,
        Column(
            help=_TYPE_HELP, headers="damage type, dmg type / kind, weapon type", lowercase=True
        ),
    ] = ""
    skill: Annotated[
        str,
        Column(
            help="If empty, Violence.",
            headers="weapon skill, skill used / specialty, speciality",
            shares=("specialties", "skills"),
        ),
    ] = VIOLENCE
    ap: Annotated[
        bool,
        Column(
            label="Armour-piercing",
            heading="AP",
            help="yes if it pierces armour.",
            headers="armour piercing / piercing",
        ),
    ] = False
    area: Annotated[
        bool, Column(help="yes if it can hit several people.", headers="area effect, area weapon")
    ] = False
    uses: Annotated[
        int | None,
        Column(
            help="If empty, it never runs out.",
            headers="number of uses",
            least=1,
            noun="number of uses",
        ),
    ] = None
    gm_notes: _GmNotes = ""


def unarmed(house_rules: HouseRules) -> WeaponRecord:
    """P40: the weapon that everyone has, unless the armoury has a row of this name."""
    damage = house_rules.unarmed_damage
    return WeaponRecord(name=UNARMED, damage=damage, type="impact", skill="Unarmed Combat")


class SpecialtyRecord(Record, frozen=True, kw_only=True):
    name: Annotated[
        str, Column(headers="specialty name, speciality name / specialty, speciality, specialties")
    ]
    skill: Annotated[
        str,
        Column(
            help="Someone with no rating for the specialty rolls this.",
            headers="parent skill, base skill, general skill, falls back on / parent, under",
            shares=("skills",),
        ),
    ]


class GearRecord(Record, frozen=True, kw_only=True):
    name: Annotated[str, Column(headers="gear name, item name / gear, item, equipment")]
    text: Annotated[
        str,
        Column(
            label="What it is",
            help="Whoever carries it can read this.",
            headers="/ description, effect",
            prose=True,
        ),
    ] = ""
    uses: Annotated[
        int | None,
        Column(
            help="If empty, it never runs out.",
            headers="number of uses / charges, doses",
            least=1,
            noun="number of uses",
        ),
    ] = None
    gm_notes: _GmNotes = ""


class ArmourRecord(Record, frozen=True, kw_only=True):
    name: Annotated[str, Column(headers="armour name / armour, item")]
    rating: Annotated[
        int, Column(headers="armour rating, armour value / protection, value, code", least=0)
    ]
    type: Annotated[
        str,
        Column(
            help=_TYPE_HELP,
            headers="damage type, dmg type / kind, armour type, against, protects against",
            lowercase=True,
        ),
    ] = ""
    hardened: Annotated[bool, Column(help="yes if it resists piercing.", headers="hard")] = False


class ParanoiaCharacterRecord(CharacterRecord, frozen=True, kw_only=True):
    skills: Annotated[
        dict[str, int],
        Column(
            help="For example: Violence 8; Stealth 6",
            headers="skill, specialties, specialty, specialities, speciality, secret skills,"
            "knowledge skills, action skills, narrow specialties, common specialties, weaknesses",
            shares=("specialties", "skills"),
            seen_by="player",
        ),
    ] = {}
    weapons: Annotated[
        tuple[str, ...],
        Column(
            help="Names from the Weapons sheet.",
            headers="weapon",
            refers="weapons",
            seen_by="player",
        ),
    ] = ()
    armour: Annotated[
        str,
        Column(
            help="One name from the Armour sheet.",
            headers="armour worn",
            refers="armour",
            verb="wears",
            seen_by="player",
        ),
    ] = ""
    gear: Annotated[
        tuple[str, ...],
        Column(
            help="Names from the Gear sheet, or of things that need no row.",
            headers="gear list, gear carried, player gear",
            shares=("gear",),
            seen_by="player",
        ),
    ] = ()
    perversity: Annotated[
        int | None,
        Column(
            help="If empty, 25, or 0 for an NPC.",
            headers="perversity points, starting perversity / pp",
            least=0,
            seen_by="player",
        ),
    ] = None  # None leaves it to P27
    clones: Annotated[
        int | None,
        Column(
            help="If empty, 6, or 1 for an NPC.",
            headers="number of clones, total clones, clones left / lives",
            least=1,
            noun="number of clones",
            seen_by="player",
        ),
    ] = None  # None leaves it to P16
    npc: Annotated[
        bool, Column(label="NPC", heading="NPC", headers="is npc, non player character")
    ] = False


class ParanoiaScenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    system: Literal["paranoia"]
    title: str = ""
    banner: str = ""  # a picture's name
    colour: str = ""
    exported: str = ""  # in an export of a running game, the step at which it was made
    house_rules: HouseRules = HouseRules()
    characters: tuple[ParanoiaCharacterRecord, ...]
    weapons: tuple[WeaponRecord, ...] = ()
    armour: tuple[ArmourRecord, ...] = ()
    gear: tuple[GearRecord, ...] = ()
    specialties: tuple[SpecialtyRecord, ...] = ()
    fields: tuple[FieldRecord, ...] = ()
    groups: tuple[GroupRecord, ...] = ()
    handouts: tuple[HandoutRecord, ...] = ()
