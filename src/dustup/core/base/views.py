"""What the base adds to views. They list only titles, so that no text is sent on every move."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.actions import Action, Field, optional
from dustup.core.base.model import ADD_COMMANDS, TABLES
from dustup.core.base.rows import rows_of
from dustup.core.base.state import BaseState
from dustup.core.documents import for_players
from dustup.core.fields.rules import own_fields
from dustup.core.groups.members import groups_of
from dustup.core.groups.model import GroupView
from dustup.core.handouts.printouts import values_of
from dustup.core.handouts.views import Sealed
from dustup.core.names import fold
from dustup.core.pictures import picture_id
from dustup.core.records.fields import noun_of
from dustup.core.records.forms import REASON, add_boxes, remove_forms
from dustup.core.references.mentions import who_mentions_whom
from dustup.core.scenario import CharacterRecord
from dustup.core.stages.rules import stage_actions
from dustup.core.system import System
from dustup.core.views import View

READ = Action("read", "Read a code", fields=(Field("code", "name", "The code"),), open=True)
_LINK = Action(
    "link_mentions",
    "Turn plain mentions into references",
    fields=(Field("words", "line", "Wherever a text says"), Field("character", "name", "Refer to")),
    open=True,
)
_PROSE = ("name", "portrait", "public", "secret")


class OpenSheet(Struct, frozen=True):
    """A character's sheet as its own player saw it, once the GM has opened every secret."""

    name: str
    public: str
    secret: str
    fields: dict[str, str | int]  # by label, the game's own values and then the GM's fields
    groups: list[GroupView]
    portrait: str = ""  # a picture's id


class BasePlayerView(View, kw_only=True):
    """The base of a player's view."""

    handouts: tuple[str, ...] = ()  # the titles of those that they may read
    sealed: list[Sealed] = []  # the packets that they have not opened
    groups: list[GroupView] = []  # their open ones
    sheets: list[OpenSheet] = []  # everyone's, after `end` with `reveal`


def open_actions(sealed: list[Sealed]) -> Iterator[Action]:
    for each in sealed:
        if not each.not_before:
            yield Action("open", f"Open when: {each.open_when}", {"handout": each.id})


def open_sheets(system: System, state: BaseState) -> list[OpenSheet]:
    """Every sheet with its secrets: for GMs, and for players once the game is revealed."""
    cast = system.export(state).characters
    return [_open_sheet(state, state.names[fold(row.name)], row) for row in cast]


def _open_sheet(state: BaseState, character: str, record: CharacterRecord) -> OpenSheet:
    values: dict[str, str | int] = {**values_of(state, record, _PROSE)}
    fields, groups = values | own_fields(state, character), groups_of(state, character, every=True)
    portrait = picture_id(state.key, record.portrait)
    public, secret = for_players(state, record.public), for_players(state, record.secret)
    return OpenSheet(record.name, public, secret, fields, groups, portrait)


def fill_for_gm(state: BaseState, view: Any) -> None:
    """A GM's view has `handouts` and `groups` too, and lists them all. It has `mentions`."""

    def make() -> tuple[tuple[str, ...], list[GroupView], list[Action]]:
        names = {table: tuple(row.name for row in rows_of(state, table)) for table in TABLES}
        groups = [GroupView(row.name, row.members) for row in rows_of(state, "groups")]
        return names["handouts"], groups, list(_gm_actions(state, names))

    view.handouts, view.groups, actions = state.remember("the GM's handouts", None, make)
    view.mentions = state.remember("mentions", None, lambda: who_mentions_whom(state))
    view.actions = [*view.actions, *actions, _LINK, *stage_actions(state)]


def _gm_actions(state: BaseState, names: dict[str, tuple[str, ...]]) -> Iterator[Action]:
    """People are open fields, so that a large cast is not listed once for each action."""
    to = optional("to", "names", "To", hint="Characters, groups or everyone.")
    if names["handouts"]:
        yield Action(
            "release", "Release a handout", {}, (_one_of("handout", names["handouts"]), to), True
        )
    if counters := tuple(field.name for field in state.fields.values() if field.counter):
        boxes = (
            replace(to, name="character", label="For", required=True),
            Field("field", "one", "Counter", choices=counters),
            Field("by", "number", "By", hint="A negative number takes away."),
        )
        yield Action("adjust", "Adjust a counter", fields=(*boxes, REASON), open=True)
    if names["fields"]:
        who, value = Field("character", "name", "Character"), optional("value", "line", "Value")
        cell = who, _one_of("field", names["fields"]), value, REASON
        yield Action("set_field", "Write in a field", fields=cell, open=True)
    for add in ADD_COMMANDS:
        table, noun, boxes_of_row = add.table, noun_of(add.table), add_boxes(add.record)
        yield Action(f"add_{noun}", f"Add a {noun}", fields=boxes_of_row, open=True)
        if names[table]:
            which = _one_of(noun, names[table])
            changes = (replace(box, required=False) for box in boxes_of_row)
            yield Action(f"edit_{noun}", f"Edit a {noun}", {}, (which, *changes, REASON), True)
    yield from remove_forms(**names)


def _one_of(noun: str, names: tuple[str, ...]) -> Field:
    return Field(noun, "one", noun.title(), choices=names)
