"""A chart of what each point of Perversity buys: a stacked bar for each spend."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from dustup.games.paranoia.odds.chances import MISS, OUTCOMES, Shot, percent

WIDTH, PLOT = 720, 280
LEFT, TOP = 44, 40

# Fill and letter colour. Worse steps are darker, and every block has its letter too.
COLOURS = {
    MISS: ("#d8dbe0", "#111"),
    "okay": ("#bfe3c6", "#111"),
    "snafued": ("#fbe790", "#111"),
    "wounded": ("#f8b55c", "#111"),
    "maimed": ("#ec7b45", "#111"),
    "down": ("#c23a3d", "#fff"),
    "killed": ("#84204f", "#fff"),
    "vaporized": ("#43246b", "#fff"),
}
LETTERS = {outcome: outcome[0].upper() for outcome in OUTCOMES} | {MISS: "–"}


class Block(Struct, frozen=True):
    outcome: str
    chance: str
    y: float
    height: float


class Bar(Struct, frozen=True):
    points: int
    x: float
    width: float
    blocks: list[Block]


def bars(shot: Shot) -> list[Bar]:
    spends = shot.spends()
    width = round((WIDTH - LEFT - 4) / len(spends), 2)
    return [
        Bar(points, round(LEFT + place * width, 2), width, list(_blocks(odds)))
        for place, (points, odds) in enumerate(spends.items())
    ]


def _blocks(odds: Mapping[str, Fraction]) -> Iterator[Block]:
    y = float(TOP)
    for outcome, chance in odds.items():
        if chance:
            yield Block(outcome, percent(chance), y, float(chance * PLOT))
            y += float(chance * PLOT)
