"""The odds as plain text, for a terminal."""

from collections.abc import Iterator, Sequence

from dustup.core.columns import aligned
from dustup.games.edge.odds.balance import MARKS, Balance, Remark, Unbeatable

MOST_IN_A_MAP = 40


def balance_text(report: Balance) -> Iterator[str]:
    yield f"{report.title}: who pops whom, with open hands and best play\n"
    mapped = report.standings if len(report.standings) <= MOST_IN_A_MAP else []
    rows: list[Sequence[object]] = [
        ("    Beater", "Pops", " Popped by", "", *range(1, len(mapped) + 1))
    ]
    for number, beater in enumerate(report.standings, 1):
        results = (report.matchups[beater.name].get(victim.name) for victim in mapped)
        marks = (MARKS[result][0] if result else "" for result in results)
        rows.append((f"{number:>3} {beater.name[:24]}", beater.pops, beater.popped_by, "", *marks))
    yield from aligned(rows, gap=" ")
    if mapped:
        yield "\nThe numbered columns are the victims."
        yield "; ".join(f"{mark} {meaning}" for mark, meaning in MARKS.values())
    else:
        yield "\nFor a map of so many characters, add -o FILE.html."
    yield from _section("Cannot be beaten alone", report.unbeatable)
    yield f"\nCan beat nobody\n  {', '.join(report.harmless) or 'None.'}"
    yield from _section("Cards that never change a result, one against one", report.idle_cards)
    yield from _section("Immunities to nothing", report.idle_immunities)


def _section(heading: str, remarks: Sequence[Remark | Unbeatable]) -> Iterator[str]:
    yield f"\n{heading}"
    yield from [f"  {each.name}: {each.text}" for each in remarks] or ["  None."]
