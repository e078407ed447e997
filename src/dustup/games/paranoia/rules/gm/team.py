"""Rolls up a Troubleshooter, for a ready team or in the place of one of its members."""

from collections.abc import Callable, Collection, Iterable, Sequence

from dustup.core.fields.model import FieldRecord
from dustup.core.names import fold
from dustup.games.paranoia.rules.gm import team_texts as texts
from dustup.games.paranoia.rules.model.state import Sheet

Dice = Callable[[int], int]

FIELDS = (
    FieldRecord(name="Clearance", seen_by="everyone"),
    FieldRecord(name="Service group", seen_by="everyone"),
    FieldRecord(name="Duty", seen_by="everyone"),
    FieldRecord(name="Society", seen_by="player"),
    FieldRecord(name="Mutation", seen_by="player"),
    FieldRecord(name="Power", seen_by="gm"),
    FieldRecord(name="Credits", seen_by="player", counter=True),
)
_DEPUTY = "Deputy "


def _pick(dice: Dice, choices: Iterable[str], taken: Collection[str] = ()) -> str:
    """One that is not taken, while there is such a one."""
    every = list(choices)
    free = [each for each in every if each not in taken] or every
    return free[dice(len(free)) - 1]


def _name(dice: Dice, others: Sequence[Sheet]) -> str:
    first = _pick(dice, texts.NAMES, {each.name.partition("-")[0] for each in others})
    name = f"{first}-R-{_pick(dice, texts.SECTORS, {each.name[-3:] for each in others})}"
    taken = {fold(each.name) for each in others}
    while fold(name) in taken:
        name += "X"
    return name


def free_duty(others: Sequence[Sheet]) -> str:
    duties = [*texts.DUTIES, *(_DEPUTY + each for each in texts.DUTIES)]
    taken = {each.extra.get("Duty") for each in others}
    return next((each for each in duties if each not in taken), duties[-1])


def is_ready_made(sheet: Sheet) -> bool:
    return sheet.extra.get("Duty", "").removeprefix(_DEPUTY) in texts.DUTIES


def duty_gear(duty: str) -> str:
    return texts.DUTIES[duty.removeprefix(_DEPUTY)][1]


def troubleshooter(dice: Dice, duty: str, others: Sequence[Sheet]) -> Sheet:
    """With no kit, and as unlike the `others` as the tables allow, except in society."""

    def unused(column: str, table: Iterable[str]) -> str:
        return _pick(dice, table, {each.extra.get(column, "") for each in others})

    service = unused("Service group", texts.SERVICE_GROUPS)
    mutation, society = unused("Mutation", texts.MUTATIONS), _pick(dice, texts.SOCIETIES)
    told = [shame for shame in texts.SHAMES if any(shame in each.secret for each in others)]
    (trained, work), (creed, orders) = texts.SERVICE_GROUPS[service], texts.SOCIETIES[society]
    skills = {skill: 3 + dice(4) + dice(3) + 3 * (skill == trained) for skill in texts.SKILLS}
    for specialty in "Energy Weapons", _pick(dice, texts.SPECIALTIES, ["Energy Weapons"]):
        skills[specialty] = skills[texts.SPECIALTIES[specialty]] + 4
    job = texts.DUTIES.get(duty.removeprefix(_DEPUTY), ("", ""))[0]
    secret = (
        f"**{society}.** {creed} *Your orders:* {orders}",
        f"**{mutation}.** {texts.MUTATIONS[mutation]} To try it, tell the GM in private.",
        f"**Also.** {_pick(dice, texts.SHAMES, told)}",
    )
    return Sheet(
        name=_name(dice, others),
        public=" ".join(filter(None, (f"{duty}.", job, work))),
        secret="\n\n".join(secret),
        skills=skills,
        extra={
            "Clearance": "Red",
            "Service group": service,
            "Duty": duty,
            "Society": society,
            "Mutation": mutation,
            "Power": str(5 + dice(6) + dice(6)),
            "Credits": str(40 + 10 * dice(12)),
        },
    )
