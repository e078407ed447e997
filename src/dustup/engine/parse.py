"""From plain data to a typed command, with errors that say what to write instead."""

from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgspec

from dustup.core.commands import SHARED_COMMANDS, Command
from dustup.core.names import did_you_mean, listed
from dustup.core.refusal import Malformed
from dustup.core.system import System


@cache
def vocabulary(system: System) -> dict[str, type[Command]]:
    return {str(kind.__struct_config__.tag): kind for kind in system.commands + SHARED_COMMANDS}


def command_type(system: System, do: object) -> type[Command]:
    known = vocabulary(system)
    if not isinstance(do, str):
        raise Malformed("A command needs 'do', with its name as text.")
    if do not in known:
        hint = did_you_mean(do[:50], known) or f"use one of {listed(sorted(known), 'or')}."
        raise Malformed(f"{system.name.title()} has no command {do[:50]!r}: {hint}")
    return known[do]


def parse_command(system: System, data: Any) -> Command:
    if not isinstance(data, dict):
        raise Malformed("A command is an object with 'do' and its fields.")
    kind = command_type(system, data.get("do"))
    try:
        command = msgspec.convert(data, kind)
        msgspec.json.encode(command)  # half a surrogate pair could never be stored
    except msgspec.ValidationError as error:
        raise Malformed(_explain(kind, data, error)) from None
    except UnicodeError:
        raise Malformed(f"'{data['do']}' holds text that is not valid Unicode.") from None
    return command


def _explain(kind: type[Command], data: dict[Any, Any], error: Exception) -> str:
    fields = msgspec.structs.fields(kind)
    names = [field.encode_name for field in fields]
    for name in data:
        if name != "do" and name not in names:
            hint = did_you_mean(str(name)[:50], names) or f"it takes {listed(names)}."
            return f"'{data['do']}' has no field {str(name)[:50]!r}: {hint}"
    missing = [f"'{f.encode_name}'" for f in fields if f.required and f.encode_name not in data]
    if missing:
        return f"'{data['do']}' needs {listed(missing)}."
    cause, _, place = str(error).partition(" - at ")
    place = place.replace("`", "").replace("$.", "")
    if words := _words(next((f.type for f in fields if f.encode_name == place), None)):
        hint = did_you_mean(str(data[place])[:50], words) or f"use {listed(words, 'or')}."
        return f"In '{data['do']}', '{place}' is wrong: {hint}"
    return f"In '{data['do']}', '{place}' is wrong: {cause[:1].lower()}{cause[1:200]}."


def _words(kind: Any) -> list[str]:
    """All that a field of this type can hold, if that is a few fixed words."""
    if get_origin(kind) is Literal:
        return list(map(str, get_args(kind)))
    return _words(get_args(kind)[0]) if NoneType in get_args(kind) else []
