"""P44: a new Troubleshooter in the place of an old one, with the same seat, duty and kit."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.fields.model import column_of
from dustup.core.groups.model import GroupRecord
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.gm import team
from dustup.games.paranoia.rules.gm.records import ParanoiaRecords
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.lookup import character_named
from dustup.games.paranoia.rules.model.roll_commands import Reroll
from dustup.games.paranoia.rules.model.state import ParanoiaState


def can_be_rerolled(state: ParanoiaState, character: str) -> bool:
    return not state.cast[character].npc and state.round_of(character) is None


def _change_society(records: ParanoiaRecords, name: str, old: str, new: str) -> None:
    if (left := records.get("groups", fold(old))) and name in left.members:
        rest = tuple(each for each in left.members if each != name)
        records.edit("groups", left, replace(left, members=rest))
    if (joined := records.get("groups", fold(new))) is None:
        records.write("groups", None, GroupRecord(name=new, members=(name,)))
    elif name not in joined.members:
        records.edit("groups", joined, replace(joined, members=(*joined.members, name)))


def reroll(state: ParanoiaState, command: Reroll, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if not can_be_rerolled(state, character):
        message = "Only a player character can be rerolled, and only between rounds."
        raise Refusal("no_reroll", "P44", message)
    records = ParanoiaRecords(state)
    old, cast = (
        records.get("characters", fold(state.name(character))),
        [*state.sheets.rows.values()],
    )
    duty, society = (old.extra.get(column_of(old.extra, each), "") for each in ("Duty", "Society"))
    rolled = team.troubleshooter(call.dice, duty or team.free_duty(cast), cast)
    columns = {column_of(old.extra, name): text for name, text in rolled.extra.items()}
    for field in team.FIELDS:
        # A column that the GM has kept to themselves must not be opened by a new field.
        written = any(column_of(each.extra, field.name) in each.extra for each in cast)
        if not (written or records.get("fields", fold(field.name))):
            records.write("fields", None, field)
    new = replace(old, name=rolled.name, public=rolled.public, secret=rolled.secret)
    new = replace(new, skills=rolled.skills, extra=old.extra | columns, perversity=None)
    records.edit("characters", old, new)
    _change_society(records, new.name, society, rolled.extra["Society"])
    # One sentence stands for the list of every cell that has changed.
    yield from (each for each in records.events if not isinstance(each, events.Remarked))
    text = f"{old.name} is rerolled, and is now {new.name} (P44)."
    if character in state.standing:  # its words and its roll were someone else's
        yield events.StandingSet(character, None)
        text += " The standing declaration has ended."
    yield events.Remarked(text, character, news=True)
