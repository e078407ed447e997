"""A number as its cell shows it: 0.5 as 50%, or as 12:00. Names and separators are English."""

import calendar
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

# These look different on each computer, so they are given in the one order that all can read.
LOCAL_DATES = {14: "yyyy-mm-dd", 22: "yyyy-mm-dd h:mm"}
# The formats that a workbook uses by number, without spelling them out.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    **LOCAL_DATES,
}

_MAX_CODE = 255
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|e[+-]0+|/[?#]+|/[1-9]\d*|.', re.I
)
_TIME = re.compile(r"y+|m+|d+|h+|s+|\[(h+|m+|s+)\]", re.I)
_CONDITION = re.compile(r"\[([<>=]+)(-?[0-9.]+)\]")
_DIGITS = ("0", "#", "?")


def as_shown(value: float, code: str, from_1904: bool = False) -> str:
    """Gives "" if the format adds nothing to the number, or cannot be applied to it."""
    if len(code) > _MAX_CODE or code.lower() in ("", "general", "@"):
        return ""
    try:
        tokens, signed = _section(value, _sections(code))
        if any(map(_TIME.fullmatch, tokens)):
            return _moment(value, tokens, from_1904).strip()
        return ("-" * (signed and value < 0) + _number(abs(value), tokens).strip()).strip()
    except (ArithmeticError, ValueError):
        return ""


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [each for each in sections if "@" not in each] or [[]]


def _section(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The part of the format for this value, and whether it leaves the minus sign to us."""
    tests = [next(filter(None, map(_CONDITION.match, each)), None) for each in sections]
    if any(tests):
        for section, test in zip(sections, tests, strict=True):
            limit = float(test[2]) if test else value
            if not test or ("<" if value < limit else ">" if value > limit else "=") in test[1]:
                return section, True
    at = 1 if value < 0 else 2 if value == 0 else 0
    return (sections[at], False) if at < len(sections) else (sections[0], True)


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency, then a locale
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _number(value: float, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    parts = [f"{value:.15g}" if each.lower() == "general" else _literal(each) for each in tokens]
    if not places:
        return "".join(parts)
    for at, token in enumerate(tokens):
        if token[0] == "/" and len(token) > 1:
            return "".join([*parts[: places[0]], _fraction(value, token[1:]), *parts[at + 1 :]])
    point = tokens.index(".") if "." in tokens else len(tokens)
    units, decimals = [at for at in places if at < point], [at for at in places if at > point]
    number, grouped = Decimal(f"{value:.15g}") * 100 ** tokens.count("%"), False
    for at, token in enumerate(tokens):
        if token == "," and at > places[0]:
            parts[at] = ""
            grouped |= at < places[-1]
            number /= 1000 if at > places[-1] else 1
        elif token[:2].lower() in ("e+", "e-"):
            power = number.adjusted() if number else 0
            number, parts[at] = number.scaleb(-power), f"{token[0]}{power:+0{len(token) - 1}}"
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    whole, _, fraction = f"{rounded:{',' * grouped}f}".partition(".")
    whole, fraction = whole.lstrip("0"), fraction.rstrip("0")
    for at in reversed(units):
        digits, whole = (whole, "") if at == units[0] else (whole[-1:], whole[:-1])
        parts[at] = digits or "0" * (tokens[at] == "0")
    if not units:
        parts[point] = whole + "."
    for index, at in enumerate(decimals):
        parts[at] = fraction[index : index + 1] or "0" * (tokens[at] == "0")
    return "".join(parts)


def _fraction(value: float, below: str) -> str:
    if below.isdigit():
        top, bottom = round(value * int(below)), int(below)
    else:
        top, bottom = Fraction(value).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom)
    return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)


def _moment(days: float, tokens: list[str], from_1904: bool) -> str:
    seconds = round(abs(days) * 86_400)
    when = (datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)) + timedelta(0, seconds)
    codes = [token.lower() for token in tokens]
    fields = {at: code.strip("[")[0] for at, code in enumerate(codes) if _TIME.fullmatch(code)}
    order = ["", *fields.values(), ""]
    parts = [_literal(token) for token in tokens]
    for index, (at, letter) in enumerate(fields.items()):
        width = len(codes[at].strip("[]"))
        if codes[at][0] == "[":
            parts[at] = str(seconds // {"h": 3600, "m": 60, "s": 1}[letter]).zfill(width)
        elif letter == "y":
            parts[at] = str(when.year)[0 if width > 2 else 2 :]
        elif width > 2 and letter in "dm":
            day, month = calendar.day_name[when.weekday()], calendar.month_name[when.month]
            parts[at] = (day if letter == "d" else month)[: 3 if width == 3 else None]
        else:
            is_minute = order[index] == "h" or order[index + 2] == "s"
            number = {
                "d": when.day,
                "m": when.minute if is_minute else when.month,
                "h": (when.hour % 12 or 12) if "am/pm" in codes else when.hour,
                "s": when.second,
            }[letter]
            parts[at] = str(number).zfill(width)
    if "am/pm" in codes:
        parts[codes.index("am/pm")] = "AM" if when.hour < 12 else "PM"
    return "-" * (days < 0) + "".join(parts)
