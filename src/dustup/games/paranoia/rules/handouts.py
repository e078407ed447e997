"""How Paranoia takes in fields, groups and handouts."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from dustup.core.actions import Field
from dustup.core.handouts.stages import revealed_readers
from dustup.core.handouts.system import WithHandouts
from dustup.core.history import Entry
from dustup.core.roles import Role, Viewer
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm.records import ParanoiaRecords
from dustup.games.paranoia.rules.model.audience import NOTES, known_to
from dustup.games.paranoia.rules.model.lookup import acquaintance_named
from dustup.games.paranoia.rules.model.state import ParanoiaState


class ParanoiaWithHandouts(WithHandouts[ParanoiaState]):
    not_play = (
        *("edit_post", "withdraw_post", "away", "introduce", "set_public", "end_scene"),
        *("award", "treason", "pardon", "dismiss", "debrief", "check", "dice"),
    )

    def records(self, state: ParanoiaState, now: int) -> ParanoiaRecords:
        return ParanoiaRecords(state)

    def payee(self, state: ParanoiaState, typed: str, call: Call) -> str:
        return acquaintance_named(state, typed, call)

    def payee_box(self, state: ParanoiaState, character: str) -> Field | None:
        others = tuple(state.name(each) for each in known_to(state, character) if each != character)
        return Field("to", "one", "To", choices=others) if others else None

    def is_under_way(self, state: ParanoiaState) -> bool:
        return bool(state.rounds.rows)

    def filed(self, entry: Entry) -> Entry:
        return replace(entry, thread=NOTES, private=True)

    def is_play(self, do: str, given: Mapping[str, Any], role: Role) -> bool:
        if do == "post":
            return not (role is Role.GM or given.get("ooc") or given.get("to") is not None)
        return super().is_play(do, given, role)

    def readers(self, state: ParanoiaState, viewer: Viewer) -> tuple[str, ...]:
        """Once all is revealed, each player reads whatever any character was told."""
        others = revealed_readers(state) if viewer.role is Role.PLAYER else ()
        return (*self.rules.readers(state, viewer), *others)
