"""The boxes in which a GM writes a character, a card or a house rule."""

from typing import Any, get_args

from msgspec.structs import replace

from dustup.core.actions import Action, Field, optional
from dustup.games.edge.rules.model.gm_commands import CardField
from dustup.games.edge.rules.model.scenario import Kind

_YES_NO = ("yes", "no")


_FIELDS = {
    field.name: field
    for field in (
        Field("name", "line", "Name"),
        Field("ov", "number", "OV"),
        Field("dv", "number", "DV"),
        optional("traits", "names", "Traits"),
        optional("immune", "names", "Immune to"),
        optional("cards", "names", "Cards"),
        optional("temporary", "flag", "A temporary character, for the Klinik to lend"),
        optional("player", "line", "Player"),
        optional("public", "prose", "What everyone knows"),
        optional("secret", "prose", "Secret"),
        optional("gm_notes", "prose", "GM's notes"),
        Field("kind", "one", "Kind", choices=get_args(Kind)),
        optional("foe_ov", "number", "Foe's OV", most=0),
        optional("foe_dv", "number", "Foe's DV", most=0),
        optional("against", "line", "Only against the trait"),
        optional("attached", "names", "Attached cards"),
        optional("automatic", "one", "Counts when surprised", choices=_YES_NO),
        optional("uses", "number", "Uses", least=1),
        Field("stealable", "one", "Can be stolen", choices=_YES_NO),
        optional("effect", "one", "Effect", choices=("escape", "kill")),
        optional("inflicts", "line", "Inflicts"),
        optional("cures", "line", "Cures"),
        optional("text", "prose", "Text"),
        Field("tie", "one", "A tie pops", choices=("both", "beater", "nobody")),
        Field("minutes_out", "line", "Minutes out"),
        Field("self_service_klinik", "one", "Fighters can finalize", choices=_YES_NO),
    )
}
_REASON = Field("reason", "line", "Why?")


def edit(do: str, given: dict[str, Any], name: str, value: object) -> Action:
    """The form carries the value that it shows, so that a stale edit is refused."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    shown = "" if value is None else value
    box = replace(_FIELDS[name], name="value", default=None if shown == "" else shown)
    return Action(do, box.label, {**given, "field": name, "expect": shown}, (box, _REASON))


ADD_CHARACTER = Action(
    "add_character",
    "Add a character",
    fields=tuple(
        _FIELDS[name]
        for name in (
            *("name", "ov", "dv", "traits", "immune", "cards", "temporary"),
            *("player", "public", "secret", "gm_notes"),
        )
    ),
)

ADD_CARD = Action(
    "add_card",
    "Add a card",
    fields=(
        _FIELDS["name"],
        *(replace(_FIELDS[name], required=name == "kind") for name in get_args(CardField)),
        optional("to", "name", "Deal a copy to"),
    ),
)
