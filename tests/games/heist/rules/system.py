from msgspec.structs import replace

from dustup.core.actions import Action
from dustup.core.codes import keyed_id
from dustup.core.history import EVERYONE, Entry
from dustup.core.names import fold
from dustup.core.records.checks import check_scenario
from dustup.core.records.editing import add_or_edit
from dustup.core.records.fields import fields_of
from dustup.core.records.forms import edit_form
from dustup.core.records.merge import Merge
from dustup.core.records.past import FileAsItWas
from dustup.core.records.tables import Records
from dustup.core.refusal import UnknownName
from dustup.core.roles import GM_STAFF, Role
from dustup.core.system import Member
from tests.games.heist.rules import model as m


def _id(state, row):
    return keyed_id(state.key, "thief", fold(row.name))


class Gang(Records):
    scenario_type = m.Scenario

    def get(self, table, key):
        return next((row for row in self.rows(table) if fold(row.name) == key), None)

    def rows(self, table):
        return list(self.state.cast.values())

    def write(self, table, old, new):
        who = SYSTEM.find(self.state, old.name) if old else _id(self.state, new)
        self.emit(m.Written(who, new))

    def relabel(self, table, names):
        cast = [(who, row) for who, row in self.state.cast.items() if fold(row.name) in names]
        self.emit(m.Renamed(table, names))
        self.emit(*(m.Written(who, replace(row, name=names[fold(row.name)])) for who, row in cast))

    def drop(self, table, row):
        raise AssertionError("Nobody leaves the gang.")

    def check_renaming(self, table, row, name):
        pass

    def in_play(self, table, row):
        return "nobody leaves the gang"


class Revision(Merge):
    def former(self, key):
        return None

    def house_rules(self):
        return m.HouseRules()

    def finish(self, title, house_rules, settled):
        self.records.emit(m.Imported(replace(settled, title=title), self.names.called))


class Heist:
    name = "heist"
    state_type, scenario_type = m.HeistState, m.Scenario
    commands = m.Crack, m.AddThief, m.Edit, m.Revise
    events = m.Imported, m.Renamed, m.Written, m.Cracked
    views = (m.HeistView,)
    staff = (GM_STAFF,)
    mailed_once = {}
    downtime_pauses = False
    by_post = False
    cast_table = "cast"

    def check(self, scenario):
        return list(check_scenario(scenario))

    def begin(self, state, scenario):
        cast = (m.Written(_id(state, row), row) for row in scenario.characters)
        return [*cast, m.Imported(scenario)]

    def decide(self, state, command, call):
        if isinstance(command, m.Crack):
            die = call.dice(6)
            return [m.Cracked(call.actor, die * (die <= state.cast[call.actor].nerve))]
        if isinstance(command, m.AddThief | m.Edit):
            return add_or_edit(Gang(state, self.evolve), command)
        gang, new = Gang(state, self.evolve), command.scenario
        Revision(gang, new, command.renames, call.baseline(new.exported)).run()
        return gang.events

    def file_again(self, prepared, new, baseline):
        merged = FileAsItWas(baseline).merged()
        return m.Imported(replace(merged.scenario, title=new.title.get()), merged.called)

    def fire(self, state, timer, now):
        return []

    def evolve(self, state, event):
        if isinstance(event, m.Cracked):
            state.loot[event.who] = (state.loot.get(event.who) or 0) + event.loot
        elif isinstance(event, m.Written):
            state.cast[event.who] = event.sheet
        elif isinstance(event, m.Imported):
            state.title.set(event.scenario.title)

    def set_up(self, prepared, new):
        return []

    def hand_over(self, state, character, since):
        return []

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

    def depend_on_actor(self, state, character):
        self.playing(state, character)

    def playing(self, state, character):
        return character if character in state.cast else None

    def cast(self, state):
        return [Member(who, row.name, True) for who, row in state.cast.items()]

    def export(self, state):
        cast = tuple(state.cast.values())
        return m.Scenario(system="heist", title=state.title.get(), characters=cast)

    def preview(self, state, scenario, renames, baseline):
        return Revision(Gang(state, self.evolve), scenario, renames, baseline).preview()


SYSTEM = Heist()
