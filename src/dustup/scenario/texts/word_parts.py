"""A Word file, checked and made ready for mammoth, which would show its hidden text."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring

from dustup.core.handouts.model import MAX_HANDOUT
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_BYTES, MAX_FILES

MAX_TAGS = 400_000
NUMBER = "list number "  # begins the name of the bookmark that carries an item's number
_COMPOUND_FILE = bytes.fromhex("d0cf11e0")
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_W = f"{{{_NAMESPACE}}}"
_STORIES = (f"{_W}document", f"{_W}footnotes", f"{_W}endnotes")
_STYLE_OF = {f"{_W}tbl": "tblPr/tblStyle", f"{_W}p": "pPr/pStyle", f"{_W}r": "rPr/rStyle"}


def damaged(path: str) -> BadInput:
    return BadInput(f"{path}: this is damaged, or is no Word file: save it again as .docx.")


def too_long(path: str) -> BadInput:
    return BadInput(f"{path}: this is over {MAX_HANDOUT:,} characters: split it.")


def visible_copy(path: str, raw: bytes) -> tuple[io.BytesIO, bool]:
    """The file as Word shows it, and whether anything was hidden. Raises `BadInput`."""
    parts = _unpacked(path, raw)
    try:
        roots = {
            name: fromstring(part.replace(_STRICT, _NAMESPACE.encode()))
            for name, part in parts.items()
            if name.lower().endswith(".xml")
        }
    except (ParseError, ValueError, LookupError):
        raise damaged(path) from None
    by_tag = {root.tag: root for root in roots.values()}
    if _STORIES[0] not in by_tag:
        raise damaged(path)
    styles, hid = _hidden_styles(by_tag.get(f"{_W}styles", Element(""))), False
    for name, root in roots.items():
        if root.tag in _STORIES:
            hid |= _drop_hidden(root, styles, inherited=False)
            if sum(len(each.text or "") for each in root.iter(f"{_W}t")) > MAX_HANDOUT:
                raise too_long(path)
            _number_items(root, by_tag.get(f"{_W}numbering", Element("")))
            parts[name] = tostring(root)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return copy, hid


def _unpacked(path: str, raw: bytes) -> dict[str, bytes]:
    if raw.startswith(_COMPOUND_FILE):
        cause = "this has a password, or is an old .doc file"
        raise BadInput(f"{path}: {cause}: save it as .docx, with no password.")
    huge = BadInput(f"{path}: this is too large: split it, or compress its pictures in Word.")
    if len(raw) > MAX_BYTES or raw.count(b"PK\x01\x02") > MAX_FILES:
        raise huge
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = archive.infolist()
            if sum(each.file_size for each in members) > 2 * MAX_BYTES:
                raise huge
            # Python cannot bound what the other methods unpack to.
            if any(each.compress_type not in (0, zipfile.ZIP_DEFLATED) for each in members):
                raise damaged(path)
            parts = {e.filename: archive.open(e).read(e.file_size + 1) for e in members}
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise damaged(path) from None
    markup = [part for name, part in parts.items() if name.lower().endswith((".xml", ".rels"))]
    if sum(part.count(b"<") for part in markup) > MAX_TAGS:
        raise huge
    if any(b"<!DOCTYPE" in part.replace(b"\0", b"") for part in markup):
        raise damaged(path)
    return parts


def _find(element: Element, path: str) -> Element | None:
    return element.find("/".join(_W + step for step in path.split("/")))


def _value(element: Element, path: str) -> str | None:
    found = _find(element, path)
    return None if found is None else found.get(f"{_W}val", "")


def _vanishes(element: Element) -> bool | None:
    """None if it does not say."""
    value = _value(element, "rPr/vanish")
    return None if value is None else value not in ("0", "false", "off")


def _hidden_styles(root: Element) -> set[str | None]:
    styles = {each.get(f"{_W}styleId"): each for each in root.iter(f"{_W}style")}

    def lineage(id_: str | None) -> Iterator[Element]:
        for _ in range(20):  # styles can be based on each other in a ring
            if id_ is None or id_ not in styles:
                return
            yield styles[id_]
            id_ = _value(styles[id_], "basedOn")

    return {
        id_
        for id_ in styles
        if id_ and next((said for said in map(_vanishes, lineage(id_)) if said is not None), False)
    }


def _drop_hidden(parent: Element, styles: set[str | None], *, inherited: bool) -> bool:
    """Text is hidden by its own format, or by the style of its run, paragraph or table."""
    kept, dropped = [], False
    for child in parent:
        style = _value(child, _STYLE_OF[child.tag]) if styles and child.tag in _STYLE_OF else None
        hidden = inherited or style in styles
        if child.tag == f"{_W}r" and (hidden if (own := _vanishes(child)) is None else own):
            dropped = True
        elif not _is_deleted(child):
            dropped |= _drop_hidden(child, styles, inherited=hidden)
            kept.append(child)
    parent[:] = kept
    return dropped


def _is_deleted(element: Element) -> bool:
    """mammoth itself leaves out deleted and moved words."""
    mark = {f"{_W}tr": "trPr/del", f"{_W}tc": "tcPr/cellDel"}.get(element.tag)
    return mark is not None and _find(element, mark) is not None


def _number_items(root: Element, numbering: Element) -> None:
    """mammoth does not say where a list starts, or that it goes on after a paragraph."""
    kinds = {e.get(f"{_W}abstractNumId"): e for e in numbering.iter(f"{_W}abstractNum")}
    starts: dict[tuple[str | None, str | None], str | None] = {}
    for each in numbering.iter(f"{_W}num"):
        id_, kind = each.get(f"{_W}numId"), kinds.get(_value(each, "abstractNumId"), Element(""))
        for source, tag, start in (kind, "lvl", "start"), (each, "lvlOverride", "startOverride"):
            for level in source.findall(_W + tag)[:9]:
                key = id_, level.get(f"{_W}ilvl")
                starts[key] = _value(level, start) or starts.get(key)
    counts: dict[str, dict[str, int]] = {}
    for paragraph in root.iter(f"{_W}p"):
        if id_ := _value(paragraph, "pPr/numPr/numId"):
            depth = _value(paragraph, "pPr/numPr/ilvl") or "0"
            count = counts[id_] = {k: v for k, v in counts.get(id_, {}).items() if k <= depth}
            first = starts.get((id_, depth)) or "1"
            count[depth] = count.get(depth, int(first) - 1 if first.isdecimal() else 0) + 1
            SubElement(paragraph, f"{_W}bookmarkStart", {f"{_W}name": f"{NUMBER}{count[depth]}"})
