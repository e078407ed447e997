"""What someone who scans a tag or a card may learn: only what is printed on its front."""

from msgspec import Struct

from dustup.core.documents import for_players
from dustup.core.fields.rules import public_fields
from dustup.core.pictures import picture_id
from dustup.games.edge.rules.klinik.temporary import HAND_IN
from dustup.games.edge.rules.model.cards import as_shown, can_be_given, rules_of, text_of
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.types import CardView


class Scan(Struct, frozen=True):
    code: str
    name: str = ""  # on a tag
    card: CardView | None = None
    error: str = ""
    public: str = ""  # on a tag
    can_be_taken: bool = False
    advice: str = ""  # on a card that should not be in anyone's hand
    portrait: str = ""  # on a tag: a picture's id
    fields: dict[str, str | int] = {}  # on a tag: those that everyone sees


def scan_tag(state: EdgeState, code: str) -> Scan:
    if who := state.tags.get(code):
        record = state.cast[who].record
        portrait = picture_id(state.key, record.portrait)
        fields = public_fields(state, who)
        public = for_players(state, record.public)
        return Scan(code, name=record.name, public=public, portrait=portrait, fields=fields)
    return Scan(code, error=f"Nobody has the tag '{code}': look at it again.")


def scan_card(state: EdgeState, number: str) -> Scan:
    if number not in state.holders:
        return Scan(number, error=f"No card in play has the number '{number}': look at it again.")
    copy = state.copy(number)
    card = state.card(copy.card)
    says = rules_of(as_shown(card, state.shown))
    face = CardView(card.shown, card.kind, says, for_players(state, text_of(card, copy)), number)
    if state.is_unlent(state.holders[number]):
        return Scan(number, card=face, advice=state.house_rules.get().naming_klinik(HAND_IN))
    return Scan(number, card=face, can_be_taken=can_be_given(card))
