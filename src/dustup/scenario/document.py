"""A YAML or JSON file as plain data, with the line of every value.

A bare scalar becomes a number, a boolean or None only when that loses nothing: `7` and `true`
do, while `007`, `+2` and `No` stay text until the field that holds them says what they are.
"""

import json
import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path as FilePath
from typing import Any

import yaml

from dustup.core.checks import Path, shown
from dustup.errors import BadInput
from dustup.scenario.files import read_bytes
from dustup.scenario.limits import MAX_DEPTH, MAX_VALUES
from dustup.scenario.questions import Questions

# A line, then "{", "[", "end", or a scalar's kind ("bare" or "text") and its text.
Token = tuple[int, str, str]

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')


class Document:
    def __init__(self, name: str, tokens: Iterator[Token], notices: list[str]) -> None:
        self.name, self.notices = name, notices
        self.errors: list[str] = []  # repeated keys, to report along with the other errors
        self._lines: dict[Path, int] = {}
        self._tokens = tokens
        self.data: Any = self._value(next(tokens, (1, "bare", "")), ())
        if more := next(tokens, None):
            raise BadInput(f"{name}, line {more[0]}: a second document begins: keep one to a file.")

    def place(self, path: Path) -> str:
        """Gives "game.yaml, line 7" for a path, or for the nearest thing around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return f"{self.name}, line {self._lines[path]}"

    def _value(self, token: Token, path: Path) -> Any:
        line, kind, text = token
        self._lines.setdefault(path, line)
        if len(self._lines) > MAX_VALUES:
            raise BadInput(f"{self.name}: this holds over {MAX_VALUES:,} values: make it smaller.")
        if len(path) > MAX_DEPTH:
            cause = f"this is nested over {MAX_DEPTH} deep: look for a stray bracket or indent"
            raise BadInput(f"{self.name}, line {line}: {cause}.")
        if kind == "{":
            return self._mapping(path)
        if kind == "[":
            return [self._value(item, (*path, index)) for index, item in enumerate(self._inner())]
        return _bare(text) if kind == "bare" else text

    def _inner(self) -> Iterator[Token]:
        while (token := next(self._tokens))[1] != "end":
            yield token

    def _mapping(self, path: Path) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for line, kind, key in self._inner():
            if kind in ("{", "["):
                raise BadInput(f"{self.name}, line {line}: a key must be text: put it in quotes.")
            if key in mapping:
                cause = f"'{shown(key)}' is given twice: remove one"
                self.errors.append(f"{self.name}, line {line}: {cause}.")
                if len(self.errors) > 100:
                    raise BadInput(*self.errors)
            self._lines[(*path, key)] = line
            mapping[key] = self._value(next(self._tokens), (*path, key))
        return mapping


def read_document(path: str | PathLike[str]) -> Document:
    return parse_document(str(path), read_bytes(FilePath(path)), Questions())


def parse_document(name: str, raw: bytes, questions: Questions) -> Document:
    notices: list[str] = []
    text = questions.text(name, raw, notices)
    tokens = _json_tokens if _is_json(name, text) else _yaml_tokens
    return Document(name, tokens(name, text), notices)


def _is_json(name: str, text: str) -> bool:
    try:
        json.loads(text, parse_int=str, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        if not name.lower().endswith(".json"):
            return False
        cause = f"this is not JSON ({error.msg}): check the commas, quotes and brackets"
        raise BadInput(f"{name}, line {error.lineno}: {cause}.") from None
    except RecursionError:
        raise BadInput(f"{name}: this is nested over {MAX_DEPTH} deep: flatten it.") from None
    return True


def _bare(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if match := _NUMBER.fullmatch(text):
        number = float(text) if match[1] else int(text)
        if str(number) == text:
            return number
    return text


def _json_tokens(name: str, text: str) -> Iterator[Token]:
    # Only YAML's parser gives lines, but it refuses some of JSON's strings and white space.
    strings = (json.loads(match[0]) for match in _JSON_STRING.finditer(text))
    outline = re.sub(r'"(\s+):', r'":\1', _JSON_STRING.sub('""', text).replace("\t", " "))
    for line, kind, word in _yaml_tokens(name, outline):
        yield line, kind, next(strings) if kind == "text" else word


def _yaml_tokens(name: str, text: str) -> Iterator[Token]:
    # Only the parser runs, so nothing in the file can build an object.
    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    try:
        for event in yaml.parse(text, loader):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.AliasEvent):
                cause = "aliases (*name) are not read: write the value out, or quote the text"
                raise BadInput(f"{name}, line {line}: {cause}.")
            if (tag := getattr(event, "tag", None)) and tag != "tag:yaml.org,2002:str":
                raise BadInput(f"{name}, line {line}: tags (!name) are not read: quote the text.")
            if isinstance(event, yaml.ScalarEvent):
                yield line, "text" if event.style or tag else "bare", event.value
            elif isinstance(event, yaml.CollectionStartEvent):
                yield line, "{" if isinstance(event, yaml.MappingStartEvent) else "[", ""
            elif isinstance(event, yaml.CollectionEndEvent):
                yield line, "end", ""
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "check the indents and brackets, and quote text that holds ':' or '#'"
        if "nesting" in str(error.problem):  # the parser's own limit, met while it looks ahead
            hint = f"nothing may be nested over {MAX_DEPTH} deep"
        raise BadInput(
            f"{name}, line {line}: this is not YAML ({error.problem}): {hint}."
        ) from None
    except yaml.YAMLError:
        raise BadInput(f"{name}: this holds control characters: save it as plain text.") from None
