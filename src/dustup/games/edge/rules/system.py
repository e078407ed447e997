"""Edge, as the engine drives it."""

from collections.abc import Iterable, Mapping, Sequence

from dustup.core.commands import Command
from dustup.core.dispatch import Handlers
from dustup.core.events import Event
from dustup.core.history import KLINIK, Entry
from dustup.core.records.events import Baseline
from dustup.core.refusal import Forbidden
from dustup.core.roles import Role, Viewer
from dustup.core.scenario import Preview, Problem
from dustup.core.state import State
from dustup.core.system import Call, Member, System
from dustup.core.views import View
from dustup.games.edge.rules import card_play, messages
from dustup.games.edge.rules.evolve import EVOLVE
from dustup.games.edge.rules.fight import attack, disputes, moves
from dustup.games.edge.rules.gm import edits, paper, revise
from dustup.games.edge.rules.gm.second_run import set_up
from dustup.games.edge.rules.handouts import EdgeWithHandouts
from dustup.games.edge.rules.history.entries import HISTORY
from dustup.games.edge.rules.klinik import aftermath, temporary
from dustup.games.edge.rules.model import checks, lookup
from dustup.games.edge.rules.model.commands import PLAY_COMMANDS
from dustup.games.edge.rules.model.events import EVENTS, Began, Discarded
from dustup.games.edge.rules.model.gm_commands import GM_COMMANDS
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.edge.rules.model.state import WEARS_OFF, EdgeState
from dustup.games.edge.rules.views import staff, types
from dustup.games.edge.rules.views.player import player_view

_DECIDE: Handlers[Iterable[Event]] = Handlers(
    "command",
    *(attack.attack, attack.answer, attack.go_on, moves.reveal, moves.pass_, moves.choose),
    *(aftermath.finalize, aftermath.kill_at_desk, temporary.lend),
    *(card_play.give, card_play.take, card_play.answer_take, card_play.play, messages.message),
    *(disputes.call_gm, disputes.dismiss_call, disputes.void, paper.paper_result, revise.revise),
    *(edits.edit, edits.edit_card, edits.edit_rule, edits.set_status, edits.set_uses),
    *(edits.deal, edits.move_card, edits.remove_card, edits.add_character, edits.add_card),
    edits.remove,
)
_SHARED_VIEWS = {
    Role.GM: staff.gm_view,
    Role.KLINIK: staff.klinik_view,
    Role.WALL: staff.wall_view,
    Role.PUBLIC: staff.public_view,
}


class Edge:
    name = "edge"
    state_type: type[State] = EdgeState
    scenario_type: type = EdgeScenario
    commands = PLAY_COMMANDS + GM_COMMANDS
    events = EVENTS
    views: tuple[type[View], ...] = (
        types.PlayerView,
        types.GmView,
        types.KlinikView,
        types.WallView,
        types.PublicView,
    )
    roles: tuple[Role, ...] = (Role.PLAYER, Role.GM, Role.KLINIK, Role.WALL)
    downtime_pauses = False  # the players really sat it out
    cast_table = "cast"

    def check(self, scenario: EdgeScenario) -> list[Problem]:
        return checks.check(scenario)

    def begin(self, state: EdgeState, scenario: EdgeScenario) -> Sequence[Event]:
        mint = Mint(state)
        began = Began(scenario, tuple(map(mint.identity, scenario.characters)))
        return [began, *(each for card in scenario.cards for each in mint.spares(card, card.spare))]

    def decide(self, state: EdgeState, command: Command, call: Call) -> Sequence[Event]:
        # The rules are generators that read the state as it was before the command.
        return list(_DECIDE[type(command)](state, command, call))

    def fire(self, state: EdgeState, timer: str, now: int) -> Sequence[Event]:
        if timer.startswith(WEARS_OFF):
            return [Discarded(timer.removeprefix(WEARS_OFF), "wore off")]
        return list(temporary.come_back(state, timer, now))

    def rang_early(self, state: EdgeState, timer: str, since: object, now: int) -> list[Event]:
        return []  # nothing here goes by the calendar

    def evolve(self, state: EdgeState, event: Event) -> None:
        EVOLVE[type(event)](state, event)

    def hand_over(self, state: EdgeState, character: str, since: Sequence[Event]) -> list[Event]:
        return list(messages.handed_over(state, character, since))

    def history(self, state: EdgeState, event: Event) -> Sequence[Entry]:
        return HISTORY[type(event)](state, event)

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
        return lookup.find(state, name)

    def playing(self, state: EdgeState, character: str) -> str | None:
        return state.loans.get(character) or character if character in state.cast else None

    def cast(self, state: EdgeState) -> list[Member]:
        return [
            Member(s.id, s.record.name, not s.record.temporary, s.tag, s.record.player)
            for s in state.cast.values()
        ]

    def export(self, state: EdgeState) -> EdgeScenario:
        return revise.export(state)

    def set_up(self, prepared: EdgeState, new: EdgeState) -> list[dict[str, object]]:
        return list(set_up(prepared, new))

    def preview(
        self,
        state: EdgeState,
        scenario: EdgeScenario,
        renames: Mapping[str, str],
        baseline: Baseline,
    ) -> Preview:
        return revise.Revision(state, scenario, renames, baseline).preview()


SYSTEM: System = EdgeWithHandouts(Edge())
