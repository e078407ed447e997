"""Paranoia, as the engine sees it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dustup.rules.core.commands import Command
from dustup.rules.core.events import Event
from dustup.rules.core.history import Entry
from dustup.rules.core.roles import Role, Viewer
from dustup.rules.core.scenario import Change
from dustup.rules.core.state import State
from dustup.rules.core.system import Call, Member, System
from dustup.rules.core.views import View
from dustup.rules.paranoia import (
    absence,
    clones,
    commands,
    declarations,
    drafts,
    edits,
    injuries,
    perversity,
    posts,
    revision,
    rounds,
    scenes,
    sheets,
    timers,
)
from dustup.rules.paranoia.audience import readers
from dustup.rules.paranoia.checks import check
from dustup.rules.paranoia.events import EVENTS
from dustup.rules.paranoia.evolve import evolve
from dustup.rules.paranoia.lookup import character_named
from dustup.rules.paranoia.scenario import ParanoiaScenario
from dustup.rules.paranoia.state import ParanoiaState
from dustup.rules.paranoia.tell import tell
from dustup.rules.paranoia.view_types import GmView, PlayerView, PublicView
from dustup.rules.paranoia.views import player_view, public_view
from dustup.rules.paranoia.worksheet import gm_view

_RULES: dict[type[Command], Callable[[ParanoiaState, Any, Call], Iterable[Event]]] = {
    commands.Declare: declarations.declare,
    commands.Spend: perversity.spend,
    commands.Done: perversity.done,
    commands.Standing: absence.standing,
    commands.DropStanding: absence.drop_standing,
    commands.Away: absence.away,
    commands.Applaud: injuries.applaud,
    commands.Post: posts.post,
    commands.EditPost: posts.edit_post,
    commands.OpenScene: scenes.open_scene,
    commands.EndScene: scenes.end_scene,
    commands.Move: scenes.move,
    commands.SetTension: scenes.set_tension,
    commands.SetPublic: scenes.set_public,
    commands.OpenRound: rounds.open_round,
    commands.CloseRound: rounds.close_round,
    commands.Extend: rounds.extend,
    commands.Admit: rounds.admit,
    commands.Allow: declarations.allow,
    commands.Roll: drafts.roll,
    commands.Overrule: drafts.overrule,
    commands.NameLimb: drafts.name_limb,
    commands.Publish: drafts.publish,
    commands.Ambush: injuries.ambush,
    commands.Hurt: injuries.hurt,
    commands.Treat: injuries.treat,
    commands.Mislead: injuries.mislead,
    commands.Arrive: clones.arrive,
    commands.ScheduleClone: clones.schedule,
    commands.GrantClones: clones.grant,
    commands.Award: perversity.award,
    commands.Equip: sheets.equip,
    commands.Unequip: sheets.unequip,
    commands.Treason: posts.treason,
    commands.Pardon: posts.pardon,
    commands.AddCharacter: sheets.add_character,
    commands.AddWeapon: sheets.add_weapon,
    commands.AddArmour: sheets.add_armour,
    commands.Edit: edits.edit,
    commands.Revise: revision.revise,
}


class Paranoia:
    name = "paranoia"
    state_type: type[State] = ParanoiaState
    scenario_type: type[Any] = ParanoiaScenario
    commands = tuple(_RULES)
    events = EVENTS
    views: tuple[type[View], ...] = (PlayerView, GmView, PublicView)
    roles: tuple[Role, ...] = (Role.PLAYER, Role.GM)
    downtime_pauses = True
    cast_table = "cast"

    check = staticmethod(check)
    evolve = staticmethod(evolve)
    readers = staticmethod(readers)
    find = staticmethod(character_named)
    export = staticmethod(sheets.export)

    def begin(self, state: ParanoiaState, scenario: ParanoiaScenario) -> Sequence[Event]:
        return list(sheets.begin(state, scenario))

    def decide(self, state: ParanoiaState, command: Command, call: Call) -> Sequence[Event]:
        return list(_RULES[type(command)](state, command, call))

    def fire(self, state: ParanoiaState, timer: str, now: int) -> Sequence[Event]:
        return list(timers.fire(state, timer, now))

    def tell(self, state: ParanoiaState, event: Event) -> Sequence[Entry]:
        return list(tell(state, event))

    def view(self, state: ParanoiaState, viewer: Viewer) -> View:
        if viewer.role is Role.GM:
            return gm_view(state)
        if viewer.role is Role.PLAYER and self.playing(state, viewer.character):
            return player_view(state, viewer.character)
        return public_view(state)

    def playing(self, state: ParanoiaState, character: str) -> str | None:
        return character if character in state.places else None

    def cast(self, state: ParanoiaState) -> list[Member]:
        cast = state.cast.items()
        return [Member(id_, each.name, not each.npc, player=each.player) for id_, each in cast]

    def changes(self, state: ParanoiaState, scenario: ParanoiaScenario) -> list[Change]:
        return revision.Revision(state, scenario).changes


PARANOIA: System = Paranoia()
