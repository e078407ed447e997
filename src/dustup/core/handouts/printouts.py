"""Which handouts go on whose paper. That depends on how each is given, and not on the time."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from dustup.core.base.state import BaseState
from dustup.core.documents import for_players
from dustup.core.fields.rules import own_fields
from dustup.core.groups.members import groups_of, members
from dustup.core.handouts.model import Handout
from dustup.core.history import EVERYONE
from dustup.core.names import fold, listed
from dustup.core.records.cells import written
from dustup.core.records.fields import fields_of
from dustup.core.scenario import CharacterRecord

Facts = tuple[tuple[str, str], ...]  # each a label and a value
_NOT_FACTS = ("name", "portrait", "public", "secret", "cards")


class Document(Struct, frozen=True, kw_only=True):
    """A handout as its reader sees it. It does not say who else has it."""

    name: str
    body: str = ""
    picture: str = ""


class Packet(Struct, frozen=True, kw_only=True):
    after: int  # in milliseconds
    document: Document


class Kept(Struct, frozen=True, kw_only=True):
    """A handout that stays with the GMs until it is released, or its code is read."""

    document: Document
    to: tuple[str, ...] = ()  # names; none if it is for anyone
    code: str = ""


class Sorted(Struct, frozen=True):
    """Every handout. The first two are by the id of a character, or EVERYONE."""

    at_once: dict[str, list[Document]]
    packets: dict[str, list[Packet]]
    signs: list[Kept]
    held: list[Kept]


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
    found = Sorted({}, {}, [], [])
    for handout in state.handouts.values():
        record = handout.record
        body = for_players(state, record.text)
        document = Document(name=record.name, body=body, picture=record.picture)
        readers = [EVERYONE] if EVERYONE in handout.to else members(state, handout.to)
        if record.on_scan:
            found.signs.append(Kept(document=document, to=_to(handout), code=handout.code))
        if record.is_given_at_once and readers:
            for reader in readers:
                found.at_once.setdefault(reader, []).append(document)
        elif handout.after is not None and readers:
            packet = Packet(after=handout.after, document=document)
            for reader in readers:
                found.packets.setdefault(reader, []).append(packet)
        elif not record.on_scan:
            found.held.append(Kept(document=document, to=_to(handout)))
    return found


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
            facts=(*_values(record), *facts_of(state, character)),
            documents=(*at_once.get(character, ()), *at_once.get(EVERYONE, ())),
        )
        for character, record in cast.items()
        if character in wanted
    ]


def _values(record: CharacterRecord) -> Facts:
    return tuple(
        (field.label, text)
        for name, field in fields_of(type(record)).items()
        if field.seen_by != "gm"
        and name not in _NOT_FACTS
        and (text := written(getattr(record, name)))
    )
