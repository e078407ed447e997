"""The dice of real games."""

import secrets


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1
