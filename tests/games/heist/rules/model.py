from typing import Annotated, Literal

from msgspec import Struct

from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.records.commands import ReviseScenario, add_command, edit_cell_command
from dustup.core.records.events import Merged, Renaming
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
    exported: str = ""
    house_rules: HouseRules = HouseRules()
    characters: tuple[Thief, ...]


class Crack(Command, frozen=True, tag="crack"):
    """Roll a die, and take that much unless it is above your nerve."""

    roles = frozenset({Role.PLAYER})


AddThief = add_command("characters", Thief, "Add to the gang.")
Edit = edit_cell_command("characters", Thief, "Change one field of a sheet.", do="edit")


class Revise(ReviseScenario, frozen=True, kw_only=True, tag="revise"):
    scenario: Scenario


class Imported(Merged, frozen=True, tag="imported"):
    scenario: Scenario


class Renamed(Renaming, frozen=True, tag="renamed"):
    pass


class Written(Event, frozen=True, tag="written"):
    who: str
    sheet: Thief


class Cracked(Event, frozen=True, tag="cracked"):
    who: str
    loot: int


class HeistState(State):
    def make_tables(self):
        self.cast = self.table("cast", Thief)
        self.loot = self.table("loot", int)


class Summary(Struct):
    nerve: int
    loot: int
    secret: str


class HeistView(View, kw_only=True):
    characters: dict[str, Summary]
