"""The Markdown files and pictures that come with a scenario's tables."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from dustup.core.checks import Guesser, Path, shown
from dustup.core.handouts.model import MAX_HANDOUT
from dustup.core.names import did_you_mean, fold
from dustup.core.pictures import Picture, file_name, plain_name
from dustup.core.records import values
from dustup.errors import BadInput
from dustup.pictures import read_picture
from dustup.prose.blocks import picture_names
from dustup.scenario.files import PDF_ADVICE, is_markdown, is_picture, stem, suffix
from dustup.scenario.questions import Questions

# By table, the fields that hold Markdown, and the one that names a picture.
TEXTS = {"characters": ("public", "secret", "gm_notes"), "handouts": ("text",)}
PICTURES = {"characters": "portrait", "handouts": "picture"}

_HEADING = re.compile(r"\A\s*# +(.{1,200})$\s*", re.MULTILINE)
_NOT_HANDOUTS = {"readme", "read me", "license", "licence", "changelog"}
_LONGEST_PATH = 300
_OTHER_FILE = re.compile(r"[^\n:]{1,200}\.(pdf|docx?|odt|rtf|txt|pages|html?|pptx?)", re.IGNORECASE)

Place = Callable[[Path], str]


class File(NamedTuple):
    path: str
    read: Callable[[], bytes]


class Use(NamedTuple):
    """A picture that a scenario asks for."""

    name: str
    path: Path
    by: str  # a character or a handout


def uses(scenario: Any) -> Iterator[Use]:
    for table, column in PICTURES.items():
        for at, row in enumerate(getattr(scenario, table, ())):
            if name := getattr(row, column):
                yield Use(name, (table, at, column), row.name)
            for field in TEXTS[table]:
                text = getattr(row, field)
                for name in picture_names(text) if "![" in text else ():
                    yield Use(name, (table, at, field), row.name)


def missing_pictures(scenario: Any, before: Any, stored: Collection[str]) -> Iterator[str]:
    """Those that an edit has named, and that are not among the `stored`."""
    known = {*map(plain_name, stored), *(plain_name(use.name) for use in uses(before))}
    guess = Guesser(stored)
    for use in uses(scenario):
        if plain_name(use.name) not in known:
            yield f"{_missing(use)}: {guess(use.name) or 'add it on the Pictures page.'}"


def _missing(use: Use) -> str:
    return f"{shown(use.by)} shows the picture '{shown(use.name)}', which is missing"


class Attachments:
    """Files are matched by name, in any letter case. A folder matters only if names clash."""

    def __init__(self, questions: Questions, nearby: Callable[[], Iterable[File]] = tuple) -> None:
        """`nearby` lists files that were not chosen, and are read only if something names them."""
        self.questions = questions
        self.files: list[File] = []
        self.errors: list[str] = []
        self.notices: list[str] = []
        self._nearby = nearby
        self._index: dict[tuple[bool, str], list[File]] | None = None
        self._used: set[str] = set()
        self._place: Place = str
        self._loose: dict[int, str] = {}  # the files of handouts that have no row of their own

    def take(self, path: str, raw: bytes) -> bool:
        """Whether this is one of ours, and not a table."""
        if ours := is_markdown(path) or is_picture(path):
            self.files.append(File(path, lambda: raw))
        return ours

    def fill(self, data: Any, place: Place, *, replace: bool = False) -> Place:
        """Put the files' texts into a scenario's plain data. Gives the places in the result.

        With `replace`, a loose file takes the place of the text that its handout has.
        """
        self._place = place
        for table, fields in TEXTS.items():
            for at, row in enumerate(_rows(data, table)):
                for field in fields:
                    if isinstance(row, dict) and _names_a_file(row.get(field)):
                        self._fill_cell(row, (table, at, field))
                    elif isinstance(row, dict) and (cause := self._names_another(row.get(field))):
                        self.notices.append(f"{place((table, at, field))}: {cause}.")
        for file in self.files:
            if is_markdown(file.path) and file.path not in self._used and isinstance(data, dict):
                self._add_loose(data, file, replace)
        return self.place

    def place(self, path: Path) -> str:
        loose = len(path) > 1 and path[0] == "handouts" and self._loose.get(int(path[1]))
        return loose or self._place(path)

    def pictures(self, scenario: Any, stored: Collection[str] = ()) -> list[Picture]:
        """`stored` has the names of those that the game has already."""
        found: dict[str, Picture | None] = {}
        had = set(map(plain_name, stored))
        for use in uses(scenario):
            if (key := plain_name(use.name)) not in found:
                found[key] = self._wanted(use, missing_is_fine=key in had)
        for file in self.files:
            if is_picture(file.path) and (key := plain_name(file.path)) not in found:
                try:
                    found[key] = read_picture(file.path, self._only(key, markdown=False).read())
                except BadInput as error:  # a stray file must not stop the import
                    found[key] = None
                    self.notices.append(f"{error} It is skipped, since nothing uses it.")
        return [picture for picture in found.values() if picture]

    def _wanted(self, use: Use, *, missing_is_fine: bool) -> Picture | None:
        key = plain_name(use.name)
        try:
            if self._named(key, markdown=False):
                file = self._only(key, markdown=False)
                return read_picture(file.path, file.read())
        except BadInput as error:
            self.errors.append(f"{self.place(use.path)}: {error}")
            return None
        if not missing_is_fine:
            hint = self._hint(use.name, is_picture) or "add its file, here or on the Pictures page."
            self.notices.append(f"{self.place(use.path)}: {_missing(use)}: {hint}")
        return None

    def _fill_cell(self, row: dict[str, Any], path: tuple[str, int, str]) -> None:
        table, _, field = path
        name = row[field].strip()
        key = fold(file_name(name))
        try:
            if self._named(key, markdown=True):
                file = self._only(key, markdown=True, asked=name)
                self._used.add(file.path)
                row[field] = self._text(file)
                return
        except BadInput as error:
            self.errors.append(f"{self._place(path)}: {error}")
            return
        hint = self._hint(name, is_markdown) or "put it in the same folder, zip or upload."
        # Only a handout's text is surely a file's name: a sheet's can happen to end as one does.
        found = self.errors if table == "handouts" else self.notices
        found.append(f"{self._place(path)}: there is no file '{shown(name)}': {hint}")

    def _names_another(self, value: object) -> str:
        """What is wrong with a text that is only the name of a file that cannot be a text."""
        name = value.strip() if isinstance(value, str) and len(value) < _LONGEST_PATH else ""
        if is_picture(name) and self._named(plain_name(name), markdown=False):
            advice = f"To show the picture, write ![](<{name}>)"
        elif _OTHER_FILE.fullmatch(name):
            how = PDF_ADVICE if suffix(name) == ".pdf" else "save its text as a .md file"
            advice = f"To show what is in it, {how}, and name that instead"
        else:
            return ""
        return f"only the name '{shown(name)}' will be shown, and not that file. {advice}"

    def _add_loose(self, data: dict[str, Any], file: File, replace: bool) -> None:
        if fold(stem(file.path)) in _NOT_HANDOUTS:
            self.notices.append(f"{file.path}: skipped. To make it a handout, rename it.")
            return
        try:
            text = self._text(file)
        except BadInput as error:
            self.errors += error.messages
            return
        heading = _HEADING.match(text)
        title = heading[1].strip() if heading else stem(file.path)
        rows = data["handouts"] = data.get("handouts") or []
        if not isinstance(rows, list):
            return  # which is an error of its own
        titled = {fold(_title(row)): row for row in rows if isinstance(row, dict)}
        row = titled.get(fold(stem(file.path))) or titled.get(fold(title))
        if heading and (row is None or fold(_title(row)) == fold(title)):
            text = text[heading.end() :]  # the title is shown above the text anyway
        if row is None:
            self._loose[len(rows)] = file.path
            rows.append({"title": title, "text": text})
            cause = f"this is the handout '{shown(title)}', for nobody until a GM releases it"
            self.notices.append(f"{file.path}: {cause}.")
        elif row.get("text") and not replace:
            cause = f"skipped, since the handout '{shown(_title(row))}' has a text already"
            self.notices.append(f"{file.path}: {cause}.")
        else:
            row["text"] = text

    def _text(self, file: File) -> str:
        raw = file.read()
        if len(raw) > 4 * MAX_HANDOUT + 4:
            raise BadInput(f"{file.path}: this is over {MAX_HANDOUT:,} characters: split it.")
        return values.text(self.questions.text(file.path, raw, self.notices)) if raw else ""

    def _all(self) -> dict[tuple[bool, str], list[File]]:
        if self._index is None:
            self._index = defaultdict(list)
            for file in (*self.files, *self._nearby()):
                markdown = is_markdown(file.path)
                key = fold(file_name(file.path)) if markdown else plain_name(file.path)
                self._index[markdown, key].append(file)
        return self._index

    def _named(self, key: str, *, markdown: bool) -> list[File]:
        return self._all().get((markdown, key), [])

    def _only(self, key: str, *, markdown: bool, asked: str = "") -> File:
        """Taking the wrong one of two could give away a secret."""
        files, ending = self._named(key, markdown=markdown), _slashed(asked)
        first, *others = [f for f in files if _slashed(f.path).endswith(ending)] or files
        for other in others:
            if other.read() != first.read():
                raise BadInput(f"{first.path} and {other.path} have the same name: rename one.")
        self._used.update(other.path for other in others)
        return first

    def _hint(self, name: str, is_kind: Callable[[str], bool]) -> str:
        if "://" in name:
            return "nothing is loaded from the web, so save it as a file and name that."
        if len(self.errors) + len(self.notices) > 50:  # guessing is slow
            return ""
        paths = [file.path for files in self._all().values() for file in files]
        for path in (path for path in paths if is_kind(path) and ".zip/" in path.lower()):
            if not (name.isascii() or path.isascii()) and _unaccented(path) == _unaccented(name):
                return f"the zip has it as '{shown(file_name(path))}': use the files unzipped."
        return did_you_mean(file_name(name), map(file_name, filter(is_kind, paths)))


def _rows(data: Any, table: str) -> list[Any]:
    rows = data.get(table) if isinstance(data, dict) else None
    return rows if isinstance(rows, list) else []


def _title(row: dict[str, Any]) -> str:
    return str(row.get("title") or row.get("name"))  # a sheet's rows have the fields' own names


def _names_a_file(value: object) -> bool:
    text = value.strip() if isinstance(value, str) else ""
    return len(text) < _LONGEST_PATH and is_markdown(text) and not re.search("\n|://", text)


def _unaccented(path: str) -> bytes:
    return stem(path).lower().encode("ascii", "ignore")


def _slashed(path: str) -> str:
    return "/" + fold(path).replace("\\", "/").removeprefix("./")
