"""The manual keeps up with the product."""

import re
from pathlib import Path

import click
import pytest

from dustup.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
        assert (page.parent / target).exists(), target
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_in_the_command_lines_page(name):
    lines = (ROOT / "docs/reference" / "command-line.md").read_text(encoding="utf-8").splitlines()
    text = " ".join(line for line in lines if line.startswith(f"| `{name}"))
    command = main.get_command(None, name)
    options = [
        option
        for each in getattr(command, "commands", {name: command}).values()
        for option in each.params
        if isinstance(option, click.Option)
    ]
    assert text and [o.opts for o in options if not any(flag in text for flag in o.opts)] == []
