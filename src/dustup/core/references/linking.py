"""Turning plain mentions of a name into references."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from dustup.core.base.model import Noted
from dustup.core.commands import Command, Name
from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.records.checks import check_record
from dustup.core.records.editor import Editor
from dustup.core.records.fields import noun_of, tables_of
from dustup.core.records.tables import Records
from dustup.core.references.marks import names_in, reworded, texts_of
from dustup.core.references.mentions import has_plain, plain_mentions
from dustup.core.refusal import Refusal
from dustup.core.scenario import Record

_MOST_LISTED = 20


class LinkMentions(Command, frozen=True, tag="link_mentions"):
    """Wherever a sheet, handout or other text has these plain `words`, refer to `character`."""

    outlasts_practice = True
    words: Name
    character: Name


def _rows(records: Records[Any]) -> list[tuple[str, Record]]:
    with records.state.untraced_reads():  # a change rests only on the rows that it writes
        return [(t, row) for t in tables_of(records.scenario_type) for row in records.rows(t)]


def _place(table: str, row: Record) -> str:
    return f"{row.name}'s sheet" if table == "characters" else f"the {noun_of(table)} '{row.name}'"


def _places(found: list[tuple[str, Record]]) -> str:
    more = [f"{len(found) - _MOST_LISTED} more"] if len(found) > _MOST_LISTED else []
    return listed([*(_place(*each) for each in found[:_MOST_LISTED]), *more])


def _mentioning(
    rows: list[tuple[str, Record]], words: str
) -> tuple[re.Pattern[str], list[tuple[str, Record]]]:
    pattern = plain_mentions(words, (row.name for table, row in rows if table != "handouts"))
    return pattern, [
        (table, row)
        for table, row in rows
        if any(words in text and has_plain(pattern, text) for text in texts_of(row))
    ]


def offers_to_link(records: Records[Any], renamed: Mapping[str, str]) -> Iterator[Event]:
    """`renamed` is from characters' old names to their new ones."""
    rows = _rows(records)
    for old, new in renamed.items():
        if found := _mentioning(rows, old)[1]:
            command = {"do": "link_mentions", "words": old, "character": new}
            offer = {"label": f"Make them refer to {new}", "command": command}
            yield Noted(f"'{old}' is still written as plain words in {_places(found)}.", offer)


def link_mentions(records: Records[Any], words: str, name: str) -> Iterator[Event]:
    if not (words := words.strip()):
        raise Refusal("bad_value", "", "Give the words to look for, such as an old name.")
    if re.search(r"[\[\]|]", name):
        raise Refusal("bad_value", "", "A reference cannot hold a name that has [, ] or | in it.")
    pattern, found = _mentioning(_rows(records), words)
    if not found:
        raise Refusal(
            "no_mentions", "", f"No text has '{words}' as plain words: check the capitals."
        )

    def linked(text: str) -> str:
        return pattern.sub(lambda each: f"[[{name}]]" if each["plain"] else each[0], text)

    for table, row in found:
        old = records.get(table, fold(row.name))
        Editor({}).refuse(list(check_record((), new := reworded(old, linked))))
        records.write(table, old, new)
    yield Noted(f"'{words}' now refers to {name} in {_places(found)}.")
    yield from records.events


def referring_to(records: Records[Any], row: Record) -> list[str]:
    """The places that have a reference to this row, besides its own texts."""

    def is_it(name: str) -> bool:
        return fold(name) == fold(row.name)

    return [
        _place(table, each)
        for table, each in _rows(records)
        if each != row and any(is_it(n) for text in texts_of(each) for n in names_in(text, is_it))
    ]
