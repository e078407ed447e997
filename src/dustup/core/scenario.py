"""What the two kinds of scenario share."""

from typing import Annotated

from msgspec import Struct

from dustup.core.records.fields import Column

SHOWN_AS = Column(
    heading="Shown as",
    help="The name that players see in place of yours. Several can share one.",
    headers="shown to players as, appears as",
)
LOCATION = Column(help="Where it is put before the game. Only the GMs see this.")


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A row of one of a scenario's tables. It is stored in the log, like an event."""

    name: str
    extra: dict[str, str] = {}  # Columns that we don't know, for GMs alone


class CharacterRecord(Record, frozen=True, kw_only=True):
    name: Annotated[
        str,
        Column(
            headers="character, character name, char, char name, full name, pc, pc name"
            "/ cast, role, who, characters, npc name",
            seen_by="everyone",
        ),
    ]
    player: Annotated[
        str,
        Column(
            help="Who plays this character.",
            headers="player name, played by, name player / real name, actor",
        ),
    ] = ""
    pronouns: Annotated[
        str,
        Column(
            help="he/him, she/her, they/them, or five forms such as xe/xem/xyr/xyrs/xemself.",
            headers="pronoun, character pronouns",
            pronouns=True,
            seen_by="everyone",
        ),
    ] = ""
    portrait: Annotated[
        str,
        Column(
            help="The name of a picture's file. Everyone can see the picture.",
            headers="portrait file",
            seen_by="everyone",
        ),
    ] = ""
    public: Annotated[
        str,
        Column(
            label="What everyone knows",
            help="Everyone can read this.",
            headers="public text, public info, public description, public notes, public knowledge,"
            "public bio, description public, notes public",
            prose=True,
            seen_by="everyone",
        ),
    ] = ""
    secret: Annotated[
        str,
        Column(
            help="Only this player and the GMs can read this.",
            headers="secrets, secret text, secret info, private, private text, private info",
            prose=True,
            seen_by="player",
        ),
    ] = ""
    gm_notes: Annotated[
        str,
        Column(
            label="GM notes",
            heading="GM notes",
            help="Only the GMs can read this.",
            headers="gm note, gms notes, gm only, notes gm, referee notes / notes, note",
            prose=True,
        ),
    ] = ""
    extra: Annotated[dict[str, str], Column(shares=("fields",))] = {}


class Problem(Struct, frozen=True):
    """Something wrong in a scenario. `path` is like ("characters", 0, "cards", 2)."""

    path: tuple[str | int, ...]
    message: str


class Change(Struct, frozen=True):
    """One thing that a corrected scenario would do to a running game."""

    text: str
    conflict: bool = False  # play has changed this too, so it is left as it is
    note: bool = False  # it changes nothing more, but the GM has something to print again
    details: tuple[str, ...] = ()  # all that a new row says


class Question(Struct, frozen=True):
    """A row is missing from a corrected scenario. Is it one of the new ones, renamed?"""

    table: str
    old: str
    choices: tuple[str, ...]
    likely: str = ""


class Preview(Struct, frozen=True):
    changes: list[Change]
    questions: list[Question]
