"""The API's schema, made from the same types that commands and views are checked against."""

from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec

from dustup.core.handouts.views import HandoutText
from dustup.core.history import Told
from dustup.core.system import System
from dustup.engine.parse import vocabulary
from dustup.web.http.limits import MAX_KEY

MAX_PAGE = 200


class Done(msgspec.Struct):
    ok: bool


class Failure(msgspec.Struct):
    message: str


class Refused(Failure):
    refused: str
    rule: str


class History(msgspec.Struct):
    history: list[Told]


class Handouts(msgspec.Struct):
    handouts: list[HandoutText]


def _json(description: str, shape: Any) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": {"schema": shape}}}


def _parameter(name: str, place: str, description: str, **shape: Any) -> dict[str, Any]:
    parameter = {"name": name, "in": place, "description": description}
    return parameter | {"required": place == "path", "schema": {"type": "string"} | shape}


@cache
def schema(systems: tuple[System, ...]) -> bytes:
    commands = list(dict.fromkeys(c for each in systems for c in vocabulary(each).values()))
    views = [view for each in systems for view in each.views]
    (done, failure, refused, history, handouts, *rest), components = msgspec.json.schema_components(
        [Done, Failure, Refused, History, Handouts, *commands, *views],
        ref_template="#/components/schemas/{name}",
    )
    game = _parameter("game", "path", "The game's id.")

    def operation(summary: str, answers: dict[str, Any], *parameters: Any) -> dict[str, Any]:
        failures = {
            "400": "The request is malformed.",
            "401": "The token opens no seat in this game.",
            "404": "There is no such route.",
            "429": "Too many requests, streams or wrong codes.",
            "503": "The database failed. Retry, with the same Idempotency-Key.",
        }
        return {
            "summary": summary,
            "security": [{"token": []}],
            "parameters": [game, *parameters],
            "responses": answers | {s: _json(text, failure) for s, text in failures.items()},
        }

    send = operation(
        "Send one command.",
        {
            "200": _json("It is on disk.", done),
            "403": _json("The seat has no right to it.", refused),
            "409": _json("The rules refuse it.", refused),
            "413": _json("The body is too big.", failure),
            "422": _json("The key was used for another command.", failure),
        },
        _parameter("Idempotency-Key", "header", "A repeat does nothing more.", maxLength=MAX_KEY),
    )
    send["requestBody"] = _json("A command.", {"anyOf": rest[: len(commands)]}) | {"required": True}
    events = {"description": "A view in each event.", "content": {"text/event-stream": {}}}
    view = _json("The seat's view.", {"anyOf": rest[len(commands) :]})
    older = operation(
        "Page through the seat's history.",
        {"200": _json("The latest entries that match, oldest first.", history)},
        _parameter("before", "query", "Only entries before the one with this id."),
        _parameter("thread", "query", "Only this thread."),
        _parameter("search", "query", "Only entries with all these words and quoted phrases."),
        _parameter("limit", "query", "How many.", type="integer", minimum=1, maximum=MAX_PAGE),
    )
    library = {"200": _json("Those that the seat may read now.", handouts)}
    health = {"200": _json("Ready.", done), "503": _json("The database is down.", failure)}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "dustup", "version": version("dustup")},
        "paths": {
            "/healthz": {"get": {"summary": "Is the server ready?", "responses": health}},
            "/api/games/{game}/view": {"get": operation("Get the view.", {"200": view})},
            "/api/games/{game}/stream": {"get": operation("Follow the view.", {"200": events})},
            "/api/games/{game}/history": {"get": older},
            "/api/games/{game}/handouts": {"get": operation("Get the handouts.", library)},
            "/api/games/{game}/commands": {"post": send},
        },
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
    return msgspec.json.encode(document)
