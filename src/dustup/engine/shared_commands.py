"""The GM's commands that work alike in every game: pause, undo, announce and practice."""

from collections.abc import Mapping, Sequence

from dustup.core import commands
from dustup.core.actions import Action, Field
from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import EVERYONE, NEWS, Entry, as_news
from dustup.core.names import listed
from dustup.core.refusal import Refusal
from dustup.core.stages import rules as stages
from dustup.engine import log
from dustup.engine.practice import Apply, end_practice
from dustup.engine.recorder import Recorder, Sender
from dustup.engine.undo import taken_back
from dustup.engine.withdrawing import withdraw


def actions(game: Recorder) -> list[Action]:
    progress = game.progress
    offered = [
        Action("resume", "Resume the clocks")
        if progress.clock.paused
        else Action("pause", "Pause the clocks"),
        Action("announce", "Announce", fields=(Field("text", "line", "Tell everyone"),)),
    ]
    if game.state.practice_from.get():
        offered.append(Action("start", "End practice and start the game"))
    elif not _has_ended(game):
        offered.append(Action("practice", "Begin a practice"))
    if stages.stage_of(game.state) == "waiting" and not game.state.practice_from.get():
        offered.append(Action("start", "Start the game"))
    if progress.head > 1:
        step = Field("row", "number", "Its step in the log", least=1)
        offered.append(Action("withdraw", "Withdraw a GM's words", fields=(step,), open=True))
    if progress.undoable:
        keep = Field("keep_words", "flag", "Let players still read it, crossed out", False)
        why = Field("reason", "line", "Why?", False)
        offered.append(Action("undo", "Undo", fields=(why, keep)))
    return offered


def _has_ended(game: Recorder) -> bool:
    return stages.stage_of(game.state) in ("ended", "revealed")


def carry_out(game: Recorder, command: Command, sender: Sender, wall: int, apply: Apply) -> None:
    def proclaim(event: Event, text: str, more: Sequence[Event] = ()) -> None:
        entry = Entry(text, (EVERYONE,), "notice", notice=text, broadcast=True)
        events = [event, *more]
        game.record(events, wall, kind="fixed", command=command, sender=sender, entries=[entry])

    paused, practice = game.progress.clock.paused, game.state.practice_from.get()
    match command:
        case commands.Pause():
            if paused:
                raise Refusal("paused", "", "The game is already paused: resume it first.")
            proclaim(log.Paused(), "The game is paused: every clock has stopped.")
        case commands.Resume():
            if not paused:
                raise Refusal("not_paused", "", "The game is not paused, so there is no need.")
            proclaim(log.Resumed(), "The game has resumed: the clocks are running.")
        case commands.Undo():
            take_back(game, command.row, command.reason, command, sender, wall)
        case commands.Announce(text=text):
            if not text.strip():
                raise Refusal("no_words", "", "The announcement is empty: write something first.")
            notice = "The GM has made an announcement."
            entry = Entry(text, (EVERYONE,), "announcement", notice=notice, broadcast=True)
            event = log.Announced(text)
            game.record([event], wall, command=command, sender=sender, entries=[as_news(entry)])
        case commands.Withdraw():
            withdraw(game, command, sender, wall)
        case commands.Practice() | commands.Start() if _has_ended(game) and not practice:
            raise Refusal("ended", "", "The game has ended: undo the end to play on.")
        case commands.Practice():
            if practice:
                raise Refusal("practice", "", "This is already a practice: start the game first.")
            text = "Practice has begun. Nothing counts until the start."
            proclaim(log.PracticeBegan(), text)
        case commands.Start():
            if not practice and stages.stage_of(game.state) != "waiting":
                raise Refusal("started", "", "The game has already started: carry on.")
            if practice:
                end_practice(game, command, sender, wall, apply)
            text = "Practice is over, and the game" if practice else "The game"
            now = game.progress.clock.at(wall)
            practised = now - game.log[practice].at if practice else 0
            started = stages.on_start(game.state, now, practised)
            proclaim(log.PracticeEnded(), f"{text} has started.", started)


def take_back(
    game: Recorder, seq: int | None, reason: str, command: Command, sender: Sender, wall: int
) -> None:
    numbers: list[int] = []
    what: dict[str, str] = {}  # by reader, the words for what they lose
    for row in taken_back(game.log, seq):
        numbers.append(row.seq)
        words = next((event.if_undone for event in row.events if event.if_undone), "")
        for reader in _readers(game, row):
            if not reader.startswith(NEWS):
                what[reader] = what.get(reader) or words
    if isinstance(command, commands.Undo) and not _as_expected(command, numbers):
        message = "Play has moved on, and this undo would now take back other steps: look again."
        raise Refusal("stale", "", message)
    which = listed(map(str, numbers)) if len(numbers) < 9 else f"{numbers[0]} and those after it"
    why = f": {reason}" if reason else "."
    entries = [Entry(f"Took back step{'s' * (len(numbers) > 1)} {which}{why}", kind="undo")]
    kept = isinstance(command, commands.Undo) and command.keep_words
    entries += _tell_readers(what, "It is crossed out in the history." if kept else "")
    undone = log.Undone(tuple(numbers), reason, hidden=not kept)
    game.record([undone], wall, kind="fixed", command=command, sender=sender, entries=entries)


def _readers(game: Recorder, row: log.Row[Event]) -> set[str]:
    """Those who could read of this step."""
    items = game.history.after(row.seq - 1, row.seq) if row.told else ()
    return {key for item in items if not game.history.is_preparation(item) for key in item.entry.to}


def _as_expected(command: commands.Undo, numbers: Sequence[int]) -> bool:
    # A step can join the others only as the last, so these two say as much as the whole list.
    summary = command.expect_count in (None, len(numbers))
    summary &= command.expect_last in (None, numbers[-1])
    return summary and (command.expect is None or set(command.expect) == set(numbers))


def _tell_readers(what: Mapping[str, str], otherwise: str) -> list[Entry]:
    """The reason can hold a secret, so players learn only that it happened."""
    entries = []
    for words in sorted(set(what.values())):
        readers = tuple(sorted(reader for reader in what if what[reader] == words))
        text = f"A GM has taken something back. {words or otherwise}".strip()
        entries.append(as_news(Entry(text, readers, "undo", gm=False)))
    return entries
