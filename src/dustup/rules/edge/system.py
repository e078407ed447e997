"""Edge, as the engine drives it."""

from collections.abc import Iterable, Sequence

from dustup.rules.core.commands import Command
from dustup.rules.core.events import Event
from dustup.rules.core.history import KLINIK, Entry
from dustup.rules.core.refusal import Forbidden
from dustup.rules.core.roles import Role, Viewer
from dustup.rules.core.scenario import Change, Problem
from dustup.rules.core.state import State
from dustup.rules.core.system import Call, Member, System
from dustup.rules.core.views import View
from dustup.rules.edge import (
    attack,
    checks,
    desk_views,
    disputes,
    edits,
    klinik,
    moves,
    naming,
    outside,
    paper,
    revise,
    temporary,
    view_types,
)
from dustup.rules.edge.commands import PLAY_COMMANDS
from dustup.rules.edge.dispatch import Handlers
from dustup.rules.edge.events import EVENTS, Began
from dustup.rules.edge.evolve import EVOLVE
from dustup.rules.edge.gm_commands import GM_COMMANDS
from dustup.rules.edge.mint import Mint
from dustup.rules.edge.scenario import EdgeScenario
from dustup.rules.edge.state import EdgeState
from dustup.rules.edge.tell import TELL
from dustup.rules.edge.views import player_view

_DECIDE: Handlers[Iterable[Event]] = Handlers(
    "command",
    *(attack.attack, attack.answer, attack.go_on, moves.reveal, moves.pass_, moves.choose),
    *(klinik.finalize, klinik.kill_at_desk, temporary.lend),
    *(outside.give, outside.take, outside.play),
    *(disputes.call_gm, disputes.dismiss_call, disputes.void, paper.paper_result, revise.revise),
    *(edits.edit, edits.edit_card, edits.edit_rule, edits.set_status, edits.set_uses),
    *(edits.deal, edits.move_card, edits.remove_card, edits.add_character, edits.add_card),
)
_SHARED_VIEWS = {
    Role.GM: desk_views.gm_view,
    Role.KLINIK: desk_views.klinik_view,
    Role.WALL: desk_views.wall_view,
    Role.PUBLIC: desk_views.public_view,
}


class Edge:
    name = "edge"
    state_type: type[State] = EdgeState
    scenario_type: type = EdgeScenario
    commands = PLAY_COMMANDS + GM_COMMANDS
    events = EVENTS
    views: tuple[type[View], ...] = (
        view_types.PlayerView,
        view_types.GmView,
        view_types.KlinikView,
        view_types.WallView,
        view_types.PublicView,
    )
    roles: tuple[Role, ...] = (Role.PLAYER, Role.GM, Role.KLINIK, Role.WALL)
    downtime_pauses = False  # the players really sat it out
    cast_table = "cast"

    def check(self, scenario: EdgeScenario) -> list[Problem]:
        return checks.check(scenario)

    def begin(self, state: EdgeState, scenario: EdgeScenario) -> Sequence[Event]:
        return [Began(scenario, tuple(map(Mint(state).identity, scenario.characters)))]

    def decide(self, state: EdgeState, command: Command, call: Call) -> Sequence[Event]:
        # The rules are generators that read the state as it was before the command.
        return list(_DECIDE[type(command)](state, command, call))

    def fire(self, state: EdgeState, timer: str, now: int) -> Sequence[Event]:
        return list(temporary.come_back(state, timer, now))

    def evolve(self, state: EdgeState, event: Event) -> None:
        EVOLVE[type(event)](state, event)

    def tell(self, state: EdgeState, event: Event) -> Sequence[Entry]:
        return TELL[type(event)](state, event)

    def view(self, state: EdgeState, viewer: Viewer) -> View:
        if viewer.role is not Role.PLAYER:
            return _SHARED_VIEWS[viewer.role](state)
        if viewer.character not in state.cast:
            raise Forbidden("Your character is no longer in this game: ask a GM.")
        return player_view(state, viewer.character)

    def readers(self, state: EdgeState, viewer: Viewer) -> tuple[str, ...]:
        if viewer.role is Role.PLAYER:
            return (viewer.character,)
        return (KLINIK,) if viewer.role is Role.KLINIK else ()

    def find(self, state: EdgeState, name: str) -> str:
        return naming.find(state, name)

    def playing(self, state: EdgeState, character: str) -> str | None:
        return state.loans.get(character) or character if character in state.cast else None

    def cast(self, state: EdgeState) -> list[Member]:
        return [
            Member(s.id, s.record.name, not s.record.temporary, s.tag, s.record.player)
            for s in state.cast.values()
        ]

    def export(self, state: EdgeState) -> EdgeScenario:
        return revise.export(state)

    def changes(self, state: EdgeState, scenario: EdgeScenario) -> list[Change]:
        return revise.Merge(state, scenario).changes


EDGE: System = Edge()
