"""Restoring a backup: choose a file, see what it holds, and tick the games to bring back."""

import asyncio
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from starlette.datastructures import UploadFile
from starlette.responses import Response

from dustup.backup import copies
from dustup.backup.kept import keep_copy, kept_folder
from dustup.backup.rotation import usual_folder
from dustup.backup.verification import Verdict, verify
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.host import Host
from dustup.jobs.pool import JobFailed
from dustup.store import Store
from dustup.store.copies.backups import scratch_copy
from dustup.store.failures import NoRoom
from dustup.store.private import create_private
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit

_UPLOAD = ".upload-"


def at_hand(visit: Visit) -> list[tuple[Path, int]]:
    """The kept and the automatic copies with their times, the latest first. It blocks."""
    rotation = visit.site.options.backups
    folders = {visit.host.store.local_path("kept"): "[!.]*.db"}
    folders[usual_folder(visit.host.store)] = "dustup-*.db"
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
        with path.open("wb") as received:
            shutil.copyfileobj(file, received)
    except OSError as error:
        _discard(path)
        raise BadInput(f"The file could not be received: {error.strerror}.") from None
    return path


def _chosen(visit: Visit) -> Path:
    uploads = visit.host.store.local_path("kept").glob(f"{_UPLOAD}*")
    for path in (*uploads, *(path for path, _ in at_hand(visit))):
        if path.name == visit.text("copy"):
            return path
    raise BadInput("That copy is not here. Choose a backup file, or another copy.")


def _verdicts(systems: Systems, path: Path) -> list[Verdict]:
    with scratch_copy(path) as copy:
        return [replace(each, engine=None) for each in verify(systems, copy)]


async def _contents(visit: Visit, path: Path, name: str) -> dict[str, Any]:
    host = visit.host
    try:
        verdicts = await host.jobs.start(_verdicts, host.systems, path)
        if not any(each.record for each in verdicts):
            raise BadInput(f"{path}: this backup holds no games.")
    except BadInput as error:
        await asyncio.to_thread(_discard, path)
        if isinstance(error, JobFailed):  # the backup may well be sound
            raise
        if isinstance(error, NoRoom):
            raise NoRoom(name, "unpack it") from None
        # The rest of a message about a damaged database is advice for the command line.
        cause = error.messages[0].replace(str(path), name).partition(" Bring a sound")[0]
        raise BadInput(cause, "Nothing was changed. Choose another backup.") from None
    here = {record.id: record for record in await host.read_games()}
    games = [each for each in verdicts if each.record]
    sound = (each.record for each in games if each.record and not each.faults)
    paused = {record.id for record in sound if copies.comes_back_paused(host.systems, record)}
    return {"name": name, "copy": path.name, "games": games, "here": here, "paused": paused}


def _discard(path: Path) -> None:
    if path.name.startswith(_UPLOAD):
        path.unlink(missing_ok=True)


async def look_inside(visit: Visit) -> Page:
    upload = visit.form.get("file")
    try:
        if isinstance(upload, UploadFile) and upload.filename:
            path = await asyncio.to_thread(_receive, visit.host.store, upload.file)
            name = upload.filename
        else:
            path = await asyncio.to_thread(_chosen, visit)
            name = path.name
        return Page("operator/restore_games.html", await _contents(visit, path, name))
    except BadInput as error:
        return await restore_page(visit, tuple(error.messages))
    finally:
        await visit.form.close()


async def restore(visit: Visit) -> Page | Response:
    host, games = visit.host, set(map(str, visit.form.getlist("game")))
    try:
        path = await asyncio.to_thread(_chosen, visit)
        if not games:
            contents = await _contents(visit, path, visit.text("name") or path.name)
            return Page("operator/restore_games.html", contents | {"unticked": True}, 400)
        await _restore(host, path, games, new_links="new_links" in visit.form)
    except BadInput as error:
        return await restore_page(visit, tuple(error.messages))
    await asyncio.to_thread(_discard, path)
    await host.poll()
    return visit.redirect(restored=" ".join(sorted(games)))


async def _restore(host: Host, path: Path, games: Collection[str], *, new_links: bool) -> None:
    """Workers check the backup and keep what it will replace. Then one transaction replaces it."""
    now = host.runtime.clock()
    async with host.jobs.scratch.folder() as folder:
        if folder is None:
            raise NoRoom("This backup", "unpack it")
        unpacked = folder / "unpacked.db"
        await host.jobs.start(copies.unpack, host.systems, path, games, now, unpacked)
        kept = [record for record in await host.read_games() if record.id in games]
        for record in kept:
            await keep_copy(host, record, "restoring")
        await asyncio.to_thread(
            copies.restore_unpacked, unpacked, host.store, games, now, kept, new_links
        )
