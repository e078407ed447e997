from typing import Annotated, Literal

from msgspec import Struct

from dustup.core.commands import Command, Name, Reason
from dustup.core.events import Event
from dustup.core.records.commands import EditField
from dustup.core.records.fields import Column
from dustup.core.roles import Role
from dustup.core.scenario import CharacterRecord
from dustup.core.state import State
from dustup.core.views import View


class Thief(CharacterRecord, frozen=True, kw_only=True):
    nerve: Annotated[int, Column(headers="grit", least=1, most=6)]


class HouseRules(Struct, frozen=True, omit_defaults=True):
    pass


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True):
    system: Literal["heist"]
    title: str = ""
    house_rules: HouseRules = HouseRules()
    characters: tuple[Thief, ...]


class Crack(Command, frozen=True, tag="crack"):
    """Roll a die, and take that much unless it is above your nerve."""

    roles = frozenset({Role.PLAYER})


class Edit(EditField, frozen=True, tag="edit"):
    character: Name


class Revise(Command, frozen=True, tag="revise"):
    scenario: Scenario
    reason: Reason


class Imported(Event, frozen=True, tag="imported"):
    title: str
    cast: dict[str, Thief]


class Written(Event, frozen=True, tag="written"):
    who: str
    sheet: Thief


class Cracked(Event, frozen=True, tag="cracked"):
    who: str
    loot: int


class HeistState(State):
    def make_tables(self):
        self.cast = self.table("cast", Thief)
        self.imported = self.table("imported", Thief)
        self.loot = self.table("loot", int)


class Summary(Struct):
    nerve: int
    loot: int
    secret: str


class HeistView(View, kw_only=True):
    characters: dict[str, Summary]
