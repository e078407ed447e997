"""The documents and pictures that come with a scenario's tables."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from dustup.core.checks import Guesser, Path, shown
from dustup.core.handouts.model import MAX_HANDOUT
from dustup.core.look import look_of
from dustup.core.names import did_you_mean, fold
from dustup.core.pictures import Picture, file_name, plain_name
from dustup.core.records import values
from dustup.core.records.tables import some
from dustup.core.references.marks import with_pictures
from dustup.errors import BadInput
from dustup.pictures import read_picture
from dustup.prose.parsing import picture_names
from dustup.scenario.files import (
    PDF_ADVICE,
    is_picture,
    is_plain_text,
    is_text,
    is_word,
    stem,
    suffix,
)
from dustup.scenario.questions import Doubt, Questions
from dustup.scenario.texts.cast import Cast
from dustup.scenario.texts.embedded import Embedded
from dustup.scenario.texts.titles import title_of, without_title
from dustup.scenario.texts.word_parts import too_long

# By table, the fields that hold Markdown, and the one that names a picture.
TEXTS = {"characters": ("public", "secret", "gm_notes"), "handouts": ("text", "face")}
CARDS = {"cards": ("text", "target_text"), "gear": ("text",)}  # whose texts have no pictures
PICTURES = {"characters": "portrait", "handouts": "picture"}

_NOT_HANDOUTS = {"readme", "read me", "license", "licence", "changelog"}
_LONGEST_PATH = 300
_OTHER_FILE = re.compile(
    r"[^\n:]{1,200}\.(pdf|g?doc|docm|odt|rtf|pages|html?|pptx?)", re.IGNORECASE
)

Place = Callable[[Path], str]
_Cell = tuple[str, int, str]  # a table, a row and a field


class File(NamedTuple):
    path: str
    read: Callable[[], bytes]


class Use(NamedTuple):
    """A picture that a scenario asks for."""

    name: str
    path: Path
    by: str  # a character or a handout


def uses(scenario: Any) -> Iterator[Use]:
    if banner := look_of(scenario).banner:
        yield Use(banner, ("banner",), "The game's banner")
    for table, column in PICTURES.items():
        for at, row in enumerate(getattr(scenario, table, ())):
            if name := getattr(row, column):
                yield Use(name, (table, at, column), row.name)
            for field in TEXTS[table]:
                text = getattr(row, field)
                for name in picture_names(with_pictures(text)) if "![" in text else ():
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

    def __init__(
        self,
        questions: Questions,
        nearby: Callable[[], Iterable[File]] = tuple,
        game: Any = None,
        former: Mapping[str, str] | None = None,
    ) -> None:
        """`nearby` lists files that were not chosen, and are read only if something names them.

        `game` is the export of the game that these files are to correct, and `former` is as in
        `Running`.
        """
        self._game, self._former = game, former or {}
        self._embedded = Embedded()
        self.spare: list[File] = []  # .txt files, which are read only if they have a use
        self.questions = questions
        self.files: list[File] = []
        self.errors: list[str] = []
        self.notices: list[str] = []
        self._nearby = nearby
        self._index: dict[tuple[bool, str], list[File]] | None = None
        self.used: set[str] = set()
        self._place: Place = str
        self._loose: dict[int, str] = {}  # the files of handouts that have no row of their own

    def take(self, path: str, raw: bytes) -> bool:
        """Whether this is one of ours, and not a table."""
        if ours := (is_text(path) and not is_plain_text(path)) or is_picture(path):
            self.keep(path, raw)
        return ours

    def keep(self, path: str, raw: bytes) -> None:
        self.files.append(File(path, lambda: raw))

    def names_in_game(self) -> set[str]:
        rows = (row for table in TEXTS for row in getattr(self._game, table, ()))
        return {*(fold(row.name) for row in rows), *self._former}

    def fill(self, data: Any, place: Place, *, replace: bool = False) -> Place:
        """Put the files' texts into a scenario's plain data. Gives the places in the result.

        With `replace`, a loose file takes the place of the text that its handout has.
        """
        self._place = place
        for table, fields in (TEXTS | CARDS).items():
            for at, row in enumerate(_rows(data, table)):
                for field in fields:
                    if isinstance(row, dict) and _names_a_file(row.get(field)):
                        self._fill_cell(row, (table, at, field), bool(data.get("exported")))
                    elif isinstance(row, dict) and isinstance(row.get(field), str):
                        self._check_cell(row[field], (table, at, field), bool(data.get("exported")))
        cast = Cast(_rows(data, "characters"), self._game, self._former)
        has_secrets = any(row.get("secret") for row in cast.rows.values())
        self._offer_sheets(data, cast, replace)
        if (
            self._game
            and not (has_secrets or data.get("exported"))
            and (kept := cast.keep_secrets())
        ):
            self.notices.append(
                f"The upload has no secret for {some(kept)}, so the game's is kept."
            )
        for file in self.files:
            if is_text(file.path) and file.path not in self.used and isinstance(data, dict):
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
            if use.name in self._embedded:
                return read_picture(use.name, self._embedded[use.name])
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

    def _fill_cell(self, row: dict[str, Any], path: _Cell, is_export: bool) -> None:
        field = path[2]
        name = row[field].strip()
        key = fold(file_name(name))
        try:
            if self._named(key, markdown=True):
                file = self._only(key, markdown=True, asked=name)
                self.used.add(file.path)
                row[field] = self._text(file)
                if not row[field]:
                    self.notices.append(f"{self._place(path)}: {file.path} is empty.")
                elif path[0] in TEXTS and field in ("secret", "text"):
                    row[field] = without_title(row[field], _title(row))
                return
        except BadInput as error:
            self.errors.append(f"{self._place(path)}: {error}")
            return
        hint = self._hint(name, is_text) or "put it in the same folder, zip or upload."
        self._refuse_name(name, path, f"there is no file '{shown(name)}': {hint}", is_export)

    def _refuse_name(self, name: str, path: _Cell, cause: str, is_export: bool) -> None:
        """Or a player would get a file's name in place of what is in it."""
        table, _, field = path
        message = f"{self._place(path)}: {cause}"
        if " " in name:
            message += " If these are the words to show, end them with a full stop."
        # A text that a game has already can happen to end as a file's name does.
        had = (getattr(each, field, None) for each in getattr(self._game, table, ()))
        are_words = name in had if self._game else is_export
        (self.notices if are_words else self.errors).append(message)

    def _offer_sheets(self, data: Any, cast: Cast, replace: bool) -> None:
        """Documents that are named after characters become their secrets, if the GM says so."""
        titles = {fold(_title(row)) for row in _rows(data, "handouts") if isinstance(row, dict)}
        theirs: dict[str, list[File]] = defaultdict(list)
        for file in (*self.files, *self.spare):
            name = fold(stem(file.path).replace("_", " "))
            if not is_text(file.path) or file.path in self.used or name in titles:
                continue
            if (key := cast.find(name)) and (replace or not cast.rows[key].get("secret")):
                theirs[key].append(file)
            elif not key and cast.had(name):
                self.used.add(file.path)
                cause = "skipped, since it is named after someone who is no longer in the cast"
                self.notices.append(f"{file.path}: {cause}. If they have a new name, give it that.")
        # Of two with one name, one may be the GM's own.
        for first, second, *_ in (files for files in theirs.values() if len(files) > 1):
            cause = "are named after one character, so neither becomes their sheet"
            self.notices.append(f"{first.path} and {second.path} {cause}.")
        sheets = {name: files[0] for name, files in theirs.items() if len(files) == 1}
        if not sheets:
            return
        names = [file_name(file.path) for file in sheets.values()]
        effect = "each becomes the secret sheet of the character whom it is named after"
        doubt = Doubt("characters", "secret", some(names), "Documents", effect, names)
        advice = "put each file's name in its character's Secret cell"
        if self.questions.shows(doubt, advice, self.notices):
            for name, file in sheets.items():
                self.used.add(file.path)
                try:
                    cast.rows[name]["secret"] = without_title(
                        self._text(file), name, stem(file.path)
                    )
                except BadInput as error:
                    self.errors += error.messages

    def _check_cell(self, text: str, path: _Cell, is_export: bool) -> None:
        """For a text that is only the name of a file that cannot be a text."""
        name = text.strip() if len(text) < _LONGEST_PATH else ""
        if is_picture(name) and self._named(plain_name(name), markdown=False):
            cause = f"only the name '{shown(name)}' will be shown, and not that file"
            advice = f"To show the picture, write ![](<{name}>)"
            self.notices.append(f"{self._place(path)}: {cause}. {advice}.")
        elif _OTHER_FILE.fullmatch(name) and path[2] != "gm_notes":
            how = PDF_ADVICE if suffix(name) == ".pdf" else "save it as .docx or .md"
            cause = f"'{shown(name)}' cannot be read as a text: {how}, and name that instead."
            self._refuse_name(name, path, cause, is_export)

    def _add_loose(self, data: dict[str, Any], file: File, replace: bool) -> None:
        if fold(stem(file.path)) in _NOT_HANDOUTS:
            self.notices.append(f"{file.path}: skipped. To make it a handout, rename it.")
            return
        try:
            text = self._text(file)
        except BadInput as error:
            if is_word(file.path) and not replace:  # a stray file must not stop the import
                self.notices.append(f"{error} It is skipped, since nothing uses it.")
            else:
                self.errors += error.messages
            return
        title = title_of(text)[1] or stem(file.path)
        rows = data["handouts"] = data.get("handouts") or []
        if not isinstance(rows, list):
            return  # which is an error of its own
        titled = {fold(_title(row)): row for row in rows if isinstance(row, dict)}
        row = titled.get(fold(stem(file.path))) or titled.get(fold(title))
        text = without_title(text, _title(row) if row else title)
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
        if is_word(file.path):
            from dustup.scenario.texts.word import read_word  # mammoth is slow to import

            return read_word(file.path, raw, self._embedded, self.notices)
        if len(raw) > 4 * MAX_HANDOUT + 4 and b";base64," not in raw:
            raise too_long(file.path)
        text = values.text(self.questions.text(file.path, raw, self.notices)) if raw else ""
        if len(text := self._embedded.taken_from(text)) > MAX_HANDOUT:
            raise too_long(file.path)
        return text

    def _all(self) -> dict[tuple[bool, str], list[File]]:
        if self._index is None:
            # A zip's own files come before those that only lie beside it.
            self._index = _by_name(self._nearby()) | _by_name((*self.files, *self.spare))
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
        self.used.update(other.path for other in others)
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


def _by_name(files: Iterable[File]) -> dict[tuple[bool, str], list[File]]:
    """Each key says whether they are texts."""
    found: dict[tuple[bool, str], list[File]] = {}
    for file in files:
        markdown = is_text(file.path)
        key = fold(file_name(file.path)) if markdown else plain_name(file.path)
        found.setdefault((markdown, key), []).append(file)
    return found


def _rows(data: Any, table: str) -> list[Any]:
    rows = data.get(table) if isinstance(data, dict) else None
    return rows if isinstance(rows, list) else []


def _title(row: dict[str, Any]) -> str:
    return str(row.get("title") or row.get("name"))  # a sheet's rows have the fields' own names


def _names_a_file(value: object) -> bool:
    text = value.strip() if isinstance(value, str) else ""
    return len(text) < _LONGEST_PATH and is_text(text) and not re.search("\n|://", text)


def _unaccented(path: str) -> bytes:
    return stem(path).lower().encode("ascii", "ignore")


def _slashed(path: str) -> str:
    return "/" + fold(path).replace("\\", "/").removeprefix("./")
