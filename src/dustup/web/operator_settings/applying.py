"""Puts the operator's settings into effect, at the start and while the server runs."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, Protocol

from msgspec.structs import replace
from starlette.requests import Request

from dustup.backup.rotation import Rotation
from dustup.errors import BadInput
from dustup.host.host import Host
from dustup.notify.mail_server import MailServer
from dustup.store import StoreDown
from dustup.web.http.addresses import lan_addresses
from dustup.web.http.site import Options
from dustup.web.operator_settings.public_address import Trials
from dustup.web.operator_settings.saved import Settings, read_settings, write_settings

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_WILDCARDS = (EVERYWHERE, "::", "")
_LOOK_EVERY = 5.0  # seconds between looks at the machine's addresses

Flag = Literal["host", "port", "url", "mail", "backups"]


class Listening(Protocol):
    async def move_to(self, address: str, port: int) -> None: ...

    def stop(self) -> None: ...


class OperatorSettings:
    """What a flag has set stays. A change that fails raises `BadInput`, and is not kept."""

    server: Listening

    def __init__(self, host: Host, options: Options, flags: Collection[Flag] = ()) -> None:
        """Whatever `options` holds already counts as set by a flag."""
        self._host, self._options = host, options
        given: dict[Flag, object] = {"url": options.url, "mail": options.mail}
        given["backups"] = options.backups
        self.flags = {*flags, *(flag for flag, value in given.items() if value)}
        self._file = host.store.local_path("settings.json")
        try:
            self.saved = read_settings(self._file)
        except BadInput as error:
            self.saved = Settings()
            host.runtime.warnings.report("settings", str(error))
        self.address, self.port = LOOPBACK, 0  # where it listens
        self.choices: list[str] = []  # the addresses by which it can be reached, the best first
        self.url = ""
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self._changing = asyncio.Lock()
        self.trials = Trials()
        if "url" not in self.flags:
            options.public = self.saved.public
        if "mail" not in self.flags:
            options.mail = self.saved.mail
        folder = Path(self.saved.copies) if self.saved.copies else None
        wanted = (folder or options.copies_unasked) and not self.saved.copies_off
        if wanted and "backups" not in self.flags:
            options.backups = Rotation(host.store, folder, demos=options.demo)

    @property
    def everywhere(self) -> bool:
        return self.address in _WILDCARDS

    def url_at(self, address: str) -> str:
        return f"http://{f'[{address}]' if ':' in address else address}:{self.port}"

    def start(self) -> None:
        self.tasks["addresses"] = asyncio.create_task(self._follow_the_network())
        if "backups" not in self.flags:
            self._keep_copies(self._options.backups)

    def find_url(self) -> None:
        """Settle the address for links and QR codes. It blocks."""
        store = self._host.store
        choices = (lan_addresses() or [LOOPBACK]) if self.everywhere else [self.address]
        if choices[1:]:  # a laptop can be on two networks: keep to the one that a kit is for
            printed = {store.notes(game.id).get("printed_for") for game in store.games()}
            chosen = self.saved.address
            choices.sort(key=lambda each: (each != chosen, self.url_at(each) not in printed))
        url = self._options.url if "url" in self.flags else self.url_at(choices[0])
        if "url" not in self.flags:
            self._options.url = url if self.everywhere else ""
        if url != self.url:
            store.note_if_possible("url", url)
        self.url, self.choices = url, choices

    def announce(self, address: str, port: int) -> None:
        """Note where the server listens, for links and for a second start. It blocks."""
        self.address, self.port = address, port
        self.find_url()
        local = self.url_at(LOOPBACK if self.everywhere else address)
        self._host.store.note_if_possible("local_url", local)
        self._note_public()

    def _note_public(self) -> None:
        """For notices and the command line. It blocks."""
        store, public = self._host.store, self._options.public
        if store.notes().get("public_url", "") != public:
            store.note_if_possible("public_url", public)

    async def _follow_the_network(self) -> None:
        """A laptop is often started before it joins the venue's wifi."""
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if self.everywhere:
                async with self._changing:
                    with suppress(StoreDown, OSError):
                        await asyncio.to_thread(self.find_url)

    def save(self, **changes: Any) -> None:
        """It blocks."""
        write_settings(self._file, wanted := replace(self.saved, **changes))
        self.saved = wanted
        self._host.runtime.warnings.report("settings", "")

    def _refuse_if_set(self, flag: Flag) -> None:
        if flag in self.flags:
            raise BadInput("This was set when the server was started, so it cannot change here.")

    async def let_phones_in(self, lan: bool) -> None:
        self._refuse_if_set("host")
        await self._move(EVERYWHERE if lan else LOOPBACK, None, lan=lan)

    async def set_port(self, port: int) -> None:
        self._refuse_if_set("port")
        await self._move(None, port, port=port)
        self._host.runtime.warnings.report("port", "")

    async def _move(self, address: str | None, to: int | None, /, **changes: Any) -> None:
        async with self._changing:
            before, after = (self.address, self.port), (address or self.address, to or self.port)
            await self.server.move_to(*after)
            try:
                await asyncio.to_thread(self.save, **changes)
            except BadInput:
                await self.server.move_to(*before)
                raise
            await asyncio.to_thread(self.announce, *after)

    async def choose_address(self, address: str) -> None:
        self._refuse_if_set("url")
        async with self._changing:
            if address not in self.choices:
                raise BadInput("This computer no longer has that address. Choose another.")
            await asyncio.to_thread(self.save, address=address)
            await asyncio.to_thread(self.find_url)

    async def set_public(self, typed: str) -> None:
        """An address is kept only if it leads to this server. An empty one forgets the last."""
        self._refuse_if_set("url")
        url = await asyncio.to_thread(self.trials.passed, typed) if typed else ""
        async with self._changing:
            await asyncio.to_thread(self.save, public=url)
            self._options.public = url
            await asyncio.to_thread(self._note_public)

    async def set_mail(self, mail: MailServer | None) -> None:
        self._refuse_if_set("mail")
        async with self._changing:
            await asyncio.to_thread(self.save, mail=mail)
            self._options.mail = mail

    async def set_copies(self, folder: Path | None, *, off: bool = False) -> None:
        """With no folder they go to dustup's own. One is tried by making the first copy in it."""
        self._refuse_if_set("backups")
        host = self._host
        rotation = None if off else Rotation(host.store, folder, demos=self._options.demo)
        if rotation:
            await rotation.copy(host)
            if rotation.trouble:
                raise BadInput(rotation.trouble)
        async with self._changing:
            await asyncio.to_thread(self.save, copies=str(folder or ""), copies_off=off)
            self._keep_copies(rotation)

    def _keep_copies(self, rotation: Rotation | None) -> None:
        if earlier := self.tasks.pop("copies", None):
            earlier.cancel()
        self._options.backups = rotation
        if rotation:
            self.tasks["copies"] = asyncio.create_task(rotation.run(self._host))


def settings_of(request: Request) -> OperatorSettings:
    settings: OperatorSettings = request.app.state.settings
    return settings
