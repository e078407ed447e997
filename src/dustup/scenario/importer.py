"""What a game tells the code that reads and writes its scenarios.

Most of that follows from the declarations of its fields. An importer adds only what they cannot
say, so a game with plain tables needs no more than `Importer(system=..., demo=...)`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from dustup.core.records.fields import Field, fields_of
from dustup.core.scenario import CharacterRecord
from dustup.core.system import System
from dustup.scenario.starter import Starter

Cells = list[list[str | int]]

PLAY_HEADING = "As play stands"  # the first cell of a `play_sheet`

_CAST_TITLES = "chars cast pcs npcs roster roles players temps"


@dataclass(frozen=True, kw_only=True)
class Ratings:
    """A field of names with numbers, which can also be written as a column for each name."""

    field: str
    noun: str
    example: str  # such as "Wit 8; Luck 6"
    usual: str = ""  # headers that are always ratings, separated by commas
    never: str = ""  # headers of small numbers that are not ratings


@dataclass(frozen=True, kw_only=True)
class Hints:
    """How GMs write one of a game's tables. Every part is optional."""

    titles: str = ""  # words for it in a sheet's name, besides its own, separated by spaces
    name_headers: str = ""  # the game's own headers for the name column, separated by commas
    title_required: bool = False  # an untitled table is skipped if there is a titled one
    title_only: bool = False  # an untitled table is never taken for it, nor one that does not fit
    never_with: str = ""  # headers that show a table to be another one, separated by commas
    telling: tuple[str, ...] = ()  # columns that few other sheets have
    # For a field, a pattern that some cell must match if the sheet's name says nothing.
    patterns: Mapping[str, str] = field(default_factory=dict)
    # For a word in a sheet's name, the field and value that it gives rows with no such column.
    implied: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    mixed: str = ""  # words in a sheet's name that show that it holds rows of several kinds
    namesake: str = ""  # the field of a column that has the table's name, beside a Name column
    # Numbers and flags whose headers GMs also use for notes. A column that holds anything else is
    # the GM's own, and so is a list that holds sentences.
    ambiguous: tuple[str, ...] = ()
    # Headers of columns that players read, though a GM may have meant them as notes, each with a
    # header that leaves no doubt. The GM is asked, unless the sheet is an export or a template.
    disclosed: Mapping[str, str] = field(default_factory=dict)
    ratings: Ratings | None = None
    # Rewrites a sheet's row in place. It gives a field and a message if the row cannot be read.
    shorthand: Callable[[dict[str, Any]], tuple[str, str] | None] = lambda row: None
    # What takes the place of a wrong required value, so that the other checks can still run.
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    always_written: tuple[str, ...] = ()  # lists that YAML and JSON show even when empty


@dataclass(frozen=True)
class Pile:
    """Things that nobody holds. The GM's view lists their names, under the pile's `name`."""

    name: str  # a script checks it with the step `expect_NAME`
    table: str  # that the things are rows of
    example: str  # one such thing, for messages


_SHARED_HINTS = {
    "fields": Hints(telling=("seen_by", "counter")),
    "groups": Hints(telling=("members",), title_required=True),
    "handouts": Hints(telling=("to", "after", "on_scan", "open_when", "face")),
}


@dataclass(frozen=True, eq=False)
class TableSpec:
    """One of a scenario's tables: its fields, and how GMs write it."""

    name: str
    fields: Mapping[str, Field]  # without `extra`
    hints: Hints

    @cached_property
    def key(self) -> str:
        """The field that names a row."""
        return next(iter(self.fields))

    @property
    def is_cast(self) -> bool:
        return self.name == "characters"

    @cached_property
    def required(self) -> list[str]:
        """The required fields besides the key."""
        return [name for name, each in self.fields.items() if each.required and name != self.key]

    @cached_property
    def telling(self) -> list[str]:
        common = (self.key, *CharacterRecord.__struct_fields__)
        own = [name for name in self.fields if name not in common]
        return list(self.hints.telling) or self.required or own

    @cached_property
    def titles(self) -> set[str]:
        usual = _CAST_TITLES if self.is_cast else ""
        return {self.name, self.name.removesuffix("s"), *usual.split(), *self.hints.titles.split()}


@dataclass(frozen=True, eq=False, kw_only=True)
class Importer:
    system: System
    demo: Path  # its opening commands, if it has any, are beside it in demo-opening.yaml
    starter: Starter | None = None
    hints: Mapping[str, Hints] = field(default_factory=dict)  # by table
    # Names that need no row, by what fields refer to them as.
    built_in: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # What is allowed in a scenario, but is more likely a slip.
    warnings: Callable[[Any], Iterable[str]] = lambda scenario: ()
    # From the GM's view to where play stands: one more sheet of an export, which importing skips.
    play_sheet: Callable[[Any], Cells] = lambda view: []
    # For scripts: one of the game's clauses, and narrower types for the fields of a summary.
    example_clause: str = ""
    summary_types: Mapping[str, Any] = field(default_factory=dict)
    piles: tuple[Pile, ...] = ()

    @property
    def title(self) -> str:
        return self.system.name.title()

    @property
    def _parts(self) -> Mapping[str, Field]:
        scenario: type = self.system.scenario_type
        return fields_of(scenario)

    @cached_property
    def tables(self) -> dict[str, TableSpec]:
        tables = {}
        for name, each in self._parts.items():
            if each.holds == "rows":
                fields = {k: v for k, v in fields_of(each.row).items() if k != "extra"}
                hints = self.hints.get(name) or _SHARED_HINTS.get(name, Hints())
                tables[name] = TableSpec(name, fields, hints)
        return tables

    @cached_property
    def house_rules(self) -> Mapping[str, Field]:
        rules = self._parts.get("house_rules")
        return fields_of(rules.row) if rules else {}

    def names(self, scenario: Any) -> dict[str, list[str]]:
        """The names that can be referred to: those of each table's rows, and the built-in ones."""
        return self.with_built_in(
            {
                name: [getattr(row, table.key) for row in getattr(scenario, name)]
                for name, table in self.tables.items()
            }
        )

    def with_built_in(self, names: Mapping[str, list[str]]) -> dict[str, list[str]]:
        return {
            kind: [*names.get(kind, ()), *self.built_in.get(kind, ())]
            for kind in (*names, *self.built_in)
        }


Importers = Mapping[str, Importer]
