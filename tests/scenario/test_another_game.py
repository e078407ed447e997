"""A game that shared code has never heard of needs only its declarations."""

from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest
from msgspec import Struct

from dustup.core.records.fields import Column
from dustup.core.scenario import CharacterRecord, Record
from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.scenario.importer import Importer
from dustup.scenario.preview import preview
from dustup.scenario.reading import from_data, read_upload
from dustup.scenario.writing import template, to_data, write


class Sailor(CharacterRecord, frozen=True, kw_only=True):
    grit: Annotated[int, Column(headers="nerve")]
    ships: Annotated[tuple[str, ...], Column(refers="ships")] = ()
    knots: dict[str, int] = {}


class Ship(Record, frozen=True, kw_only=True):
    rig: Literal["sloop", "brig"]


class Letter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: str
    to: Annotated[tuple[str, ...], Column(shares=("characters",))] = ()
    text: Annotated[str, Column(prose=True)] = ""
    extra: dict[str, str] = {}


class Voyage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    system: Literal["voyage"]
    title: str = ""
    exported: str = ""
    characters: tuple[Sailor, ...]
    ships: tuple[Ship, ...] = ()
    letters: tuple[Letter, ...] = ()


SYSTEM = SimpleNamespace(name="voyage", scenario_type=Voyage, check=lambda scenario: [])
IMPORTER = Importer(system=SYSTEM, demo=Path("demo.yaml"))
IMPORTERS = {**GAMES.importers, "voyage": IMPORTER}
DATA = {
    "system": "voyage",
    "characters": [
        {"name": "Reed, Jr.", "grit": 3, "ships": ["Fair, Far", "Tern"], "knots": {"Bowline": 2}}
    ],
    "ships": [{"name": "Fair, Far", "rig": "brig"}, {"name": "Tern", "rig": "sloop"}],
    "letters": [{"title": "Orders", "to": ["Reed, Jr."], "text": "Sail at dawn."}],
}


def upload(**files):
    return read_upload(IMPORTERS, [(f"{name}.csv", text.encode()) for name, text in files.items()])


def test_its_tables_are_found_and_their_names_are_matched():
    scenario, notices, _ = upload(
        cast="Name;Nerve;Ships;Knots\nReed, Jr.;3;fair, far, TERN;Bowline 2",
        ships='Name,Rig\n"Fair, Far",Brig\nTern,sloop',
        letters='Title,To,Text\nOrders,"reed, jr.",Sail at dawn.',
    )
    assert (to_data(IMPORTER, scenario), notices) == (DATA, ())


@pytest.mark.parametrize("ending", ["xlsx", "zip", "yaml", "json"])
def test_its_export_reads_back(ending):
    scenario = from_data(IMPORTERS, DATA)
    file = f"voyage.{ending}", write(IMPORTER, ending, scenario)
    assert read_upload(IMPORTERS, [file]) == (scenario, (), ())


def test_its_errors_have_places():
    with pytest.raises(BadInput) as caught:
        upload(cast="Name,Grit\nReed,lots", ships="Name,Rig\nTern,", letters="Title,Text\n,Hello")
    assert sorted(caught.value.messages) == [
        "cast.csv, cell B2: Reed's grit is 'lots': write a number, such as 3.",
        "letters.csv, cell A2: The title is missing: fill it in.",
        "ships.csv, cell B2: Tern's rig is missing: write sloop or brig.",
    ]


def test_it_has_a_preview_and_a_template():
    tables = preview(IMPORTER, from_data(IMPORTERS, DATA))
    assert [table.title for table in tables] == ["Characters", "Ships", "Letters"]
    assert tables[2].rows == [["Orders", "Reed, Jr.", "Sail at dawn."]]
    assert read_upload(IMPORTERS, [("blank.xlsx", template(IMPORTER))]).scenario.system == "voyage"


def test_it_is_suggested_when_the_system_is_missing():
    with pytest.raises(BadInput, match="add 'system: voyage'"):
        from_data(IMPORTERS, {"characters": DATA["characters"]})
