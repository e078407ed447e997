from dustup.core.actions import Action
from dustup.core.codes import keyed_id
from dustup.core.history import EVERYONE, Entry
from dustup.core.names import fold
from dustup.core.records.checks import check_scenario
from dustup.core.records.edit import Editor
from dustup.core.records.fields import fields_of
from dustup.core.records.forms import edit_form
from dustup.core.records.merge import Merge
from dustup.core.refusal import UnknownName
from dustup.core.roles import Role
from dustup.core.system import Member
from tests.games.heist.rules import model as m


def _id(state, row):
    return keyed_id(state.key, "thief", fold(row.name))


def _merged(state, scenario):
    merge, cast = Merge(), {_id(state, row): row for row in scenario.characters}
    for who, row in cast.items():
        if live := state.cast.get(who):
            row = merge.record(live.name, state.imported.get(who), live, row)
        else:
            merge.say(f"{row.name} joins the gang")
        merge.events += [m.Written(who, row)] * (row != live)
    merge.events.append(m.Imported(scenario.title, cast))
    return merge


class Heist:
    name = "heist"
    state_type, scenario_type = m.HeistState, m.Scenario
    commands = m.Crack, m.Edit, m.Revise
    events = m.Imported, m.Written, m.Cracked
    views = (m.HeistView,)
    roles = Role.PLAYER, Role.GM
    downtime_pauses = False
    cast_table = "cast"

    def check(self, scenario):
        return list(check_scenario(scenario))

    def begin(self, state, scenario):
        return _merged(state, scenario).events

    def decide(self, state, command, call):
        if isinstance(command, m.Crack):
            die = call.dice(6)
            return [m.Cracked(call.actor, die * (die <= state.cast[call.actor].nerve))]
        if isinstance(command, m.Edit):
            old = state.cast[who := self.find(state, command.character)]
            return [m.Written(who, Editor({}).edited(old, f"{old.name}'s", command)[0])]
        return _merged(state, command.scenario).events

    def fire(self, state, timer, now):
        return []

    def evolve(self, state, event):
        if isinstance(event, m.Cracked):
            state.loot[event.who] = (state.loot.get(event.who) or 0) + event.loot
        elif isinstance(event, m.Written):
            state.cast[event.who] = event.sheet
        else:
            state.title.set(event.title)
            for who, row in event.cast.items():
                state.imported[who] = row

    def history(self, state, event):
        if isinstance(event, m.Cracked):
            tried = Entry(f"{state.cast[event.who].name} tries the safe.", (EVERYONE,))
            return [tried, Entry(f"The take is {event.loot}.", (event.who,))]
        return [Entry(f"Wrote {event.sheet.name}.")] if isinstance(event, m.Written) else []

    def view(self, state, viewer):
        known = {Role.GM: state.cast, Role.PLAYER: [viewer.character]}.get(viewer.role, ())
        view = m.HeistView(characters={})
        for who in known:
            row = state.cast[who]
            view.characters[row.name] = m.Summary(row.nerve, state.loot.get(who) or 0, row.secret)
            nerve = fields_of(m.Thief)["nerve"]
            view.actions.append(
                edit_form("edit", {"character": row.name}, nerve, row.nerve)
                if viewer.role is Role.GM
                else Action("crack", "Crack the safe")
            )
        return view

    def readers(self, state, viewer):
        return (viewer.character,) if viewer.character else ()

    def find(self, state, name):
        for who, row in state.cast.items():
            if fold(row.name) == fold(name):
                return who
        raise UnknownName("character", name, [row.name for row in state.cast.values()])

    def playing(self, state, character):
        return character if character in state.cast else None

    def cast(self, state):
        return [Member(who, row.name, True) for who, row in state.cast.items()]

    def export(self, state):
        cast = tuple(state.cast.values())
        return m.Scenario(system="heist", title=state.title.get(), characters=cast)

    def changes(self, state, scenario):
        return _merged(state, scenario).changes


SYSTEM = Heist()
