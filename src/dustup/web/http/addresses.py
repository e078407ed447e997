"""The addresses at which phones can reach this machine."""

import ipaddress
import re

import ifaddr
import segno

from dustup.notify.reach import others_can_open
from dustup.store import Store
from dustup.store.records import GameRecord

# Linux and macOS give an adapter's name, and Windows gives its driver's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|vmnet|vmenet|vnic|vbox|tun|tap|utun|wg|zt|feth|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|host-only|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|nordlynx|loopback|bluetooth",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a venue's router first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ipaddress.ip_address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (virtual, ip.is_link_local, not str(ip).startswith("192.168."), not ip.is_private, str(ip))
        for virtual, ip in found
        if not ip.is_loopback
    )
    return [rank[-1] for rank in ranked]


def is_loopback(url: str) -> bool:
    return not others_can_open(url)


def printed_elsewhere(store: Store, game: GameRecord, url: str) -> str:
    """A warning, if this game's printed QR codes lead to another address."""
    printed = store.notes(game.id).get("printed_for", url)
    if printed == url:
        return ""
    return (
        f"The paper for '{game.title or game.id}' was printed for {printed}, but the server is at "
        f"{url}. Give this machine its old address, or print again. Typed codes still work."
    )


def qr(url: str) -> str:
    """The `src` of an image."""
    return str(segno.make_qr(url).svg_data_uri(light="#fff", border=3, omitsize=True))
