"""The manual keeps up with the product."""

import re
from pathlib import Path
from typing import get_args

import click
import msgspec
import pytest

from dustup.cli import COMMANDS, main
from dustup.core.commands import SHARED_COMMANDS
from dustup.games.registry import GAMES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def section(page, heading):
    return read(f"docs/reference/{page}.md").split(f"# {heading}\n")[1].split("\n#")[0]


def declared(record):
    return {field.encode_name: field for field in msgspec.structs.fields(record)}


def test_the_manual_is_short_enough_to_finish():
    words = {page: len(read(page).split()) for page in PAGES}
    assert sum(words.values()) <= 24_000
    assert 0 < sum(words[page] for page in PAGES if page.parent.name == "guides") <= 8_000


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    prose = re.sub(r"`[^`]*`", "", read(page))
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)
    assert page == PAGES[0] or page.relative_to(ROOT).as_posix() in read("README.md")


@pytest.mark.parametrize("system", GAMES.systems)
def test_a_scenarios_settings_house_rules_and_columns_are_the_declared_ones(system):
    def listed(page, heading):
        return set(re.findall(r"^\| `(\w+)` \|", section(page, heading), re.MULTILINE))

    parts = declared(GAMES.systems[system].scenario_type)
    tables = {name: get_args(each.type) for name, each in parts.items()}
    tables = {name: declared(args[0]) for name, args in tables.items() if ... in args}
    assert listed("scenarios", "Settings") == parts.keys() - tables.keys() - {"house_rules"}
    assert listed(f"{system}-rules", "House rules") == declared(parts["house_rules"].type).keys()
    for name, columns in tables.items():
        row = rf"^\| (?:any|{system.title()}) `{name}` \|(.*)"
        text = " ".join(re.findall(row, section("scenarios", "Tables"), re.MULTILINE))
        written = set(re.findall(r"\w+", re.sub(r"\[.*?\]", "", text)))
        assert (written or listed("handouts", name.title())) == columns.keys() - {"extra"}, name


def test_the_commands_of_every_game_have_their_declared_fields():
    table = section("api", "The GM's commands in both systems")
    written = {
        do: set(re.findall(r"[\w\[\]]+", fields))
        for names, fields in re.findall(r"^\| (`.*?`) \|([^|]*)\|", table, re.MULTILINE)
        for do in re.findall(r"\w+", names)
    }
    assert written == {
        kind.__struct_config__.tag: {
            name if field.required else f"[{name}]"
            for name, field in declared(kind).items()
            if name != "as"
        }
        for kind in SHARED_COMMANDS
    }


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_in_the_command_lines_page(name):
    lines = read("docs/reference/command-line.md").splitlines()
    text = " ".join(line for line in lines if line.startswith(f"| `{name}"))
    command = main.get_command(None, name)
    options = [
        option
        for each in getattr(command, "commands", {name: command}).values()
        for option in each.params
        if isinstance(option, click.Option)
    ]
    assert text and [o.opts for o in options if not any(flag in text for flag in o.opts)] == []
