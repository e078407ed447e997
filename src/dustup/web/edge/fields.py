"""The boxes in which a GM writes a character, a card or a house rule."""

from typing import Any, get_args

from msgspec.structs import replace

from dustup.rules.core.actions import Action, Field, FieldKind
from dustup.rules.edge.gm_commands import CardField
from dustup.rules.edge.scenario import Kind

_YES_NO = ("yes", "no")


def _optional(name: str, kind: FieldKind, label: str, **more: Any) -> Field:
    return Field(name, kind, label, required=False, **more)


_FIELDS = {
    field.name: field
    for field in (
        Field("name", "line", "Name"),
        Field("ov", "number", "OV"),
        Field("dv", "number", "DV"),
        _optional("traits", "names", "Traits"),
        _optional("immune", "names", "Immune to"),
        _optional("cards", "names", "Cards"),
        _optional("temporary", "flag", "A temporary character, for the Klinik to lend"),
        _optional("player", "line", "Player"),
        _optional("public", "prose", "What everyone knows"),
        _optional("secret", "prose", "Secret"),
        _optional("gm_notes", "prose", "GM's notes"),
        Field("kind", "one", "Kind", choices=get_args(Kind)),
        _optional("foe_ov", "number", "Foe's OV", most=0),
        _optional("foe_dv", "number", "Foe's DV", most=0),
        _optional("against", "line", "Only against the trait"),
        _optional("attached", "names", "Attached cards"),
        _optional("automatic", "one", "Counts when surprised", choices=_YES_NO),
        _optional("uses", "number", "Uses", least=1),
        Field("stealable", "one", "Can be stolen", choices=_YES_NO),
        _optional("effect", "one", "Effect", choices=("escape", "kill")),
        _optional("inflicts", "line", "Inflicts"),
        _optional("cures", "line", "Cures"),
        _optional("text", "prose", "Text"),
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
        _optional("to", "name", "Deal a copy to"),
    ),
)
