"""The server's address, as it goes into QR codes."""

import re
from urllib.parse import urlsplit

from dustup.errors import BadInput

MAX_ADDRESS = 100  # a longer one makes a card's QR code too fine to scan


def read_address(typed: str, example: str = "http://192.168.1.20:8040") -> str:
    """The address without its last slash. Raises `BadInput`."""
    address = typed.strip().rstrip("/")
    if len(address) > MAX_ADDRESS:
        raise BadInput(f"The address is too long to scan: use at most {MAX_ADDRESS} characters.")
    if cause := _fault(address):
        raise BadInput(f"The address {typed!r} {cause}: write it like {example}.")
    return address


def _fault(address: str) -> str:
    try:
        parts = urlsplit(address)
        port = parts.port
    except ValueError:
        return "has a host or port that cannot be read"
    if parts.scheme not in ("http", "https") or not parts.hostname or port == 0:
        return "needs http:// or https://, and a host"
    if not re.fullmatch(r"https?://[\w.:\[\]-]+", address, re.ASCII | re.IGNORECASE):
        return "can hold only a host and a port, in plain ASCII"
    if parts.hostname in ("0.0.0.0", "::"):
        return "is one to listen on, which no phone can open"
    return ""
