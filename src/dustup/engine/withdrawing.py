"""Taking a GM's words away from the players, while what their step did stands."""

from dustup.core import commands
from dustup.core.history import NEWS, WITHDRAWAL, Entry, row_ref
from dustup.core.refusal import Refusal
from dustup.engine.recorder import Recorder, Sender

_ANY_ROW = "words"  # the players' ref, since a row's number would count other people's secrets


def withdraw(game: Recorder, command: commands.Withdraw, sender: Sender, wall: int) -> None:
    """It is for good, so that neither an undo nor the end of a practice brings a secret back."""
    seq, log = command.row, game.log
    row = next((each for each in log.rows[seq - 1 : seq] if each.kind == "command"), None)
    what = next(filter(None, (event.gm_words() for event in row.events)), "") if row else ""
    if not (row and what):
        message = f"Step {seq} has no announcement, narration or message from a GM: see the log."
        raise Refusal("no_words", "", message)
    sent = (each.command for each in log.rows[seq:] if each.kind == "fixed" and each.command)
    if any(each["do"] == command.do and each["row"] == seq for each in sent):
        raise Refusal("withdrawn", "", "That has been withdrawn already: there is nothing to do.")
    readers = tuple(reader for reader in row.told if not reader.startswith(NEWS))
    entries = [
        Entry(f"Withdrew {what}, in step {seq}.", kind=WITHDRAWAL, ref=row_ref(seq)),
        Entry(f"A GM withdrew {what}.", readers, WITHDRAWAL, ref=_ANY_ROW, gm=False),
    ]
    game.record([], wall, kind="fixed", command=command, sender=sender, entries=entries)
