"""What is released may grow, and may never change. The files beside this one only gain lines."""

import pytest

from tests.released.surface import PARTS, pinned


def _still_true(line, now):
    place, _, value = line.partition(" holds ")
    widened = value.startswith('"') and f"{place} holds Str" in now
    eased = line.removesuffix(" is required") + " defaults to "
    return line in now or widened or any(each.startswith(eased) for each in now)


def breaks(released, now):
    """Each line that is no longer true, and each new demand on something that was released."""
    demands = [
        line
        for line in now - released
        if line.endswith(" is required") and f"{line.rpartition('.')[0]} holds Object" in released
    ]
    return sorted([line for line in released - now if not _still_true(line, now)] + demands)


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_has_changed(part):
    assert pinned(part)
    assert breaks(pinned(part), set(PARTS[part]())) == []
