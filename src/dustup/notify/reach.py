"""Who can reach an address."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit


def others_can_open(url: str, *, anywhere: bool = False) -> bool:
    """Whether it leads here from another device: on this network, or from `anywhere`."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    if not host or is_this_machine(host):
        return False
    if not anywhere:
        return True
    number = _number(host)
    return number.is_global if number else "." in host and not host.endswith(".local")


def is_this_machine(host: str) -> bool:
    if number := _number(host):
        return number.is_loopback or number.is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def _number(host: str) -> IPv4Address | IPv6Address | None:
    try:
        number = ip_address(host)
    except ValueError:
        return None
    return getattr(number, "ipv4_mapped", None) or number
