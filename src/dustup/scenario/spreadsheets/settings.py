"""A sheet of settings: the system, the title, the look and the house rules."""

from collections.abc import Iterator
from typing import Any

from dustup.core.checks import Guesser, Path, shown
from dustup.core.records import values
from dustup.core.records.values import key
from dustup.scenario.spreadsheets.columns import Findings
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import Vocabulary, title_words
from dustup.scenario.spreadsheets.layout import HEADER_WITHIN

_TITLES = "game settings setting rules houserules scenario options config setup"
_HEADERS = {"setting", "settings", "rule", "houserule", "houserules", "name", "key", "option"}


class Settings:
    def __init__(self, vocabulary: Vocabulary, findings: Findings) -> None:
        self.data: dict[str, Any] = {}
        self.places: dict[Path, str] = {}
        self._findings = findings
        self._settings, self._rules = vocabulary.settings, vocabulary.house_rules
        self._guess = Guesser(dict.fromkeys(self._settings.values()))

    def take(self, sheet: Sheet) -> bool:
        """Reads the sheet if it is one of settings."""
        pairs = list(_pairs(sheet, self._settings))
        known = {self._settings.get(key(label)) for label, *_ in pairs} - {None}
        said = title_words(sheet.title)
        named = bool(said) and said[-1] in _TITLES.split()
        headed = any(key(label) in ("setting", "houserule") for label, *_ in pairs[:3])
        if not (headed or (named and known) or (known and len(known) == len(pairs) > 1)):
            return False
        for label, value, cell in pairs:
            place = sheet.cell(*cell)
            if setting := self._settings.get(key(label)):
                as_shown = sheet.formatted.get(cell, value)
                self._set(setting, as_shown if setting == "title" else value, place)
            elif key(label) not in _HEADERS and value:
                message = f"{place}: there is no setting '{shown(label)}'"
                if hint := self._guess(label):
                    self._findings.errors.append(f"{message}: {hint}")
                else:
                    self._findings.notices.append(f"{message}, so it is skipped.")
        return True

    def _set(self, setting: str, value: str, place: str) -> None:
        # Where "nobody" is a choice, "none" could mean that, and must not pass for "as usual".
        literal = setting in self._rules and "nobody" in self._rules[setting].choices
        if not value or (setting != "title" and not literal and values.is_nothing(value)):
            return
        path: Path = (setting,) if setting not in self._rules else ("house_rules", setting)
        if path in self.places:
            self._findings.errors.append(f"{place}: '{setting}' is given twice: remove one.")
        self.places[path] = place
        holder = self.data if len(path) == 1 else self.data.setdefault("house_rules", {})
        holder[setting] = value


def _pairs(sheet: Sheet, settings: dict[str, str]) -> Iterator[tuple[str, str, tuple[int, int]]]:
    """Each label, its value and the value's cell. Labels run down a column, or along a row."""
    rows = [(at, row) for at, row in enumerate(sheet.rows[:HEADER_WITHIN]) if any(row)]
    if len(rows) > 1:
        (_, labels), (at, row) = rows[-2:]
        across = len({settings.get(key(label)) for label in labels} - {None}) > 1
        if across and key(next(filter(None, row))) not in settings:
            for column, (label, value) in enumerate(zip(labels, row, strict=False)):
                yield label, value, (at, column)
            return
    for at, row in rows:
        column = next(column for column, cell in enumerate(row) if cell)
        yield row[column], "".join(row[column + 1 : column + 2]), (at, column + 1)
