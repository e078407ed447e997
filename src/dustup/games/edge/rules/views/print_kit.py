"""The print kit's view of a game: what goes on paper. GM notes and unknown columns never do."""

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.names import fold
from dustup.games.edge.rules.model.cards import Copy, rules_of, uses_left, values_of
from dustup.games.edge.rules.model.scenario import CardRecord, HouseRules
from dustup.games.edge.rules.model.state import EdgeState, Sheet


class KitCard(Struct, frozen=True, kw_only=True):
    """One copy. It does not name its holder, because it changes hands."""

    number: str = ""  # an attached card has none
    name: str
    kind: str
    values: tuple[str, ...] = ()  # "OV +2"
    says: str = ""  # the rest of its rules
    text: str = ""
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
    public: str = ""
    secret: str = ""
    traits: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    cards: tuple[KitCard, ...] = ()


class Kit(Struct, frozen=True, kw_only=True):
    title: str
    house_rules: HouseRules = HouseRules()
    characters: tuple[KitCharacter, ...]
    street: tuple[KitCard, ...] = ()


def kit(state: EdgeState) -> Kit:
    """The game as it stands. Being frozen, it can be printed while play goes on."""
    return Kit(
        title=state.title.get() or "An untitled game of Edge",
        house_rules=state.house_rules.get(),
        characters=tuple(_character(state, sheet) for sheet in state.cast.values()),
        street=tuple(_copy(state, copy) for copy in state.street.values()),
    )


def to_print_again(before: EdgeState, after: EdgeState) -> list[str]:
    """Whose envelopes a change has put out of date. The street has one too."""
    old, new = kit(before), kit(after)
    printed = {each.id: each for each in old.characters}
    names = [each.name for each in new.characters if each != printed.get(each.id)]
    return names if set(new.street) <= set(old.street) else [*names, "the street"]


def _character(state: EdgeState, sheet: Sheet) -> KitCharacter:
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
        public=record.public,
        secret=record.secret,
        traits=record.traits,
        immune=record.immune,
        cards=tuple(_copy(state, copy) for copy in character.hand),
    )


def _copy(state: EdgeState, copy: Copy) -> KitCard:
    card = state.card(copy.card)
    attached = tuple(_face(state.card(fold(name))) for name in card.attached)
    return replace(_face(card), number=copy.number, uses=uses_left(card, copy), attached=attached)


def _face(card: CardRecord) -> KitCard:
    # The values are set in large type and attached cards in full, so the line leaves them out.
    values = values_of(replace(card, against="")).replace("-", "−")
    parts = (
        values and card.against and f"counts only against {card.against}",
        rules_of(replace(card, ov=0, dv=0, foe_ov=0, foe_dv=0, attached=())),
    )
    says = "; ".join(filter(None, parts))
    return KitCard(
        name=card.name,
        kind=card.kind,
        values=tuple(values.split(", ")) if values else (),
        says=says and f"{says[0].upper()}{says[1:]}.",
        text=card.text,
    )
