"""The contents of a long document, from the HTML that `prose` gives."""

import re
from typing import NamedTuple

from markupsafe import Markup

LONG = 3_000  # characters of HTML, which are about three screens of a phone
_FEWEST = 3  # headings
# What people type is escaped, so only real headings match.
_HEADING = re.compile(r'<h\d class="level-(\d)"[^>]*>(.*?)</h\d>', re.DOTALL)


class Section(NamedTuple):
    id: str
    title: str
    inner: bool  # it lies within another


def with_contents(html: Markup, prefix: str = "part") -> tuple[Markup, list[Section]]:
    """Gives ids to the top two levels of headings, and lists them. A short text has no contents."""
    levels = [level for level, _ in _HEADING.findall(html)]
    if len(html) < LONG or len(levels) < _FEWEST:
        return html, []
    ranked = sorted(set(levels))
    if len(ranked) > 1 and levels.count(ranked[0]) == 1:  # it is the document's title
        del ranked[0]
    sections: list[Section] = []

    def named(heading: re.Match[str]) -> str:
        if heading[1] not in ranked[:2]:
            return heading[0]
        shown, spoiler, _ = heading[2].partition('<span class="spoiler"')
        title = Markup(shown).striptags() + ("…" if spoiler else "")
        id_ = f"{prefix}-{len(sections) + 1}"
        sections.append(Section(id_, title or "Untitled", heading[1] != ranked[0]))
        return heading[0].replace(" ", f' id="{id_}" ', 1)

    return Markup(_HEADING.sub(named, str(html))), sections
