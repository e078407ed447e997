"""Starting a server, for `serve`, `open` and `demo`."""

import contextlib
import logging
import socket
import sys
from collections.abc import Callable
from functools import partial

import click
import segno

from dustup.backup.inspection import keep_inspecting
from dustup.cli.links import offer_operators_link
from dustup.cli.options import DEFAULT_PORT
from dustup.cli.process import find_certificates, loading, serving_lock
from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.host.host import Host
from dustup.host.runtime import Runtime
from dustup.host.wakeups import keep_listening
from dustup.store import Store
from dustup.web.app import create_app
from dustup.web.awake import keep_awake
from dustup.web.http.addresses import is_loopback, printed_elsewhere
from dustup.web.http.site import Options
from dustup.web.operator_settings.applying import EVERYWHERE, LOOPBACK, Flag, OperatorSettings
from dustup.web.pages.notices import courier_service
from dustup.web.server import Server, listen

_PORTS_TRIED = 20


def serve(
    store: Store,
    address: str | None,
    port: int | None,
    options: Options,
    greet: Callable[[str], None] | None = None,
    *,
    attended: bool = False,
    copies: bool = True,
) -> None:
    """The operator's settings stand in for an `address` or a `port` of None.

    `attended` is for someone at this machine, who will be shown the page: a busy port is then
    no reason to stop, and the operator's link is one that works on no network at all.
    """
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    services = [courier_service(options), keep_inspecting]
    services += [] if store.database.sqlite else [keep_listening]
    services += [options.backups.run] if options.backups else []
    host = Host(Runtime(GAMES.systems, store))
    given: dict[Flag, object] = {"host": address, "port": port}
    given |= {} if copies else {"backups": False}
    options.copies_unasked = copies
    settings = OperatorSettings(
        host, options, [flag for flag, value in given.items() if value is not None]
    )
    services.append(partial(keep_awake, at_a_venue=lambda: _is_at_a_venue(settings)))
    if address is None:
        address = EVERYWHERE if settings.saved.lan else LOOPBACK
    if port is None:
        port = settings.saved.port or DEFAULT_PORT
    if attended:
        listener = _any_port(host, settings, address, port)
    else:
        flags = "--port" if options.demo else "--port or --host"
        listener = listen(address, port, f"Choose another {flags}.")
    settings.announce(address, listener.getsockname()[1])
    url, urls = settings.url, [settings.url_at(each) for each in settings.choices]
    with loading():
        server = Server(create_app(host, GAMES.pages, GAMES.importers, options, services, settings))

    click.echo(f"dustup is serving {url}  (Ctrl-C stops it)")
    if url in urls and not is_loopback(url):
        _show_lan(url, urls)
    elif settings.everywhere and url in urls:
        click.echo("Warning: this machine is on no network, so phones cannot reach it.")
    own = settings.url_at(LOOPBACK) if attended else url
    offer_operators_link(store, own)
    if greet:
        greet(own)
    else:
        click.echo("Open that link to start a game, or to go on with one.")
    for game in store.games():
        if warning := printed_elsewhere(store, game, url):
            click.echo(f"\nWarning: {warning}")
    sys.stdout.flush()
    _allow_many_connections()
    find_certificates()
    sys.setswitchinterval(0.0005)  # or a thread that reads a long log would hold up every answer
    with contextlib.nullcontext() if attended else serving_lock(store):
        server.serve_on(listener)


def _is_at_a_venue(settings: OperatorSettings) -> bool:
    """Phones come straight to it. A hosted server is behind HTTPS, and never sleeps."""
    return settings.url.startswith("http:") and not is_loopback(settings.url)


def _any_port(host: Host, settings: OperatorSettings, address: str, wanted: int) -> socket.socket:
    """The first port that is found is kept, since printed codes hold it."""
    for port in range(wanted, min(wanted + _PORTS_TRIED, 65_536)):
        with contextlib.suppress(BadInput):
            listener = listen(address, port)
            break
    else:
        listener = listen(address, 0)
    port = listener.getsockname()[1]
    if not settings.saved.port:
        try:
            settings.save(port=port)
        except BadInput as error:
            host.runtime.warnings.report("port", str(error))
    elif port != wanted:
        host.runtime.warnings.report(
            "port",
            f"Another program is using port {wanted}, so dustup is on port {port} for now, where "
            f"earlier links and printed QR codes do not lead. Close that program, and then set "
            f"the port back to {wanted} under Settings.",
        )
    return listener


def _show_lan(url: str, urls: list[str]) -> None:
    with contextlib.suppress(UnicodeError):
        segno.make_qr(url).terminal(compact=True, border=2)
    if others := [other for other in urls if other != url]:
        click.echo(
            f"If phones cannot reach it, choose one of these under Settings: {', '.join(others)}"
        )


def _allow_many_connections() -> None:
    """Each phone holds two, and the usual limit on open files is as low as 256."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if hard < 0 else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
