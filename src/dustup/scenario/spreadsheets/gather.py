"""From files of any kind to their sheets. A file is known by its bytes, not by its name."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath

from dustup.core.names import fold
from dustup.core.pictures import file_name
from dustup.errors import BadInput
from dustup.scenario.attachments import Attachments, File
from dustup.scenario.files import (
    TABLE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    check_sizes,
    is_clutter,
    is_document,
    is_plain_text,
    stem,
    suffix,
    unused,
)
from dustup.scenario.limits import MAX_CELLS, MAX_SHEETS
from dustup.scenario.spreadsheets.columns import Findings
from dustup.scenario.spreadsheets.delimited import read_csv
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import Vocabulary
from dustup.scenario.spreadsheets.workbook import is_workbook, read_workbook
from dustup.scenario.spreadsheets.zips import unpack

_XLS = bytes.fromhex("d0cf11e0")


class Contents:
    """What a set of files holds: sheets, and YAML or JSON documents."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        files: Sequence[tuple[str, bytes]],
        findings: Findings,
        attachments: Attachments,
    ) -> None:
        self.sheets: list[Sheet] = []
        self.documents: list[tuple[str, bytes]] = []
        self._vocabulary, self._findings = vocabulary, findings
        self._attachments = attachments
        self._unpacked: list[tuple[str, int]] = []
        self._plain: list[tuple[str, bytes, bool]] = []  # each with whether it was in a zip
        self._cells = 0
        for name, raw in files:
            if is_plain_text(name):
                self._plain.append((name, raw, False))
            else:
                self._add(name, raw, alone=len(files) == 1, packed=False)
        self._add_plain(alone=len(files) == 1)

    def _add_plain(self, alone: bool) -> None:
        """A .txt file is a text if the scenario names it, or it is named after someone in it."""
        if not self._plain:
            return
        cells = {cell for sheet in self.sheets for row in sheet.rows for cell in row}
        names = {fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < 300}
        others = [raw for _, raw in self.documents] + [raw for _, raw, _ in self._plain]
        written = (fold(raw.decode(errors="ignore")) for raw in others if b".txt" in raw.lower())
        mentions = "\n".join([*(name for name in names if is_plain_text(name)), *written])
        names |= self._attachments.names_in_game()
        for name, raw, packed in tuple(self._plain):
            is_theirs = fold(stem(name)) in names and b"\t" not in raw.strip()[:40]
            is_named = re.search(rf"(?<![\w-]){re.escape(fold(file_name(name)))}", mentions)
            if (is_named or is_theirs) and not self._vocabulary.names_a_table(file_name(name)):
                self._attachments.keep(name, raw)
            else:
                self._attachments.spare.append(File(name, partial(bytes, raw)))
                self._add(name, raw, alone and not packed, packed)

    def _add(self, name: str, raw: bytes, alone: bool, packed: bool) -> None:
        try:
            if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                self._add_zip(name, raw, packed)
            elif suffix(name) == ".doc":
                if alone:
                    raise BadInput(f"{name}: this is an old Word file: save it as .docx.")
                self._findings.notices.append(unused(name))
            elif raw.startswith(_XLS):
                self._keep(read_workbook(name, raw, {}))
            elif is_document(name, raw):
                self.documents.append((name, raw))
            elif raw.startswith(b"%PDF-"):
                if alone:
                    raise BadInput(f"{name}: this is a PDF: use the file that it was made from.")
                self._findings.notices.append(unused(name))
            else:
                text = self._findings.questions.text(name, raw, self._findings.notices)
                self._keep([read_csv(name, text, self._vocabulary)])
        except BadInput as error:
            # A stray read-me must not stop the import, but a table that is left out must.
            table = suffix(name) in (".csv", ".tsv", ".zip", *WORKBOOK_SUFFIXES)
            if alone or table or self._vocabulary.names_a_table(PurePosixPath(name).name):
                self._findings.errors += error.messages
            else:
                self._findings.notices.append(unused(name))
        check_sizes(name, self._unpacked)
        if self._cells > MAX_CELLS or len(self.sheets) > MAX_SHEETS:
            limits = f"{MAX_SHEETS} sheets or {MAX_CELLS:,} cells"
            raise BadInput(f"{name}: this makes over {limits} in all: remove some.")

    def _add_zip(self, name: str, raw: bytes, packed: bool) -> None:
        parts = unpack(name, raw)
        self._unpacked += [(path, len(part)) for path, part in parts.items()]
        if is_workbook(parts):
            self._keep(read_workbook(name, raw, parts))
        elif packed:
            raise BadInput(f"{name}: this is a zip inside a zip: unpack it first.")
        else:
            for path in sorted(path for path in parts if not is_clutter(path)):
                label = f"{name}/" + "".join(filter(str.isprintable, path[-200:]))
                if self._attachments.take(label, parts[path]):
                    continue
                if is_plain_text(path):
                    self._plain.append((label, parts[path], True))
                elif suffix(path) in TABLE_SUFFIXES:
                    self._add(label, parts[path], alone=False, packed=True)
                elif suffix(path) == ".zip":
                    self._findings.notices.append(f"{label}: skipped, as a zip inside a zip.")
                else:
                    self._findings.notices.append(unused(label))

    def _keep(self, sheets: list[Sheet]) -> None:
        self.sheets += sheets
        self._cells += sum(len(row) for sheet in sheets for row in sheet.rows)
