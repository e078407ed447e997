"""A played script in words."""

import re
from collections.abc import Iterator

from dustup.script.expectations import shown
from dustup.script.player import Beat, Performance
from dustup.script.steps import (
    Expect,
    HandOver,
    ScriptStep,
    Send,
    SetCalendar,
    Wait,
    write_duration,
)

# A script can come from a stranger's bug report, so its text must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_INDENT = " " * 7


def harmless(text: str) -> str:
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def story(performance: Performance, *, steps: bool = True) -> str:
    """Without `steps`, only what the watcher was told: the steps are other people's secrets."""
    lines = [performance.title]
    for beat in performance.beats:
        if steps:
            lines.append(f"{beat.number:>3}. {_heading(beat.step)}")
        for text in _outcome(beat) if steps else beat.told:
            lines += [(_INDENT if steps else "  ") + line for line in text.splitlines()]
    failed = sum(bool(beat.failures) for beat in performance.beats)
    count = f"{len(performance.beats)} step{'' if len(performance.beats) == 1 else 's'}"
    lines.append(f"FAILED: {failed} of {count}." if failed else f"Passed: {count}.")
    return harmless("\n".join(lines))


def _heading(step: ScriptStep) -> str:
    if isinstance(step, Send):
        fields = {key: value for key, value in step.command.items() if key not in ("as", "do")}
        heading = f"{step.command.get('as') or 'GM'}: {step.command['do']}"
        return " ".join(f"{heading} {shown(fields) if fields else ''}".split())
    if isinstance(step, Wait):
        return f"wait {write_duration(step.milliseconds)}"
    if isinstance(step, SetCalendar):
        return f"set the calendar by {step.written}"
    if isinstance(step, HandOver):
        return f"hand {step.character} to a new player"
    if isinstance(step, Expect):
        return f"expect {shown(step.summaries)[1:-1]}"
    return f"expect the {step.pile.name} to hold {shown(step.names)}"


def _outcome(beat: Beat) -> Iterator[str]:
    yield from beat.told
    if beat.refusal:
        yield f"Refused, as expected: {beat.refusal}"
    for failure in beat.failures:
        yield f"FAILED: {failure}"
