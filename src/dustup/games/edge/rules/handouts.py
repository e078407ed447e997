"""How Edge takes in fields, groups and handouts."""

from dustup.core.actions import Field
from dustup.core.handouts.stages import is_stopped
from dustup.core.handouts.system import WithHandouts
from dustup.core.roles import Viewer
from dustup.core.system import Call
from dustup.core.views import View
from dustup.games.edge.rules.gm.records import EdgeRecords
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.types import PlayerView

_TAG = Field("to", "name", "Their tag code")


class EdgeWithHandouts(WithHandouts[EdgeState]):
    not_play = ("message", "call_gm", "dismiss_call", "void", "set_status")

    def records(self, state: EdgeState, now: int) -> EdgeRecords:
        return EdgeRecords(state, now)

    def payee(self, state: EdgeState, typed: str, call: Call) -> str:
        """As when a card is given (E35), so that nothing is slipped away from a looter."""
        lookup.active_self(state, call, "E35")
        return lookup.available(state, lookup.outsider(state, call, typed, "E35"), "E35").id

    def payee_box(self, state: EdgeState, character: str) -> Field | None:
        return _TAG if state.characters[character].status == "active" else None

    def is_busy(self, state: EdgeState, character: str) -> bool:
        return bool(state.characters[character].fight)

    def is_under_way(self, state: EdgeState) -> bool:
        return bool(state.fights.rows)

    def player_of(self, state: EdgeState, character: str) -> str:
        return state.player_of(character)

    def view(self, state: EdgeState, viewer: Viewer) -> View:
        view = super().view(state, viewer)
        if view.stage != "playing" and isinstance(view, PlayerView) and is_stopped(state):
            waiting = "The game has not started. Read your sheet and your handouts meanwhile."
            view.prompt = waiting if view.stage == "waiting" else "The game has ended."
        return view
