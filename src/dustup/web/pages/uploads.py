"""An uploaded scenario, from its files to its preview and back.

A preview carries its scenario in its own form, so only its pictures wait in the database. So do
files that the GM is asked about, since they are read again with the answers.
"""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from starlette.datastructures import UploadFile

from dustup.core.pictures import Picture
from dustup.errors import BadInput
from dustup.scenario.decode import OFFERED
from dustup.scenario.importer import Importer
from dustup.scenario.preview import preview
from dustup.scenario.questions import Choice, Doubt, Questions
from dustup.scenario.reading import Reading, Running, from_data, read_upload
from dustup.store import previews
from dustup.web.http.visit import Visit
from dustup.web.pages.handouts.fields import offered_in_preview

T = TypeVar("T")


class _File(NamedTuple):
    name: str
    raw: bytes


class Upload(NamedTuple):
    """How the files were read. With no `reading`, there are errors, or questions come first."""

    reading: Reading | None
    errors: Sequence[str]
    guessed: list[str]  # the names of the files that are not Unicode
    encodings: list[Choice]
    doubts: list[tuple[Doubt, bool]]  # each with whether it is ticked
    held: str = ""

    @property
    def context(self) -> dict[str, Any]:
        return {"upload": self} | ({"errors": self.errors} if self.errors else {})

    @property
    def status(self) -> int:
        return 400 if self.errors else 200


async def uploaded(visit: Visit, game: Running | None = None) -> Upload:
    """The files that were posted, or those that the posted answers are about."""
    store, asked = visit.host.store, list(map(str, visit.form.getlist("asked")))
    if held := visit.text("upload"):
        files = await _held(visit, held, _File)
        if (encoding := visit.text("encoding")) not in ("", *OFFERED):
            raise BadInput("That is not one of the encodings offered: upload the files again.")
        questions = Questions(encoding, list(map(str, visit.form.getlist("for_players"))))
    else:
        uploads = [each for each in visit.form.getlist("files") if isinstance(each, UploadFile)]
        files = [_File(each.filename, await each.read()) for each in uploads if each.filename]
        await visit.form.close()
        questions = Questions(for_players=())
    upload = await visit.host.jobs.start(_read, visit.site.importers, files, game, questions, asked)
    if not held and (upload.encodings or upload.doubts):
        held = secrets.token_hex(16)
        await asyncio.to_thread(previews.hold, store, held, files, visit.host.runtime.clock())
    return upload._replace(held=held)


def _read(
    importers: Mapping[str, Importer],
    files: list[_File],
    game: Running | None,
    questions: Questions,
    asked: list[str],
) -> Upload:
    reading: Reading | None = None
    errors: Sequence[str] = ()
    try:
        reading = read_upload(importers, files, game, questions)
    except BadInput as error:
        errors = error.messages
    encodings, guessed = questions.choices(), [each.name for each in questions.guesses]
    if encodings and not questions.encoding:  # a wrong guess garbles headers, and makes errors
        return Upload(None, (), guessed, encodings, [])

    if errors and not asked:  # no answer would mend them
        questions.doubts.clear()

    def is_ticked(doubt: Doubt) -> bool:
        if doubt.id in asked:
            return doubt.id in (questions.for_players or ())
        return game is not None and doubt.is_shown_in(game.scenario)

    doubts = [
        (each._replace(cells=each.cells[:3]), is_ticked(each)) for each in questions.doubts.values()
    ]
    is_open = not questions.doubts.keys() <= set(asked)
    return Upload(None if is_open else reading, errors, guessed, encodings, doubts)


async def _held(visit: Visit, name: str, kind: type[T]) -> list[T]:
    store = visit.host.store
    if name.isalnum() and (found := await asyncio.to_thread(previews.held, store, name, kind)):
        return found
    raise BadInput("This preview is too old to have its files: upload them again.")


async def shown(visit: Visit, reading: Reading, fields: Sequence[Any] = ()) -> dict[str, Any]:
    """A preview's context. `fields` are those that the game has already."""
    scenario, held = reading.scenario, visit.text("pictures")
    if reading.pictures and not held:
        held, now = secrets.token_hex(16), visit.host.runtime.clock()
        await asyncio.to_thread(previews.hold, visit.host.store, held, reading.pictures, now)
    return {
        "pictures": reading.pictures,
        "held": held if reading.pictures else "",
        "scenario": scenario,
        "notices": reading.notices,
        "columns": await asyncio.to_thread(offered_in_preview, scenario, fields),
        "tables": await asyncio.to_thread(preview, visit.site.importers[scenario.system], scenario),
        "carried": msgspec.json.encode(scenario).decode(),
        "once": secrets.token_hex(16),
    }


async def previewed(visit: Visit) -> Reading:
    """What the posted preview was of."""
    text, title = visit.text("scenario"), visit.text("title") if "title" in visit.form else None
    scenario = await visit.host.jobs.start(_carried, visit.site.importers, text, title)
    if (files := visit.text("upload")).isalnum():  # they hold every secret, and are done with
        await asyncio.to_thread(previews.release, visit.host.store, files)
    held = visit.text("pictures")
    return Reading(scenario, pictures=tuple(await _held(visit, held, Picture) if held else ()))


def _carried(importers: Mapping[str, Importer], text: str, title: str | None) -> Any:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("This form has lost its scenario: upload the file again.") from None
    if title is not None and isinstance(data, dict):
        data["title"] = title
    return from_data(importers, data)
