"""A GM's slips: made while the game waits, or sent to the players and then withdrawn and undone."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from dustup.core.base.state import BaseState
from dustup.core.history import Told
from dustup.core.refusal import Malformed
from dustup.core.roles import Role
from dustup.engine.history import Query
from dustup.engine.parse import vocabulary
from dustup.host.loaded_game import LoadedGame
from dustup.simulate.pages import read_pages
from dustup.simulate.players import Players
from dustup.simulate.secrets import ANYONE, Secrets, markers
from dustup.simulate.simulation import Simulation
from dustup.simulate.violation import require
from dustup.store.records import Seat

Data = dict[str, Any]
Send = Callable[[Data], None]  # as the GM, with every check of a step

EDITS = 6  # at random, besides the slips that every preparation has
_BOX = re.compile(rb"<textarea.*?</textarea>", re.DOTALL)


def prepare(game: LoadedGame, send: Send, players: Players, secrets: Secrets, rng: Random) -> None:
    """Make the game wait, work on it and start it. Players read of nothing but what is said."""
    if not isinstance(game.engine.state, BaseState):
        return
    send({"do": "hold"})
    before, said = _histories(game), secrets.plant(ANYONE)
    for command in _slips(game, secrets, rng):
        head = game.engine.progress.head
        send(command)
        require(game.engine.progress.head > head, "failure", f"{command} was refused")
    gm, kinds = _gm(game), vocabulary(game.engine.system)
    for _ in range(EDITS):
        actions = game.engine.view(gm.viewer).actions
        edits = [action for action in actions if kinds[action.do].outlasts_practice]
        command = players.command(game.engine, gm, edits)
        if kinds[command["do"]].outlasts_practice:  # a bot does not always take what is offered
            with suppress(Malformed):
                send(command)
    for told_of, command in enumerate(({"do": "announce", "text": said}, {"do": "start"}), 1):
        send(command)
        for seat, now in _histories(game).items():
            if seat in before:
                name, new = game.seats[seat].name, [t.text for t in now if t not in before[seat]]
                require(len(new) <= told_of, "leak", f"{name} read of the preparation: {new}")
                require(said in new, "lost write", f"{name} missed an announcement")


def _slips(game: LoadedGame, secrets: Secrets, rng: Random) -> Iterator[Data]:
    cast = game.engine.system.cast(game.engine.state)
    wrong, right = rng.sample([member.name for member in cast if member.seated], 2)
    title, group = secrets.plant(), secrets.plant()
    yield {"do": "add_handout", "title": title, "to": [wrong]}
    yield {"do": "add_group", "name": group, "members": [right]}
    yield {"do": "edit_handout", "handout": title, "to": [group]}
    yield {"do": "edit_group", "group": group, "members": [right, wrong]}
    yield {"do": "undo", "keep_words": rng.random() < 0.5}


def _histories(game: LoadedGame) -> dict[str, list[Told]]:
    cast = {member.id for member in game.engine.system.cast(game.engine.state)}
    seats = (seat.id for seat in game.seats.values() if seat.character in cast)
    return {seat: game.history(game.reader(seat), Query(limit=None)) for seat in seats}


def _gm(game: LoadedGame) -> Seat:
    return next(seat for seat in game.seats.values() if seat.role is Role.GM)


def take_back_words(game: LoadedGame, send: Send, simulation: Simulation, rng: Random) -> None:
    """Withdraw and undo the GM's latest words of each kind. No form may offer them again."""
    rows = game.engine.log.standing()
    latest = {event.gm_words(): row for row in rows for event in row.events if event.gm_words()}
    for row in sorted(latest.values(), key=lambda row: -row.seq):
        items = game.engine.history.after(row.seq - 1, row.seq)
        words = markers(f"{row.command.get('text')} {row.command.get('narration')}")
        steps: list[Data] = [{"do": do, "row": row.seq} for do in ("withdraw", "undo")]
        for command in rng.sample(steps, len(steps)):
            send(command)
        threads = sorted({item.entry.thread for item in items} - {""})
        boxes = _boxes(game, simulation, [f"?thread={thread}" for thread in threads], rng)
        require(words.isdisjoint(markers(boxes)), "leak", "withdrawn words are in a GM's draft")


def _boxes(game: LoadedGame, simulation: Simulation, paths: Sequence[str], rng: Random) -> bytes:
    if not (paths and simulation.pages):
        return b""
    importer, pages = simulation.importer, simulation.pages
    found = read_pages(game.runtime, importer, pages, _gm(game), paths, rng, explore=False)
    return b"".join(_BOX.findall(b"".join(found.values())))
