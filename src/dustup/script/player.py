"""Plays a script, step by step, on a game in memory."""

from typing import Any

import msgspec
from msgspec import Struct

from dustup.core.refusal import Malformed, Refusal, UnknownName
from dustup.core.roles import GM, Viewer
from dustup.engine.history import Item, Reader
from dustup.engine.local import LocalGame
from dustup.errors import BadInput
from dustup.scenario.importer import Importer
from dustup.script.expectations import Finding, check, unknown_things
from dustup.script.reader import Script
from dustup.script.steps import HandOver, ScriptStep, Send, SetCalendar, Wait


class Beat(Struct, frozen=True):
    """What one step came to."""

    number: int
    step: ScriptStep
    told: list[str]  # the new history that the watcher may read
    refusal: str
    failures: list[str]
    view: bytes  # the watching player's view afterwards, as JSON


class Result(Struct, frozen=True):
    """How a script ended: every character's summary, the street, and each failure's place."""

    ok: bool
    characters: dict[str, dict[str, Any]]
    street: list[str]
    failures: list[str]


class Performance(Struct, frozen=True):
    title: str
    beats: list[Beat]
    result: Result


def perform(script: Script, watcher: str | None = None) -> Performance:
    """Play every step, even after a failure. Raises `BadInput` with all of a bad script's errors.

    The watcher is a player's name, or None for the GM.
    """
    game = LocalGame(script.importer.system, script.scenario, script.seed, script.key)
    try:
        viewer = GM if watcher is None else game.player(watcher)
    except UnknownName as error:
        raise BadInput(*script.errors(), f"{script.source}: {error.message}") from None
    beats, failures, errors = [], [], list(script.problems)
    for number, (place, step) in enumerate(script.steps, 1):
        if isinstance(step, BadInput):
            errors += [f"{place}: {message}" for message in step.messages]
            continue
        before = len(game.items)
        refusal, findings = _take(step, game, script.importer)
        errors += [f"{place}: {each.message}" for each in findings if each.bad]
        failures += [f"{place}: {each.message}" for each in findings]
        view = b"" if viewer is GM else msgspec.json.encode(game.view(viewer))
        told = _readable(game, game.items[before:], viewer)
        beats.append(Beat(number, step, told, refusal, [f.message for f in findings], view))
    if errors:
        raise BadInput(*errors)
    end: Any = game.engine.view(GM)
    characters, street = msgspec.json.decode(
        msgspec.json.encode((end.characters, getattr(end, "street", [])))
    )
    result = Result(not failures, characters, street, failures)
    return Performance(script.scenario.title or script.source, beats, result)


def _readable(game: LocalGame, items: list[Item], viewer: Viewer) -> list[str]:
    reader = Reader(game.engine.readers(viewer))
    entries = [item.entry for item in items if game.engine.history.may_read(reader, item)]
    return [f"{entry.author}: {entry.text}" if entry.author else entry.text for entry in entries]


def _take(step: ScriptStep, game: LocalGame, importer: Importer) -> tuple[str, list[Finding]]:
    if isinstance(step, Send):
        return _send(step, game, importer)
    if isinstance(step, Wait):
        game.wait(step.milliseconds)
        return "", []
    if isinstance(step, SetCalendar):
        game.set_calendar(step.by)
        return "", []
    if isinstance(step, HandOver):
        try:
            game.hand_over(step.character)
        except UnknownName as error:
            return "", [Finding(error.message, bad=True)]
        return "", []
    return "", list(check(step, game, importer))


def _send(step: Send, game: LocalGame, importer: Importer) -> tuple[str, list[Finding]]:
    do = step.command["do"]
    try:
        game.apply(step.command)
    except Malformed as error:
        return "", [Finding(str(error), bad=True)]
    except Refusal as refusal:
        if step.refused is False:
            if isinstance(refusal, UnknownName):
                return "", [Finding(refusal.message, bad=True)]
            misspelt = list(unknown_things(step.command, game, importer))
            return "", misspelt or [Finding(f"'{do}' was refused: {refusal}")]
        if step.refused not in (True, refusal.rule):
            return "", [Finding(f"'{do}' was refused, but not under {step.refused}: {refusal}")]
        return str(refusal), []
    return "", [
        Finding(f"'{do}' should have been refused, and was accepted.")
    ] if step.refused else []
