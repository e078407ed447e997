"""A short simulation, and proof that its checks can fail."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import msgspec
import pytest
import yaml
from click.testing import CliRunner

from dustup.cli import main
from dustup.core.history import EVERYONE
from dustup.core.roles import GM, Role
from dustup.engine.game import Engine
from dustup.games.edge.rules.model.events import CardMoved
from dustup.games.edge.rules.system import SYSTEM as EDGE
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from dustup.games.registry import GAMES
from dustup.host.watches import Watches
from dustup.simulate.faults import FaultyStore
from dustup.simulate.game import SimulatedGame
from dustup.simulate.run import play_seed
from dustup.store.transaction import Transaction

EDGE_SEED, PARANOIA_SEED = 0, 1


def simulation(seed):
    return GAMES.simulations[("edge", "paranoia")[seed % 2]]


def test_a_short_run_meets_every_fault_and_finds_nothing(cases):
    outcomes = [play_seed(simulation(seed), seed) for seed in range(cases(12))]
    assert [(each.seed, each.failure) for each in outcomes if each.failure] == []
    tally = sum((each.tally for each in outcomes), Counter())
    assert tally["commands"] == 500 * len(outcomes)
    if len(outcomes) < 12:  # rare things need them all
        return
    assert set(tally) >= {
        *("restarts", "duplicates", "failed commits", "doubtful commits", "full disks"),
        *("clock jumps back", "clock jumps forward", "accepted", "refused"),
        *(f"rows of {do}" for do in ("pause", "undo", "timer", "finalize", "publish")),
        *(f"rows of {do}" for do in ("move", "edit_post", "withdraw_post", "revise", "withdraw")),
        *(f"rows of {do}" for do in ("check", "dice", "set_roll", "use", "give")),
        *(f"rows of {do}" for do in ("release", "read", "adjust", "pay")),
        *("rows of dismiss", "rows of debrief", "rows of paper_result", "rows of answer"),
        *("names added again", "restores"),
        *("hand-overs", "new links", "renames", "pages read", "notices read", "printouts read"),
    }


@pytest.mark.parametrize(("seed", "readings"), [(40, 1), (41, 1), (42, 0)])
def test_a_long_run_has_large_steps_and_reads_pages_in_some_games(seed, readings):
    outcome = play_seed(simulation(seed), seed, 200, batch=48)
    assert (outcome.failure, outcome.tally["readings"]) == ("", readings)
    assert outcome.tally["steps"] < 20 and outcome.tally["printouts read"]


def test_a_bot_gives_no_character_gear_that_is_named_after_an_unmet_npc():
    command = {"do": "add_character", "name": "Eve", "gear": ["Doreen zq29zq"]}
    simulation(PARANOIA_SEED).aim(command, "", Engine(PARANOIA, "key", int), Random(0))
    assert command["gear"] == ["Spanner 1"]


def test_a_run_goes_on_after_a_failure_and_tells_each_kind_once(monkeypatch):
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr(PARANOIA, "history", lambda *_: 1 / 0)
    monkeypatch.setattr(Transaction, "receipts", lambda *_: {})
    monkeypatch.setattr(Transaction, "keep_receipts", lambda *_: None)
    run = CliRunner().invoke(main, ["simulate", "--commands", "1500", "--batch", "4"])
    assert run.exit_code == 1 and yaml.safe_load(run.stdout)["seed"] == 0
    assert "Again: dustup simulate --seed 1 --commands 500 --batch 4" in run.stderr
    assert "3 of 3 games failed" in run.stderr and "(seeds: 0, 2)" in run.stderr
    assert "Seed 2 failed" not in run.stderr


@pytest.mark.parametrize("seed", range(4))
def test_a_seed_gives_one_game_and_its_script_plays_it_again(seed, tmp_path, cases):
    scripts = []
    for name in "ab":
        game = SimulatedGame(simulation(seed), seed, FaultyStore(str(tmp_path / f"{name}.db")))
        game.play(cases(300))
        scripts.append(game.script())
        game.store.close()
    assert scripts[0] == scripts[1]
    (tmp_path / "again.yaml").write_text(scripts[0], encoding="utf-8")
    played = CliRunner().invoke(main, ["play", str(tmp_path / "again.yaml"), "--json"])
    assert played.exit_code == 0, played.output[-2000:]
    ended = msgspec.json.decode(msgspec.json.encode(game.loaded.engine.view(GM)))["characters"]
    for name, summary in msgspec.json.decode(played.stdout)["characters"].items():
        for field in {"status", "cards", "perversity", "injuries", "clone"} & summary.keys():
            assert summary[field] == ended[name][field]


def caught(first):
    """Not every game of that system comes to the circumstances of a fault."""
    outcomes = (play_seed(simulation(seed), seed) for seed in range(first, 12, 2))
    outcome = next(each for each in outcomes if each.failure)
    assert yaml.safe_load(outcome.script)["seed"] == outcome.seed
    return outcome.failure.partition(":")[0]


def test_a_lost_write_is_caught(monkeypatch):
    append = Transaction.append

    def forgetful(tx, engine):
        if not 20 < tx.record.head < 40:
            append(tx, engine)

    monkeypatch.setattr(Transaction, "append", forgetful)
    assert caught(EDGE_SEED) == "lost write"


@pytest.mark.parametrize("seed", [EDGE_SEED, PARANOIA_SEED + 4])
def test_a_countdown_that_jumps_with_the_calendar_is_caught(monkeypatch, seed):
    move = Engine.move_clock
    monkeypatch.setattr(Engine, "move_clock", lambda engine, by: move(engine, by - 1))
    assert caught(seed) == "clock"


def test_a_doubled_command_is_caught(monkeypatch):
    monkeypatch.setattr(Transaction, "receipts", lambda *_: {})
    monkeypatch.setattr(Transaction, "keep_receipts", lambda *_: None)
    assert caught(PARANOIA_SEED) == "doubled command"


def test_an_undo_that_leaves_its_rows_in_the_state_is_caught(monkeypatch):
    record = Engine.record

    def without_folding_again(engine, *given, **named):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(engine, "_refold", lambda: None)
            record(engine, *given, **named)

    monkeypatch.setattr(Engine, "record", without_folding_again)
    assert caught(EDGE_SEED) == "replay"


def test_a_leak_in_history_is_caught(monkeypatch):
    tell = PARANOIA.history

    def loudly(state, event):
        return [msgspec.structs.replace(each, to=(EVERYONE,)) for each in tell(state, event)]

    monkeypatch.setattr(PARANOIA, "history", loudly)
    assert caught(PARANOIA_SEED) == "leak"


def test_a_leak_in_a_view_is_caught(monkeypatch):
    view = Engine.view
    monkeypatch.setattr(
        Engine, "view", lambda it, who, *by: view(it, GM if who.role is Role.WALL else who, *by)
    )
    assert caught(EDGE_SEED) == "leak"


def test_a_missed_wake_up_is_caught(monkeypatch):
    monkeypatch.setattr(Watches, "touch", lambda *_: None)
    assert caught(EDGE_SEED) == "stale view"


@pytest.mark.parametrize(
    ("system", "seed", "name"),
    [(EDGE, EDGE_SEED, "cards"), (PARANOIA, PARANOIA_SEED, "Perversity")],
)
def test_something_from_nothing_is_caught(monkeypatch, system, seed, name):
    evolve = system.evolve

    def generous(state, event):
        evolve(state, event)
        if isinstance(event, CardMoved) and event.to:
            state.street[event.number] = state.copy(event.number)
        elif system is PARANOIA and state.rounds_played:
            state.perversity[next(iter(state.perversity))] += 1

    monkeypatch.setattr(system, "evolve", generous)
    assert caught(seed) == name
