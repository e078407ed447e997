"""From files of any kind to their sheets. A file is known by its bytes, not by its name."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from dustup.errors import BadInput
from dustup.scenario.attachments import Attachments
from dustup.scenario.files import (
    TABLE_SUFFIXES,
    WORKBOOK_SUFFIXES,
    check_sizes,
    is_clutter,
    is_document,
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
        self._cells = 0
        for name, raw in files:
            self._add(name, raw, alone=len(files) == 1, packed=False)

    def _add(self, name: str, raw: bytes, alone: bool, packed: bool) -> None:
        try:
            if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                self._add_zip(name, raw, packed)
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
                if suffix(path) in TABLE_SUFFIXES:
                    self._add(label, parts[path], alone=False, packed=True)
                elif suffix(path) == ".zip":
                    self._findings.notices.append(f"{label}: skipped, as a zip inside a zip.")
                else:
                    self._findings.notices.append(unused(label))

    def _keep(self, sheets: list[Sheet]) -> None:
        self.sheets += sheets
        self._cells += sum(len(row) for sheet in sheets for row in sheet.rows)
