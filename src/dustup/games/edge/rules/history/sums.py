"""A showdown in words."""

from collections.abc import Sequence

from dustup.core.names import listed
from dustup.games.edge.rules.fight.showdown import Showdown, Total


def sums(result: Showdown) -> str:
    """Gives "OV 3 + Crowbar 2 = 5 against DV 4"."""
    offence = _sum("OV", result.beaters[0])
    if len(result.beaters) > 1:
        each = [_sum(f"{total.name}'s OV", total) for total in result.beaters]
        offence = f"{'; '.join(each)}; together {result.ov}"
    return f"{offence} against {_sum('DV', result.victim)}"


def outcome(result: Showdown, popped: Sequence[str] | None) -> str:
    """The sums, and who is popped. `popped` is None while the victim has yet to choose."""
    if popped is None:
        victim = result.victim
        fate = "will be popped, and" if result.popped else "holds out, and"
        end = f"{victim.name} {fate} can pop beaters with OVs of up to {victim.value} in all"
    else:
        end = f"{listed(popped) or 'nobody'} {'are' if len(popped) > 1 else 'is'} popped"
    return f"{sums(result)}: {end} ({result.rule})"


def notes(result: Showdown) -> list[str]:
    found = [
        f"{term.card} {term.value:+} does not count: {term.cancelled}."
        for total in (*result.beaters, result.victim)
        for term in total.terms
        if term.cancelled
    ]
    safe = [total.name for total in result.beaters if total.surprising]
    return found + [f"{name} is surprising, and cannot be popped (E32)." for name in safe]


def _sum(label: str, total: Total) -> str:
    terms = [term for term in total.terms if not term.cancelled]
    parts = "".join([f" {'-' if t.value < 0 else '+'} {t.card} {abs(t.value)}" for t in terms])
    raw = total.unfloored
    floor = ", which counts as 0 (E12)" if raw < 0 else ""
    return f"{label} {total.base}{parts}{f' = {raw}' if terms else ''}{floor}"
