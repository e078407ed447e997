"""P36 to P38: who is told what of the rolls that the GM gives and makes."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.history import Entry, as_news
from dustup.games.paranoia.rules.history.wording import own_sum, roll_words
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.audience import (
    NOTES,
    knows,
    to_gm,
    to_one,
    to_scene,
    to_witnesses,
)
from dustup.games.paranoia.rules.model.outcomes import CheckRoll
from dustup.games.paranoia.rules.model.rolls import contest_chances, success_chance
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.replay.bodies import check_ref
from dustup.games.paranoia.rules.rounds.set_roll import open_roll

_VERBS = {"success": "succeeds", "failure": "fails", "win": "wins", "loss": "loses", "tie": "ties"}
_MARK = {"check": True}  # on the GM's line, for the form to show what it last rolled


def roll_set(state: ParanoiaState, event: ev.RollSet) -> Iterator[Entry]:
    """The scene is told of an open roll that comes or goes, and never of a secret one."""
    character, new = event.character, event.declaration
    scene, name = state.scenes[state.places[character]], state.name(character)
    round_ = state.rounds[scene.id]
    old = round_.declarations[character]
    if open_roll(new) != open_roll(old):
        what = roll_words(state, new) if open_roll(new) else "makes no open roll"
        entry = to_scene(state, scene, f"The GM rules that {name} {what} (P36).", "round")
        late = set(scene.members) - set(round_.audiences[character])
        readers = tuple(each for each in entry.to if each not in late)
        notice = "The GM has called for a roll." if event.newly_open else ""
        yield as_news(replace(entry, to=readers, notice=notice), [character])
    if new.secret and new.skill:
        text = f"The GM rules that, in secret, {name} {roll_words(state, new)} (P36)."
    elif old.secret and old.skill and not new.skill:
        text = f"The GM takes away {name}'s secret roll (P36)."
    else:
        return
    if character in round_.inherited:  # the secret is an earlier player's
        yield to_gm(text, scene.id)
    else:
        yield as_news(to_one(state, character, text, "roll", "The GM has set your roll."))


def _attempt(state: ParanoiaState, roll: CheckRoll) -> str:
    what = f"rolls {roll.skill}" if roll.skill else "makes a check"
    return f"{state.name(roll.character)} {what}"


def _line(
    state: ParanoiaState, roll: CheckRoll, verdict: str, against: CheckRoll | None, who: str
) -> str:
    if against is None:
        return f"{_attempt(state, roll)} and {_VERBS[roll.outcome]} (P37)."
    return f"{_attempt(state, roll)} against {who} and {_VERBS[verdict]} (P38)."


def _own(state: ParanoiaState, roll: CheckRoll) -> Entry:
    text = own_sum(roll.skill, roll.sum, roll.hidden)
    return replace(to_one(state, roll.character, text, "roll"), gm=False)


def _for_players(
    state: ParanoiaState, event: ev.Checked, roll: CheckRoll, verdict: str
) -> Iterator[Entry]:
    """An opponent is named only to those who could know of them."""
    against, character, who = event.against, roll.character, "someone"
    if event.seen_by == "scene":
        if against and state.places[against.character] == state.places[character] != "":
            who = f"{state.name(against.character)}'s {against.skill}"
        line = _line(state, roll, verdict, against, who)
        entry = to_witnesses(state, character, line, "result")
    else:
        if against and knows(state, character, against.character):
            who = state.name(against.character)
        entry = to_one(state, character, _line(state, roll, verdict, against, who), "result")
        entry = replace(entry, gm=False)
    yield replace(entry, notice="The GM has rolled a check.")
    yield _own(state, roll)


def _sum(state: ParanoiaState, roll: CheckRoll) -> str:
    text = f"{state.name(roll.character)}'s roll: {roll.sum}."
    if roll.sighting:
        tension = state.tension[state.places[roll.character]]
        text += f" At Tension {tension}, it may have been witnessed (P35)."
    return text


def _for_gm(state: ParanoiaState, event: ev.Checked, roll: CheckRoll, verdict: str) -> Entry:
    how = {"scene": "Open check", "player": "Private check", "gm": "Secret check"}[event.seen_by]
    against = event.against
    who = f"{state.name(against.character)}'s {against.skill}" if against else ""
    parts = [f"{how}: {_line(state, roll, verdict, against, who)}", _sum(state, roll)]
    if against:
        odds = contest_chances(roll.rating, against.rating)
        chances = ", ".join(f"{name} {float(chance) * 100:g}%" for name, chance in odds.items())
        parts += [_sum(state, against), f"The odds were: {chances}."]
    else:
        parts.append(f"The odds were {100 * success_chance(roll.rating)}%.")
    entry = to_gm(" ".join(parts), state.places[roll.character] or NOTES)
    return replace(entry, kind="roll", ref=check_ref(event), data=_MARK)


def checked(state: ParanoiaState, event: ev.Checked) -> Iterator[Entry]:
    verdicts = event.verdicts or ("",) * len(event.rolls)
    for roll, verdict in zip(event.rolls, verdicts, strict=True):
        if event.seen_by != "gm":
            yield from _for_players(state, event, roll, verdict)
        yield _for_gm(state, event, roll, verdict)
    scenes = {state.places[roll.character] for roll in event.rolls} - {""}
    against = event.against
    if against and event.seen_by == "scene" and state.places[against.character] in scenes:
        yield _own(state, against)


def dice_rolled(state: ParanoiaState, event: ev.DiceRolled) -> Entry:
    plus = f"{event.plus:+}" if event.plus else ""
    terms = " + ".join(map(str, event.faces)) + (f" {plus[0]} {plus[1:]}" if plus else "")
    total = f" = {sum(event.faces) + event.plus}" if plus or len(event.faces) > 1 else ""
    text = f"The GM rolls {len(event.faces)}d{event.sides}{plus}: {terms}{total}."
    if event.shown:
        return replace(to_scene(state, state.scenes[event.scene], text, "result"), data=_MARK)
    return replace(to_gm(text, event.scene or NOTES), kind="roll", data=_MARK)
