"""A small cast with cards, for a first evening."""

from pathlib import Path

from msgspec.structs import replace

from dustup.scenario.starter import Ready, Starter

STARTER = Starter(
    file=Path(__file__).with_name("starter.yaml"),
    make=lambda whole, players, _dice: Ready(replace(whole, characters=whole.characters[:players])),
    label="Start with a ready cast",
    about="A family with cards and secrets, and one will between them.",
    usual=6,
    players=range(2, 9),
)
