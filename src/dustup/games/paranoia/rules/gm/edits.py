"""The GM's edits: any one value, with a reason, unless it has changed since they looked."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm.cells import Cells, cells_of, record_of, shown, typed
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.body import Body, Marks
from dustup.games.paranoia.rules.model.lookup import armour_named, character_named, weapon_named
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, HouseRules, WeaponRecord
from dustup.games.paranoia.rules.model.sheets import (
    check_parts,
    checked_sheet,
    filled_in,
    sheet_now,
)
from dustup.games.paranoia.rules.model.state import ParanoiaState, Sheet
from dustup.games.paranoia.rules.rounds.absence import stop_waiting

UNNAMED_LIMB = "a limb"

# A player is told of a change to these, which they can see anyway.
_PLAYERS_OWN = {"name", "public", "secret", "skills", "weapons", "armour", "perversity", "clones"}


def mark_cells(body: Body) -> Cells:
    limbs = tuple(limb or UNNAMED_LIMB for limb in body.limbs)
    marks = Marks(
        body.status, body.clone, body.snafued, body.wounded, limbs, body.down, body.locked
    )
    return cells_of(marks)


def kit_cells(record: WeaponRecord | ArmourRecord) -> Cells:
    """Sheets name their kit, so its name is fixed."""
    return {field: value for field, value in cells_of(record).items() if field != "name"}


def rule_cells(state: ParanoiaState) -> Cells:
    return {"title": state.title.get(), **cells_of(state.house_rules.get())}


def _edited(cells: Cells, command: commands.Edit, *families: str) -> Cells:
    """`families` begin the names of cells that can be added, such as "skills."."""
    field = next((each for each in cells if fold(each) == fold(command.field)), command.field)
    if field not in cells and not field.startswith(families):
        raise UnknownName("field", field, cells)
    now = shown(cells.get(field))
    if now.strip() != shown(command.expected).strip():
        message = f"'{field}' is now '{now[:200]}', which is not what you expected: look again."
        raise Refusal("stale", "", message)
    return cells | {field: typed(shown(command.value), cells.get(field))}


def _marked(body: Body, marks: Marks) -> Body:
    if marks.status != "alive":
        return Body(marks.clone, marks.status)
    if marks.snafued != body.snafued:
        body = replace(body, snafu_now=False, snafu_next=marks.snafued)
    if marks.locked != body.locked:
        body = replace(body, lock_now=False, lock_next=False, lock_scene=marks.locked)
    limbs = tuple("" if limb == UNNAMED_LIMB else limb for limb in marks.limbs)
    return replace(
        body, status="alive", clone=marks.clone, wounded=marks.wounded, limbs=limbs, down=marks.down
    )


def _edit_body(state: ParanoiaState, character: str, command: commands.Edit) -> Iterator[Event]:
    body = state.bodies[character]
    after = _marked(body, record_of(Marks, _edited(mark_cells(body), command)))
    field = fold(command.field)
    now = shown(mark_cells(after)[field]) or "none"
    text = f"The GM corrects {state.name(character)}'s state: '{field}' is now {now}."
    yield events.Mended(character, after, text)
    if not after.standing:
        yield from stop_waiting(state, character)


def can_change_sides(state: ParanoiaState, character: str) -> bool:
    """P20 and P27 treat NPCs apart, so nobody becomes one, or stops being one, within a round."""
    return state.round_of(character) is None


def _edit_sheet(state: ParanoiaState, character: str, command: commands.Edit) -> Iterator[Event]:
    family = fold(command.field).partition(".")[0]
    # Only an edit of Perversity rests on it, so that undoing an award leaves the others alone.
    old = sheet_now(state, character) if family == "perversity" else state.sheets[character]
    new = record_of(Sheet, _edited(cells_of(old), command, "skills.", "extra."))
    new = filled_in(checked_sheet(state, new, character))
    if new.npc != old.npc and not can_change_sides(state, character):
        raise Refusal("in_round", "P20", "That would change the round under way: publish it first.")
    yield events.SheetWritten(
        character, new if family == "perversity" else replace(new, perversity=None)
    )
    if family in _PLAYERS_OWN:
        yield events.Remarked(
            f"The GM has changed '{command.field}' on {new.name}'s sheet.", character
        )


def edit(state: ParanoiaState, command: commands.Edit, call: Call) -> Iterator[Event]:
    owners = [name for name in (command.character, command.weapon, command.armour) if name]
    if len(owners) > 1:
        raise Refusal("two_things", "", "Edit one thing at a time: a character, weapon or armour.")
    if command.character:
        character = character_named(state, command.character)
        yield from (_edit_body if command.of_body else _edit_sheet)(state, character, command)
    elif command.weapon:
        weapon = weapon_named(state, command.weapon)
        cells = _edited(kit_cells(weapon), command, "extra.")
        weapon = record_of(WeaponRecord, {"name": weapon.name, **cells})
        weapon = replace(weapon, damage=weapon.damage.upper())
        check_parts(weapons=(weapon,))
        yield events.Stocked(weapons=(weapon,))
    elif command.armour:
        armour = armour_named(state, command.armour)
        cells = _edited(kit_cells(armour), command, "extra.")
        armour = record_of(ArmourRecord, {"name": armour.name, **cells})
        check_parts(armour=(armour,))
        yield events.Stocked(armour=(armour,))
    else:
        cells = _edited(rule_cells(state), command)
        title, house_rules = cells.pop("title") or "", record_of(HouseRules, cells)
        check_parts(title=title, house_rules=house_rules)
        yield events.RulesSet(title, house_rules)
    change = f"'{shown(command.expected)}' to '{shown(command.value)}'"
    owner = owners[0] if owners else "the game"
    yield events.Remarked(f"Changed '{command.field}' of {owner} from {change}: {command.reason}")
