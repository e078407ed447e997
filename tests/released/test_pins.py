"""What is released may grow, and may never change.

The files beside this one pin what is stored and what the user docs show. They lose a line only
with an upgrade step in CHANGELOG.md, or if it pins something internal.
"""

from typing import Annotated, Any, Literal

import click
import msgspec
import pytest
from msgspec import Meta, Struct
from msgspec.inspect import type_info

import dustup
from dustup.cli import main
from dustup.core.state import State
from dustup.engine.log import Paused
from dustup.games.registry import GAMES
from tests.released import surface
from tests.released.surface import PARTS, pinned

WIDER = {"ge": min, "gt": min, "min_length": min, "le": max, "lt": max, "max_length": max}


def _still_true(line, now):
    if " limits " in line:
        return True  # a limit can go; `_is_a_demand` judges those that there are now
    if line.endswith(" is required"):
        return any(each.startswith(line.removesuffix("is required") + "defaults ") for each in now)
    place, _, value = line.partition(" holds ")
    wider = "Str" if value.startswith('"') else "Int" if value.lstrip("-").isdigit() else "Any"
    return bool(value) and not now.isdisjoint({f"{place} holds {wider}", f"{place} holds Any"})


def _is_a_demand(line, released):
    if line.endswith(" is required"):
        return f"{line.rpartition('.')[0]} holds Object" in released
    if " limits " not in line:
        return False
    place, _, rest = line.partition(" limits ")
    kind, _, bound, limit = rest.split(" ", 3)
    start = line.removesuffix(limit)
    before = [each.removeprefix(start) for each in released if each.startswith(start)]
    if before and bound in WIDER:
        return WIDER[bound](map(float, [limit, *before])) != float(limit)
    return f"{place} holds {kind}" in released


def breaks(released, now):
    """Each line that is no longer true, and each new demand on something that was released."""
    untrue = [line for line in released - now if not _still_true(line, now)]
    return sorted(untrue + [line for line in now - released if _is_a_demand(line, released)])


def broken(part):
    return breaks(pinned(part), set(PARTS[part]()))


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_has_changed(part):
    assert pinned(part)
    assert broken(part) == []


def lines(*fields):
    return set(surface.shape("it", type_info(msgspec.defstruct("It", fields, kw_only=True))))


def text(**limits):
    return Annotated[str, Meta(**limits)]


def record(*fields):
    return tuple[msgspec.defstruct("Record", fields), ...]


CHANGES = {
    "a renamed field": ([("a", int)], [("b", int, 0)]),
    "a changed default": ([("a", int, 0)], [("a", int, 1)]),
    "a lost default": ([("a", int, 0)], [("a", int)]),
    "a new required field": ([], [("a", int)]),
    "a changed type": ([("a", int)], [("a", str)]),
    "a lost None": ([("a", int | None)], [("a", int)]),
    "a lost choice": ([("a", Literal["x", "y"])], [("a", Literal["x"])]),
    "text that became a choice": ([("a", str)], [("a", Literal["x"])]),
    "a lower ceiling": ([("a", text(max_length=9))], [("a", text(max_length=8))]),
    "a higher floor": ([("a", text(min_length=1))], [("a", text(min_length=2))]),
    "a new limit": ([("a", str)], [("a", text(max_length=9))]),
    "a new pattern": ([("a", str)], [("a", text(pattern="a b"))]),
    "a limit on a list": ([("a", list[int])], [("a", Annotated[list[int], Meta(max_length=9)])]),
    "a change in a record": ([("a", record(("b", int, 0)))], [("a", record(("b", int, 1)))]),
}
WIDENINGS = {
    "a new optional field": ([], [("a", text(max_length=9), "")]),
    "a new optional record": ([], [("a", record(("b", int)), ())]),
    "a new default": ([("a", int)], [("a", int | None, None)]),
    "a new choice": ([("a", Literal["x"])], [("a", Literal["x", "y"])]),
    "a choice that became text": ([("a", Literal["x"])], [("a", text(max_length=9))]),
    "a value that became anything": ([("a", int | str)], [("a", Any)]),
    "a higher ceiling": ([("a", text(max_length=9))], [("a", text(max_length=10))]),
    "a lifted limit": ([("a", text(min_length=1))], [("a", str)]),
}


@pytest.mark.parametrize("case", CHANGES | WIDENINGS)
def test_a_change_is_noticed_and_a_widening_is_allowed(case):
    before, after = (CHANGES | WIDENINGS)[case]
    assert bool(breaks(lines(*before), lines(*after))) == (case in CHANGES)


def test_a_renamed_tag_is_noticed(monkeypatch):
    class Halted(Struct, tag_field="event", tag="halted"):
        pass

    kinds = tuple(Halted if kind is Paused else kind for kind in surface.SHARED_EVENTS)
    monkeypatch.setattr(surface, "SHARED_EVENTS", kinds)
    assert "shared event paused holds Object" in broken("events")


def test_a_renamed_table_is_noticed(monkeypatch):
    table, new = State.table, {"perversity": "points"}
    monkeypatch.setattr(State, "table", lambda s, name, kind: table(s, new.get(name, name), kind))
    assert broken("tables") == ["paranoia table perversity"]


def test_a_command_closed_to_a_role_is_noticed(monkeypatch):
    monkeypatch.setattr(surface.vocabulary(GAMES.systems["edge"])["attack"], "roles", frozenset())
    assert broken("commands") == ["edge attack is open to player"]


@pytest.mark.parametrize(("part", "held"), [("views", "views"), ("scenarios", "scenario_type")])
def test_a_lost_view_or_scenario_field_is_noticed(part, held, monkeypatch):
    edge = GAMES.systems["edge"]
    monkeypatch.setattr(edge, held, edge.views[1:] if part == "views" else Struct)
    assert broken(part)


def test_a_moved_route_is_noticed(monkeypatch):
    moved = surface.api_document().replace(b"/history", b"/past")
    monkeypatch.setattr(surface, "api_document", lambda: moved)
    assert "GET /api/games/{game}/history holds Object" in broken("routes")


def test_a_renamed_flag_is_noticed(monkeypatch):
    [fresh] = [each for each in main.get_command(None, "demo").params if each.name == "fresh"]
    monkeypatch.setattr(fresh, "opts", ["--anew"])
    assert "dustup demo.--fresh takes nothing" in broken("flags")


def test_a_new_required_argument_is_noticed(monkeypatch):
    demo = main.get_command(None, "demo")
    monkeypatch.setattr(demo, "params", [*demo.params, click.Argument(["game"])])
    assert broken("flags") == ["dustup demo.argument 1 is required"]


def test_a_renamed_parameter_is_noticed(monkeypatch):
    monkeypatch.setattr(dustup, "load", lambda renamed: None)
    assert "load.renamed is required" in broken("python")
