"""Turns a scenario and steps into a script that plays them again."""

from collections.abc import Iterable
from typing import Any

import msgspec
import yaml

from dustup.script.steps import (
    Expect,
    HandOver,
    ScriptStep,
    Send,
    SetCalendar,
    Wait,
    write_duration,
)


def write_script(
    scenario: Any, steps: Iterable[ScriptStep], *, seed: int = 0, key: str | None = None
) -> str:
    """YAML with a line for each row and each step. Tag codes and card numbers rest on `key`."""
    data = _plain(scenario) | {"seed": seed} | ({"key": key} if key else {})
    data["steps"] = _plain([_step(step) for step in steps])
    lines = []
    for name, value in data.items():
        if isinstance(value, list) and value:
            lines += [f"{name}:", *(f"  - {_line(row)}" for row in value)]
        else:
            lines.append(_line({name: value})[1:-1])
    return "\n".join(lines) + "\n"


def _step(step: ScriptStep) -> dict[str, Any]:
    if isinstance(step, Send):
        return step.command | ({"refused": step.refused} if step.refused else {})
    if isinstance(step, Wait):
        return {"wait": write_duration(step.milliseconds)}
    if isinstance(step, SetCalendar):
        return {"calendar": step.written}
    if isinstance(step, HandOver):
        return {"hand_over": step.character}
    if isinstance(step, Expect):
        return {"expect": step.summaries}
    return {f"expect_{step.pile.name}": step.names}


def _plain(value: Any) -> Any:
    # By way of JSON, no object occurs twice, so the YAML has no aliases.
    return msgspec.json.decode(msgspec.json.encode(value))


class _OneLine(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = None if data.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_OneLine.add_representer(str, _OneLine.represent_str)


def _line(value: dict[str, Any]) -> str:
    return yaml.dump(
        value,
        Dumper=_OneLine,
        default_flow_style=True,
        sort_keys=False,
        allow_unicode=True,
        width=2**30,
    ).strip()
