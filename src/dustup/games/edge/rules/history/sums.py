"""A showdown in words, and what else a fight's page and its history both say."""

from collections.abc import Sequence

from dustup.core.names import listed
from dustup.games.edge.rules.fight.showdown import Showdown, Total
from dustup.games.edge.rules.model.fight import Ending, Fight


def sums(result: Showdown) -> str:
    """Gives "OV 3 + Crowbar 2 = 5 against DV 4"."""
    offence = _sum("OV", result.beaters[0])
    if len(result.beaters) > 1:
        each = [_sum(f"{total.name}'s OV", total) for total in result.beaters]
        offence = f"{'; '.join(each)}; together {result.ov}"
    return f"{offence} against {_sum('DV', result.victim)}"


def outcome(result: Showdown, popped: Sequence[str] | None) -> str:
    """The sums, and who is popped. `popped` is None while the victim has yet to choose."""
    return f"{sums(result)}: {who_is_popped(result, popped, 'nobody')} ({result.rule})"


def who_is_popped(result: Showdown, popped: Sequence[str] | None, nobody: str = "Nobody") -> str:
    if popped is None:
        victim = result.victim
        fate = "will be popped, and" if result.popped else "holds out, and"
        return f"{victim.name} {fate} can pop beaters with OVs of up to {victim.value} in all"
    return f"{listed(popped) or nobody} {'are' if len(popped) > 1 else 'is'} popped"


def notes(result: Showdown) -> list[str]:
    found = [
        f"{term.card} {term.value:+} does not count: {term.cancelled}."
        for total in (*result.beaters, result.victim)
        for term in total.terms
        if term.cancelled
    ]
    safe = [total.name for total in result.beaters if total.surprising]
    return found + [f"{name} is surprising, and cannot be popped (E32)." for name in safe]


def gang_failed(fight: Fight) -> str:
    return f"No Gang Up works on {fight.victim.name}, so {fight.leader.name} fights alone (E22)."


def caught_with(victim: str, chosen: Sequence[str]) -> list[str]:
    return [f"{victim} is caught with {listed(chosen)} (E34)."] if chosen else []


def ambush(result: Showdown, chosen: Sequence[str]) -> str:
    """A surprise can be over before its victim has looked, so its result tells the whole of it."""
    if not any(beater.surprising for beater in result.beaters):
        return ""
    who = f"{listed([beater.name for beater in result.beaters])} attacked {result.victim.name}."
    return " ".join([who, *caught_with(result.victim.name, chosen), *notes(result)])


def ending(last: Ending) -> str:
    return f"{ambush(last.showdown, last.chosen)} {outcome(last.showdown, last.popped)}".lstrip()


def kill_failed(by: str, target: str, card: str) -> str:
    return f"{by} plays {card} on {target}, who is immune to it (E28)."


def remarks(fight: Fight) -> list[str]:
    """What has happened in a fight that its fighters and their cards do not show."""
    return [
        *([gang_failed(fight)] if fight.gang_failed else []),
        *caught_with(fight.victim.name, fight.chosen),
        *(kill_failed(each.by, each.target, each.card) for each in fight.failed_kills),
    ]


def _sum(label: str, total: Total) -> str:
    terms = [term for term in total.terms if not term.cancelled]
    parts = "".join([f" {'-' if t.value < 0 else '+'} {t.card} {abs(t.value)}" for t in terms])
    raw = total.unfloored
    floor = ", which counts as 0 (E12)" if raw < 0 else ""
    return f"{label} {total.base}{parts}{f' = {raw}' if terms else ''}{floor}"
