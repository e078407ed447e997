"""dustup open"""

import socket
import threading
import time
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from dustup.cli.links import offer_operators_link
from dustup.cli.options import db_option, mail_option, open_store
from dustup.cli.process import loading, serving_lock
from dustup.errors import BadInput

if TYPE_CHECKING:
    from dustup.store import Store

_PATIENCE = 60  # seconds for a server that is still starting


@click.command("open")
@db_option
@mail_option
def command(db: str, mail: str) -> None:
    """Open the operator's page in the browser, starting the server unless it is running."""
    with open_store(db, create=True) as store:
        give_up = time.monotonic() + _PATIENCE
        while time.monotonic() < give_up:
            with serving_lock(store) as ours:
                if ours:
                    return _serve(store, mail)
            if url := _answering(store):
                click.echo("dustup is running already.")
                offer_operators_link(store, url)
                webbrowser.open(_straight_in(store, url))
                return None
            time.sleep(0.2)
    raise BadInput(
        "dustup is running already, but does not answer. Close its window and try again."
    )


def _straight_in(store: "Store", url: str) -> str:
    """Starting dustup stands for the link's button. This address is never printed."""
    return f"{url}/join/{store.operator_token()}?started"


def _answering(store: "Store") -> str:
    if url := store.notes().get("local_url", ""):
        where = urlsplit(url)
        with suppress(OSError), socket.create_connection((where.hostname, where.port or 80), 2):
            return url
    return ""


def _serve(store: "Store", mail: str) -> None:
    store.note_if_possible("local_url", "")  # a second start must not follow the last run's
    with loading():
        from dustup.cli.serving import serve
        from dustup.notify.mail_server import read_mail_url
        from dustup.web.http.site import Options

    def greet(url: str) -> None:
        click.echo("That page opens in your browser. Leave this window open while you play.")
        # In a thread, since some browsers do not return until they are closed.
        link = _straight_in(store, url)
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    options = Options(mail=read_mail_url(mail) if mail else None)
    serve(store, None, None, options, greet=greet, attended=True)
