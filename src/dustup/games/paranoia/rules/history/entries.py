"""The history of each event, from the state just before it. No notice holds typed text."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dustup.core.documents import for_players
from dustup.core.events import Event
from dustup.core.history import Entry, as_news
from dustup.core.names import listed
from dustup.games.paranoia.rules.history import checks, notices, posts, results
from dustup.games.paranoia.rules.history.wording import (
    counted,
    full_sum,
    result_line,
    roll_words,
    witnessed_line,
)
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.audience import (
    PLAYERS,
    to_gm,
    to_one,
    to_scene,
    to_witnesses,
)
from dustup.games.paranoia.rules.model.state import DAY, ParanoiaState, Scene
from dustup.games.paranoia.rules.rounds.resolution import resolve

_SHEET_CHANGED = "Your character's sheet has changed."


def _introduced(state: ParanoiaState, event: ev.Introduced) -> Iterator[Entry]:
    """Each is told alone, so that nobody learns who else was."""
    npc = state.cast[event.character]
    text = f"You now know of {npc.name}. {for_players(state, npc.public)}".strip()
    if not event.to:
        yield Entry(text, (PLAYERS,), "introduction", gm=False)
    for character in event.to:
        yield replace(to_one(state, character, text, "introduction"), gm=False)
    yield to_gm(f"{npc.name} is introduced to {listed(map(state.name, event.to)) or 'everyone'}.")


def history(state: ParanoiaState, event: Event) -> Iterator[Entry]:
    match event:
        case ev.RulesSet() | ev.Stocked() | ev.SheetWritten() | ev.Imported():
            pass  # a `Remarked` says what changed
        case ev.Renamed() | ev.Removed() | ev.Revised():
            pass
        case ev.Posted() | ev.PostEdited():
            yield posts.written(state, event)
        case ev.PostWithdrawn():
            yield posts.withdrawn(state, event)
        case ev.Introduced():
            yield from _introduced(state, event)
        case ev.QuestionDismissed(question):
            asked = state.questions[question]
            yield to_gm(f"{state.name(asked.character)}'s {asked.place} needs no answer.")
        case ev.UsesCounted() | ev.Asked() | ev.Settled(charged=True):
            pass  # another event of the same command tells of it
        case ev.Settled():
            yield to_gm(f"Dismissed: {witnessed_line(state.sightings[event.sighting])}.")
        case ev.RollSet():
            yield from checks.roll_set(state, event)
        case ev.Checked():
            yield from checks.checked(state, event)
        case ev.DiceRolled():
            yield checks.dice_rolled(state, event)
        case ev.Given(giver, taker, thing):
            text = f"{state.name(giver)} hands {thing} to {state.name(taker)} (P41)."
            entry = to_one(state, giver, text, "sheet")
            yield entry
            handed = to_one(state, taker, text, "sheet", "You have been handed something.")
            yield as_news(replace(handed, gm=False))
        case ev.HandedOver():
            pass  # the GM who did it is logged with the change of seats
        case ev.SceneOpened():
            scene = Scene(event.scene, event.name, event.members, event.whole_party)
            cast = listed(map(state.name, scene.members)) or "nobody yet"
            text = f"{scene.name} opens, with {cast} (P17)."
            yield to_scene(state, scene, text, "scene", "A new scene has opened.")
        case ev.SceneEnded():
            scene = state.scenes[event.scene]
            text = f"{scene.name} ends. Snafus and the locks of the living are cleared (P17)."
            yield to_scene(state, scene, text, "scene", "A scene has ended.")
        case ev.Left(character):
            entry = to_witnesses(
                state, character, f"{state.name(character)} leaves (P17).", "scene"
            )
            yield as_news(entry, [character])
        case ev.Entered(character):
            scene = state.scenes[event.scene]
            scene = Scene(scene.id, scene.name, (*scene.members, character), event.whole_party)
            text = f"{state.name(character)} enters {scene.name} (P17)."
            entry = to_scene(state, scene, text, "scene", "Someone has entered a scene.")
            yield as_news(entry, [character])
        case ev.TensionSet() if state.house_rules.get().show_tension:
            text = f"Tension is now {event.tension} (P35)."
            yield to_scene(state, state.scenes[event.scene], text, "scene")
        case ev.TensionSet():
            yield to_gm(f"Tension is now {event.tension} (P35).", event.scene)
        case ev.PublicitySet(default=True):
            text = "The public archive now holds what was said here while every player was present."
            yield to_gm(text, event.scene)
        case ev.PublicitySet():
            where = "in" if event.public else "kept out of"
            yield to_gm(f"This scene is now {where} the public archive.", event.scene)
        case _:
            yield from _of_rounds(state, event)


def _declared(state: ParanoiaState, event: ev.Declared) -> Iterator[Entry]:
    """P23: others see a secret action's words, as if it had no roll."""
    made, name = event.declaration, state.name(event.character)
    data: dict[str, Any] = {"standing": True} if event.standing else {}
    data |= posts.clone_number(state, event.character)
    if made.target and not made.secret:
        data |= {"attack": state.name(made.target), "weapon": made.weapon}
        data |= {"also": [state.name(each) for each in made.also]} if made.also else {}
    elif made.skill and not made.secret:
        data |= {"skill": made.skill}
    entry = to_witnesses(state, event.character, made.text, "declaration")
    yield replace(entry, author=name, ref=made.post, data=data)
    if made.secret and made.skill:
        text = f"In secret, {name} {roll_words(state, made)} (P23)."
        yield to_one(state, event.character, text, "roll")
    if made.gm_text.strip():
        yield replace(to_one(state, event.character, made.gm_text, "aside"), author=name)


def _drafted(state: ParanoiaState, event: ev.Drafted) -> Iterator[Entry]:
    round_, before = state.rounds[event.scene], state.drafts.get(event.scene)
    if before is None:
        text = f"The dice of round {round_.number} are rolled: no more declaring or spending (P24)."
        yield to_scene(state, state.scenes[event.scene], text, "round")
    # The GM's log keeps what the dice said before an overruling, as well as after.
    elif before.throws != event.draft.throws:
        old, new = resolve(state, round_, before)[0], resolve(state, round_, event.draft)[0]
        for roller in before.order:
            was, now = ([each for each in made if each.character == roller] for made in (old, new))
            if was != now:
                lines = ((result_line(state, each), full_sum(each)) for each in was)
                had = " ".join(f"{line} {sums}." if sums else line for line, sums in lines)
                has = " ".join(result_line(state, each) for each in now)
                yield to_gm(f"The draft had: {had} It now has: {has}", event.scene)


def _of_rounds(state: ParanoiaState, event: Event) -> Iterator[Entry]:
    match event:
        case ev.RoundOpened():
            waiting = listed(map(state.name, event.waiting)) or "nobody"
            text = f"Round {event.number} opens, and waits for {waiting} (P20)."
            notice = f"Round {event.number} has opened."
            yield to_scene(state, state.scenes[event.scene], text, "round", notice)
        case ev.Declared():
            yield from _declared(state, event)
        case ev.Excused(character):
            text = f"The round no longer waits for {state.name(character)} (P20)."
            yield to_witnesses(state, character, text, "round")
        case ev.Admitted(character):
            name = state.name(character)
            why = f"{name} is back" if event.returned else f"The GM admits {name}"
            text = f"{why}, and the round waits for them (P21)."
            yield as_news(to_witnesses(state, character, text, "round"), [character])
            yield _nudge(state, character, notices.WAITING)
        case ev.Reminded():
            for character in state.rounds[event.scene].waiting:
                yield _nudge(state, character, notices.CLOSES_SOON)
        case ev.DeadlineSet():
            text = "The deadline has moved (P21)."
            notice = f"The deadline of round {state.rounds[event.scene].number} has moved."
            yield to_scene(state, state.scenes[event.scene], text, "round", notice)
        case ev.RoundClosed():
            closed = f"Round {state.rounds[event.scene].number} has closed"
            late = listed(map(state.name, event.forfeited))
            text = f"{closed}. Forfeited: {late} (P21)." if late else f"{closed} (P20)."
            entry = to_scene(state, state.scenes[event.scene], text, "round", f"{closed}.")
            yield as_news(entry, event.forfeited)
            lost = "You had not declared, so you forfeit your action."
            for character in event.forfeited:
                own = to_one(state, character, lost, "round", f"{closed}. {lost}")
                yield replace(own, gm=False)
        case ev.Drafted():
            yield from _drafted(state, event)
        case ev.Published():
            yield from results.published(state, event)
        case _:
            yield from _of_bodies(state, event)


def _nudge(state: ParanoiaState, character: str, text: str) -> Entry:
    return replace(to_one(state, character, text, "reminder", text), gm=False)


def _of_bodies(state: ParanoiaState, event: Event) -> Iterator[Entry]:
    match event:
        case ev.Ambushed():
            scene = state.scenes[event.scene]
            if not event.result.declaration.secret:
                yield to_scene(state, scene, "An ambush (P26)!", "result", "There is an ambush.")
            yield from results.results(state, scene, [event.result, *event.further])
        case ev.Harmed():
            yield results.injury(state, event.harm)
            yield from results.death_cost(state, event.harm)
        case ev.Mended():
            yield to_witnesses(state, event.character, event.text, "injury")
        case ev.Applauded():
            text = f"{state.name(event.by)} applauds the passing of {state.name(event.character)}."
            yield to_witnesses(state, event.by, text, "applause")
        case ev.CloneArrived(character):
            number = state.bodies[character].clone + 1
            text = f"Clone {number} of {state.name(character)} arrives, unhurt (P15)."
            entry = to_witnesses(state, character, text, "clone")
            yield as_news(replace(entry, notice="A new clone has arrived."), [character])
        case ev.Misled(character, text):
            seen = to_one(
                state, character, text, "perception", "There is something for you to read."
            )
            yield replace(seen, author=results.GM_VOICE, gm=False)
            logged = to_gm(f"Unreliable, to {state.name(character)} (P11): {text}", seen.thread)
            yield replace(logged, data={"gm_words": True})
        case _:
            yield from _in_private(state, event)


def _in_private(state: ParanoiaState, event: Event) -> Iterator[Entry]:
    def told(character: str, text: str, kind: str) -> Entry:
        return to_one(state, character, f"{state.name(character)} {text}", kind)

    match event:
        case ev.Remarked(text, character, news=True):
            yield as_news(to_one(state, character, text, "sheet", _SHEET_CHANGED))
        case ev.Remarked(text, character):
            yield to_one(state, character, text, "sheet") if character else to_gm(text)
        case ev.Allowed(character):
            entry = told(character, "is Down, but may roll this round (P11).", "round")
            yield as_news(replace(entry, notice="The GM allows you a roll."))
        case ev.Spent(character, target, points):
            what = f"spends {points:+}" if points else "withdraws any spend"
            yield told(character, f"{what} on {state.name(target)} (P28).", "spend")
        case ev.PortraitChosen(character, picture):
            yield told(
                character, f"{'chooses a' if picture else 'gives up their'} portrait.", "sheet"
            )
        case ev.Finished(character):
            yield told(character, "has finished spending.", "spend")
        case ev.Awarded(character, points):
            what = f"{'gains' if points >= 0 else 'loses'} {abs(points)} Perversity"
            left = state.perversity[character] + points
            entry = told(character, f"{what}, and has {left} (P27).", "spend")
            yield as_news(replace(entry, notice=_SHEET_CHANGED))
        case ev.StandingSet(character, with_words=True):
            what = "no longer has a standing declaration, since its words were withdrawn."
            notice = "Your standing declaration has ended."
            yield as_news(replace(told(character, what, "sheet"), notice=notice))
        case ev.StandingSet(character, declaration):
            what = "leaves a" if declaration else "withdraws the"
            yield told(character, f"{what} standing declaration.", "sheet")
        case ev.AbsenceSet(character, absence):
            days = (absence.until - absence.start) / DAY if absence else 0
            what = f"will be away for {days:.3g} day{'s' * (days != 1)}." if absence else "is back."
            yield told(character, what, "sheet")
        case ev.CloneScheduled(character, rounds):
            when = f"after {counted(rounds, 'round')}" if rounds else "with the next scene"
            what = "no clone on the way" if rounds is None else f"a clone due {when}"
            yield told(character, f"has {what} (P15).", "clone")
        case ev.Ledgered(entry_id, charge):
            about = charge or state.ledger[entry_id]
            what = f"Treason {about.points:+}" if charge else "Struck from the ledger"
            yield to_gm(f"{what}, {state.name(about.character)}: {about.text}")
        case _:
            raise KeyError(type(event))
