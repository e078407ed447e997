"""The three tables, as a GM writes them."""

from typing import Annotated, Literal

from msgspec import field

from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.fields import Column
from dustup.core.scenario import Record

MAX_HANDOUT = 200_000
MAX_COUNT = 10**12
ALL = "everyone"  # in a list of recipients
TABLES = ("fields", "groups", "handouts")

_SEEN_BY_SYNONYMS = (
    *(("all", "everyone"), ("everybody", "everyone"), ("public", "everyone")),
    *(("owner", "player"), ("gm only", "gm")),
)


class FieldRecord(Record, frozen=True, kw_only=True):
    name: Annotated[
        str,
        Column(help="The header of one of your own columns in the cast.", headers="/ field"),
    ]
    seen_by: Annotated[
        Literal["everyone", "player", "gm"],
        Column(
            heading="Seen by",
            help="everyone, player or gm. If empty, only the GMs see it.",
            headers="visible to, who sees it",
            synonyms=_SEEN_BY_SYNONYMS,
        ),
    ] = "gm"
    counter: Annotated[
        bool,
        Column(
            label="A counter, such as money",
            help="yes for a whole number that is adjusted and paid, such as money.",
        ),
    ] = False
    loot: Annotated[
        bool,
        Column(
            label="Can be looted",
            help="yes for a counter that is looted like equipment, in a game that has looting.",
        ),
    ] = False


class GroupRecord(Record, frozen=True, kw_only=True):
    name: Annotated[str, Column(headers="group name / group")]
    members: Annotated[
        tuple[str, ...],
        Column(
            help="Names of characters, with semicolons between.",
            headers="member",
            refers="characters",
            verb="has the member",
        ),
    ] = ()
    open: Annotated[
        bool,
        Column(
            label="Members know one another",
            help="yes if the members are told of one another.",
        ),
    ] = False


class HandoutRecord(Record, frozen=True, kw_only=True):
    # Every row has a `name` in the code. In files and commands a handout's is its `title`.
    name: Annotated[
        str, Column(label="Title", heading="Title", headers="handout title / handout")
    ] = field(name="title")
    to: Annotated[
        tuple[str, ...],
        Column(
            help="Characters, groups or everyone, with semicolons between.",
            headers="recipients, recipient",
            shares=("characters", "groups"),
        ),
    ] = ()
    after: Annotated[
        str,
        Column(
            label="Comes after",
            help="How long after the start it comes, such as 30m or 1h 30m.",
            headers="open after",
            duration=True,
            least=0,
            noun="time",
        ),
    ] = ""
    on_scan: Annotated[
        bool,
        Column(
            label="Has a code to scan",
            heading="On scan",
            help="yes if it has a printed code, and comes to whoever reads that code.",
        ),
    ] = False
    pinned: Annotated[
        bool,
        Column(
            label="Pinned as a reference page",
            help="yes to keep it at hand for those who may read it.",
        ),
    ] = False
    picture: Annotated[str, Column(help="The name of a picture's file.")] = ""
    text: Annotated[
        str,
        Column(help="It is formatted as Markdown.", prose=True, longest=MAX_HANDOUT),
    ] = ""

    @property
    def title(self) -> str:
        return self.name

    @property
    def is_given_at_once(self) -> bool:
        return bool(self.to) and not (self.after or self.on_scan)


def column_of(extra: dict[str, str], name: str) -> str:
    """A field's name, as this character's own columns spell it."""
    return name if name in extra else next((c for c in extra if fold(c) == fold(name)), name)


def read_count(text: str) -> int:
    """A counter's value in a sheet. Raises `Unreadable`."""
    count = 0 if values.is_nothing(text) else values.whole(text)
    if not 0 <= count <= MAX_COUNT:
        raise values.Unreadable(f"is {count}: a counter goes from 0 to {MAX_COUNT:,}.")
    return count
