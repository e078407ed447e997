"""The boxes in which a GM adds a record or edits one of its fields."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dustup.core import actions
from dustup.core.actions import Action, FieldKind
from dustup.core.commands import MAX_NUMBER
from dustup.core.records.cells import written
from dustup.core.records.fields import Field, fields_of

REASON = actions.optional("reason", "line", "Why?")

_YES_NO = ("yes", "no")
_TYPED: dict[str, FieldKind] = {"text": "prose", "whole": "number", "names": "names"}
_CHOSEN: dict[str, FieldKind] = {"names": "many", "ratings": "numbers"}


def add_boxes(record: type[Struct], **choices: Iterable[str]) -> tuple[actions.Field, ...]:
    """`choices` has the names to pick from, by table, or by field for ratings."""
    boxes = []
    for field in fields_of(record).values():
        if (source := field.refers or field.name) in choices:
            if names := tuple(choices[source]):
                kind = _CHOSEN.get(field.holds, "one")
                boxes.append(actions.Field(field.name, kind, field.label, field.required, names))
        elif field.holds == "flag" and field.default is not None:
            ticked = field.default or None
            boxes.append(actions.optional(field.name, "flag", field.label, default=ticked))
        elif field.holds not in ("ratings", "texts"):
            boxes.append(_box(field))
    return tuple(boxes)


def edit_form(do: str, given: dict[str, Any], field: Field, value: object) -> Action:
    """The form carries the value that it shows, so that a stale edit is refused."""
    shown = written(value) if isinstance(value, bool | None) else value
    box = replace(_box(field), name="value", default=None if shown == "" else shown)
    if box.kind == "one":
        box = replace(box, required=field.required or field.default is not None)
    elif box.kind == "names" and isinstance(shown, str):
        box = replace(box, kind="line")
    return Action(do, box.label, {**given, "field": field.name, "expect": shown}, (box, REASON))


def remove_forms(**tables: Iterable[str]) -> Iterator[Action]:
    """From each table's names. They are open, since something in play may rest on a row."""
    for table, names in tables.items():
        if choices := tuple(names):
            boxes = actions.Field("name", "one", "Name", choices=choices), REASON
            yield Action("remove", f"Remove from the {table}", {"table": table}, boxes, open=True)


def _box(field: Field) -> actions.Field:
    choices = _YES_NO if field.holds == "flag" else field.choices
    least, most = (None if abs(end) == MAX_NUMBER else end for end in (field.least, field.most))
    kind = "one" if choices else _TYPED.get(field.holds, "line")
    # The help for flags and for names of other rows speaks of spreadsheets.
    hint = "" if choices or field.refers else field.help
    return actions.Field(
        field.written, kind, field.label, field.required, choices, least, most, hint=hint
    )
