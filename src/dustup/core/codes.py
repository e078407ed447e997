"""Numbers that players see. Each is a keyed hash of local facts, so it counts nothing secret."""

from hashlib import blake2s

# No 0/O, 1/I/L or U/V: these are read off paper in a dark room.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def _digest(key: str, facts: tuple[object, ...]) -> bytes:
    return blake2s(repr((key, facts)).encode()).digest()


def keyed_id(key: str, *facts: object) -> str:
    """An opaque id, long enough never to collide."""
    return _digest(key, facts)[:8].hex()


def keyed_code(key: str, *facts: object, length: int, alphabet: str = ALPHABET) -> str:
    """A code to print and type. Short ones do collide: add a counter to the facts and try again."""
    number = int.from_bytes(_digest(key, facts))
    return "".join(alphabet[number // len(alphabet) ** i % len(alphabet)] for i in range(length))


def read_code(typed: str) -> str:
    """A typed code, whatever its letter case, spaces and dashes."""
    return "".join(letter for letter in typed.upper() if letter.isalnum())
