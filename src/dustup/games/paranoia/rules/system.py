"""Paranoia, as the engine sees it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import Entry
from dustup.core.roles import Role, Viewer
from dustup.core.scenario import Change
from dustup.core.state import State
from dustup.core.system import Call, Member, System
from dustup.core.views import View
from dustup.games.paranoia.rules import posts
from dustup.games.paranoia.rules.evolve import evolve
from dustup.games.paranoia.rules.gm import edits, revision
from dustup.games.paranoia.rules.history.entries import history
from dustup.games.paranoia.rules.model import commands, sheets, timers
from dustup.games.paranoia.rules.model.audience import readers
from dustup.games.paranoia.rules.model.checks import check
from dustup.games.paranoia.rules.model.events import EVENTS
from dustup.games.paranoia.rules.model.lookup import character_named
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.rounds import absence, declarations, drafts, perversity, phases
from dustup.games.paranoia.rules.scenes import clones, injuries, places
from dustup.games.paranoia.rules.views.player import player_view, public_view
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, PublicView
from dustup.games.paranoia.rules.views.worksheet import gm_view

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
    commands.OpenScene: places.open_scene,
    commands.EndScene: places.end_scene,
    commands.Move: places.move,
    commands.SetTension: places.set_tension,
    commands.SetPublic: places.set_public,
    commands.OpenRound: phases.open_round,
    commands.CloseRound: phases.close_round,
    commands.Extend: phases.extend,
    commands.Admit: phases.admit,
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

    def history(self, state: ParanoiaState, event: Event) -> Sequence[Entry]:
        return list(history(state, event))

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


SYSTEM: System = Paranoia()
