"""Edge, as the engine drives it."""

from collections.abc import Iterable, Mapping, Sequence

from dustup.core.actions import Field
from dustup.core.base.system import BaseSystem
from dustup.core.commands import Command
from dustup.core.dispatch import Handlers
from dustup.core.events import Event
from dustup.core.fields.model import Paid
from dustup.core.history import Entry
from dustup.core.records.events import Baseline
from dustup.core.refusal import Forbidden
from dustup.core.roles import Role, Viewer
from dustup.core.scenario import Preview, Problem
from dustup.core.stages.rules import is_stopped
from dustup.core.state import State
from dustup.core.system import Call, Member, System
from dustup.core.views import View
from dustup.games.edge.rules import card_play, messages
from dustup.games.edge.rules.evolve import evolve
from dustup.games.edge.rules.fight import attack, disputes, moves
from dustup.games.edge.rules.gm import edits, revise
from dustup.games.edge.rules.gm.records import EdgeRecords
from dustup.games.edge.rules.gm.second_run import file_again, set_up
from dustup.games.edge.rules.history.entries import HISTORY
from dustup.games.edge.rules.klinik import aftermath, temporary
from dustup.games.edge.rules.klinik.counters import looting_history
from dustup.games.edge.rules.model import checks, lookup
from dustup.games.edge.rules.model.commands import PLAY_COMMANDS
from dustup.games.edge.rules.model.events import EVENTS, Began, Corrected, Discarded
from dustup.games.edge.rules.model.gm_commands import (
    GM_COMMANDS,
    RECORD_COMMANDS,
    MoveCard,
    RemoveCard,
    SetUses,
)
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.scenario import EdgeScenario
from dustup.games.edge.rules.model.staff import KLINIK, KLINIK_READER, STAFF
from dustup.games.edge.rules.model.state import WEARS_OFF, EdgeState
from dustup.games.edge.rules.paper import slips
from dustup.games.edge.rules.views import staff, types
from dustup.games.edge.rules.views.player import player_view
from dustup.games.edge.rules.views.print_kit import reprint_reminder

_DECIDE: Handlers[Iterable[Event]] = Handlers(
    "command",
    *(attack.attack, attack.answer, attack.go_on, moves.reveal, moves.pass_, moves.choose),
    *(aftermath.finalize, aftermath.kill_at_desk, temporary.lend),
    *(card_play.give, card_play.take, card_play.answer_take, card_play.play, messages.message),
    *(disputes.call_gm, disputes.dismiss_call, disputes.void, slips.paper_result, revise.revise),
    *(messages.help_, messages.answer, edits.edit_rule, edits.set_status, edits.set_uses),
    *(edits.deal, edits.move_card, edits.remove_card, edits.remove),
)
_DECIDE.update(dict.fromkeys(RECORD_COMMANDS, edits.change_record))
_SHARED_VIEWS = {
    Role.GM: staff.gm_view,
    KLINIK: staff.klinik_view,
    Role.WALL: staff.wall_view,
    Role.PUBLIC: staff.public_view,
}
_TAG = Field("to", "name", "Their tag code")


def _changes_paper(command: Command) -> bool:
    """A copy that is moved, taken away or used has its own paper, which goes with it."""
    return command.outlasts_practice and not isinstance(command, MoveCard | RemoveCard | SetUses)


class Edge(BaseSystem[EdgeState]):
    name = "edge"
    state_type: type[State] = EdgeState
    scenario_type: type = EdgeScenario
    own_commands = PLAY_COMMANDS + GM_COMMANDS
    own_events = EVENTS
    views: tuple[type[View], ...] = (
        types.PlayerView,
        types.GmView,
        types.KlinikView,
        types.WallView,
        types.PublicView,
    )
    staff = STAFF
    downtime_pauses = False  # the players really sat it out
    cast_table = "cast"
    not_play = ("message", "help", "answer", "call_gm", "dismiss_call", "void", "set_status")

    own_evolve = staticmethod(evolve)

    def check(self, scenario: EdgeScenario) -> list[Problem]:
        return checks.check(scenario)

    def own_begin(self, state: EdgeState, scenario: EdgeScenario) -> Sequence[Event]:
        mint = Mint(state, scenario.cards)
        began = Began(scenario, tuple(map(mint.identity, scenario.characters)))
        return [began, *(each for card in scenario.cards for each in mint.spares(card, card.spare))]

    def decide(self, state: EdgeState, command: Command, call: Call) -> Sequence[Event]:
        events = super().decide(state, command, call)
        if call.printed and _changes_paper(command):
            with state.untraced_reads():  # or every edit would depend on every step of play
                after = state.fork()
                for event in events:
                    self.evolve(after, event)
                if text := reprint_reminder(state, after):
                    return [*events, Corrected(text, to_do=True)]
        return events

    def own_decide(self, state: EdgeState, command: Command, call: Call) -> Iterable[Event]:
        return _DECIDE[type(command)](state, command, call)

    def own_fire(self, state: EdgeState, timer: str, now: int) -> Sequence[Event]:
        if timer.startswith(WEARS_OFF):
            return [Discarded(timer.removeprefix(WEARS_OFF), "wore off")]
        return list(temporary.come_back(state, timer, now))

    def rang_early(self, state: EdgeState, timer: str, since: object, now: int) -> list[Event]:
        return []  # nothing here goes by the calendar

    def hand_over(self, state: EdgeState, character: str, since: Sequence[Event]) -> list[Event]:
        return list(messages.handed_over(state, character, since))

    def history(self, state: EdgeState, event: Event) -> Sequence[Entry]:
        if isinstance(event, Paid) and event.looted:
            return list(looting_history(state, event))
        return super().history(state, event)

    def own_history(self, state: EdgeState, event: Event) -> Sequence[Entry]:
        return HISTORY[type(event)](state, event)

    def view(self, state: EdgeState, viewer: Viewer) -> View:
        view = super().view(state, viewer)
        if view.stage != "playing" and isinstance(view, types.PlayerView) and is_stopped(state):
            waiting = "The game has not started. Read your sheet and your handouts meanwhile."
            view.prompt = waiting if view.stage == "waiting" else "The game has ended."
        return view

    def own_view(self, state: EdgeState, viewer: Viewer) -> View:
        if viewer.role is not Role.PLAYER:
            return _SHARED_VIEWS[viewer.role](state)
        if viewer.character not in state.cast:
            raise Forbidden("Your character is no longer in this game: ask a GM.")
        return player_view(state, viewer.character)

    def readers(self, state: EdgeState, viewer: Viewer) -> tuple[str, ...]:
        if viewer.role is Role.PLAYER:
            return (viewer.character,)
        return (KLINIK_READER,) if viewer.role is KLINIK else ()

    def find(self, state: EdgeState, name: str) -> str:
        return lookup.find(state, name)

    def playing(self, state: EdgeState, character: str) -> str | None:
        return state.loans.get(character) or (character if character in state.cast else None)

    def depend_on_actor(self, state: EdgeState, character: str) -> None:
        state.tags.get(state.cast.rows[character].tag)  # which no edit writes
        if borrower := state.characters.rows[character].borrower:
            state.loans.get(borrower)

    def cast(self, state: EdgeState) -> list[Member]:
        return [
            Member(s.id, s.record.name, not s.record.temporary, s.tag, s.record.player)
            for s in state.cast.values()
        ]

    def own_export(self, state: EdgeState) -> EdgeScenario:
        return revise.export(state)

    def set_up(self, prepared: EdgeState, new: EdgeState) -> list[dict[str, object]]:
        return [*set_up(prepared, new), *super().set_up(prepared, new)]

    def file_again(self, prepared: EdgeState, new: EdgeState, baseline: Baseline) -> Event:
        return file_again(prepared, new, baseline)

    def preview(
        self,
        state: EdgeState,
        scenario: EdgeScenario,
        renames: Mapping[str, str],
        baseline: Baseline,
    ) -> Preview:
        return revise.Revision(state, scenario, renames, baseline).preview()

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


SYSTEM: System = Edge()
