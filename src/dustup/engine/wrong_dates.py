"""Making up for what a wrong date did to a game, once the calendar has been set back."""

from dustup.core.events import Event
from dustup.core.history import NEWS, Entry, as_news
from dustup.core.stages import rules as stages
from dustup.core.stages.model import Started
from dustup.engine import log
from dustup.engine.log import Row
from dustup.engine.recorder import Recorder
from dustup.engine.undo import dependents

TOO_SOON = "The server's date was wrong, so a countdown ran out too soon. It is running again."


def give_back(game: Recorder, downtime: tuple[int, int], excess: int, wall: int) -> None:
    """This downtime was shorter by `excess` than it seemed, so its timers are put off as much.

    One that has rung is taken back, unless play has gone on from it.
    """
    now = game.progress.clock.at(wall)
    start, timers = _running(game, *downtime)
    held = any(map(_holds_handouts, game.log.standing(start)))
    stopped = downtime[1] - downtime[0] - excess
    if held and stopped <= stages.LONG_STOP and stages.has_handouts_to_come(game.state):
        game.state.trace.reset()  # the stop was short after all, so it counts
        game.record([stages.put_off_handouts(game.state, -stopped)], wall, kind="fixed")
    running = {name: due for name, due in timers.items() if due + excess > now}
    left: list[Row[Event]] = []  # the latest first
    early: list[Row[Event]] = []
    for row in reversed(game.log.standing(start) if running else []):
        name = _timer_of(row)
        rang = name in running and row.at >= running[name]
        (early if rang and not any(dependents(row, reversed(left))) else left).append(row)
    if early:
        readers = {reader for row in early for reader in row.told if not reader.startswith(NEWS)}
        entry = as_news(Entry(TOO_SOON, tuple(sorted(readers)), "undo"))
        undone = log.Undone(tuple(sorted(row.seq for row in early)), TOO_SOON)
        game.record([undone], wall, kind="fixed", entries=[entry])
    for name, due in running.items():
        if game.state.timers.rows.get(name) == due:
            game.state.trace.reset()
            game.record([log.PutOff(name, due + excess)], wall, kind="timer")


def _running(game: Recorder, since: int, until: int) -> tuple[int, dict[str, int]]:
    """The last row before this downtime, and the timers that were counting down when it began."""
    for row in reversed(game.log.rows):
        # Such rows are not dated by when they were written.
        backdated = any(isinstance(e, log.Rang | log.ClockMoved | log.Reseated) for e in row.events)
        if row.wall < until and not (backdated or _holds_handouts(row)):
            then = game.as_at(row.seq)
            clock, timers = then.progress.clock, then.state.timers.rows
            counting = {name: due for name, due in timers.items() if due > clock.at(since)}
            return row.seq, {} if clock.paused else counting
        moved = sum(event.by for event in row.events if isinstance(event, log.ClockMoved))
        since, until = since - moved, until - moved  # as earlier rows are dated
    return 0, {}


def follow(game: Recorder, by: int, wall: int) -> None:
    """The calendar has been set, to `wall`. A date that had rung can be in the future again."""
    rung = set(game.state.past_dates.rows)
    game.move_clock(by)
    for name in sorted(rung & game.state.dates.rows.keys()):
        rang = next(row.seq for row in reversed(game.log.standing()) if _timer_of(row) == name)
        game.state.trace.reset()
        now = game.progress.clock.at(wall)
        game.state.offset = wall - now
        since = [row.events for row in game.log.standing(rang - 1)]
        if events := game.system.rang_early(game.state, name, since, now):
            game.record(events, wall, kind="timer")


def _holds_handouts(row: Row[Event]) -> bool:
    return not row.command and any(isinstance(event, Started) for event in row.events)


def _timer_of(row: Row[Event]) -> str:
    return next((event.timer for event in row.events if isinstance(event, log.Rang)), "")
