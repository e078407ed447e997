"""The GM's view: everyone's sheet, the ledger, and a worksheet for each open scene."""

from collections import Counter

from msgspec.structs import replace

from dustup.core.names import listed
from dustup.games.paranoia.rules.gm.edits import Title, as_text, marks_of
from dustup.games.paranoia.rules.history.wording import full_sum, result_line, witnessed_line
from dustup.games.paranoia.rules.model.audience import is_public, publicity_of
from dustup.games.paranoia.rules.model.kit import field_ratings
from dustup.games.paranoia.rules.model.lookup import open_scenes
from dustup.games.paranoia.rules.model.outcomes import Result
from dustup.games.paranoia.rules.model.sheets import sheet_now
from dustup.games.paranoia.rules.model.state import Death, ParanoiaState, Round, Scene
from dustup.games.paranoia.rules.questions import waiting
from dustup.games.paranoia.rules.rounds.drafts import rollers
from dustup.games.paranoia.rules.rounds.odds import odds
from dustup.games.paranoia.rules.rounds.perversity import had_no_chance, is_done
from dustup.games.paranoia.rules.rounds.resolution import resolve, spends_on
from dustup.games.paranoia.rules.views import types as shown
from dustup.games.paranoia.rules.views.gm_actions import gm_actions
from dustup.games.paranoia.rules.views.player import (
    SIDE_THREADS,
    bystanders,
    names,
    round_view,
    sheet_view,
    summary,
)

WITNESSED_SHOWN = 20  # on a worksheet; the debriefing has them all


def _draft_line(state: ParanoiaState, result: Result) -> shown.DraftLine:
    roll, harm, effect = result.declaration, result.harm, result_line(state, result)
    if harm and harm.cost and not state.cast[harm.character].npc:
        effect += f" Death costs {harm.cost} Perversity (P13)."
    return shown.DraftLine(
        character=state.name(result.character),
        target=state.name(roll.target) if roll.target else "",
        secret=roll.secret,
        die=result.throw.die,
        rating=result.rating,
        result=harm.step.word if harm else result.outcome,
        sum=full_sum(result),
        effect=effect,
        witnessed=result.witnessed,
        overruled=result.throw.reason,
        further=result.further,
    )


def _with_round(state: ParanoiaState, sheet: shown.Worksheet, round_: Round) -> shown.Worksheet:
    members, draft = state.scenes[round_.scene].members, state.drafts.get(round_.scene)
    if draft:
        results, payments = resolve(state, round_, draft)
    else:
        payments = tuple(p for each in members for p in spends_on(state, round_, each))
    no_chance = names(state, (each for each in members if had_no_chance(state, round_, each)))
    warning = f"No chance to spend since the last declaration: {listed(no_chance)} (P28)."
    return replace(
        sheet,
        round=round_view(state, round_, None),
        declared=names(state, round_.declarations),
        done=names(state, (each for each in members if is_done(state, round_, each))),
        no_chance=no_chance,
        warning=warning if no_chance and round_.phase == "closed" else "",
        allowed=names(state, round_.allowed),
        spends=[
            shown.SpendView(
                state.name(each.spender), state.name(each.target), each.points, each.void
            )
            for each in payments
        ],
        odds=[odds(state, round_, each) for each in (draft.order if draft else rollers(round_))],
        draft=[_draft_line(state, result) for result in results] if draft else None,
    )


def _worksheet(state: ParanoiaState, scene: Scene) -> shown.Worksheet:
    seen = [each for each in state.sightings.values() if each.scene == scene.id]
    sheet = shown.Worksheet(
        id=scene.id,
        name=scene.name,
        tension=state.tension[scene.id],
        public=is_public(state, scene.id),
        members=bystanders(state, scene),
        round=None,
        witnessed=[witnessed_line(each) for each in seen[-WITNESSED_SHOWN:]],
    )
    round_ = state.rounds.get(scene.id)
    return _with_round(state, sheet, round_) if round_ else sheet


def _death_line(state: ParanoiaState, death: Death) -> str:
    how = f" by {state.name(death.killer)} with {death.weapon}" if death.killer else ""
    where = f" in {state.scenes[death.scene].name}" if death.scene else ""
    return f"Clone {death.clone} was {death.status}{how}{where}."


def _witnessed(state: ParanoiaState) -> list[shown.WitnessedRoll]:
    return [
        shown.WitnessedRoll(
            id_,
            state.name(seen.character),
            state.scenes[seen.scene].name,
            seen.scene,
            witnessed_line(seen),
            seen.outcome,
            seen.roll.text,
            seen.roll.gm_text,
            seen.ref,
        )
        for id_, seen in state.sightings.items()
    ]


def _questions(state: ParanoiaState) -> list[shown.QuestionView]:
    return [
        shown.QuestionView(
            id_, state.name(q.character), q.text, q.place, names(state, q.npcs), q.inherited
        )
        for id_, q in waiting(state).items()
    ]


def _dossier(state: ParanoiaState, character: str, treason: int) -> shown.Dossier:
    sheet, scene = sheet_now(state, character), state.scenes.get(state.places[character])
    return shown.Dossier(
        id=character,
        npc=sheet.npc,
        player=sheet.player,
        scene=scene.name if scene else "",
        sheet=replace(sheet_view(state, character), public=sheet.public, secret=sheet.secret),
        gm_notes=sheet.gm_notes,
        extra=dict(sheet.extra),
        treason=treason,
        values=as_text(sheet, marks_of(state.bodies[character])),
        deaths=[_death_line(state, each) for each in state.deaths.get(character) or ()],
        field_ratings=field_ratings(state, character),
    )


def _threads(state: ParanoiaState) -> list[shown.Thread]:
    return [
        shown.Thread(
            id_, scene.name, "scene", scene.open, is_public(state, id_), publicity_of(state, id_)
        )
        for id_, scene in state.scenes.items()
    ]


def gm_view(state: ParanoiaState) -> shown.GmView:
    ledger, treason = [], Counter[str]()
    for entry, charge in state.ledger.items():
        post, name = state.posts.get(charge.post), state.name(charge.character)
        thread = post.thread if post else ""
        ledger.append(
            shown.LedgerLine(
                entry,
                name,
                charge.text,
                charge.points,
                charge.post,
                thread,
                charge.roll,
                charge.roll_ref,
            )
        )
        treason[charge.character] += charge.points
    characters, dossiers = {}, {}
    for id_, each in state.cast.items():
        characters[each.name] = summary(state, id_)
        dossiers[each.name] = _dossier(state, id_, treason[id_])
    return shown.GmView(
        characters=characters,
        dossiers=dossiers,
        scenes=[_worksheet(state, scene) for scene in open_scenes(state)],
        threads=[*_threads(state), *SIDE_THREADS],
        ledger=ledger,
        weapons={each.name: as_text(each) for each in state.weapons.values()},
        armour={each.name: as_text(each) for each in state.armour.values()},
        gear={each.name: as_text(each) for each in state.gear.values()},
        specialties={each.name: as_text(each) for each in state.specialties.values()},
        witnessed=_witnessed(state),
        questions=_questions(state),
        house_rules=as_text(Title(state.title.get()), state.house_rules.get()),
        actions=gm_actions(state),
    )
