"""What sending by mail and sending to Discord have in common."""

import ssl
from typing import Literal

import certifi

TIMEOUT = 15  # seconds


class Undelivered(Exception):
    """Its text is the cause, in words for the page. `then` says what to do about it."""

    def __init__(
        self,
        cause: str,
        then: Literal["retry", "give up", "turn off"] = "retry",
        wait: float = 0,
        fault: Literal["server", "address", "unclear"] = "server",
    ) -> None:
        super().__init__(cause)
        self.then = then
        self.wait = wait  # seconds that the service asked for
        self.fault = fault  # for mail: whether other addresses would fail too


def tls_context() -> ssl.SSLContext:
    """Trusts the system's root certificates and certifi's: Python on a Mac can have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
