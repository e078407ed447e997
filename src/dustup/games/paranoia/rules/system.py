"""Paranoia, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from dustup.core.actions import Field
from dustup.core.base.system import BaseSystem
from dustup.core.commands import Command
from dustup.core.dispatch import Handlers
from dustup.core.events import Event
from dustup.core.history import Entry
from dustup.core.records.events import Baseline
from dustup.core.records.past import FileAsItWas
from dustup.core.refusal import Forbidden
from dustup.core.roles import GM_STAFF, Role, Viewer
from dustup.core.scenario import Preview
from dustup.core.stages.rules import revealed_readers
from dustup.core.state import State
from dustup.core.system import Call, Member, System
from dustup.core.views import View
from dustup.games.paranoia.rules import portraits, posts, questions
from dustup.games.paranoia.rules.evolve import evolve
from dustup.games.paranoia.rules.gm import debriefing, edits, reroll, revision
from dustup.games.paranoia.rules.gm.records import ParanoiaRecords
from dustup.games.paranoia.rules.history import notices
from dustup.games.paranoia.rules.history.entries import history
from dustup.games.paranoia.rules.history.posts import NEW_NOTE, NEW_POST
from dustup.games.paranoia.rules.model import commands, record_commands, sheets, timers
from dustup.games.paranoia.rules.model.audience import NOTES, known_to, readers
from dustup.games.paranoia.rules.model.checks import check
from dustup.games.paranoia.rules.model.events import EVENTS, Remarked, Revised
from dustup.games.paranoia.rules.model.lookup import acquaintance_named, character_named
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.rounds import absence, declarations, drafts, perversity, phases
from dustup.games.paranoia.rules.rounds.hand_over import handed_over
from dustup.games.paranoia.rules.rounds.set_roll import set_roll
from dustup.games.paranoia.rules.scenes import checks, clones, gear, injuries, places
from dustup.games.paranoia.rules.views.player import player_view, public_view
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, PublicView
from dustup.games.paranoia.rules.views.worksheet import gm_view

_RULES: Handlers[Iterable[Event]] = Handlers(
    "command",
    *(declarations.declare, perversity.spend, perversity.done, absence.standing),
    *(absence.drop_standing, absence.away, injuries.applaud, posts.post, posts.edit_post),
    *(posts.withdraw_post, questions.dismiss_question, places.introduce),
    *(places.open_scene, places.end_scene, places.move, places.set_tension, places.set_public),
    *(phases.open_round, phases.close_round, phases.extend, phases.admit, declarations.allow),
    *(drafts.roll, drafts.overrule, drafts.name_limb, drafts.publish, injuries.ambush),
    *(injuries.hurt, injuries.treat, injuries.mislead, clones.arrive, clones.schedule),
    *(clones.grant, perversity.award, sheets.equip, sheets.unequip, posts.treason, posts.pardon),
    *(edits.edit, revision.revise, edits.remove, reroll.reroll),
    *(checks.check, checks.dice, set_roll, gear.use, gear.give),
    portraits.choose_portrait,
    *(debriefing.dismiss, debriefing.debrief),
)
_RULES.update(dict.fromkeys(record_commands.ADD_COMMANDS, edits.add))

# These word their reason themselves.
_TELL_WHY = (
    commands.Overrule,
    record_commands.Edit,
    record_commands.Remove,
    record_commands.Revise,
)


class Paranoia(BaseSystem[ParanoiaState]):
    name = "paranoia"
    state_type: type[State] = ParanoiaState
    scenario_type: type[Any] = ParanoiaScenario
    own_commands = tuple(_RULES)
    own_events = EVENTS
    views: tuple[type[View], ...] = (PlayerView, GmView, PublicView)
    staff = (GM_STAFF,)
    mailed_once = {NEW_POST: "posts", NEW_NOTE: "notes"}
    reminders = (notices.CLOSES_SOON, notices.WAITING)
    downtime_pauses = True
    by_post = True
    cast_table = "cast"
    not_play = (
        *("edit_post", "withdraw_post", "away", "introduce", "set_public", "end_scene"),
        *("award", "treason", "pardon", "dismiss", "debrief", "check", "dice", "dismiss_question"),
        "choose_portrait",
    )

    check = staticmethod(check)
    own_evolve = staticmethod(evolve)
    find = staticmethod(character_named)
    own_export = staticmethod(sheets.export)
    own_begin = staticmethod(sheets.begin)
    own_fire = staticmethod(timers.fire)
    own_history = staticmethod(history)
    reminder_stands = staticmethod(notices.reminder_stands)
    next_deadline = staticmethod(notices.next_deadline)

    def own_decide(self, state: ParanoiaState, command: Command, call: Call) -> Sequence[Event]:
        reason = getattr(command, "reason", "").strip()
        if reason and not call.trusted:
            raise Forbidden("Only a GM gives a 'reason': leave it out.")
        events = list(_RULES[type(command)](state, command, call))
        if reason and not isinstance(command, _TELL_WHY):
            events.append(Remarked(f"The reason for '{command.do}': {reason}"))
        return events

    def rang_early(
        self, state: ParanoiaState, timer: str, since: Sequence[Sequence[Event]], now: int
    ) -> Sequence[Event]:
        return list(timers.rang_early(state, timer, since, now))

    def hand_over(
        self, state: ParanoiaState, character: str, since: Sequence[Event]
    ) -> Sequence[Event]:
        return [handed_over(state, character, since)]

    def own_view(self, state: ParanoiaState, viewer: Viewer) -> View:
        if viewer.role is Role.GM:
            return gm_view(state)
        if viewer.role is Role.PLAYER and self.playing(state, viewer.character):
            return player_view(state, viewer.character)
        return public_view(state)

    def playing(self, state: ParanoiaState, character: str) -> str | None:
        return character if character in state.places else None

    def depend_on_actor(self, state: ParanoiaState, character: str) -> None:
        self.find(state, state.cast.rows[character].name)

    def cast(self, state: ParanoiaState) -> list[Member]:
        return [
            Member(id_, each.name, not each.npc, "", each.player, state.former_names.get(id_) or ())
            for id_, each in state.cast.items()
        ]

    def preview(
        self,
        state: ParanoiaState,
        scenario: ParanoiaScenario,
        renames: Mapping[str, str],
        baseline: Baseline,
    ) -> Preview:
        return revision.Revision(ParanoiaRecords(state), scenario, renames, baseline).preview()

    def file_again(self, prepared: ParanoiaState, new: ParanoiaState, baseline: Baseline) -> Event:
        merged = FileAsItWas(baseline).merged()
        return Revised(merged.scenario, merged.called)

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
        return (*readers(state, viewer), *others)


SYSTEM: System = Paranoia()
