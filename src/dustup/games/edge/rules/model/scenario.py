"""What a GM writes before an Edge game."""

from typing import Annotated, Literal

from msgspec import Struct

from dustup.core.fields.model import FieldRecord
from dustup.core.groups.model import GroupRecord
from dustup.core.handouts.model import HandoutRecord
from dustup.core.records.fields import Column
from dustup.core.scenario import LOCATION, SHOWN_AS, CharacterRecord, Record

Kind = Literal["weapon", "armour", "gear", "condition", "ability", "whammy"]

GANG_UP = "Gang Up"
SURPRISE = "Surprise"

_OV = Column(
    label="OV",
    heading="OV",
    help="Offense Value. On a card it is a bonus, or a burden if negative.",
    headers="offence value, offence, base ov, ov bonus, ov modifier, offence bonus,"
    "offensive value / attack, attack value, off, atk",
    seen_by="player",
)
_DV = Column(
    label="DV",
    heading="DV",
    help="Defense Value. On a card it is a bonus, or a burden if negative.",
    headers="defence value, defence, base dv, dv bonus, dv modifier, defence bonus,"
    "defensive value / def",
    seen_by="player",
)
_TRAITS = Column(
    help="A list, such as: Astral; Fringe", headers="trait", shares=("traits",), seen_by="player"
)
_IMMUNE = Column(
    label="Immune to",
    help="A list of traits, abilities or cards.",
    headers="immune to, immunity, immunities, immunity to",
    shares=("cards", "traits"),
    seen_by="player",
)
_KIND_SYNONYMS = (
    ("armor", "armour"),
    ("item", "gear"),
    ("equipment", "gear"),
    ("abilities", "ability"),
    ("whammies", "whammy"),
)
_CONDITION = "The name of a condition among the cards."


class HouseRules(Struct, frozen=True, omit_defaults=True):
    tie: Annotated[
        Literal["both", "beater", "nobody"],
        Column(
            label="A tie pops",
            headers="ties",
            synonyms=(("no one", "nobody"), ("neither", "nobody"), ("attacker", "beater")),
        ),
    ] = "both"
    minutes_out: Annotated[int | float, Column(least=0)] = 15
    self_service_klinik: Annotated[bool, Column(label="Fighters can finalize")] = False
    kill_by: Annotated[
        Literal["opponents", "anyone"],
        Column(
            label="Kill cards are played by",
            synonyms=(("opponent", "opponents"), ("anybody", "anyone"), ("everyone", "anyone")),
        ),
    ] = "opponents"
    klinik_name: Annotated[
        str,
        Column(
            label="The Klinik is called",
            help="As it reads after “Go to”, such as: the Infirmary",
            headers="name of the klinik, clinic name",
        ),
    ] = ""

    @property
    def klinik(self) -> str:
        return self.klinik_name or "the Klinik"

    @property
    def klinik_heading(self) -> str:
        return self.klinik[0].upper() + self.klinik[1:]

    def naming_klinik(self, sentence: str) -> str:
        """For the rules' own sentences, never for one that holds a user's words."""
        first, *rest = sentence.split("The Klinik")
        parts = (part.replace("the Klinik", self.klinik) for part in (first, *rest))
        return self.klinik_heading.join(parts)


class CardRecord(Record, frozen=True, kw_only=True):
    name: Annotated[
        str,
        Column(
            headers="card name, item name / card, item, title, weapon, armour, gear, equipment,"
            "condition, ability, whammy, cards, items",
        ),
    ]
    kind: Annotated[
        Kind,
        Column(
            help="Weapons, armour and gear are equipment, which is looted from the popped.",
            headers="card type, card kind, item type / type, category",
            synonyms=_KIND_SYNONYMS,
        ),
    ]
    ov: Annotated[int, _OV] = 0
    dv: Annotated[int, _DV] = 0
    foe_ov: Annotated[
        int,
        Column(
            label="Foe's OV",
            heading="Foe OV",
            help="0 or less: added to the beater's OV.",
            headers="opponent ov, enemy ov, foes ov, opponents ov, ov foe, foe offence",
            most=0,
        ),
    ] = 0
    foe_dv: Annotated[
        int,
        Column(
            label="Foe's DV",
            heading="Foe DV",
            help="0 or less: added to the victim's DV.",
            headers="opponent dv, enemy dv, foes dv, opponents dv, dv foe, foe defence",
            most=0,
        ),
    ] = 0
    against: Annotated[
        str,
        Column(
            label="Only against the trait",
            help="A trait. The card then counts only against an opponent who has it.",
            headers="vs, versus, only against, against trait",
            shares=("traits",),
        ),
    ] = ""
    traits: Annotated[tuple[str, ...], _TRAITS] = ()
    immune: Annotated[tuple[str, ...], _IMMUNE] = ()
    attached: Annotated[
        tuple[str, ...],
        Column(
            label="Attached cards",
            help="Conditions and abilities that travel with this equipment.",
            headers="attachments, attachment, attached cards",
            refers="cards",
            verb="has the attachment",
        ),
    ] = ()
    automatic: Annotated[
        bool | None,
        Column(
            label="Counts when surprised",
            help="Does it count when surprised? If empty, only weapons and armour do.",
            headers="auto",
        ),
    ] = None  # None leaves it to E33
    uses: Annotated[
        int | None,
        Column(
            help="If empty, 1 for a whammy or a kill card, and no limit for the rest.",
            headers="charges, number of uses, max uses",
            least=1,
            noun="number of uses",
        ),
    ] = None  # None leaves it to E4
    stealable: Annotated[
        bool,
        Column(
            label="Can be stolen",
            help="no if it can be neither looted nor given.",
            headers="lootable, can be stolen",
        ),
    ] = True
    effect: Annotated[
        Literal["escape", "kill"] | None,
        Column(
            help="escape lets a victim end a fight, and kill makes a pop a death.",
            headers="effects",
        ),
    ] = None
    inflicts: Annotated[
        str, Column(help=_CONDITION, headers="inflict", refers="cards", verb="inflicts")
    ] = ""
    cures: Annotated[str, Column(help=_CONDITION, headers="cure", refers="cards", verb="cures")] = (
        ""
    )
    text: Annotated[
        str,
        Column(
            headers="card text, rules text / description, flavour text, flavor text, rules",
            prose=True,
        ),
    ] = ""
    target_text: Annotated[
        str,
        Column(
            label="Text for the target",
            heading="Target text",
            help="What the target reads when it is played on them, in place of the text.",
            headers="targets text, text for target, text for the target, victim text",
            prose=True,
        ),
    ] = ""
    lasts: Annotated[
        str,
        Column(
            label="Wears off after",
            help="Such as 30m: how long this condition stays once it is inflicted or played.",
            headers="wears off after, wears off, lasts for",
            duration=True,
            noun="time to wear off",
        ),
    ] = ""
    playable: Annotated[
        bool,
        Column(
            label="Is played on someone",
            help="yes for a condition that its holder plays on someone, and that passes to them.",
        ),
    ] = False
    spare: Annotated[
        int,
        Column(
            label="Spare copies",
            help="How many copies start on the street, for a GM to place.",
            headers="spares, spare copies",
            least=0,
            most=1000,
            noun="number of spare copies",
        ),
    ] = 0
    shown_as: Annotated[str, SHOWN_AS] = ""
    location: Annotated[str, LOCATION] = ""

    @property
    def shown(self) -> str:
        """Its name, as players see it."""
        return self.shown_as or self.name


class EdgeCharacterRecord(CharacterRecord, frozen=True, kw_only=True):
    ov: Annotated[int, _OV]
    dv: Annotated[int, _DV]
    traits: Annotated[tuple[str, ...], _TRAITS] = ()
    immune: Annotated[tuple[str, ...], _IMMUNE] = ()
    cards: Annotated[
        tuple[str, ...],
        Column(
            help="Names from the Cards sheet, Gang Up or Surprise. For example: Crowbar; 2x Flare",
            headers="card, items, item, conditions, condition, abilities, ability, whammies,"
            "whammy, gear, equipment, weapons, weapon, armour, inventory, hand, holds, possessions,"
            "starting cards, starting items, special abilities",
            refers="cards",
            seen_by="player",
            editable=False,
        ),
    ] = ()
    temporary: Annotated[
        bool,
        Column(
            label="A temporary character",
            help="yes for a spare character, lent to a player who is out.",
            headers="temp, is temporary, is temp, temporary character, temp character",
            editable=False,
        ),
    ] = False


class EdgeScenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    system: Literal["edge"]
    title: str = ""
    banner: str = ""  # a picture's name
    colour: str = ""
    exported: str = ""  # in an export of a running game, the step at which it was made
    house_rules: HouseRules = HouseRules()
    characters: tuple[EdgeCharacterRecord, ...]
    cards: tuple[CardRecord, ...] = ()
    fields: tuple[FieldRecord, ...] = ()
    groups: tuple[GroupRecord, ...] = ()
    handouts: tuple[HandoutRecord, ...] = ()
