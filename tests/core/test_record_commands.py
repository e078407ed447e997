"""A field is declared once: the commands that add and edit its record follow."""

from typing import Annotated

import msgspec
import pytest

from dustup.core.handouts.model import HandoutRecord
from dustup.core.records.commands import add_command, edit_cell_command, edit_row_command
from dustup.core.records.editor import Editor
from dustup.core.records.fields import Column
from dustup.core.refusal import Refusal


class Diary(HandoutRecord, frozen=True, kw_only=True):
    pages: Annotated[int, Column(least=1)] = 1


ADD = add_command("diaries", Diary, "Add a diary.")
EDIT_ROW = edit_row_command("diaries", Diary, "Change a diary.")
EDIT_CELL = edit_cell_command("diaries", Diary, "Change one field of a diary.")


def test_a_new_field_can_be_added_and_edited_either_way():
    add = msgspec.convert({"do": "add_diary", "title": "Mine", "pages": 3}, ADD)
    diary = Editor({}).added(add)
    assert diary == Diary(name="Mine", pages=3)
    edit = {"do": "edit_diary", "diary": "Mine"}
    whole = msgspec.convert(edit | {"pages": 4}, EDIT_ROW)
    cell = msgspec.convert(edit | {"field": "pages", "value": "4"}, EDIT_CELL)
    assert whole.row_name == cell.row_name == "Mine"
    assert Editor({}).with_changes(diary, whole)[0] == Diary(name="Mine", pages=4)
    assert Editor({}).edited(diary, "Mine's", cell)[0] == Diary(name="Mine", pages=4)


def test_a_new_fields_limits_are_checked():
    edit = msgspec.convert({"do": "edit_diary", "diary": "Mine", "pages": 0}, EDIT_ROW)
    with pytest.raises(Refusal, match="from 1 to"):
        Editor({}).with_changes(Diary(name="Mine"), edit)
