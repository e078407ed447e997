"""From a posted form to a command, by the types of the command's own fields."""

from collections import defaultdict
from functools import cache
from hashlib import blake2s
from typing import Any

import msgspec
from msgspec import inspect
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from dustup.core.commands import Command
from dustup.core.refusal import Malformed
from dustup.core.system import System
from dustup.engine.parse import command_type
from dustup.host import commands
from dustup.web.http import receipts
from dustup.web.http.responses import json_response
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

_LISTS = (inspect.ListType, inspect.VarTupleType, inspect.SetType, inspect.FrozenSetType)


async def do(visit: SeatVisit) -> Response | Page:
    data = read_command(visit.system, visit.form)
    nonce = visit.text("_nonce")
    # One drawing of a form can send different commands, but each of them only once.
    key = blake2s(repr((nonce, data)).encode()).hexdigest() if nonce else ""
    key = visit.text("_key") or key  # the script has one for each tap
    answer = await visit.site.command(visit.seat, data, key, visit.text("_as"))
    scripted = "application/json" in visit.request.headers.get("accept", "")
    if answer.status == 200:
        text = await receipts.word(visit, data)
        if scripted:
            return receipts.for_script(json_response(answer.body), text)
        return receipts.for_next_page(visit, RedirectResponse(_back(visit), 303), text)
    if scripted:
        return json_response(answer.body, answer.status)
    await visit.look()
    return refused(visit, answer.data, answer.status)


async def cancel(visit: SeatVisit) -> Response:
    """The script cannot tell whether a command that got no answer has arrived, or still will."""
    if not (key := visit.text("_key")):
        raise HTTPException(400, "Say which command to cancel, with its '_key'.")
    answer = await visit.change(lambda _game, tx: commands.cancel(tx, visit.seat, key))
    return json_response(answer.body, answer.status)


def _back(visit: SeatVisit) -> str:
    back = visit.text("_back")
    return back if back.startswith(visit.base) else visit.base


def refused(visit: SeatVisit, answer: dict[str, Any], status: int) -> Page:
    """It gives back what was typed."""
    typed = [v for n, v in visit.form.multi_items() if n[:1] != "_" and len(str(v)) > 20]
    return Page("refused.html", {"answer": answer, "back": _back(visit), "typed": typed}, status)


def read_command(system: System, form: FormData) -> dict[str, Any]:
    """`_given` is JSON, and so is `_choice`, with which one option can set several fields.

    A list repeats its field, and an object's parts are "field.part". In a list of objects they
    are "field.0.part", and an object that is left blank is left out. "_before_FIELD" goes in
    front of what was typed in that field.
    """
    try:
        data: dict[str, Any] = {}
        for name in "_given", "_choice":
            data |= msgspec.json.decode(str(form.get(name) or "{}"), type=dict[str, Any])
        data["do"] = form.get("do") or data.get("do")
        fields = _fields(command_type(system, data["do"]))
    except (msgspec.DecodeError, Malformed, RecursionError) as error:
        raise HTTPException(400, str(error)) from None
    posted = [(n, v.replace("\r\n", "\n")) for n, v in form.multi_items() if isinstance(v, str)]
    before = {n.removeprefix("_before_"): v for n, v in posted if n.startswith("_before_")}
    posted = [(n, before[n] + v.strip() if n in before else v) for n, v in posted]
    return data | _object(fields, posted, data)


@cache
def _fields(kind: type[Command]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return info.fields


Posted = list[tuple[str, str]]


def _object(
    fields: tuple[inspect.Field, ...], posted: Posted, given: dict[str, Any]
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    named = {key.partition(".")[0] for key, _ in posted}
    for field in fields:
        name = field.encode_name
        needed = field.required and name not in given
        if not (needed or name in named):
            continue
        kinds = _kinds(field.type)
        texts = [text for key, text in posted if key == name and text.strip()]
        parts = [(key[len(name) + 1 :], t) for key, t in posted if key.startswith(name + ".")]
        first = kinds[0]
        if isinstance(first, inspect.StructType):
            if parts:
                found[name] = _object(first.fields, parts, {})
        elif isinstance(first, inspect.DictType):
            values = _kinds(first.value_type)
            if filled := {key: _value(values, text) for key, text in parts if text.strip()}:
                found[name] = filled
        elif isinstance(first, _LISTS) and isinstance(first.item_type, inspect.StructType):
            rows: defaultdict[str, Posted] = defaultdict(list)
            for key, text in parts:
                row, _, part = key.partition(".")
                rows[row].append((part, text))
            used = [row for row in rows.values() if any(text.strip() for _, text in row)]
            found[name] = [_object(first.item_type.fields, row, {}) for row in used]
        elif isinstance(first, _LISTS):
            lines = [line for text in texts for line in text.split("\n") if line.strip()]
            if lines or needed:
                found[name] = [_value(_kinds(first.item_type), line) for line in lines]
        elif texts:
            found[name] = _value(kinds, texts[-1])
        elif needed and any(key == name for key, _ in posted):
            found[name] = ""
    return found


def _kinds(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _kinds(kind.type)
    if isinstance(kind, inspect.UnionType):
        found = [each for part in kind.types for each in _kinds(part)]
        return [each for each in found if not isinstance(each, inspect.NoneType)]
    return [kind]


def _value(kinds: list[inspect.Type], text: str) -> Any:
    """What cannot be converted stays text, for the command's own check to explain."""
    text, types = text.strip(), {type(kind) for kind in kinds}
    if inspect.StrType in types:
        return text
    if inspect.BoolType in types and text in ("true", "on", "yes", "false", "no"):
        return text not in ("false", "no")
    for kind, convert in (inspect.IntType, int), (inspect.FloatType, float):
        if kind in types:
            try:
                return convert(text.replace("−", "-"))
            except ValueError:
                continue
    return text
