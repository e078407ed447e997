"""Which fights wait for each ally's answer (E22)."""

from dustup.core.state import Table, Trace


class Invitations(Table[tuple[str, ...]]):
    """From an ally to those fights, the earliest first.

    Each ally's list is traced as a table of its own, with a key for each fight. So two fights that
    ask the same ally share no key, and one can be undone without the other.
    """

    __slots__ = ()

    def __init__(self, trace: Trace) -> None:
        super().__init__("invitations", tuple[str, ...], trace)

    def of(self, ally: str) -> tuple[str, ...]:
        self._trace.reads.add(_key(ally))
        return self.rows.get(ally, ())

    def add(self, ally: str, fight: str) -> None:
        self._put(ally, fight, (*self.rows.get(ally, ()), fight))

    def remove(self, ally: str, fight: str) -> None:
        self._put(ally, fight, tuple(other for other in self.rows[ally] if other != fight))

    def _put(self, ally: str, changed: str, fights: tuple[str, ...]) -> None:
        self._trace.writes.add(_key(ally, changed))
        self.version += 1
        if fights:
            self.rows[ally] = fights
        else:
            del self.rows[ally]


def _key(ally: str, fight: str = "") -> str:
    return f"invitations:{ally}/{fight}"
