"""Which handouts go on whose paper. That depends on how each is given, and not on the time."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.base.state import BaseState
from dustup.core.documents import for_players
from dustup.core.fields.rules import own_fields
from dustup.core.groups.members import groups_of, members
from dustup.core.handouts.model import Handout
from dustup.core.history import EVERYONE
from dustup.core.names import fold, listed
from dustup.core.records.cells import written
from dustup.core.records.fields import Field, fields_of
from dustup.core.scenario import CharacterRecord

Facts = tuple[tuple[str, str], ...]  # each a label and a value
_NOT_FACTS = ("name", "portrait", "public", "secret", "cards")


class Document(Struct, frozen=True, kw_only=True):
    """A handout as its reader sees it. It does not say who else has it."""

    name: str
    body: str = ""
    picture: str = ""
    personal: bool = False  # it names its reader, who may well show it to others


class Packet(Struct, frozen=True, kw_only=True):
    after: int | None  # in milliseconds
    open_when: str = ""
    document: Document


class Kept(Struct, frozen=True, kw_only=True):
    """A handout that stays with the GMs until it is released, or that has a sign."""

    document: Document
    title: str  # the GM's own
    to: tuple[str, ...] = ()  # names; none if it is for anyone
    code: str = ""
    open_when: str = ""
    face: str = ""
    location: str = ""


class Sorted(Struct, frozen=True):
    """Every handout. The first two are by the id of a character, or EVERYONE."""

    at_once: dict[str, list[Document]]
    packets: dict[str, list[Packet]]
    signs: list[Kept]
    held: list[Kept]
    for_gms: list[Document]


class SheetAhead(Struct, frozen=True, kw_only=True):
    """What a player may read before the game."""

    name: str
    player: str = ""
    portrait: str = ""
    public: str = ""
    secret: str = ""
    facts: Facts = ()
    documents: tuple[Document, ...] = ()


def sort_handouts(state: BaseState) -> Sorted:
    found = Sorted({}, {}, [], [], [])
    for handout in state.handouts.values():
        record = handout.record
        kept = state.remember(("on paper", handout.id), (handout,), partial(_kept, state, handout))
        readers = [EVERYONE] if EVERYONE in handout.to else members(state, handout.to)
        is_only_a_sign = record.on_scan or (record.face and not (record.text or record.picture))
        if record.on_scan or record.face:
            found.signs.append(kept)
        if handout.for_gms:
            found.for_gms.append(replace(kept.document, name=record.name))
        elif readers and record.is_given_at_once and not record.open_when:
            for reader in readers:
                personal = reader != EVERYONE and reader in handout.to
                document = replace(kept.document, personal=personal)
                found.at_once.setdefault(reader, []).append(document)
        elif readers and (record.is_given_at_once or handout.after is not None):
            packet = Packet(after=handout.after, open_when=kept.open_when, document=kept.document)
            for reader in readers:
                found.packets.setdefault(reader, []).append(packet)
        elif not is_only_a_sign:
            found.held.append(kept)
    return found


def _kept(state: BaseState, handout: Handout) -> Kept:
    record = handout.record
    body = for_players(state, record.text)
    return Kept(
        document=Document(name=record.shown, body=body, picture=record.picture),
        title=record.name,
        to=_to(handout),
        code=handout.code if record.on_scan else "",
        open_when=for_players(state, record.open_when),
        face=for_players(state, record.face),
        location=record.location,
    )


def _to(handout: Handout) -> tuple[str, ...]:
    return () if EVERYONE in handout.to else handout.record.to


def facts_of(state: BaseState, character: str) -> Facts:
    """The fields that this character's player sees, and their open groups."""
    fields = ((name, str(value)) for name, value in own_fields(state, character).items())
    groups = ((group.name, listed(group.members)) for group in groups_of(state, character))
    return (*fields, *groups)


def sheets_ahead(state: BaseState, scenario: Any, players: Iterable[str]) -> list[SheetAhead]:
    """For the characters with these ids. `scenario` is the game's export."""
    at_once, wanted = sort_handouts(state).at_once, set(players)
    cast = {state.names[fold(record.name)]: record for record in scenario.characters}
    return [
        SheetAhead(
            name=record.name,
            player=record.player,
            portrait=record.portrait,
            public=for_players(state, record.public),
            secret=for_players(state, record.secret),
            facts=(*values_of(state, record, _NOT_FACTS).items(), *facts_of(state, character)),
            documents=(*at_once.get(character, ()), *at_once.get(EVERYONE, ())),
        )
        for character, record in cast.items()
        if character in wanted
    ]


def values_of(state: BaseState, record: CharacterRecord, but: tuple[str, ...]) -> dict[str, str]:
    """By label, the game's own values on a sheet, as its player sees them."""

    def seen(value: object, field: Field) -> object:
        if field.kinds and isinstance(value, tuple):
            return tuple(state.shown_name(name) or name for name in value)
        return value

    return {
        field.label: text
        for name, field in fields_of(type(record)).items()
        if field.seen_by != "gm"
        and name not in but
        and (text := written(seen(getattr(record, name), field)))
    }
