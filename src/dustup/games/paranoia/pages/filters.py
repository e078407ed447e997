"""What Paranoia's templates ask of actions and odds."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.actions import Action
from dustup.core.history import Told
from dustup.games.paranoia.odds.chances import percent
from dustup.games.paranoia.rules.model.rolls import success_chance
from dustup.games.paranoia.rules.views.types import (
    Bystander,
    DeclarationView,
    Dossier,
    SheetView,
    Worksheet,
)
from dustup.prose.html import card_text


class RollOption(Struct, frozen=True):
    group: str
    label: str
    fields: str  # JSON
    chosen: bool
    target: str


def choices(action: Action, name: str) -> tuple[str, ...]:
    return next((field.choices for field in action.fields if field.name == name), ())


def about(actions: Iterable[Action], name: str) -> list[Action]:
    """Those that can be aimed at this character, with that choice already made."""
    return [
        replace(
            action,
            given={**action.given, "character": name},
            fields=tuple(field for field in action.fields if field.name != "character"),
        )
        for action in actions
        if name in choices(action, "character")
    ]


def among_npcs(names: Iterable[str], dossiers: Mapping[str, Dossier]) -> list[str]:
    return [name for name in names if dossiers[name].npc]


def duty(dossier: Dossier) -> str:
    """From a column for it, or else the opening words of what everyone knows."""
    named = (text for label, text in dossier.extra.items() if "duty" in label.casefold().split())
    text = next(filter(None, named), "") or re.split(r"\.\s|\n", dossier.sheet.public)[0]
    return opening(text, 40)


def opening(text: str, length: int) -> str:
    """How a formatted text begins, without its formatting."""
    plain = card_text(text[: 4 * length]).striptags()
    if len(plain) <= length and len(text) <= 4 * length:
        return plain
    return plain[: length - 2].rsplit(" ", 1)[0] + "…"


def short_name(name: str, among: Iterable[str]) -> str:
    """Brisk for Brisk-R-TEA, unless there is another Brisk."""
    short = name.partition("-")[0]
    return short if short and sum(each.partition("-")[0] == short for each in among) == 1 else name


def in_round_order(scene: Worksheet, dossiers: Mapping[str, Dossier]) -> list[Bystander]:
    """Players and then NPCs. In a draft, the rolls come last, in the order that they land."""
    order = {line.character: place for place, line in enumerate(scene.draft or ())}
    return sorted(scene.members, key=lambda who: (order.get(who.name, -1), dossiers[who.name].npc))


def by_scene(actions: Iterable[Action]) -> dict[str, list[Action]]:
    found = defaultdict(list)
    for action in actions:
        found[action.given["scene"]].append(action)
    return found


def _ratings(sheet: SheetView) -> dict[str, int]:
    return {each.name: each.rating for each in sheet.specialties if not each.own} | sheet.skills


def skills_among(names: Iterable[str], dossiers: Mapping[str, Dossier]) -> list[str]:
    """Whatever any of them can roll."""
    files = (dossiers[name] for name in names)
    rated = {skill for each in files for skill in _ratings(each.sheet) | each.field_ratings}
    return sorted(rated, key=str.casefold)


def latest_rolls(history: Sequence[Told]) -> list[Told]:
    """The GM's lines for the latest check or dice, while they are recent."""
    rolls = [told for told in history if told.data.get("check") and not told.undone]
    return [told for told in rolls if told.row == rolls[-1].row]


def roll_options(
    actions: Iterable[Action], made: DeclarationView | None, sheet: SheetView | None = None
) -> Iterator[RollOption]:
    """Every roll that these actions offer, as one list. With a sheet, each shows its chance."""
    skills = _ratings(sheet) if sheet else {}
    arms = {w.name: w.rating for w in (*sheet.weapons, sheet.unarmed) if w} if sheet else {}

    def option(group: str, label: str, rating: int | None, **fields: str) -> RollOption:
        label += "" if rating is None else f" ({percent(success_chance(rating))})"
        chosen = all(getattr(made, name, None) == value for name, value in fields.items())
        return RollOption(
            group, label, msgspec.json.encode(fields).decode(), chosen, fields.get("attack", "")
        )

    for action in actions:
        # The area weapons are among those of the plain attack too.
        for weapon in () if choices(action, "also") else choices(action, "weapon"):
            for target in choices(action, "attack"):
                label = f"Attack {target} with {weapon}"
                yield option(weapon, label, arms.get(weapon), attack=target, weapon=weapon)
        for skill in choices(action, "skill"):
            yield option("Skills", f"Roll {skill}", skills.get(skill), skill=skill)


FILTERS: dict[str, Callable[..., Any]] = {
    "about": about,
    "among_npcs": among_npcs,
    "by_scene": by_scene,
    "choices": choices,
    "duty": duty,
    "in_round_order": in_round_order,
    "latest_rolls": latest_rolls,
    "opening": opening,
    "percent": lambda text: percent(Fraction(text)),
    "roll_options": roll_options,
    "short_name": short_name,
    "skills_among": skills_among,
}
