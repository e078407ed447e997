"""The print kit's view of a game: what goes on paper. GM notes and hidden fields never do."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.documents import for_players
from dustup.core.fields.rules import public_fields
from dustup.core.handouts import printouts
from dustup.core.handouts.printouts import Document, Facts, Kept, Packet
from dustup.core.history import EVERYONE
from dustup.core.look import Look
from dustup.core.names import fold, listed
from dustup.games.edge.rules.model.cards import (
    Copy,
    as_shown,
    is_potion,
    rules_of,
    uses_left,
    values_of,
)
from dustup.games.edge.rules.model.scenario import CardRecord, HouseRules
from dustup.games.edge.rules.model.state import EdgeState, Sheet

# What can be printed alone, besides a character's envelope.
STREET, SIGNS, HANDOUTS = "the street", "the signs", "the handouts"
CAST, SET_UP = "the cast list", "the set-up list"
LONG = 6_000  # characters: a longer handout for everyone is printed once, and not for each
PRINT_AGAIN = "If you have printed these envelopes, print them again"


class KitCard(Struct, frozen=True, kw_only=True):
    """One copy. It does not name its holder, because it changes hands."""

    number: str = ""  # an attached card has none
    name: str
    kind: str
    values: tuple[str, ...] = ()  # "OV +2"
    says: str = ""  # the rest of its rules
    text: str = ""
    target_text: str = ""  # it gets a panel or a card of its own
    potion: bool = False  # that text is folded out of sight
    effect: str = ""  # what a potion does, which goes with that text
    passes: bool = False  # when it is played, the target keeps it
    uses: int | None = None  # those that are left
    attached: tuple["KitCard", ...] = ()


class KitCharacter(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    tag: str
    ov: int
    dv: int
    status: str = "active"
    temporary: bool = False
    player: str = ""
    pronouns: str = ""
    public: str = ""
    secret: str = ""
    traits: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    cards: tuple[KitCard, ...] = ()
    portrait: str = ""  # a picture's name
    facts: Facts = ()  # for the player
    public_facts: Facts = ()  # for the tag
    documents: tuple[Document, ...] = ()
    packets: tuple[Packet, ...] = ()


class Billed(Struct, frozen=True, kw_only=True):
    """A line of the cast list, which anyone may read."""

    name: str
    pronouns: str
    portrait: str
    public: str
    public_facts: Facts


class Placed(Struct, frozen=True, kw_only=True):
    """A line of the GMs' set-up list."""

    location: str
    name: str  # the GM's own
    what: str  # "sign", or a card's kind
    code: str = ""
    to: tuple[str, ...] = ()


class Kit(Struct, frozen=True, kw_only=True):
    title: str
    look: Look = Look()
    house_rules: HouseRules = HouseRules()
    characters: tuple[KitCharacter, ...]
    street: tuple[KitCard, ...] = ()
    signs: tuple[Kept, ...] = ()
    held: tuple[Kept, ...] = ()
    for_everyone: tuple[Document, ...] = ()  # the long ones
    for_gms: tuple[Document, ...] = ()
    cast: tuple[Billed, ...] = ()
    set_up: tuple[Placed, ...] = ()  # room by room
    own_names: dict[str, str] = {}  # by number, the GM's names for cards that are shown as others


def kit(state: EdgeState) -> Kit:
    """The game as it stands. Being frozen, it can be printed while play goes on.

    Its parts are remembered, since every edit of a printed game compares two kits.
    """
    handouts = printouts.sort_handouts(state)
    common = handouts.at_once.get(EVERYONE, [])
    handouts.at_once[EVERYONE] = [each for each in common if len(each.body) <= LONG]
    characters = tuple(_character(state, sheet, handouts) for sheet in state.cast.values())
    signs = sorted(handouts.signs, key=lambda each: _by_room(each.location))
    street = sorted(state.street.values(), key=lambda c: _by_room(state.card(c.card).location))
    copies = (*street, *(copy for each in state.characters.values() for copy in each.hand))
    return Kit(
        title=state.title.get() or "An untitled game of Edge",
        look=state.look.get(),
        house_rules=state.house_rules.get(),
        characters=characters,
        street=tuple(
            state.remember(("spare", c.number), (c,), partial(_copy, state, c)) for c in street
        ),
        signs=tuple(signs),
        held=tuple(handouts.held),
        for_everyone=tuple(each for each in common if len(each.body) > LONG),
        for_gms=tuple(handouts.for_gms),
        cast=tuple(_billed(each) for each in characters if not each.temporary),
        set_up=_set_up(state, signs, street),
        own_names={c.number: card.name for c in copies if (card := state.card(c.card)).shown_as},
    )


def _by_room(location: str) -> tuple[bool, str]:
    """Room 2 comes before Room 10, and what has no place comes last."""
    return not location, re.sub(r"\d+", lambda digits: digits[0].zfill(9), fold(location))


def _billed(character: KitCharacter) -> Billed:
    return Billed(**{name: getattr(character, name) for name in Billed.__struct_fields__})


def _set_up(state: EdgeState, signs: list[Kept], street: list[Copy]) -> tuple[Placed, ...]:
    lines = [
        Placed(location=s.location, name=s.title, what="sign", code=s.code, to=s.to) for s in signs
    ]
    for copy in street:
        card = state.card(copy.card)
        lines.append(
            Placed(location=card.location, name=card.name, what=card.kind, code=copy.number)
        )
    rooms = {fold(each.location): each.location for each in reversed(lines)}
    lines = [replace(each, location=rooms[fold(each.location)]) for each in lines]
    return tuple(sorted(lines, key=lambda each: _by_room(each.location)))


def reprint_reminder(before: EdgeState, after: EdgeState) -> str:
    """For the GMs, or "" if the change leaves all that is on paper true."""
    names = to_print_again(before, after)
    lines = [f"{PRINT_AGAIN}: {listed(names)}"] if names else []
    if before.house_rules.get() != after.house_rules.get():
        lines.append("If you have printed the rules, print them again")
    if before.title.get() != after.title.get():
        lines.append("Whatever you have printed has the old title")
    if before.look.get() != after.look.get():
        lines.append("Whatever you have printed has the old look")
    return ". ".join(lines)


def to_print_again(before: EdgeState, after: EdgeState) -> list[str]:
    """Whose envelopes a change has put out of date. The GMs have some of their own."""
    old, new = kit(before), kit(after)
    printed = {each.id: each for each in old.characters}
    names = [each.name for each in new.characters if each != printed.get(each.id)]
    others = {
        STREET: (old.street, new.street),
        SIGNS: ([*map(_unplaced, old.signs)], [*map(_unplaced, new.signs)]),
        HANDOUTS: [(*map(_unplaced, k.held), *k.for_everyone, *k.for_gms) for k in (old, new)],
        CAST: (old.cast, new.cast),
        SET_UP: (old.set_up, new.set_up),
    }
    return names + [name for name, (was, now) in others.items() if not set(now) <= set(was)]


def _unplaced(kept: Kept) -> Kept:
    return replace(kept, title="", location="")


def _character(state: EdgeState, sheet: Sheet, handouts: printouts.Sorted) -> KitCharacter:
    # Whoever borrows a temporary character already has what is for everyone.
    readers = (sheet.id,) if sheet.record.temporary else (sheet.id, EVERYONE)
    packets = (each for reader in readers for each in handouts.packets.get(reader, ()))
    return replace(
        state.remember(("envelope", sheet.id), (sheet,), partial(_without_handouts, state, sheet)),
        documents=tuple(each for reader in readers for each in handouts.at_once.get(reader, ())),
        packets=tuple(sorted(packets, key=lambda each: each.after or 0)),
    )


def _without_handouts(state: EdgeState, sheet: Sheet) -> KitCharacter:
    record, character = sheet.record, state.characters[sheet.id]
    return KitCharacter(
        id=sheet.id,
        name=record.name,
        tag=sheet.tag,
        ov=record.ov,
        dv=record.dv,
        status=character.status,
        temporary=record.temporary,
        player=record.player,
        pronouns=record.pronouns,
        public=for_players(state, record.public),
        secret=for_players(state, record.secret),
        traits=record.traits,
        immune=tuple(map(state.shown, record.immune)),
        cards=tuple(_copy(state, copy) for copy in character.hand),
        portrait=record.portrait,
        facts=printouts.facts_of(state, sheet.id),
        public_facts=tuple((k, str(v)) for k, v in public_fields(state, sheet.id).items()),
    )


def _copy(state: EdgeState, copy: Copy) -> KitCard:
    card = state.card(copy.card)
    attached = tuple(_face(state, state.card(fold(name))) for name in card.attached)
    return replace(face_of(state, card, copy), attached=attached)


def face_of(state: EdgeState, card: CardRecord, copy: Copy) -> KitCard:
    """What this copy says to its holder. It has only the names of attached cards."""
    face = _face(state, card)
    attached = tuple(KitCard(name=name, kind="") for name in card.attached)
    if copy.afflicts:  # its holder is its target, and must not read the other text
        face = replace(face, text=for_players(state, card.target_text or card.text), target_text="")
    return replace(face, number=copy.number, uses=uses_left(card, copy), attached=attached)


def _face(state: EdgeState, card: CardRecord) -> KitCard:
    # The values are set in large type and attached cards in full, so the line leaves them out.
    values = values_of(replace(card, against="")).replace("-", "−")
    parts = (
        values and card.against and f"counts only against {card.against}",
        rules_of(replace(as_shown(card, state.shown), ov=0, dv=0, foe_ov=0, foe_dv=0, attached=())),
    )
    says = "; ".join(filter(None, parts))
    return KitCard(
        name=card.shown,
        kind=card.kind,
        values=tuple(values.split(", ")) if values else (),
        says=says and f"{says[0].upper()}{says[1:]}.",
        text=for_players(state, card.text),
        target_text=for_players(state, card.target_text),
        passes=card.playable,
        potion=is_potion(card),
        effect=_hidden_effect(state, card) if is_potion(card) else "",
    )


def _hidden_effect(state: EdgeState, card: CardRecord) -> str:
    does, condition = ("Inflicts", card.inflicts) if card.inflicts else ("Cures", card.cures)
    return condition and f"{does} {state.shown(condition)}."
