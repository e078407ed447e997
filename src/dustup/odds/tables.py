"""The odds as plain text, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from dustup.odds.balance import MARKS, Balance, Remark, Unbeatable
from dustup.odds.paranoia import OUTCOMES, Shot, percent, roll_faces, roll_odds

MOST_IN_A_MAP = 40


def _table(rows: Iterable[Sequence[object]], gap: str = "  ") -> Iterator[str]:
    """The first column is set left, and the others right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        yield gap.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()


def _runs(faces: dict[int, str]) -> Iterator[tuple[str, str, Fraction]]:
    """Each outcome, its dice as "6-15", and its chance."""
    for outcome, run in groupby(faces, faces.__getitem__):
        dice = list(run)
        span = f"{dice[0]}-{dice[-1]}" if dice[1:] else str(dice[0])
        yield outcome, span, Fraction(len(dice), len(faces))


def _by_die(faces: dict[int, str]) -> Iterator[str]:
    rows = [(outcome, dice, percent(chance), chance) for outcome, dice, chance in _runs(faces)]
    return _table([("Result", "Die", "Chance", "Exactly"), *rows])


def roll_text(rating: int, tension: int) -> Iterator[str]:
    success, witnessed = map(percent, roll_odds(rating, tension).values())
    yield f"Rating {rating}, Tension {tension}"
    yield f"Success {success} (P31), witnessed {witnessed} (P35)\n"
    yield from _by_die(
        {
            die: ("Succeeds" if succeeds else "Fails") + (", may be witnessed" if seen else "")
            for die, (succeeds, seen) in roll_faces(rating, tension).items()
        }
    )


def shot_text(shot: Shot) -> Iterator[str]:
    yield f"{shot.damage.upper()} at rating {shot.rating} against armour {shot.armour} (P33)\n"
    yield from _by_die({die: outcome.title() for die, outcome in shot.faces().items()})
    yield "\nWhat each point of Perversity buys (P27)\n"
    spends = shot.spends()
    possible = [each for each in OUTCOMES if any(odds[each] for odds in spends.values())]
    rows = [
        (
            f"{points:+}" if points else " 0",
            *(percent(odds[e]) if odds[e] else "-" for e in possible),
        )
        for points, odds in spends.items()
    ]
    yield from _table([("Points", *map(str.title, possible)), *rows])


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
    yield from _table(rows, gap=" ")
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
