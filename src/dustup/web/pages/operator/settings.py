"""The server's settings: phones, the port, mail and copies, and stopping it."""

import asyncio
import os
import re
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from starlette.responses import PlainTextResponse, Response

from dustup.errors import BadInput
from dustup.host.notices import MAIL
from dustup.notify import mail, trouble
from dustup.notify.mail_providers import NO_MICROSOFT, PROVIDERS, takes_no_password
from dustup.notify.mail_server import PORTS, MailServer
from dustup.notify.reach import others_can_open
from dustup.web.http.addresses import is_loopback, qr
from dustup.web.http.routes import Handler, Page
from dustup.web.http.visit import Visit
from dustup.web.operator_settings.applying import settings_of

_MOST_FOLDERS = 200
_LAST_COPY = 30  # seconds that the operator waits for one before the server stops
# The Fetch standard's "bad ports" above 1023. On one, no page could open to change it back.
_BLOCKED = {1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6679, 6697, 10080}
_BLOCKED |= {*range(6665, 6670), *range(1024)} - {80}


async def settings_page(visit: Visit, failed: str = "", error: str = "") -> Page:
    url = visit.site.url(visit.request)
    context = {
        "settings": settings_of(visit.request),
        "url": url,
        "qr": qr(url),
        "loopback": is_loopback(url),
        "linked": others_can_open(
            visit.site.options.public or settings_of(visit.request).url, anywhere=True
        ),
        "failed": failed,
        "error": error,
    }
    return Page("operator/settings.html", context, 400 if error else 200)


def _setting(section: str) -> Callable[[Callable[[Visit], Awaitable[Page | None]]], Handler]:
    """A failure is shown in the form's own section, with what was typed."""

    def handler_for(change: Callable[[Visit], Awaitable[Page | None]]) -> Handler:
        async def handler(visit: Visit) -> Page | Response:
            try:
                return await change(visit) or visit.redirect("settings", saved=section)
            except BadInput as error:
                return await settings_page(visit, section, str(error))

        return handler

    return handler_for


@_setting("phones")
async def set_phones(visit: Visit) -> None:
    settings = settings_of(visit.request)
    if "address" in visit.form:
        await settings.choose_address(visit.text("address"))
    else:
        await settings.let_phones_in(visit.text("lan") == "on")


@_setting("public")
async def set_public(visit: Visit) -> None:
    if not ("off" in visit.form or visit.text("public")):
        raise BadInput("Type the address that your tunnel or your host gave you.")
    await settings_of(visit.request).set_public("" if "off" in visit.form else visit.text("public"))


async def answer_trial(visit: Visit) -> Response:
    """The server asks this of itself, by way of an address that is being tried."""
    answer = settings_of(visit.request).trials.answers.get(visit.request.path_params["question"])
    return PlainTextResponse(answer or "", 200 if answer else 404)


@_setting("port")
async def set_port(visit: Visit) -> Page | None:
    settings, typed = settings_of(visit.request), visit.text("port")
    if not (re.fullmatch("[0-9]{1,5}", typed) and 0 < int(typed) < 65_536):
        raise BadInput("The port must be a number from 1 to 65535, such as 8040.")
    if int(typed) in _BLOCKED:
        raise BadInput(f"Browsers keep port {typed} for other uses. Choose one such as 8040.")
    before = settings.port
    await settings.set_port(int(typed))
    if settings.port == before:
        return None
    # The pages' policy does not let a form lead to another port.
    moved = visit.request.url.replace(port=settings.port, path=f"{visit.base}settings", query="")
    return Page("operator/moved.html", {"moved": str(moved)})


def _mail_server(visit: Visit) -> MailServer:
    host, sender, user = (visit.text(name) for name in ("host", "sender", "user"))
    security, port = visit.text("security"), visit.text("port")
    password = str(visit.form.get("password", ""))
    mailbox, _, domain = sender.partition("@")
    saved, provider = settings_of(visit.request).saved.mail, PROVIDERS.get(domain.lower())
    # The form still holds the last address's server, which must not get this one's password.
    if saved and provider and password and sender != saved.sender:
        last = PROVIDERS.get(saved.sender.partition("@")[2].lower())
        if takes_no_password(host) or (last and (host, user) == (last.host, saved.user)):
            host = user = ""
    if takes_no_password(host or domain):
        raise BadInput(NO_MICROSOFT)
    if provider and not host:
        host, security, port = provider.host, provider.security, ""
        user = user or (mailbox if provider.login == "name" else sender)
    if password and not user:
        user = sender
    if security not in PORTS:
        raise BadInput("Choose how the mail server's connection is encrypted.")
    number = (int(port) if re.fullmatch("[0-9]{1,5}", port) else 0) if port else PORTS[security]
    # The page never shows the password, and it is never sent to another server than its own.
    account = host, number, security, user
    if saved and account == (saved.host, saved.port, saved.security, saved.user):
        password = password or saved.password
    return MailServer(host, number, security, sender, user=user, password=password)


@_setting("mail")
async def set_mail(visit: Visit) -> None:
    settings = settings_of(visit.request)
    if "off" in visit.form:
        return await settings.set_mail(None)
    fixed = visit.site.options.mail if "mail" in settings.flags else None
    server = fixed or _mail_server(visit)
    if cause := await asyncio.to_thread(mail.check, server, visit.text("to")):
        raise BadInput(f"{cause} Nothing was changed.")
    if not fixed:
        await settings.set_mail(server)
    store, now = visit.host.store, visit.host.runtime.clock()
    await asyncio.to_thread(trouble.settings_passed, store, now, mail_sent=bool(visit.text("to")))
    if not await asyncio.to_thread(trouble.cause, store):
        visit.host.runtime.warnings.report(MAIL, "")
    return None


def _folder(typed: str) -> Path:
    """Windows' "Copy as path" adds quotes."""
    path = Path(os.path.expanduser(typed.strip('"')))  # noqa: PTH111 - Path's can raise
    if not path.is_absolute() or "\0" in typed:
        raise BadInput("Give the folder's whole path, or choose it from the list.")
    return path


@_setting("copies")
async def set_copies(visit: Visit) -> None:
    off = "off" in visit.form
    folder = None if off or "usual" in visit.form else _folder(visit.text("folder"))
    await settings_of(visit.request).set_copies(folder, off=off)


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        found = [Path(each) for each in entries if each.name[0] not in ".$" and each.is_dir()]
        return sorted(found, key=lambda path: path.name.casefold())[:_MOST_FOLDERS]
    return []


def _places() -> list[Path]:
    """The user's own folder, and the drives that are plugged in."""
    if sys.platform == "win32":
        drives = [Path(f"{letter}:/") for letter in "CDEFGHIJKLMNOPQRSTUVWXYZ"]
    else:
        roots = map(Path, ("/Volumes", "/media", "/run/media", "/mnt"))
        near = [folder for root in roots for folder in _inside(root)]
        found = (each for one in near for each in ([one] if os.path.ismount(one) else _inside(one)))
        drives = [each for each in found if os.path.ismount(each)]
    return [each for each in (Path.home(), *drives) if os.path.isdir(each)]  # noqa: PTH112


async def choose_folder(visit: Visit) -> Page:
    """A browser's own chooser cannot give a path on the server."""
    folder = _folder(visit.query["in"]) if visit.query.get("in") else None
    inside = await asyncio.to_thread(lambda: _inside(folder) if folder else _places())
    return Page("operator/folder.html", {"folder": folder, "inside": inside})


async def stop(visit: Visit) -> Page | Response:
    if visit.text("stop") != "yes":
        return visit.redirect("settings")
    if rotation := visit.site.options.backups:
        await asyncio.wait([asyncio.create_task(rotation.copy(visit.host))], timeout=_LAST_COPY)
    behind = rotation and not await rotation.is_up_to_date(visit.host)
    settings_of(visit.request).server.stop()
    return Page("operator/stopped.html", {"rotation": rotation, "behind": behind})
