"""What a GM can prepare that a scenario cannot say: cards on the street, and uses left."""

from collections.abc import Iterator

from dustup.core.names import fold
from dustup.core.records.events import Baseline
from dustup.core.records.past import FileAsItWas
from dustup.games.edge.rules.gm.revise import owners_in
from dustup.games.edge.rules.model.cards import Copy, uses_left
from dustup.games.edge.rules.model.events import Revised
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.state import STREET, EdgeState

_REASON = "As in the first run"


def _held(prepared: EdgeState, new: EdgeState) -> list[tuple[Copy, str]]:
    """Each copy that someone holds, with its number in the new game."""
    pairs: list[tuple[Copy, str]] = []
    for name, who in sorted(prepared.names.items()):
        numbers = (copy.number for copy in new.characters[new.names[fold(name)]].hand)
        pairs += zip(prepared.characters[who].hand, numbers, strict=True)
    return pairs


def file_again(prepared: EdgeState, new: EdgeState, baseline: Baseline) -> Revised:
    merged, listed_for = FileAsItWas(baseline).merged(), owners_in(baseline, prepared)
    owners = {
        number: new.names[fold(prepared.name(who))]
        for copy, number in _held(prepared, new)
        if (who := listed_for.get(copy.number, "")) in prepared.cast
    }
    return Revised(merged.scenario, merged.called, owners, "")


def set_up(prepared: EdgeState, new: EdgeState) -> Iterator[dict[str, object]]:
    pairs = _held(prepared, new)
    spares, mint = list(new.street.values()), Mint(new)
    for copy in prepared.street.values():
        if spare := next((each for each in spares if each.card == copy.card), None):
            spares.remove(spare)
        else:
            yield {"do": "deal", "card": new.card(copy.card).name, "reason": _REASON}
        pairs.append((copy, spare.number if spare else mint.number(STREET, copy.card)))
    for copy, number in pairs:
        if copy.used and (left := uses_left(new.card(copy.card), copy)):
            yield {"do": "set_uses", "number": number, "left": left, "reason": _REASON}
