"""The player's and the public's views, and the parts that the GM's shares with them."""

from collections.abc import Iterable

from msgspec.structs import replace

from dustup.core.documents import for_players
from dustup.core.fields.rules import own_fields, public_fields
from dustup.core.records.cells import other_fields
from dustup.games.paranoia.rules.history.wording import state_words
from dustup.games.paranoia.rules.model.audience import (
    NOTES,
    OOC,
    is_public,
    known_to,
    known_to_public,
)
from dustup.games.paranoia.rules.model.kit import weapon_called, weapons_of
from dustup.games.paranoia.rules.model.lookup import armour_of
from dustup.games.paranoia.rules.model.scenario import UNARMED, HouseRules
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState, Round, Scene
from dustup.games.paranoia.rules.portraits import portrait_of
from dustup.games.paranoia.rules.rounds.absence import planned
from dustup.games.paranoia.rules.rounds.perversity import is_done, unspent
from dustup.games.paranoia.rules.scenes.clones import clones_left
from dustup.games.paranoia.rules.views import types as shown
from dustup.games.paranoia.rules.views.player_actions import player_actions
from dustup.games.paranoia.rules.views.sheet import gear_views, specialty_views, weapon_view

SIDE_THREADS = (
    shown.Thread(OOC, "Out of character", "ooc", open=True),
    shown.Thread(NOTES, "Private notes", "notes", open=True),
)
_PLACED = {*shown.Summary.__struct_fields__, *shown.SheetView.__struct_fields__, "clones"}


def summary(state: ParanoiaState, character: str) -> shown.Summary:
    body = state.bodies[character]
    return shown.Summary(
        name=state.name(character),
        status=body.status,
        injuries=body.injuries,
        locked=body.locked,
        perversity=state.perversity[character],
        clone=body.clone,
        clones_left=clones_left(state, character),
        limbs=list(body.limbs),
        state=state_words(state, character),
        portrait=portrait_of(state, character),
        pronouns=state.sheets[character].pronouns,
        fields=other_fields(state.sheets[character], _PLACED, for_gm=False)
        | own_fields(state, character),
    )


def _faces(state: ParanoiaState, known: Iterable[str]) -> list[shown.Face]:
    cast = ((id_, state.cast[id_]) for id_ in known)
    return [
        shown.Face(
            each.name,
            for_players(state, each.public),
            state.bodies[id_].clone,
            portrait_of(state, id_),
            fields=public_fields(state, id_),
        )
        for id_, each in cast
    ]


def names(state: ParanoiaState, characters: Iterable[str]) -> list[str]:
    return [state.name(character) for character in characters]


def _declaration(
    state: ParanoiaState, character: str, made: Declaration, whole: bool = True
) -> shown.DeclarationView:
    """P23: to others, a secret action is its words."""
    name = state.name(character)
    if made.secret and not whole:
        return shown.DeclarationView(name, made.text)
    return shown.DeclarationView(
        character=name,
        text=made.text,
        attack=state.name(made.target) if made.target else "",
        weapon=made.weapon,
        skill="" if made.target else made.skill,
        secret=made.secret,
        gm_text=made.gm_text if whole else "",
        also=names(state, made.also),
    )


def sheet_view(state: ParanoiaState, character: str) -> shown.SheetView:
    sheet, armour = state.sheets[character], armour_of(state, character)
    standing, absence = state.standing.get(character), planned(state, character)
    return shown.SheetView(
        public=for_players(state, sheet.public),
        secret=for_players(state, sheet.secret),
        skills=dict(sheet.skills),
        weapons=[weapon_view(state, character, each) for each in weapons_of(state, character)],
        unarmed=weapon_view(state, character, weapon_called(state, UNARMED)),
        gear=gear_views(state, character),
        specialties=specialty_views(state, character),
        armour=(
            shown.ArmourView(armour.name, armour.rating, armour.type, armour.hardened)
            if armour
            else None
        ),
        standing=_declaration(state, character, standing) if standing else None,
        away=shown.Absence(absence.start, absence.until) if absence else None,
    )


def bystanders(state: ParanoiaState, scene: Scene) -> list[shown.Bystander]:
    def seen(character: str) -> shown.Bystander:
        body, applause = state.bodies[character], len(state.applause.get(character) or ())
        name = state.name(character)
        return shown.Bystander(name, body.status, body.injuries, list(body.limbs), applause)

    return [seen(character) for character in scene.members]


def _heard(
    state: ParanoiaState, round_: Round, reader: str | None
) -> dict[str, shown.DeclarationView]:
    """The declarations made in the reader's presence. An earlier player's is as others see it."""
    return {
        character: _declaration(
            state,
            character,
            replace(made, text="")
            if reader and made.post and made.post in state.withdrawn
            else made,
            whole=reader is None or (reader == character and reader not in round_.inherited),
        )
        for character, made in round_.declarations.items()
        if reader is None or reader in round_.audiences[character]
    }


def round_view(state: ParanoiaState, round_: Round, reader: str | None) -> shown.RoundView:
    """`reader` is a character, or None for the GM."""
    heard = _heard(state, round_, reader)
    return shown.RoundView(
        number=round_.number,
        token=round_.token,
        phase=round_.phase,
        deadline=round_.deadline if round_.phase == "open" else None,
        waiting=names(state, round_.waiting),
        forfeited=names(state, round_.forfeited),
        declarations=list(heard.values()),
        declared_earlier=names(state, (each for each in round_.declarations if each not in heard)),
    )


def _visited(state: ParanoiaState, character: str) -> list[shown.Thread]:
    """A scene that they have left is over for them: whether it goes on is not theirs to see."""
    scenes: Iterable[str] = state.visits[character]
    if state.stage.get() == "revealed":  # they can read whatever any character was told
        visited = {scene for each in state.visits.values() for scene in each}
        scenes = (scene for scene in state.scenes if scene in visited)
    here, rows = state.places[character], state.scenes.rows  # a scene's name never changes
    return [shown.Thread(scene, rows[scene].name, "scene", scene == here) for scene in scenes]


def player_view(state: ParanoiaState, character: str) -> shown.PlayerView:
    scene, round_ = state.scenes.get(state.places[character]), state.round_of(character)
    seen = round_view(state, round_, character) if round_ else None
    tension = state.tension[scene.id] if scene and state.house_rules.get().show_tension else None
    return shown.PlayerView(
        you=summary(state, character),
        sheet=sheet_view(state, character),
        cast=_faces(state, known_to(state, character)),
        threads=[*_visited(state, character), *SIDE_THREADS],
        scene=shown.SceneView(scene.id, scene.name, bystanders(state, scene), seen, tension)
        if scene
        else None,
        declaration=_heard(state, round_, character).get(character) if round_ else None,
        spends={state.name(on): points for on, points in state.purse(character).spends.items()},
        unspent=unspent(state, character),
        done=round_ is not None and is_done(state, round_, character),
        actions=list(player_actions(state, character)),
    )


def house_rules(state: ParanoiaState) -> HouseRules:
    """Every player may know them."""
    return state.house_rules.get()


def public_view(state: ParanoiaState) -> shown.PublicView:
    scenes = (scene for scene in state.scenes.values() if is_public(state, scene.id))
    threads = [shown.Thread(scene.id, scene.name, "scene", scene.open) for scene in scenes]
    return shown.PublicView(cast=_faces(state, known_to_public(state)), threads=threads)
