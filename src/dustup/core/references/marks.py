"""How a reference is written, what it reads as, and how it follows a rename."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.core.pictures import SUFFIXES
from dustup.core.records.fields import fields_of
from dustup.core.references.pronouns import FORMS
from dustup.core.scenario import Record

R = TypeVar("R", bound=Record)

# Within a table, the bar before other words is written with a backslash.
MARK = re.compile(
    r"(?<!\\)(?P<bang>!?)\[\[(?P<target>[^\[\]|\n]{1,400}?)(?:\\?\|(?P<words>[^\[\]\n]*+))?\]\]"
)
_FORMATTING = re.compile(r"[*`\[\]|<\\~]|(?<!\w)_|_(?!\w)")
_FORM_OF = {
    word: at
    for at, words in enumerate(
        ("they he she", "them him", "their", "theirs hers", "themself themselves himself herself")
    )
    for word in words.split()
}
_EITHER = {"his": "their or theirs", "her": "them or their"}


class Named(NamedTuple):
    """What a reference can mean."""

    shown: str
    pronouns: tuple[str, ...] = FORMS


def _is_picture(mark: re.Match[str]) -> bool:
    return bool(mark["bang"]) and mark["target"].strip().lower().endswith(SUFFIXES)


def _split(target: str, is_known: Callable[[str], object]) -> tuple[str, str]:
    """The name, and the rest: a colon and a form, or a # and a heading. A name can hold either."""
    name, colon, form = target.rpartition(":")
    for each in target, name, target.partition("#")[0]:
        if each and is_known(each):
            return each, target[len(each) :]
    # Obsidian can write a note's folder and ending too.
    path = re.split("[:#]", target, maxsplit=1)[0]
    if (note := path.rpartition("/")[2].removesuffix(".md")) != path and is_known(note):
        return note, target[len(path) :]
    is_form = colon and (form.strip().lower() in (*_FORM_OF, *_EITHER) or "/" in form)
    return (name, colon + form) if is_form else (target, "")


def names_in(text: str, is_known: Callable[[str], object]) -> Iterator[str]:
    for mark in MARK.finditer(text) if "[[" in text else ():
        if not _is_picture(mark):
            yield _split(mark["target"], is_known)[0].strip()


def slips_in(text: str, is_known: Callable[[str], object]) -> Iterator[str]:
    """Of references to known names, those that will not read as their writer expects."""
    for mark in MARK.finditer(text) if "[[" in text else ():
        name, rest = _split(mark["target"], is_known)
        form = rest[1:].strip().lower()
        if _is_picture(mark) or mark["words"] or not is_known(name):
            continue
        if _embeds(mark):
            yield f"{mark[0]}, which shows only the name: paste the text in, if it belongs there"
        elif rest.startswith(":") and "/" not in form and form not in _FORM_OF:
            instead = _EITHER.get(form, "they, them, their, theirs or themself")
            yield f"{mark[0]}, which cannot follow their pronouns: write {instead}"


def _embeds(mark: re.Match[str]) -> bool:
    """Whether its ! is Obsidian's, and does not end a sentence."""
    return bool(mark["bang"]) and not mark.string[mark.start() - 1 : mark.start()].strip()


def with_pictures(text: str) -> str:
    """Each ![[map.png]] as Markdown writes a picture."""
    return (
        MARK.sub(lambda m: _picture(m) if _is_picture(m) else m[0], text) if "![[" in text else text
    )


def _picture(mark: re.Match[str]) -> str:
    name = mark["target"].strip()
    return f"![](<{name}>)" if re.search(r"[\s()]", name) else f"![]({name})"


def resolved(text: str, find: Callable[[str], Named | None]) -> str:
    def words(mark: re.Match[str]) -> str:
        if _is_picture(mark):
            return _picture(mark)
        bang = "" if _embeds(mark) else mark["bang"]
        if mark["words"]:
            return bang + mark["words"].strip()
        name, rest = _split(mark["target"], find)
        named = find(name) or Named(name.strip())
        form = _form(rest[1:].strip(), named.pronouns) if rest.startswith(":") else None
        return bang + (_FORMATTING.sub(r"\\\g<0>", named.shown) if form is None else form)

    return MARK.sub(words, text) if "[[" in text else text


def _form(asked: str, pronouns: tuple[str, ...]) -> str | None:
    if "/" in asked:
        choices, at = asked.split("/"), {"he": 0, "she": 1}.get(pronouns[0], 2)
        return choices[at].strip() if at < len(choices) else asked
    if (at := _FORM_OF.get(asked.lower(), -1)) < 0:
        return asked if asked.lower() in _EITHER else None
    word = pronouns[at]
    return word.upper() if asked.isupper() else word.capitalize() if asked[0].isupper() else word


def following(text: str, names: Mapping[str, str], is_other: Callable[[str], bool]) -> str:
    """`names` is from old names, folded, to new ones. `is_other` knows those that stay."""

    def renamed(mark: re.Match[str]) -> str:
        name, rest = _split(
            mark["target"], lambda each: fold(each) in names or is_other(fold(each))
        )
        if _is_picture(mark) or (new := names.get(fold(name))) is None:
            return mark[0]
        return mark[0].replace(f"[[{mark['target']}", f"[[{new}{rest}", 1)

    return MARK.sub(renamed, text) if "[[" in text else text


def _text_fields(row: Record) -> list[str]:
    return [name for name, f in fields_of(type(row)).items() if f.prose or name == "open_when"]


def texts_of(row: Record) -> list[str]:
    """Those in which references work."""
    return [*(getattr(row, name) for name in _text_fields(row)), *row.extra.values()]


def reworded(row: R, change: Callable[[str], str]) -> R:
    texts: dict[str, Any] = {name: change(getattr(row, name)) for name in _text_fields(row)}
    return replace(row, **texts, extra={key: change(text) for key, text in row.extra.items()})
