"""A fight in progress."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dustup.games.edge.rules.fight.showdown import Showdown, Shown
from dustup.games.edge.rules.views.types import Stage


class Fighter(Struct, frozen=True):
    id: str
    name: str
    audience: tuple[str, ...] = ()  # empty for an ally who has not answered
    shown: tuple[Shown, ...] = ()
    surprising: bool = False

    @property
    def joined(self) -> bool:
        return bool(self.audience)


class Summons(Struct, frozen=True):
    """A call for a GM."""

    by: str
    reason: str
    at: int


class FailedKill(Struct, frozen=True):
    by: str
    target: str
    card: str  # all three are names


class Ending(Struct, frozen=True):
    showdown: Showdown
    popped: tuple[str, ...]  # names
    chosen: tuple[str, ...] = ()


class Fight(Struct, frozen=True):
    id: str
    row: int  # of the attack, which `void` takes back
    fighters: tuple[Fighter, ...]  # the victim, the leader, then the allies as named (E22)
    began_at: int
    moved_at: int
    stage: Stage = "gathering"
    surprised: bool = False
    moves: int = 0
    passes: int = 0  # one after another
    showdown: Showdown | None = None
    popped: tuple[str, ...] = ()
    killed: tuple[str, ...] = ()  # these are among the popped
    calls: tuple[Summons, ...] = ()  # in stored games alone: see `messages.calls_from`
    gang_failed: bool = False
    chosen: tuple[str, ...] = ()  # a surprised victim's weapon and armour
    failed_kills: tuple[FailedKill, ...] = ()
    ready: str = ""  # who has finalized for their side, while the other has yet to
    looter: str = ""  # whom they named

    @property
    def victim(self) -> Fighter:
        return self.fighters[0]

    @property
    def leader(self) -> Fighter:
        return self.fighters[1]

    @property
    def beaters(self) -> tuple[Fighter, ...]:
        return self.fighters[1:]

    @property
    def movers(self) -> tuple[Fighter, ...]:
        """E7, E33: the victim moves first, unless surprised, when they have no turns."""
        return self.beaters if self.surprised else self.fighters

    @property
    def turn(self) -> str:
        return f"{self.id}-{self.stage}-{self.moves}"

    @property
    def audience(self) -> tuple[str, ...]:
        return tuple([reader for fighter in self.fighters for reader in fighter.audience])

    @property
    def waiting_for(self) -> tuple[Fighter, ...]:
        match self.stage:
            case "moves":
                movers = self.movers
                return (movers[self.moves % len(movers)],)
            case "gathering":
                return tuple(ally for ally in self.beaters if not ally.joined)
            case "gear":
                return (self.leader,)
            case "pop":
                return (self.victim,)
            case "klinik":
                return ()

    def fighter(self, who: str) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id == who)

    def with_fighter(self, who: str, **changes: Any) -> tuple[Fighter, ...]:
        return tuple([replace(f, **changes) if f.id == who else f for f in self.fighters])

    def names(self, ids: tuple[str, ...]) -> list[str]:
        return [fighter.name for fighter in self.fighters if fighter.id in ids]

    def yet_to_finalize(self) -> list[list[Fighter]]:
        """E16: for each side that still has its chance of a kill card, who can give that up."""
        sides = [
            side
            for side in ((self.victim,), self.beaters)
            if self.killable_by(side[0].id, "opponents") and all(f.id != self.ready for f in side)
        ]
        return [[f for f in side if f.id not in self.popped] or list(side) for side in sides]

    def may_finalize(self, who: str) -> bool:
        sides = self.yet_to_finalize()
        return not sides or any(fighter.id == who for side in sides for fighter in side)

    def killable_by(self, who: str, kill_by: str) -> list[Fighter]:
        """E21: those who are popped and not yet dead: on the other side, unless anyone may kill."""
        foes = self.beaters if who == self.victim.id else (self.victim,)
        if kill_by == "anyone":
            foes = tuple(fighter for fighter in self.fighters if fighter.id != who)
        return [foe for foe in foes if foe.id in self.popped and foe.id not in self.killed]
