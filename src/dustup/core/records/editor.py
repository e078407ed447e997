"""Makes a record from what a GM typed, which is read and checked as an imported cell is."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.codes import keyed_id
from dustup.core.commands import MAX_LIST
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.cells import (
    MAPPINGS,
    editable_cells,
    field_of,
    in_words,
    spoken,
    with_cell,
    written,
)
from dustup.core.records.checks import check_record, not_one_character, references
from dustup.core.records.commands import Add, Edit, EditCell
from dustup.core.records.differences import contrasted
from dustup.core.records.fields import Field, fields_of, noun_of
from dustup.core.records.lists import Names, uncounted
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.scenario import CharacterRecord, Problem, Record

S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=Record)

_MOST_PROBLEMS = 10
_MOST_COMMAS = 8  # in a name that is recognised within a list


class Rows(Protocol):
    """One of a game's tables, by folded name."""

    def get(self, key: str, /) -> Record | None: ...

    def values(self) -> Iterable[Record]: ...


def check_fresh(what: str, current: object, expected: object) -> None:
    """Refuse a correction that was made from an old page."""
    if expected is not None and fold(written(expected)) != fold(written(current)):
        raise _stale(what, current, expected)


def version(record: Struct) -> str:
    """A digest of a whole row, for the `expect` of an `EditRow`."""
    return keyed_id("", msgspec.json.encode(record))


def _change(field: Field, old: object, new: object) -> str:
    return f"goes from {' to '.join(contrasted(in_words(field, old), in_words(field, new)))}"


def _clipped(quote: str) -> str:
    return f"{quote[:200]}…'" if len(quote) > 202 else quote


def _stale(what: str, current: object, expected: object) -> Refusal:
    now, shown = map(_clipped, contrasted(current, expected))
    return Refusal("stale", "", f"{what} is now {now}, not {shown}: look again.")


@dataclass(frozen=True)
class Editor:
    """It reads only the rows that a record names, so that an edit depends on no others."""

    tables: Mapping[str, Rows]  # those that fields refer to
    rules: Callable[[Any], Iterable[Problem]] = lambda record: ()  # the game's own checks
    code: str = "bad_value"  # of the refusal, when a check fails

    def added(self, command: Add) -> Any:
        """The record that the command spells out."""
        given = (name for name in fields_of(command.record) if name in command.__struct_fields__)
        record = command.record(**{name: getattr(command, name) for name in given})
        return self.checked(self.cleaned(record))

    def with_changes(self, record: R, command: Edit) -> tuple[R, str]:
        """The record with each field that an `EditRow` gives, and the changes in words."""
        if command.expect not in (None, version(record)):
            message = f"'{record.name}' has been changed since you opened it: open it again."
            raise Refusal("stale", "", message)
        fields = fields_of(type(record))
        given = {name: new for name in fields if (new := getattr(command, name, None)) is not None}
        changed = self.checked(self.cleaned(replace(record, **given)))
        changes = [
            f"{spoken(record, name)} {_change(field, was, now)}"
            for name, field in fields.items()
            if (was := getattr(record, name)) != (now := getattr(changed, name))
        ]
        words = "; ".join(changes) or "nothing changes"
        return changed, f"The {noun_of(command.table)} '{record.name}': {words}"

    def edited(self, record: S, owner: str, command: EditCell) -> tuple[S, str]:
        """The record with one cell changed, and the change in words. `owner` is like "Ada's"."""
        cell = _cell_named(record, command.field)
        field, what = field_of(record, cell), f"{owner} {spoken(record, cell)}"
        old, expect = editable_cells(record).get(cell), command.expect
        if expect is not None and not self._is_same(field, old, expect):
            raise _stale(what, old, expect)
        try:
            new = self._cell(field, command.value, old)
        except values.Unreadable as error:
            raise Refusal("bad_value", "", f"{what} {error}") from None
        change = f"{what} {_change(field, old, new)}"
        return self.checked(with_cell(record, cell, new)), change

    def cleaned(self, record: S) -> S:
        """A record, or a whole scenario, with its values as the importer would have left them."""
        changed = {}
        for name, field in fields_of(type(record)).items():
            if (value := getattr(record, name)) != field.default:
                try:
                    changed[name] = self._read(field, value)
                except values.Unreadable as error:
                    raise Refusal("bad_value", "", f"'{name}' {error}") from None
        return replace(record, **changed)

    def checked(self, record: S) -> S:
        self.refuse(list(check_record((), record)) or list(self.rules(record)))
        for field, _, name in references(record):
            table = self.tables[field.refers]
            if table.get(fold(name)) is None and not _names_itself(record, name):
                if cause := not_one_character(field, name, self.tables):
                    raise Refusal("unknown_name", "", cause)
                known = (row.name for row in table.values())
                raise UnknownName(noun_of(field.refers), name, known)
        return record

    def refuse(self, problems: list[Problem]) -> None:
        if problems:
            messages = [each.message for each in problems[:_MOST_PROBLEMS]]
            if (more := len(problems) - _MOST_PROBLEMS) > 0:
                messages.append(f"There are {more} more.")
            raise Refusal(self.code, "", " ".join(messages))

    def _is_same(self, field: Field, old: Any, expect: Any) -> bool:
        if written(expect).strip() == written(old).strip():
            return True
        with suppress(values.Unreadable):
            return bool(written(expect).strip() and self._cell(field, expect, old) == old)
        return False

    def _cell(self, field: Field, typed: Any, old: Any) -> Any:
        """A cell that is left empty takes its default."""
        if field.holds == "names":
            return self._names(field, typed if isinstance(typed, tuple) else written(typed), old)
        if not (text := written(typed).strip()):
            if field.required:
                raise values.Unreadable("cannot be empty: fill it in.")
            return None if field.holds in MAPPINGS else field.default
        if field.holds in MAPPINGS:
            return values.whole(text) if field.holds == "ratings" else values.text(text)
        return self._read(field, typed if type(typed) is float else text)

    def _read(self, field: Field, value: Any) -> Any:
        match field.holds:
            case "name":
                name = self._spelt(field, values.name(value))
                return name.upper() if field.capitals else name.lower() if field.lowercase else name
            case "names":
                return self._names(field, value)
            case "choice":
                return values.choice(value, field.choices, field.synonyms)
            case "ratings" | "texts":
                if len(pairs := {values.name(k): each for k, each in value.items()}) < len(value):
                    raise values.Unreadable("has the same name twice: keep one.")
                return pairs
            case "row":
                return self.cleaned(value)
            case "rows":
                return tuple(map(self.cleaned, value))
        return getattr(values, field.holds)(value)

    def _names(self, field: Field, typed: str | tuple[str, ...], old: Any = ()) -> tuple[str, ...]:
        """Text is split. So is a listed entry that ought to name a row, and does not."""
        if isinstance(typed, str):
            names = self._split(field, typed, old)
        elif field.refers in self.tables:
            names = [name for entry in typed for name in self._split(field, entry, ())]
        else:
            names = list(map(values.name, typed))
        return tuple(self._spelt(field, name) for name in names)

    def _split(self, field: Field, text: str, old: Iterable[str]) -> list[str]:
        tables = [self.tables[field.refers]] if field.refers else self.tables.values()
        runs = list(_runs(text, field))
        runs += [name for run in runs for name in uncounted(run[:1000])] if field.refers else []
        rows = (table.get(fold(run)) for run in runs for table in tables)
        known = [*old, *(row.name for row in rows if row)]
        if ";" in text and not field.refers:  # then a comma is part of a name
            known += [piece for piece in re.split("[;\n]", text) if "," in piece]
        names = Names(known, counted=bool(field.refers)).split(text)
        # In a spreadsheet "Nothing" is an empty list. Here it may be a slip, so it is looked up.
        return [values.name(text)] if field.refers and text.strip() and not names else names

    def _spelt(self, field: Field, name: str) -> str:
        table = self.tables.get(field.refers)
        row = table.get(fold(name)) if table is not None and name else None
        return row.name if row else name


def _runs(text: str, field: Field) -> Iterator[str]:
    """Each stretch of a list that could be the name of a row."""
    for line in text.splitlines()[:MAX_LIST]:
        pieces = re.split("(?<=[,;])", values.name(line))[:MAX_LIST]
        for start in range(len(pieces)):
            # Where any name will do, only those with a comma in them need looking up.
            for length in range(1 if field.refers else 2, _MOST_COMMAS + 2):
                if start + length <= len(pieces):
                    yield "".join(pieces[start : start + length]).strip(",; ")


def _names_itself(record: Struct, name: str) -> bool:
    """A new row can refer to itself, though it is not in its table yet."""
    is_thing = isinstance(record, Record) and not isinstance(record, CharacterRecord)
    return is_thing and fold(getattr(record, "name", "")) == fold(name)


def _cell_named(record: Struct, typed: str) -> str:
    cells, typed = editable_cells(record), values.name(typed)
    if cell := next((each for each in cells if fold(each) == fold(typed)), None):
        return cell
    name, _, key = typed.partition(".")
    field = fields_of(type(record)).get(fold(name))
    if not (field and field.holds in MAPPINGS and key):
        raise UnknownName("field", typed, cells)
    return f"{field.name}.{key.strip()}"
