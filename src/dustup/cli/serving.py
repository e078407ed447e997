"""Starting a server, for `serve` and `demo`."""

import contextlib
import gc
import logging
import sys
from collections.abc import Callable, Sequence

import click
import segno

from dustup.cli.process import find_certificates
from dustup.games.registry import GAMES
from dustup.host.host import Host
from dustup.host.runtime import Runtime
from dustup.store import Store
from dustup.web.app import create_app
from dustup.web.http.addresses import is_loopback, lan_addresses, printed_elsewhere
from dustup.web.http.site import Options, Service
from dustup.web.server import Server, listen


def serve(
    store: Store,
    address: str,
    port: int,
    options: Options,
    services: Sequence[Service] = (),
    greet: Callable[[str], None] | None = None,
) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    listener = listen(address, port)
    port = listener.getsockname()[1]
    everywhere = address in ("0.0.0.0", "::", "")
    hosts = (lan_addresses() or ["127.0.0.1"]) if everywhere else [address]
    urls = [f"http://{f'[{host}]' if ':' in host else host}:{port}" for host in hosts]
    # A laptop can be on two networks: keep to the one that a kit was printed for.
    printed = {store.notes(game.id).get("printed_for") for game in store.games()}
    urls.sort(key=lambda url: url not in printed)
    url = options.url or urls[0]
    if everywhere:
        options.url = url
    store.note("url", url)
    host = Host(Runtime(GAMES.systems, store))
    server = Server(create_app(host, GAMES.pages, GAMES.importers, options, services))

    click.echo(f"dustup is serving {url}  (Ctrl-C stops it)")
    if url in urls and not is_loopback(url):
        _show_lan(url, urls)
    elif everywhere and url in urls:
        click.echo("Warning: this machine is on no network, so phones cannot reach it.")
    # No seat's link is printed, since this output is often kept as a log.
    click.echo(f"Operator: {url}/join/{store.operator_token()}")
    if greet:
        greet(url)
    else:
        click.echo("Open that link to start a game, or to go on with one.")
    for game in store.games():
        if warning := printed_elsewhere(store, game, url):
            click.echo(f"\nWarning: {warning}")
    sys.stdout.flush()
    _allow_many_connections()
    find_certificates()
    gc.freeze()  # what is loaded by now lives for good, so the collector can skip it
    gc.set_threshold(50_000, 20, 100)  # a command makes many objects, and hardly a cycle
    sys.setswitchinterval(0.0005)  # or a thread that reads a long log would hold up every answer
    server.serve_on(listener)


def _show_lan(url: str, urls: list[str]) -> None:
    with contextlib.suppress(UnicodeError):
        segno.make_qr(url).terminal(compact=True, border=2)
    if others := [other for other in urls if other != url]:
        click.echo(f"If phones cannot reach it, try --url with one of: {', '.join(others)}")


def _allow_many_connections() -> None:
    """Each phone holds two, and the usual limit on open files is as low as 256."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if hard < 0 else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
