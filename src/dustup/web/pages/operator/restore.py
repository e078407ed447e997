"""Restoring a backup: choose a file, see what it holds, and tick the games to bring back."""

import asyncio
import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from starlette.datastructures import UploadFile
from starlette.responses import Response

from dustup.aside import jobs
from dustup.aside.pool import WorkerFailed
from dustup.backup import copies
from dustup.backup.kept import keep_copy, kept_folder
from dustup.backup.verification import Verdict, verify
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.beside import beside
from dustup.store import Store
from dustup.store.backups import scratch_copy
from dustup.store.large.trickling import trickle
from dustup.store.private import create_private
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit
from dustup.web.pages.operator.backup import COPYING

_UPLOAD = ".upload-"
_SMALL_FILE = 512 << 10


def at_hand(visit: Visit) -> list[tuple[Path, int]]:
    """The kept and the automatic copies with their times, the latest first. It blocks."""
    rotation = visit.site.options.backups
    folders = {beside(visit.host.store, "kept"): "[!.]*.db"}
    folders |= {rotation.folder: "dustup-*.db"} if rotation else {}
    found = []
    for folder, pattern in folders.items():
        with suppress(OSError):  # a stick can be pulled out, and a copy pushed out
            found += [(path, int(path.stat().st_mtime * 1000)) for path in folder.glob(pattern)]
    return sorted(found, key=lambda each: each[1], reverse=True)


async def restore_page(visit: Visit, errors: tuple[str, ...] = ()) -> Page:
    context = {"copies": await asyncio.to_thread(at_hand, visit), "errors": errors}
    return Page("operator/restore.html", context, 400 if errors else 200)


def _receive(store: Store, file: IO[bytes]) -> Path:
    """It waits on disk until the operator has chosen, or uploads another."""
    folder = kept_folder(store)
    path = folder / f"{_UPLOAD}{secrets.token_hex(8)}"
    try:
        for earlier in folder.glob(f"{_UPLOAD}*"):
            earlier.unlink()
        create_private(path)
        trickle(file, path)
    except OSError as error:
        raise BadInput(f"The file could not be received: {error.strerror}.") from None
    return path


def _chosen(visit: Visit) -> Path:
    uploads = beside(visit.host.store, "kept").glob(f"{_UPLOAD}*")
    for path in (*uploads, *(path for path, _ in at_hand(visit))):
        if path.name == visit.text("copy"):
            return path
    raise BadInput("That copy is not here. Choose a backup file, or another copy.")


def _is_small(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size <= _SMALL_FILE
    return True


def _verdicts(systems: Systems, path: Path) -> list[Verdict]:
    with scratch_copy(path) as copy:
        return [replace(each, engine=None) for each in verify(systems, copy, snapshot=False)]


def _contents(visit: Visit, path: Path, name: str) -> dict[str, Any]:
    host = visit.host
    try:
        verdicts = jobs.run(_verdicts, host.systems, path, small=_is_small(path))
        if not any(each.record for each in verdicts):
            raise BadInput(f"{path}: this backup holds no games.")
    except BadInput as error:
        _discard(path)
        # The rest of a message about a damaged database is advice for the command line.
        cause = error.messages[0].replace(str(path), name).partition(" Bring a sound")[0]
        raise BadInput(cause, "Nothing was changed. Choose another backup.") from None
    here = {record.id: record for record in host.store.games()}
    games = [each for each in verdicts if each.record]
    return {"name": name, "copy": path.name, "games": games, "here": here}


def _discard(path: Path) -> None:
    if path.name.startswith(_UPLOAD):
        path.unlink(missing_ok=True)


async def look_inside(visit: Visit) -> Page:
    def read() -> dict[str, Any]:
        upload = visit.form.get("file")
        if isinstance(upload, UploadFile) and upload.filename:
            return _contents(visit, _receive(visit.host.store, upload.file), upload.filename)
        path = _chosen(visit)
        return _contents(visit, path, path.name)

    try:
        return Page("operator/restore_games.html", await COPYING.here(read))
    except BadInput as error:
        return await restore_page(visit, tuple(error.messages))
    finally:
        await visit.form.close()


def _restores(store: Store, games: Collection[str]) -> dict[str, int]:
    """It changes in the commit that decides a restore of these games."""
    return {each.id: each.restores for each in store.games(closed_too=True) if each.id in games}


async def restore(visit: Visit) -> Page | Response:
    host, games = visit.host, set(map(str, visit.form.getlist("game")))

    def bring_back() -> None:
        path, now = _chosen(visit), host.runtime.clock()
        if not games:
            raise BadInput("No game was ticked, so nothing was restored.")
        keep = partial(keep_copy, host.systems, host.store, before="restoring", now=now)
        small = _is_small(path) and host.store.small(*games)
        before = _restores(host.store, games)
        try:
            jobs.run(
                copies.restore_into, host.systems, path, host.store, games, now, keep, small=small
            )
        except WorkerFailed:
            if _restores(host.store, games) == before:
                raise  # otherwise it is decided, and the server finishes it
        _discard(path)

    try:
        await COPYING.here(bring_back)
    except BadInput as error:
        return await restore_page(visit, tuple(error.messages))
    await host.poll()
    return visit.redirect(restored=" ".join(sorted(games)))
