"""Tries an address from outside, to see that it leads to this very server."""

import secrets
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from ssl import SSLError
from urllib.parse import urlsplit

from dustup.errors import BadInput
from dustup.notify.delivery import tls_context
from dustup.notify.reach import is_this_machine, others_can_open
from dustup.printing.address import read_address

_TIMEOUT = 10  # seconds
_NOT_PUBLIC = "works only on this computer or its own network, so players elsewhere cannot open it"


class Trials:
    """Each trial asks a random question, whose answer only this process knows."""

    def __init__(self) -> None:
        self.answers: dict[str, str] = {}

    def passed(self, typed: str) -> str:
        """The address as it is to be kept. It blocks, and raises `BadInput`."""
        typed = typed if "://" in typed else f"https://{typed}"
        url = read_address(typed, "https://games.example.org").lower()
        question, answer = secrets.token_hex(16), secrets.token_hex(16)
        self.answers[question] = answer
        try:
            public = others_can_open(url, anywhere=True)
            fault = _fault(url, question, answer) if public else _NOT_PUBLIC
        finally:
            del self.answers[question]
        if fault:
            raise BadInput(f"{url} {fault}. Nothing was changed.")
        return url


def _fault(url: str, question: str, answer: str) -> str:
    """No redirect is followed, since links are to hold the address itself."""
    parts = urlsplit(url)
    try:
        connection = (
            HTTPSConnection(parts.netloc, timeout=_TIMEOUT, context=tls_context())
            if parts.scheme == "https"
            else HTTPConnection(parts.netloc, timeout=_TIMEOUT)
        )
        with closing(connection):
            connection.connect()
            if is_this_machine(connection.sock.getpeername()[0]):
                return _NOT_PUBLIC
            connection.request("GET", f"/reach/{question}")
            reply = connection.getresponse()
            if reply.status == 200 and reply.read(len(answer) + 1) == answer.encode():
                return ""
    except SSLError:
        return "has no certificate that browsers would trust: check the address"
    except (OSError, HTTPException, UnicodeError):
        return "does not answer: check the address, and that the tunnel is running"
    if 300 <= reply.status < 400:
        return "sends visitors on to another address: give that one, perhaps with https://"
    return "answers, but does not lead to this dustup: check which port the tunnel goes to"
